package machines

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// attLabel is the inverse of [attSymbol].
func attLabel(symbol string) string { return cmp.Or(attEscape.Replace(symbol), attEmpty[0]) }

// WriteATT writes an automaton or a transducer with both labels on each arc. An
// arc carries one symbol a side and there is one start state, so longer outputs,
// final outputs and several starts take more states. Names and counts are lost.
func WriteATT(m model.Model) (string, error) {
	l := ListingOf(m)
	if t := l.Transducer; t != nil && t.Alphabet().IsOpen() { // The format has one alphabet for both sides.
		l = ListingOf(t.Over(t.Alphabet().With(t.Outputs().Listed()...)))
	}
	w := attWriter{next: l.Len(), named: map[string]bool{}}
	if alphabet := l.Alphabet(); alphabet.IsOpen() {
		w.standIn = alphabet.Name(alphabet.Other())
	}
	symbols := l.Alphabet().Names()
	if l.Transducer != nil {
		symbols = slices.Concat(symbols, l.Transducer.Outputs().Names())
		if slices.ContainsFunc(l.Transducer.Outputs().Names(), func(s string) bool { return strings.Contains(s, ".") }) {
			w.weight = "\t0" // Or outputs such as 0.5 would read as weights.
		}
	}
	for _, symbol := range symbols {
		label := attLabel(symbol)
		if attSymbol(label) != symbol || strings.ContainsFunc(label, unicode.IsSpace) ||
			label == attIdentity || label == attUnknown || word.Clean(label) != label {
			return "", word.Errorf(0, "an .att file cannot hold the symbol %s; write .dot or .json", word.InQuotes(symbol))
		}
	}
	start := automaton.None
	if starts := l.Starts(); len(starts) == 1 {
		start = starts[0]
		w.state(l, start)
	} else {
		start := w.fresh()
		for _, q := range starts {
			w.arc(start, int(q), "", nil)
		}
		w.mention(start, 0)
	}
	for q := range automaton.State(l.Len()) {
		if q != start {
			w.state(l, q)
		}
	}
	if w.copiesTwice {
		return "", word.Errorf(0, "an .att file cannot copy an unlisted symbol twice; write .fst or .json")
	}
	w.exclude(l.Alphabet())
	if w.spellsEmpty && !strings.Contains(w.String(), "\t"+attEmpty[0]) {
		// An arc that is never taken shows how this file spells ε, so that eps is a symbol.
		w.weight = "\tInfinity"
		w.arc(0, 0, "", nil)
	}
	return w.String(), nil
}

type attWriter struct {
	strings.Builder
	next        int             // the first number that no state has
	weight      string          // ends each arc
	spellsEmpty bool            // some symbol that is written is spelled like the empty word
	standIn     string          // the name of the other symbol, if there is one
	named       map[string]bool // the symbols on some arc
	copiesTwice bool
}

// exclude puts each listed symbol that no arc has on one that leads nowhere, or it would be read as any other.
func (w *attWriter) exclude(alphabet *word.Alphabet) {
	dead := w.fresh()
	for _, name := range alphabet.Listed() {
		if w.named[w.standIn] && !w.named[name] {
			w.arc(dead, dead, name, []string{name})
		}
	}
}

func (w *attWriter) fresh() int {
	w.next++
	return w.next - 1
}

func (w *attWriter) state(l Listing, q automaton.State) {
	before := w.Len()
	l.arcs(q, func(in string, out []string, to automaton.State) {
		if l.Transducer == nil {
			out = renamed([]string{in}, cmp.Or(w.standIn, Copy), Copy)
		}
		if l.weights != nil {
			w.weight = attCost(l, q, in)
		}
		w.arc(int(q), int(to), in, out)
	})
	if last := int(q); l.IsFinal(q) {
		if ending := l.ending(q); len(ending) > 0 {
			last = w.fresh()
			w.arc(int(q), last, "", ending)
		}
		w.WriteString(strconv.Itoa(last) + attCost(l, q, "") + "\n")
	}
	w.mention(int(q), before)
}

// attCost returns the field for minus the logarithm of [Listing.weight]'s probability, if there is one.
func attCost(l Listing, q automaton.State, symbol string) string {
	if l.weights == nil {
		return ""
	}
	return "\t" + strconv.FormatFloat(math.Log(l.weights.Total(q)/l.weight(q, symbol).Value), 'g', 15, 64)
}

// mention writes q as not final, as fstprint does, if it has got no line yet.
func (w *attWriter) mention(q, before int) {
	if w.Len() == before {
		w.WriteString(strconv.Itoa(q) + "\tInfinity\n")
	}
}

// arc writes a chain of arcs, one for each symbol of the output. The first reads, unless another copies.
func (w *attWriter) arc(from, to int, input string, out []string) {
	if len(out) == 0 {
		out = []string{""}
	}
	reader := max(0, slices.Index(out, Copy))
	w.copiesTwice = w.copiesTwice || slices.Contains(out[reader+1:], Copy)
	for i, symbol := range out {
		in, next := "", to
		if i == reader {
			in = input
		}
		if i < len(out)-1 {
			next = w.fresh()
		}
		labels := attLabel(in) + "\t" + attLabel(symbol)
		if symbol == Copy {
			labels = attIdentity + "\t" + attIdentity
		} else if in != "" && in == w.standIn {
			labels = attUnknown + "\t" + attLabel(symbol)
		}
		w.WriteString(strconv.Itoa(from) + "\t" + strconv.Itoa(next) + "\t" + labels + w.weight + "\n")
		w.spellsEmpty = w.spellsEmpty || word.SpellsEmpty(in) || word.SpellsEmpty(symbol)
		if in != "" {
			w.named[in] = true
		}
		from = next
	}
}
