package grammars_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

func TestEBNFInEitherFormat(t *testing.T) {
	cases := [][3]string{
		{`S ::= "a"* "b"`, "b¦aab", "a*b¦a"},
		{`S -> 'a'+ ('b' | 'c')?`, "a¦aac", "¦abc"},
		{`S ::= "a" ("b" | "c")`, "ab¦ac", "a(b"},
		{`S ::= ("a" "b") "c"`, "abc", "(ab)c"},
		{`S ::= "ab"+ "c"`, "ababc", "abbc"},
		{`S ::= "a" S "b" | "" ;`, "¦aabb", ";¦ab;"},
		{`S ::= "a" { "b" } [ "c" ]`, "a¦abbc", "acc"},
		{"/* numbers */\n[1] N ::= '-'? D+ /* whole */\n    ('.' D+)? [ WFC: Short ]\n[2] D ::= [0-9]", "-1.50¦7", "1.¦-"},
		{`S ::= '"' [^"\]* '"' #x20 [#x41-#x43#xA]`, "\"é\" B¦\"\" \n", `"\" A¦"" D`},
		{`S ::= "if" [a-z]`, "ifa", "if"},
		{`S ::= "\" ["\/n] | "\t"`, `\"¦\\¦\/¦` + "\t", `\t`},
		{"S ::= (C - ('a' | V))+\nC ::= [a-f]\nV ::= 'e'", "bcdf", "a¦e"},
		{"S ::= [#x1-#x10FFFF] - '-'", "é", "-"},
		{`(* ISO *) number = ["-"], digit excluding zero, {digit} | "0" ;
		  digit excluding zero = "1" | "2" ;
		  digit = "0" | digit excluding zero ;`, "0¦-120", "01¦-0"},
		{`a = 3 * "x", [b], {"z"}- ; b = 'y' .`, "xxxz¦xxxyzz", "xxz¦xxx"},
		{"E = T { ('+' | '-') T } .\nT = '0'..'9' | '(' E ')' .", "1+(2-3)", "1+"},
		{"<list> ::= <item> (\",\" <item>)*\n<item> ::= \"x\"", "x,x", "x,"},
		{"S ::= 'a'\n  'b'\n  | 'c'", "ab¦c", "a"},
		{"S : 'a' S 'b'\n  | eps\n  ;", "¦ab", "eps"},
		{"<e> ::= <e> + <t> | <t>\n<t> ::= ( <e> ) | { <e> } | 1", "1+(1)¦{1}", "11"},
		{"E -> E * E | ( E ) | a", "(a)*a", "aa"},
	}
	checkMembers(t, "ebnf", cases)
	checkMembers(t, "cfg", cases)
}

