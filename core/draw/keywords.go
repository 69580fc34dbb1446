package draw

// In a minimal automaton keywords share their ends, as true and false do their e. So
// they are found a region at a time, and each path through the region is spelled whole.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

const (
	maxKeywords = 32 // of one region: a label of a few lines
	maxSigned   = 3  // if they have signs too, which each must then repeat: .com, .org, .net
)

func (f *folding) foldKeywords() {
	if !f.alphabet.Graphemes() {
		return
	}
	isSign := func(s word.Symbol) bool { return !strings.ContainsFunc(f.alphabet.Name(s), unicode.IsLetter) }
	f.foldRegions(maxKeywords, func(l link) bool { return l.words == nil || slices.ContainsFunc(l.symbols, isSign) })
	f.foldRegions(maxSigned, func(l link) bool { return l.words == nil })
}

// foldRegions folds each connected set of states that no excluded link touches, if few paths lead through it.
func (f *folding) foldRegions(most int, excluded func(link) bool) {
	in, seen := f.into(), make([]bool, f.Len())
	inner := make([]bool, f.Len())
	for _, q := range f.shown() {
		inner[q] = q != 0 && !f.IsFinal(q) && !slices.ContainsFunc(slices.Concat(in[q], f.out[q]), excluded)
	}
	for first := range automaton.State(f.Len()) {
		if !inner[first] || seen[first] {
			continue
		}
		seen[first] = true
		region, entries := []automaton.State{first}, []link{}
		for i := 0; i < len(region); i++ {
			for _, l := range slices.Concat(in[region[i]], f.out[region[i]]) {
				if !inner[l.from] {
					entries = append(entries, l)
				}
				for _, q := range [...]automaton.State{l.from, l.to} {
					if inner[q] && !seen[q] {
						seen[q], region = true, append(region, q)
					}
				}
			}
		}
		f.foldRegion(region, entries, inner, most)
	}
}

// foldRegion puts a link for each path in place of a region. It leaves one whose paths
// are many for its size, as a product or a cycle makes them.
func (f *folding) foldRegion(region []automaton.State, entries []link, inner []bool, most int) {
	type path struct {
		from, to automaton.State
		read     word.Word
	}
	var pending, whole []path
	extend := func(p path, l link) {
		for _, w := range l.words {
			pending = append(pending, path{p.from, l.to, slices.Concat(p.read, w)})
		}
	}
	links, size := slices.Clone(entries), 0
	for _, q := range region {
		links = append(links, f.out[q]...)
	}
	for _, l := range links {
		size += len(slices.Concat(l.words...))
	}
	for _, l := range entries {
		extend(path{from: l.from}, l)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if len(pending)+len(whole) > min(most, size/2) {
			return
		}
		if !inner[pending[0].to] {
			whole = append(whole, pending[0])
			continue
		}
		for _, l := range f.out[pending[0].to] {
			extend(pending[0], l)
		}
	}
	for _, q := range region {
		f.hide(q, f.out[q][0].to)
	}
	for _, entry := range entries {
		f.out[entry.from] = slices.DeleteFunc(f.out[entry.from], func(l link) bool { return f.hidden(l.to) })
	}
	for _, p := range whole {
		i := slices.IndexFunc(f.out[p.from], func(l link) bool { return l.to == p.to && l.symbols == nil && l.words != nil })
		if i < 0 {
			i, f.out[p.from] = len(f.out[p.from]), append(f.out[p.from], link{from: p.from, to: p.to, call: word.Unknown})
		}
		f.addKeyword(&f.out[p.from][i], p.read)
	}
}

// addKeyword gives l a string to read. One that could pass for a count gets quotation marks.
func (f *folding) addKeyword(l *link, w word.Word) {
	text := (&sketch{alphabet: f.alphabet}).spell(w, true)
	if f.alphabet.Graphemes() {
		plain := strings.Join(f.alphabet.Spell(w), "")
		text = symbolText(plain)
		if strings.Contains(plain, "×") {
			text = quoted(plain)
		}
	}
	l.words, l.texts = append(l.words, w), append(l.texts, text)
}
