package statement_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/statement"
	"github.com/gramfold/gramfold/core/word"
)

type failer interface {
	Fatalf(format string, args ...any)
}

func unlimited() *budget.Budget { return budget.New(budget.Unlimited, nil) }

func read(t failer, name, text string) model.Language {
	m, err := format.Read(name, text, nil)
	if err != nil {
		t.Fatalf("%s as .%s: %v", text, name, err)
	}
	return m.(model.Language)
}

// stated returns the statement of m, having checked that its copy has the same short members.
func stated(t failer, m model.Language) *statement.Statement {
	s, err := statement.Of(unlimited(), m)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if s == nil {
		return nil
	}
	name := format.Own(m.Kind())
	if s.Form == statement.Expression {
		name = "re"
	} else if s.Form == statement.Grammar && strings.Contains(s.Copy, "→") {
		name = "cfg"
	}
	if w, differ := difference(m, read(t, name, s.Copy)); differ {
		t.Fatalf("the copy %s differs from its model on %s", s.Copy, w)
	}
	if s.Form == statement.Expression {
		checkInGo(t, m, s.Copy)
	}
	return s
}

// firstMembers calls visit with the names of the shortest members of m.
func firstMembers(m model.Language, visit func(names []string)) {
	n := 0
	_ = m.Words(budget.New(1<<20, nil), 40, func(w word.Word) bool {
		visit(m.Alphabet().Spell(w))
		n++
		return n < 60
	})
}

func difference(x, y model.Language) (text string, differ bool) {
	for _, pair := range [][2]model.Language{{x, y}, {y, x}} {
		firstMembers(pair[0], func(names []string) {
			if ok, _ := pair[1].Accepts(unlimited(), pair[1].Alphabet().Word(names...)); !ok {
				text, differ = fmt.Sprintf("%q", names), true
			}
		})
	}
	return text, differ
}

func checkInGo(t failer, m model.Language, text string) {
	pattern, err := regexp.Compile("^(?:" + text + ")$")
	if err != nil {
		t.Fatalf("Go refuses %s: %v", text, err)
	}
	firstMembers(m, func(names []string) {
		for _, tried := range [][]string{names, names[len(names)/2:], append(names, names...)} {
			want, _ := m.Accepts(unlimited(), m.Alphabet().Word(tried...))
			if pattern.MatchString(strings.Join(tried, "")) != want {
				t.Fatalf("in Go, %s is wrong on %q", text, tried)
			}
		}
	})
}

func TestThePlainestForm(t *testing.T) {
	for _, c := range [][3]string{
		{"re", "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]", `\d{4}-\d{2}-\d{2}`},
		{"re", `\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}`, `(\d{1,3}\.){3}\d{1,3}`},
		{"re", `\d\d/\d\d`, `\d{2}/\d{2}`},
		{"re", `\w+\*\(a\|b\)`, `\w+\*\(a\|b\)`},
		{"re", `[()*+0-9]+`, `[0-9()*+]+`},
		{"ebnf", `value ::= [0-9] | list` + "\n" + `list ::= "[" value* "]"`, `value → [0-9] | list;  list → "[" value* "]"`},
		{"re", "ε", "^$"},
		{"re", "∅", `[^\s\S]`},
		{"re", `^ a+$`, `^ a+$`},
		{"re", `("John" | "Mary") "runs"`, `S → ("John" | "Mary") "runs"`},
		{"fsa", "start p\nfinal r\np a -> q\nq b -> r\nr a -> q", "(ab)+"},
		{"re", "(b*a)+bb", "[ab]*abb"},
		{"re", "(a?a?b)*aaa(a|b)*", "[ab]*aaa[ab]*"},
		{"fsa", "start p\nfinal p\np a -> q\nq a -> p\nr a -> s\ns a -> r\np b -> r\nr b -> p\nq b -> s\ns b -> q",
			"(aa|bb|(ab|ba)(aa|bb)*(ab|ba))*"},
		{"cg", "a: S/(x1/x2), (x1/x2)/x1\nb: x2, x1/x2", "S → ab | aSb"},
		{"ra", "start S\nfinal F\nS a -> A\nA <S> -> B\nA b -> F\nB b -> F\n", "S → ab | aSb"},
		{"cfg", "S -> aSa | bSb | ε", "S → aSa | bSb | ε"},
		{"cfg", "S -> S S | a", "a+"},
		{"cfg", "S -> A A\nA -> 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9", `\d{2}`},
		{"cfg", "S -> ( S ) | x", `S → "(" S ")" | "x"`},
		{"cfg", `S -> "S" S "|" | "ε"`, `S → "S" S "|" | "ε"`},
		{"ebnf", `E ::= T (("+" | "*") T)*` + "\n" + `T ::= [0-9]+ | "(" E ")"`,
			`E → T (("*" | "+") T)*;  T → [0-9]+ | "(" E ")"`},
		{"ebnf", `S ::= "{" S "}" | "<" [!-;]* ">"`, `S → "{" S "}" | "<" [!-;]* ">"`},
		{"ebnf", `S ::= "<b>" S "</b>" | [x]`, `S → "<b>" S "</b>" | "x"`},
		{"mcfg", "S(x y) <- A(x, y)\nA(a x b, c y) <- A(x, y)\nA(ε, ε)",
			"S(x y) ← A(x, y);  A(a x b, c y) ← A(x, y);  A(ε, ε)"},
		{"builtin", "anbncn", "aⁿbⁿcⁿ: some a, then as many b, then as many c"},
	} {
		if got := stated(t, read(t, c[0], c[1])); got == nil || got.String() != c[2] {
			t.Errorf("%s\n got %v\nwant %s", c[1], got, c[2])
		}
	}
}

