package samples_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	const labelled, pairs = "+ ab|- ba|+ ε", "ab -> xy|ba -> ε"
	for _, c := range [][3]string{
		{"csv", "ab,1\nba,0\n,1", labelled},
		{"csv", "\uFEFFstring,label\r\nab,+\r\nba,−\r\nε,+\r\n", labelled},
		{"csv", "TRUE;ab\nFalse;ba\ntrue;", labelled},
		{"csv", "Results, week 3;;\n;;\nWord;Accepted?;\n\"ab\";Yes;\n;;\nba;NO;\n;yes;\n", labelled},
		{"csv", "Homework\nMade on,4 May\n\nlabel,note,string\naccept,\"two\nlines\",ab\nreject,,ba\naccept,,", labelled},
		{"csv", "sep=;\nWort;Klasse\nab;1\nba;0\n;1", labelled},
		{"csv", ",text,class\n0,ab,1.0\n1,ba,0.0\n2,,1.0", labelled},
		{"csv", "My data,\nab, 1\nba, 0\n\"\", 1", labelled},
		{"csv", "1,ab,1\n2,ba,0\n3,,1", labelled},
		{"tsv", "input\toutput\nab\taccept\nba\treject\n\taccept", labelled},
		{"csv", "positive,negative\nab,ba\nε,", labelled},
		{"csv", "0110,1\n1,0\n00,0", "+ 0110|- 1|- 00"},
		{"csv", "word,yes\ntext,no", "+ word|- text"},
		{"csv", "a,b;1\nb,a;0", "+ a,b|- b,a"},
		{"csv", "\"yes, he said \"\"no\"\"\",1\na->b,0", `+ yes, he said "no"|- a-">"b`},
		{"csv", "Input,Output\nab,xy\nba,", pairs},
		{"csv", "output;input\nxy;ab\n;ba", pairs},
		{"tsv", "ab\txy\nba\t\n", pairs},
		{"csv", "Sentence\n\"well, John runs\"\n\nMary runs", "well, John runs|Mary runs"},
		{"csv", "#,1\nab,0\nba,1", `+ "#"|- ab|+ ba`},
		{"csv", "#,x\nab,xy\nba,yx", `"#" -> x|ab -> xy|ba -> yx`},
		{"csv", "bad\ndab\nfib\ntext\ncab\nfad\nbid", "bad|dab|fib|text|cab|fad|bid"},
		{"csv", "Class report\n\nsentence\nthe cat sleeps\nthe cat sees", "the cat sleeps|the cat sees"},
		{"csv", "bad\ndab\n\ntext\ncab\nfad", "bad|dab|text|cab|fad"},
		{"csv", "ab,,\naabb,,", "ab|aabb"},
		{"csv", "Survey results\n\nword\nab\naabb", "ab|aabb"},
		{"csv", "FA(a, b)\nBA(a, b)", "FA(a, b)|BA(a, b)"},
		{"csv", "John runs\nMary sleeps\nJohn sleeps", "John runs|Mary sleeps|John sleeps"},
	} {
		text, _, err := samples.ReadSheet("a."+c[0], c[1], nil, false)
		lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
		if got := strings.Join(lines, "|"); err != nil || got != c[2] {
			t.Errorf("%q gave %q and %v, want %q", c[1], got, err, c[2])
		}
	}
}

