package probing_test

import (
	"slices"
	"testing"
)

// A strictLanguage also has texts that its grammar must not derive.
type strictLanguage struct {
	language
	refused []string
}

func checkLanguages(t *testing.T, languages []strictLanguage) {
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			o := run(t, l.problem().task())
			o.checkRecall(t, l.valid, l.heldOut)
			o.checkPrecision(t, l.valid)
			if i := slices.IndexFunc(l.refused, func(s string) bool { return l.valid(s) || o.derives(s) }); i >= 0 {
				t.Errorf("%q is valid, or is derived by\n%s", l.refused[i], o.ebnf)
			}
		})
	}
}

func TestCommentsStandOnlyWhereTheyMay(t *testing.T) {
	ownLines := matches(`(?:#[^\n]*\n|\n|[a-z]+ *= *\d+\n)+`)
	checkLanguages(t, []strictLanguage{
		{language{
			name: "first in the file", valid: ownLines,
			seeds:   []string{"# my settings\nsize = 10\nb = 2\n", "a = 1\n\nb = 22\n"},
			heldOut: []string{"# b, 2\nx = 1\ny = 2\n", "#\n\n# two\nx=1\n"},
		}, []string{" # b\nx = 1\n"}},
		{language{
			name: "on a line of its own", valid: ownLines,
			seeds:   []string{"size = 10\n# my settings\nb = 2\n", "a = 1\n\nb = 22\n"},
			heldOut: []string{"x = 1\n# b, 2\n\n#\ny = 2\n"},
		}, []string{"x = 1 # b\n", "x = 1# b\n", "x = 1\n # b\n", "x = 1\n \n"}},
		{language{
			name: "after a token but not indented", valid: matches(`(?:(?:[a-z]+ *= *\d+ *)?(?:#[^\n]*)?\n)+`),
			seeds:   []string{"size = 10 # big\n# my settings\nb = 2\n", "a = 1\n\nb = 22\n"},
			heldOut: []string{"x = 1\n# b, 2\ny = 2   # c\n", "x = 1#c\n\n#\n"},
		}, []string{"x = 1\n  # b\ny = 2\n", "x = 1 # a\n # b\n"}},
		{language{
			name: "indented but not after a token", valid: matches(`(?: *(?:#[^\n]*)?\n|[a-z]+ = \d+\n)+`),
			seeds:   []string{"size = 10\n  # my settings\nb = 2\n", "a = 1\n\nb = 22\n"},
			heldOut: []string{"x = 1\n# b, 2\n \n   #\ny = 2\n"},
		}, []string{"x = 1 # b\n"}},
	})
}

func TestAttributesOfAnEmptyElementKeepTheirSpace(t *testing.T) {
	checkLanguages(t, []strictLanguage{
		{language{
			name: "any white space", valid: isXML, seeds: []string{`<a/>`, `<a x="1"/>`, `<b y="2"><a z="3"/></b>`},
			heldOut: []string{`<a q="1" r="2"/>`, `<img  src="" />`},
		}, []string{`<ax="1"/>`}},
		{language{
			name: "one space", valid: matches(`<[a-z]+(?: [a-z]+="\d+")*/>`),
			seeds: []string{`<a/>`, `<img x="1"/>`, `<b y="2" z="30"/>`}, heldOut: []string{`<a q="1" r="2" s="3"/>`},
		}, []string{`<ax="1"/>`, `<a x="1"y="2"/>`}},
	})
}

func TestBlocksNestThoughNoSeedDoes(t *testing.T) {
	lines := parserOf(typed(`lines ::= (line #xA)+
line ::= "print " [0-9]+ | "if " [0-9]+ " then" #xA lines "end" | "while " [0-9]+ " do" #xA lines "end"`))
	checkLanguages(t, []strictLanguage{
		{language{
			name: "one kind", valid: lines, seeds: []string{"print 1\n", "if 2 then\nprint 3\nend\n"},
			heldOut: []string{"if 1 then\nif 2 then\nif 3 then\nprint 1\nend\nend\nend\n"},
		}, []string{"if 1 then\nif 2 then\nprint 1\nend\n"}},
		{language{
			name: "two kinds with one end", valid: lines,
			seeds:   []string{"print 1\n", "if 2 then\nprint 3\nend\n", "while 45 do\nprint 6\nprint 7\nend\nprint 8\n"},
			heldOut: []string{"while 1 do\nif 2 then\nwhile 3 do\nprint 1\nend\nend\nprint 2\nend\n"},
		}, []string{"if 1 do\nprint 1\nend\n", "while 1 do\nprint 1\nend\nend\n"}},
		{language{
			name: "an optional else", valid: descending((*descent).block),
			seeds: []string{
				"x := 1", "skip; y := x + 2", "if x < 3 then y := 0 else skip end", "while n < 9 do n := n - 1; skip end",
				"if a = b then z := a * c end; w := 5",
			},
			heldOut: []string{"if a < 1 then while a < 2 do if a = 1 then while b < 1 do skip end end end else skip end"},
		}, []string{"while a < 1 do skip else skip end"}},
	})
}