func TestACopyIsMarkedOnlyIfItMustBe(t *testing.T) {
	for _, c := range [][3]string{
		{"re", `\d+ [a-z]+`, `\d+ [a-z]+`},
		{"re", `^[A-Z]+ [a-z]+$`, `^[A-Z]+ [a-z]+$`},
		{"cfg", "S -> a b | a S b", "S → ab | aSb"},
		{"ebnf", `S ::= "<b>" S "</b>" | [x]`, "/* symbols: characters */\n" + `S → "<b>" S "</b>" | "x"`},
	} {
		if got := stated(t, read(t, c[0], c[1])).Copy; got != c[2] {
			t.Errorf("%s is copied as %s, want %s", c[1], got, c[2])
		}
	}
}

func TestNoStatementWhereNoneHelps(t *testing.T) {
	var remainders strings.Builder
	remainders.WriteString("start q0\nfinal q0\n")
	for q := range 23 {
		fmt.Fprintf(&remainders, "q%d 0 -> q%d\nq%[1]d 1 -> q%[3]d\n", q, 2*q%23, (2*q+1)%23)
	}
	for _, c := range [][2]string{{"fsa", remainders.String()}, {"fst", "start p\nfinal p\np a:b -> p"}} {
		if got := stated(t, read(t, c[0], c[1])); got != nil {
			t.Errorf("a .%s is stated as %s", c[0], got)
		}
	}
}

func TestEveryCopyReadsBack(t *testing.T) {
	symbols := []string{
		"a", "b", "e", "p", "s", "0", "1", "2", "3", "S", "A", " ", "ε", "é", "😀", "→", "−", "\n", "∅", "cat", "a b",
	}
	symbols = append(symbols, strings.Split(`|*+?()[]{}\/^$."'#-<>;,:=%`, "")...)
	rapid.Check(t, func(t *rapid.T) {
		alphabet := word.NewAlphabet(rapid.SliceOfN(rapid.SampledFrom(symbols), 1, 5).Draw(t, "symbols")...)
		g := &ebnf.Grammar{Alphabet: alphabet, Rules: make([]ebnf.Rule, rapid.IntRange(1, 2).Draw(t, "rules"))}
		var term func(depth int) *ebnf.Term
		term = func(depth int) *ebnf.Term {
			symbol := func() word.Symbol { return word.Symbol(rapid.IntRange(0, alphabet.Len()-1).Draw(t, "symbol")) }
			switch rapid.IntRange(0, min(6, 2+4*depth)).Draw(t, "operator") {
			case 0:
				return ebnf.Literal(word.Word{symbol(), symbol()})
			case 1:
				return ebnf.Class(symbol(), symbol(), symbol(), symbol(), symbol())
			case 2:
				return ebnf.Class(symbol())
			case 3:
				return ebnf.Choice(term(depth-1), term(depth-1))
			case 4:
				call := ebnf.Call(rapid.IntRange(0, len(g.Rules)-1).Draw(t, "rule"))
				return ebnf.Choice(term(0), ebnf.Sequence(term(depth-1), call, term(depth-1)))
			case 5:
				return ebnf.Sequence(term(depth-1), term(depth-1))
			}
			most := rapid.SampledFrom([]int{1, 3, ebnf.Unbounded}).Draw(t, "most")
			return ebnf.Repeat(term(depth-1), rapid.IntRange(0, 1).Draw(t, "least"), most)
		}
		for i := range g.Rules {
			g.Rules[i] = ebnf.Rule{Name: []string{"S", "x1"}[i], Body: term(2)}
		}
		stated(t, g.CFG())
	})
}