func TestUnclearSheetsNameTheCause(t *testing.T) {
	for _, c := range [][5]string{
		{"1,0\n0,1", "line 1: either column", "columns", "label-last", "- 1\n+ 0\n"},
		{"ab,1\nba,0\nbb,2", "line 3: “2” is not a label", "columns", "pairs", "ab -> 1\nba -> 0\nbb -> 2\n"},
		{"ab,yse\nba,no\nbb,yes", "line 1: “ab, yse” is unlike", "header", "on", "\n- ba\n+ bb\n"},
		{"Wörter\nab\naabb", "line 1: “Wörter” is unlike", "header", "off", "Wörter\nab\naabb\n"},
		{"cde,\nab,xy\nba,yx", "line 1: “cde” is unlike", "header", "off", "cde -> ε\nab -> xy\nba -> yx\n"},
		{",uvw\nab,xy\nba,yx", "line 1: “uvw” is unlike", "header", "off", "ε -> uvw\nab -> xy\nba -> yx\n"},
		{"Homework\nab,1\nba,0", "line 1: “Homework” is unlike", "header", "on", "\n+ ab\n- ba\n"},
		{
			"Why quick fox\nJohn runs,1\nruns John,0", "line 1: “Why quick fox” is unlike", "header", "on",
			"\n+ John runs\n- runs John\n",
		},
		{"xyz,2\nab,1\nba,0", "line 1: “xyz, 2” is unlike", "header", "on", "\n+ ab\n- ba\n"},
		{
			"word,mot\ncat,chat\npin,pin", "line 1: “word, mot” is unlike", "header", "off",
			"word -> mot\ncat -> chat\npin -> pin\n",
		},
		{
			"Values,\ninput,output\nvalue tune,slip out", "line 2: “input, output” may head", "header", "on",
			"\n\nvalue tune -> slip out\n",
		},
		{
			"in,out\ninput,output\nup,top", "line 2: “input, output” may head", "header", "off",
			"in -> out\ninput -> output\nup -> top\n",
		},
		{"ab,aabb,aaabbb", "no column holds only labels", "columns", "examples", "ab\naabb\naaabbb\n"},
		{"1,go,stop\n0,stop", "more than two columns", "columns", "label-first", "+ go stop\n- stop\n"},
		{"a,b;c\nb,a;d", "commas or by semicolons", "separator", "semicolon", "a,b -> c\nb,a -> d\n"},
		{"ab,1\n\"ba,0\nbb,1", "line 2: a cell opens with a quote"},
	} {
		if _, _, err := samples.ReadSheet("a.csv", c[0], nil, false); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q gave %v, want %s", c[0], err, c[1])
		}
		if got, _, err := samples.ReadSheet("a.csv", c[0], map[string]string{c[2]: c[3]}, false); c[2] != "" && got != c[4] {
			t.Errorf("%q with %s gave %q and %v", c[0], c[3], got, err)
		}
	}
}

func TestWrittenSheetsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		symbols := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{
			"a", "0", "1", "=", "-", "+", ",", ";", `"`, "ε", "yes", "word", "a b", "->", "\t",
		}), 1, 3, rapid.ID).Draw(t, "symbols")
		s := &word.Sample{Alphabet: word.NewAlphabet(symbols...)}
		for i, names := range rapid.SliceOfNDistinct(rapid.SliceOfN(rapid.SampledFrom(symbols), 0, 3), 2, 4,
			func(w []string) string { return fmt.Sprintf("%q", w) }).Draw(t, "words") {
			if e := (word.Example{Word: s.Alphabet.Word(names...)}); i == 0 {
				s.Negative = append(s.Negative, e)
			} else {
				s.Positive = append(s.Positive, e)
			}
		}
		name := rapid.SampledFrom([]string{"csv", "tsv"}).Draw(t, "format")
		file, _ := samples.Write(name, s)
		for line := range strings.Lines(file) {
			if strings.ContainsAny(line[:1], "=+-@") {
				t.Fatalf("%q opens a formula", line)
			}
		}
		text, options, err := samples.ReadSheet("a."+name, file, nil, false)
		if err != nil {
			t.Fatalf("%v in\n%s", err, file)
		}
		back, err := samples.Read(text, "", options)
		if err != nil {
			t.Fatalf("%v in\n%s", err, file)
		}
		same := func(e, f word.Example) bool {
			return slices.Equal(s.Alphabet.Spell(e.Word), back.Alphabet.Spell(f.Word))
		}
		if !slices.EqualFunc(s.Positive, back.Positive, same) || !slices.EqualFunc(s.Negative, back.Negative, same) {
			t.Fatalf("another sample came of\n%s", file)
		}
	})
}

func BenchmarkReadSheet(b *testing.B) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "%b,%d\n", i+2, i%2)
	}
	for b.Loop() {
		if _, _, err := samples.ReadSheet("a.csv", text.String(), nil, false); err != nil {
			b.Fatal(err)
		}
	}
}