func TestPlainRulesKeepTheirSigns(t *testing.T) {
	checkMembers(t, "cfg", [][3]string{
		{"E -> E + E | E * E | ( E ) | 'n'", "(n+n)*n", "nn"},
		{"E -> E '+' E | ( E ) | 'n'", "(n+n)", "nn"},
		{"S -> [ S ] | { S } | 'x'", "[{x}]", ""},
		{"R -> R* | (R) | R+R | a", "(a+a)*", "aa"},
		{"L -> L , 'x' | 'x'", "x,x", "xx"},
		{"E -> 'n'+E | 'n'", "n+n", "nn"},
		{"F -> P* | (F)*\nP -> a", "(a*)*", "aa"},
		{"S -> A A[1]\nA -> 'a' [1]", "aa", "a"},
		{"E -> 'n' | E//E", "n//n", "nn"},
		{"S -> 'a' // just one\nS -> 'b' /* or this */", "a¦b", ""},
		{"(* no quotes *)\nS ::= a S b | ε", "aabb", "a"},
		{"L -> L x ; | x ;", "x;x;", "x"},
		{"F -> ( F ) | [0-9] | [^a-z()]", "(7)¦(#)", "a¦()"},
		{"S -> [a-b] [0.5]\n[a-b] -> 'x'\n[0.5] -> 'y'", "xy", "a"},
		{"S -> 'a' S [0.5] | 'b' [0.25] | [.25]", "ab¦a¦", "b[0.25]"},
		{"S -> a A ;\nA -> b\n | c\n ;", "ab¦ac", "ab;"},
		{"S -> aSb | ε;", "¦ab", ";"},
		{"S -> a S | Epsilon\nS -> b Ɛ", "¦a¦ab", "bƐ"},
		{"S -> eSp | s | eps", "eps", ""},
		{"S -> ɛ | ʃ", "ɛ", ""},
		{"# syntax: textbook\nS -> 'a'*", "a*", "aa"},
	})
	for _, text := range []string{
		"S -> s | A N\nA -> a\nN -> n", "S -> Det Noun\nDet -> det\nNoun -> noun | nouns | Nun",
		"S -> NP v\nNP -> np | Det n\nDet -> det",
		"expr -> number + expr | number\nnumber -> NUMBER", "S -> Name runs\nName -> Jane | Nate",
		"Stmt -> If | x\nIf -> if x then Stmt",
	} {
		if _, err := grammars.ReadCFG(text); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestGrammarFaults(t *testing.T) {
	for text, want := range map[string]string{
		"S -> NP VP\nNP -> John\nVp -> runs":                      "line 1: VP has no rule, but Vp has",
		"S -> NP Vp\nNP -> 'John' | 'x' VP\nVp -> 'y'":            "line 2: VP has no rule, but Vp has",
		"Expr -> Term + Expr | Term\nTerm -> Facter\nFactor -> x": "line 2: Facter has no rule, but Factor has",
		"Expr -> Term + Exrp | Term\nTerm -> x":                   "line 1: Exrp has no rule, but Expr has",
		"<list> ::= x | x <lsit>":                                 "line 1: lsit has no rule, but list has",
		"s ::= 'a'* b\nb ::= other":                               "line 2: other has no rule",
		"S ::= ('a' | 'b'*\nT ::= 'c'":                            "line 1: the bracket ( is never closed",
		"S ::= [a-z]+ - 'if'":                                     "line 1: the exception A - B",
		"s = ? any character ? ;":                                 "line 1: ? … ? is a special sequence",
		"S ::= 'a'{2,3}":                                          "line 1: EBNF has no count in braces",
		"s = 2000 * 'a';":                                         "line 1: this repeats too much",
		"E -> E + N | N\nN -> [0-9]+":                             "line 1: + may repeat what is before it or be a terminal",
		"F -> ( F ) | [0-9]+":                                     "line 1: these round brackets group nothing",
		"<n> ::= <d>+\n<d> ::= 0 | 1":                             "line 1: a *, + or ? here may be EBNF or a terminal",
		"S -> a* b":                                               "line 1: a *, + or ? here may be EBNF or a terminal",
		"S -> (a|b)+":                                             "line 1: a *, + or ? here may be EBNF or a terminal",
		"B -> { L }\nL -> 'x'":                                    "line 1: these brackets may be EBNF or a terminal",
		"S -> print x ;":                                          "line 1: the closing ; may be EBNF or a terminal",
	} {
		_, err := grammars.ReadCFG(text)
		fault, ok := errors.AsType[*word.Error](err)
		if !ok || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
			continue
		}
		for _, reading := range fault.Readings {
			if _, err := format.Read("cfg", text, map[string]string{reading.Option: reading.Value}); err != nil {
				t.Errorf("%q as %s: %v", text, reading.Value, err)
			}
		}
	}
}

func TestEBNFOverWordsAndCharacters(t *testing.T) {
	for text, want := range map[string]string{
		`s = "the", {"old"}, "cat";`:                    grammars.EbnfWords + "\n" + `s ::= "the" "old"* "cat"` + "\n",
		grammars.EbnfCharacters + ` s = "the" | "cat";`: `s ::= "t" "h" "e" | "c" "a" "t"` + "\n",
		`s ::= [^"#xA] | [a-f] '"' #x9`:                 "s ::= [^#xA#x22] | [a-f] '\"' #x9\n",
	} {
		g, err := grammars.ReadEBNF(text, nil)
		if err != nil {
			t.Fatal(text, err)
		}
		if got, err := grammars.WriteEBNF(g); got != want {
			t.Errorf("%s is written %q (%v), want %q", text, got, err, want)
		}
	}
}

func TestEmptyWordInEveryGrammar(t *testing.T) {
	for _, spelling := range strings.Fields(`ε λ eps epsilon Λ Ɛ ɛ ""`) {
		for name, text := range map[string]string{
			"re": "a|@", "cfg": "S -> a | @", "ebnf": `S ::= "a" | @`, "mcfg": "S(a)\nS(@)",
			"cbfg": "start S\n{S} -> a\n{S} -> @", "dlg": "start _\n{_} -> a\n{_} -> @",
		} {
			checkMembers(t, name, [][3]string{{strings.Replace(text, "@", spelling, 1), "a¦", spelling}})
		}
	}
}

func TestEmptyGrammarsReadBack(t *testing.T) {
	none := word.NewAlphabet()
	b := cfg.NewBuilder(none)
	plain := b.Build(b.Nonterminal("S"))
	multiple, _ := mcfg.New(none, []mcfg.Nonterminal{{Name: "S", Dimension: 1}}, nil, 0)
	features, _ := grammars.ReadFeatures(model.CBFG, "start S")
	wordless := categorial.New(none, categorial.NewTable(), nil)
	inCCGOrder, _ := grammars.ReadLexicon("John: T\nruns: S\\T")
	lowerS, _ := grammars.ReadLexicon("a: s")
	for i, m := range []model.Language{wordless, inCCGOrder, lowerS, plain, plain, multiple, features} {
		name := strings.Fields("cg cg cg cfg ebnf mcfg cbfg")[i]
		text, _ := format.Write(name, m)
		if back, err := format.Read(name, text, nil); err != nil || firstDifference(m, back.(model.Language)) != nil {
			t.Errorf("%q does not read back as .%s (%v)", text, name, err)
		}
	}
}

// awkwardRules draws rules of up to three symbols, and gives them as a CFG and as an MCFG.
func awkwardRules(t *rapid.T) (*cfg.Grammar, *mcfg.Grammar) {
	name := rapid.SampledFrom(grammars.AwkwardNames)
	alphabet := grammars.AlphabetOf(rapid.SliceOfN(name, 1, 7).Draw(t, "terminals"), rapid.Bool().Draw(t, "open"))
	b, n := cfg.NewBuilder(alphabet), rapid.IntRange(1, 3).Draw(t, "nonterminals")
	symbol := rapid.Map(rapid.IntRange(-alphabet.Len(), n-1), func(x int) cfg.Symbol { return cfg.Symbol(x) })
	for range n {
		a := b.Fresh(rapid.OneOf(name, rapid.SampledFrom([]string{"Vp", "VP", "[^a]", "abd", "Eps"})).Draw(t, "name"))
		for _, right := range rapid.SliceOfN(rapid.SliceOfN(symbol, 0, 3), 0, 8).Draw(t, "rules") {
			b.Add(a, right...)
		}
	}
	g := b.Build(0)
	var nonterminals []mcfg.Nonterminal
	for _, name := range grammars.NonterminalNames(g) {
		nonterminals = append(nonterminals, mcfg.Nonterminal{Name: name, Dimension: 1})
	}
	var rules []mcfg.Rule
	for _, r := range g.Rules() {
		rule := mcfg.Rule{Left: int32(r.Left), Parts: make([][]mcfg.Item, 1)}
		for _, x := range r.Right {
			if x.IsTerminal() {
				rule.Parts[0] = append(rule.Parts[0], mcfg.Terminal(x.Letter()))
			} else {
				rule.Parts[0], rule.Children = append(rule.Parts[0],
					mcfg.Variable(len(rule.Children), 0)), append(rule.Children, int32(x))
			}
		}
		rules = append(rules, rule)
	}
	multiple, err := mcfg.New(alphabet, nonterminals, rules, 0)
	if err != nil {
		t.Fatal(err)
	}
	return g, multiple
}

// readsBack writes m in one format and reads it in another. Only the given formats may refuse.
func readsBack(t *rapid.T, m model.Language, to, from string, mayRefuse bool) {
	text, err := format.Write(to, m)
	if err != nil && mayRefuse {
		return
	}
	back, err := format.Read(from, text, nil)
	if err != nil {
		t.Fatalf("%s as .%s: %v", text, from, err)
	}
	if w := firstDifference(m, back.(model.Language)); w != nil {
		t.Fatalf("%s as .%s differs on %q", text, from, w)
	}
}

func TestGrammarsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, multiple := awkwardRules(t)
		readsBack(t, g, "cfg", "cfg", false)
		readsBack(t, g, "ebnf", "ebnf", true)
		readsBack(t, g, "ebnf", "cfg", true)
		readsBack(t, multiple, "mcfg", "mcfg", g.Alphabet().IsOpen())
	})
}

func TestLexiconsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.SampledFrom(grammars.AwkwardNames), 2, 2, rapid.ID).Draw(t, "words")
		quoted := strings.NewReplacer("@1", word.InQuotes(names[0]), "@2", word.InQuotes(names[1]))
		for _, c := range [][2]string{
			{"cg", "@1: S/S\n@2: S"},
			{"cbfg", "start S\n{A} -> @1\n{S} -> @2\n{S} -> {A} {S}"},
			{"dlg", "start S\n{A} -> @1\n{S} -> @2\n{S} -> [@1] [@2]"},
		} {
			m, err := format.Read(c[0], quoted.Replace(c[1]), nil)
			if err != nil || !m.Alphabet().Has(names[0]) {
				t.Fatal(c, err)
			}
			readsBack(t, m.(model.Language), c[0], c[0], false)
		}
	})
}

func TestEBNFIsShort(t *testing.T) {
	for _, c := range [][3]string{
		{"re", `[0-9]+(,[0-9]+|ab)*`, `S ::= [0-9]+ ("," [0-9]+ | "a" "b")*`},
		{"cfg", "S -> 0 S | 1 S | 2 S | 3 S | x | ε", `S ::= [0-3] S | "x" | ""`},
	} {
		m, err := format.Read(c[0], c[1], nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := format.Write("ebnf", m); got != c[2]+"\n" {
			t.Errorf("%s is written %s, %v", c[1], got, err)
		}
	}
}
