package format_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

// cleanFiles has a small file for every reader, by its extension.
var cleanFiles = [][2]string{
	{"txt", "éb\néébb\nε\n"},
	{"txt", "Zoé dort\nle chat dort\n"},
	{"txt", "+ éb\n- bé\n+\n"},
	{"txt", "BA(Zoé, dort)\nFA(FA(a, café), runs)\n"},
	{"txt", "[[le café] dort]\nZoé dort\n"},
	{"txt", "éb -> x y\nb -> ε\n"},
	{"txt", "3 2\n1 2 0 1\n0 1 1\n1 0\n"},
	{"txt", "string\tlabel\néb\t1\nb\t0\n"},
	{"csv", "sentence,label\nZoé dort,+\ndort Zoé,-\n"},
	{"tsv", "éb\txy\nb\tε\n"},
	{"fsa", "start q0\nfinal q1 q2\nq0 é, b -> q1\nq1 ε -> q2\n"},
	{"pfa", "start q0\nq0 é 2.5e-1, b 25% -> q1\nq0 c -> q0 [1/2]\nfinal q1\n"},
	{"re", "(é | ε)* [a-c]+\n"},
	{"regexp", "^é\\d+$\n"},
	{"ebnf", "S ::= 'é'* (A - 'b')\nA ::= 'c' | 'b'\n"},
	{"ra", "start S\nfinal F\nS é -> A\nA <S> -> B\nB b -> F\n"},
	{"mra", "FA\nstart S\nfinal F\nS é -> F\nBA\nstart S\nfinal F\nS b -> F\n"},
	{"cg", "Zoé: T\nloves: (T\\S)/T, T\\(S/T)\n"},
	{"cfg", "S -> é S b | A\nA -> 'c' | ε\n"},
	{"pcfg", "S -> 'é' S [0.25] | A [0.75]\nA -> 'c' [1.0]\n"},
	{"mcfg", "S(x y) <- A(x, y)\nA(é x b, c y) <- A(x, y)\nA(ε, ε)\n"},
	{"pattern", "é^n w-h(w) b^(2n-1), n >= 1, w in [a-c]+, h: {a, b, c} -> {é, b, a}\n"},
	{"cbfg", "start S\n{A} -> é\n{B} -> b\n{S} -> {A} {B}\n"},
	{"dlg", "start _\n{_b} -> é\n{é_} -> b\n{_} -> é b\n{_} -> [é] [b]\n"},
	{"rules", "vowel = [aeiou]\ny -> ies / _ #\nε -> s / vowel _ #\nexcept man -> men\n"},
	{"fst", "start q0\nfinal q0\nend q1 t\nq0 d:ε -> q1\nq1 é:dé -> q0\n"},
	{"dot", "digraph {\n__start0 -> p\np->q [label=\"é\"]\nq [shape=doublecircle]\n}\n"},
	{"att", "0 1 é x\n1\n"},
	{"jff", "<structure>\n<type>re</type>\n<expression>é*b</expression>\n</structure>\n"},
	{"builtin", "mix\n"},
	{"json", "{\"version\": 1, \"kind\": \"builtin\",\n\"name\": \"mix\"}\n"},
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func inUTF16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
}

var waysToSave = map[string]func(string) string{
	"CRLF":            replacing("\n", "\r\n"),
	"CR":              replacing("\n", "\r"),
	"no last newline": strings.TrimSpace,
	"byte-order mark": func(text string) string { return "\uFEFF" + text },
	"joined files":    replacing("\n", "\n\uFEFF"),
	"UTF-16LE":        inUTF16(unicode.LittleEndian),
	"UTF-16BE":        inUTF16(unicode.BigEndian),
	"decomposed":      norm.NFD.String,
	"no-break spaces": replacing(" ", "\u00A0"),
	"no-width spaces": replacing("\n", "\u200B\n"),
	"blank lines":     replacing("\n", "\n\n"),
	"trailing spaces": replacing("\n", "  \n"),
	"minus signs":     replacing("-", "−"),
	"dash for label":  replacing("\n- ", "\n– "),
	"arrows":          replacing("->", "→", "<-", "←"),
	"long arrows":     replacing("->", "⟶"),
	"TeX's epsilon":   replacing("ε", "ϵ"),
	"curly quotes":    replacing("'c'", "‘c’"),
}

