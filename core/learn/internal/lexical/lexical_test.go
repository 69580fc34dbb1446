package lexical_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

func lexiconOf(t *testing.T, text string) (*lexical.Lexicon, []word.Word) {
	t.Helper()
	s, err := samples.Read(strings.Join(strings.Fields(text), "\n"), "", map[string]string{"symbols": "text"})
	if err != nil {
		t.Fatal(err)
	}
	l := lexical.New(s)
	var words []word.Word
	for _, e := range l.Sample.Positive {
		words = append(words, e.Word)
	}
	return l, words
}

func check(t *testing.T, l *lexical.Lexicon, term *ebnf.Term, yes, no string) {
	t.Helper()
	e := l.Trim(ebnf.Of(l.Alphabet(), term)).Expression()
	for _, text := range strings.Fields(yes + " " + no) {
		if got, _ := e.Accepts(nil, e.Alphabet().Read(text)); got != slices.Contains(strings.Fields(yes), text) {
			t.Errorf("%s: accepted is %v", text, got)
		}
	}
}

func TestASlotTakesWhatItsFillersSuggest(t *testing.T) {
	for _, c := range [][3]string{
		{"1984 2021 2005", "3799 0000", "198 19845"},
		{"7 42 365", "9 123456", "4a"},
		{"fox badger hare", "z quokkas", "Fox"},
		{"REF REF REF", "REF", "RFE ABC"},
		{"AM PM AM PM PM", "AM PM", "XM"},
		{"3fa9 b72c 00e1", "dddd 5678", "3fg9 3fa"},
		{"f0a 12bc34 7e7 ab09cd", "123 abcdef", "abcd abcde"},
		{"x1y tmp b2b utf8", "q z99", "1x"},
		{"01101 1110 001011", "0 1111111", "2"},
		{"мир дом улица", "юг ёж", "mir"},
	} {
		t.Run(c[0], func(t *testing.T) {
			l, fillers := lexiconOf(t, c[0])
			check(t, l, l.Fit(lexical.Slot{Fillers: fillers}).Term(), c[1], c[2])
		})
	}
}

func TestAnOpenSlotHasNoConstantAndNoCount(t *testing.T) {
	for _, c := range [][3]string{{"1 1 2", "9 407", "a"}, {"x x y", "q", "xy"}, {"id id", "q name", "1"}} {
		l, fillers := lexiconOf(t, c[0])
		check(t, l, l.Open(fillers).Term(), c[1], c[2])
	}
}

func TestALoneDigitIsANumberUnlessItIsPartOfACode(t *testing.T) {
	for _, c := range [][3]string{
		{"1.20 3.4 5.678", "10.1", "1."}, {"a1-20 b3-4 c5-678", "z9-1", "a10-1"}, {"1-20 3-44 5-67", "9-00", "10-20"},
	} {
		l, lines := lexiconOf(t, c[0])
		var slots []lexical.Slot
		for _, w := range lines {
			k := 0
			for _, run := range l.Runs(w) {
				if k == len(slots) {
					slots = append(slots, lexical.Slot{})
				}
				slots[k].Fillers = append(slots[k].Fillers, run)
				k++
			}
		}
		var row []*ebnf.Term
		for _, fit := range l.FitRow(slots) {
			row = append(row, fit.Term())
		}
		check(t, l, ebnf.Sequence(row...), c[1], c[2])
	}
}

func TestTrimDropsTheClassesThatAreNotUsed(t *testing.T) {
	l, lines := lexiconOf(t, "a1")
	g := l.Trim(ebnf.Of(l.Alphabet(), ebnf.Sequence(ebnf.Literal(lines[0][:1]), l.Open([]word.Word{lines[0][1:]}).Term())))
	if got := strings.Join(g.Alphabet.Names(), ""); got != "0123456789a" {
		t.Errorf("the alphabet is %s", got)
	}
}