// asRead returns what a file holds, in its own text form.
func asRead(extension, file string) (string, error) {
	text, err := word.Decode([]byte(file))
	if err != nil {
		return "", err
	}
	if _, unknown := format.Named(extension); unknown == nil {
		m, err := format.Read(extension, text, nil)
		if err != nil {
			return "", err
		}
		return format.Write("", m)
	}
	var options map[string]string
	if name := "a." + extension; samples.IsSheet(name, text) {
		if text, options, err = samples.ReadSheet(name, text, nil, false); err != nil {
			return "", err
		}
	}
	sample, err := samples.Read(text, "", options)
	if err != nil {
		return "", err
	}
	return samples.Write("txt", sample)
}

func TestEveryReaderTakesFilesAsPeopleSaveThem(t *testing.T) {
	covered := map[string]bool{}
	for _, c := range cleanFiles {
		covered[c[0]] = true
		want, err := asRead(c[0], c[1])
		if err != nil {
			t.Errorf("%q: %v", c, err)
			continue
		}
		for way, save := range waysToSave {
			if got, err := asRead(c[0], save(c[1])); got != want {
				t.Errorf("%q with %s gave %q and %v, want %q", c, way, got, err, want)
			}
		}
	}
	for _, name := range format.Names() {
		if !covered[name] {
			t.Errorf("there is no file of format %s", name)
		}
	}
}

func TestHeadedColumnsNeedNoExtension(t *testing.T) {
	for text, want := range map[string]string{
		"string\tlabel\nab\t1\nb\t0": "+ ab\n- b\n",
		"Input,Output\nab,x":         "ab -> x\n",
		"word\tmot\ncat\tchat":       "word mot\ncat chat\n",
	} {
		if got, err := asRead("txt", text); got != want {
			t.Errorf("%q gave %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestFaultsNameTheirLinesAndLimits(t *testing.T) {
	deep := func(open, inside, closing string) string {
		return strings.Repeat(open, word.MaxNesting+1) + inside + strings.Repeat(closing, word.MaxNesting+1)
	}
	const tooDeep, tooLong = "line 2: brackets nest deeper than the limit of 10000", "line 2: this example is longer " +
		"than the limit"
	long := strings.Repeat("a", word.MaxLength+1)
	for _, c := range [][3]string{
		{"txt", "a\nb\n\xe9", "line 3: this is not Unicode"},
		{"cfg", "a\rb\r\xe9", "line 3: this is not Unicode"},
		{"csv", "\xff\xfea\x00\n\x00\x00\xd8b\x00", "line 2: this is not Unicode"},
		{"csv", "ab,1\nb,1\nab,0", "line 3: “ab” is a counter-example here, and an example on line 1"},
		{"tsv", "ab\tx\nb\ty\nab\ty", "“x” on line 1, and “y” on line 3"},
		{"txt", "a\n" + deep("FA(a, ", "b", ")"), tooDeep},
		{"txt", "a\n" + deep("[a ", "b", "]"), tooDeep},
		{"re", "\n" + deep("(", "a", ")"), tooDeep},
		{"cg", "b: S\na: " + deep("S/(", "S", ")"), tooDeep},
		{"dot", "digraph {\n" + deep("{", "a", "}") + "}", tooDeep},
		{"txt", "a\n" + long, tooLong},
		{"txt", "a -> b\nb -> " + long, tooLong},
		{"txt", strings.Repeat("a\n", word.MaxExamples+1), "line 5000001: there are more examples than the limit"},
	} {
		if _, err := asRead(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %.40q gave %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

// Each of these quotes was once followed to the end of the line.
func TestUnclosedQuotesAreSymbols(t *testing.T) {
	const n = 200_000
	sample, err := samples.Read(strings.Repeat(`\"`, n), "", nil)
	if err != nil || len(sample.Positive[0].Word) != 2*n {
		t.Errorf("got %v", err)
	}
}
