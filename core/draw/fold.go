package draw

// A count or a keyword is a chain of states in a minimal automaton, and one edge to a
// reader. Folding hides such states and keeps the language. A run can still be
// followed, since the two states shown around a symbol name the edge that reads it.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// minRepeats is how often one symbol must repeat to be counted: www is a keyword.
	minRepeats = 4
	// maxRibbon is as many states as can be read in a row. With more, edges of any
	// kind are joined, into labels of up to lineWidth.
	maxRibbon = 14
)

// A link is a call, or some ways to get from one state to another by reading symbols.
type link struct {
	from, to automaton.State
	call     word.Symbol // word.Unknown if it reads
	symbols  word.Word   // if it reads one of these, and no more
	words    []word.Word // if it reads one of a few strings, each worth spelling out
	texts    []string    // its alternatives, as they are drawn
}

func (l link) like(m link) bool {
	return l.to == m.to && l.call == m.call && slices.Equal(l.symbols, m.symbols)
}

// A folding is an automaton whose edges may read strings. It starts in state 0, and has no empty move.
type folding struct {
	*automaton.NFA
	alphabet *word.Alphabet
	out      [][]link
	// onward is, for a hidden state, the next one on its edge. Any other has None.
	onward []automaton.State
	// ends gives a hidden state at which a count may end the last state of that count.
	ends map[automaton.State]automaton.State
}

// newFolding returns d with no state hidden. Its symbols past the alphabet are calls.
func newFolding(d *automaton.NFA, alphabet *word.Alphabet) *folding {
	f := &folding{
		NFA: d, alphabet: alphabet, out: make([][]link, d.Len()),
		onward: slices.Repeat([]automaton.State{automaton.None}, d.Len()), ends: map[automaton.State]automaton.State{},
	}
	for q := range automaton.State(d.Len()) {
		parallel := map[automaton.State]int{}
		for _, arc := range d.Arcs(q) {
			if int(arc.Symbol) >= alphabet.Len() {
				f.out[q] = append(f.out[q], link{from: q, to: arc.To, call: arc.Symbol})
				continue
			}
			if _, ok := parallel[arc.To]; !ok {
				parallel[arc.To], f.out[q] = len(f.out[q]), append(f.out[q], link{from: q, to: arc.To, call: word.Unknown})
			}
			l := &f.out[q][parallel[arc.To]]
			l.symbols = append(l.symbols, arc.Symbol)
		}
		for i := range len(parallel) {
			l := &f.out[q][i]
			l.texts = Abridge(alphabet, l.symbols, symbolText)
			if len(l.texts) == len(l.symbols) && !slices.Contains(l.symbols, alphabet.Other()) {
				l.words = slices.Collect(slices.Chunk(l.symbols, 1))
			}
		}
	}
	return f
}

func (f *folding) fold() {
	f.foldCounts()
	f.foldKeywords()
	f.foldChains(false)
	if len(f.shown()) > maxRibbon {
		f.foldChains(true)
	}
}

func (f *folding) hidden(q automaton.State) bool { return f.onward[q] != automaton.None }

func (f *folding) hide(q, onward automaton.State) { f.onward[q], f.out[q] = onward, nil }

// shown returns the other states in reverse postorder, in which only a link that closes a cycle leads back.
func (f *folding) shown() (states []automaton.State) {
	taken := make([]int, f.Len()) // one more than the links followed from a state, or 0 before it is reached
	taken[0] = 1
	for path := []automaton.State{0}; len(path) > 0; {
		q := path[len(path)-1]
		if taken[q] > len(f.out[q]) {
			states, path = append(states, q), path[:len(path)-1]
			continue
		}
		to := f.out[q][len(f.out[q])-taken[q]].to
		taken[q]++
		if taken[to] == 0 {
			taken[to], path = 1, append(path, to)
		}
	}
	slices.Reverse(states)
	return states
}

// into returns the links that enter each state.
func (f *folding) into() [][]link {
	in := make([][]link, f.Len())
	for _, links := range f.out {
		for _, l := range links {
			in[l.to] = append(in[l.to], l)
		}
	}
	return in
}

// foldCounts makes one link of each chain of like links, as [0-9]×4 or [0-9]×1–3.
func (f *folding) foldCounts() {
	in := f.into()
	for _, p := range f.shown() {
		for i, l := range f.out[p] {
			if l.symbols == nil {
				continue
			}
			chain, least := f.count(l, in)
			if len(chain) < 2 || len(l.symbols) == 1 && len(chain) < minRepeats {
				continue
			}
			last := chain[len(chain)-1]
			for n, q := range chain[:len(chain)-1] {
				for _, exit := range f.out[q] {
					in[exit.to] = slices.DeleteFunc(in[exit.to], func(m link) bool { return m.from == q && m.to != chain[n+1] })
				}
				f.hide(q, chain[n+1])
				if n+1 >= least {
					f.ends[q] = last
				}
			}
			text := fmt.Sprintf("%s×%d", grouped(l.texts), least)
			if least < len(chain) {
				text += fmt.Sprintf("–%d", len(chain))
			}
			f.out[p][i] = link{from: l.from, to: last, call: word.Unknown, texts: []string{text}}
		}
	}
}

// count returns the states that l and the like links after it lead to, and how many
// of them a path must pass. From there on, each offers just what the last one does.
func (f *folding) count(l link, in [][]link) (chain []automaton.State, least int) {
	var exits []link
	for q := l.to; ; {
		chain = append(chain, q)
		next := slices.IndexFunc(f.out[q], func(m link) bool { return slices.Equal(m.symbols, l.symbols) })
		others := slices.Clone(f.out[q])
		if next >= 0 {
			others = slices.Delete(others, next, next+1)
		}
		passable := next >= 0 && len(in[q]) == 1 && q != 0
		switch {
		case least == 0 && !passable:
			return chain, len(chain)
		case least == 0 && (len(others) > 0 || f.IsFinal(q)):
			least, exits = len(chain), others
		case least == 0:
		case f.IsFinal(q) != f.IsFinal(chain[least-1]) || !slices.EqualFunc(others, exits, link.like),
			next >= 0 && !passable:
			return chain[:least], least
		case next < 0:
			return chain, least
		}
		q = f.out[q][next].to
	}
}

// grouped returns some alternatives as one text, in brackets if they are several.
func grouped(texts []string) string {
	if len(texts) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// foldChains joins the links around each state that has one way in and one way out:
// those that spell one string, or with all set, any that make a short label.
func (f *folding) foldChains(all bool) {
	in := f.into()
	for p := range f.out {
		for i := range f.out[p] {
			for l := &f.out[p][i]; l.to != 0 && !f.IsFinal(l.to) && len(in[l.to]) == 1 && len(f.out[l.to]) == 1; {
				next := f.out[l.to][0]
				joined := link{from: l.from, to: next.to, call: word.Unknown}
				if len(l.words) == 1 && len(next.words) == 1 {
					f.addKeyword(&joined, slices.Concat(l.words[0], next.words[0]))
				} else if all && l.call == word.Unknown && next.call == word.Unknown {
					joined.texts = []string{grouped(l.texts) + " " + grouped(next.texts)}
				}
				if joined.texts == nil || all && width(joined.texts[0], 1) > lineWidth {
					break
				}
				f.hide(l.to, next.to)
				*l = joined
			}
		}
	}
}

// A Leg is where one symbol of a run is read: on the edge between two states that are shown.
type Leg struct {
	From, To int
	Arrives  bool // the symbol is the last of that edge
}

// Follow returns a leg for each move along a path of states in one group, of which the
// first is shown. A path that ends inside a folded edge is on one that it could go on by.
func (f Drawing) Follow(group string, path []int) []Leg {
	legs, d := make([]Leg, len(path)-1), f.foldings[group]
	to := path[len(legs)]
	for i := len(legs) - 1; i >= 0; i-- {
		q, arrives := automaton.State(path[i+1]), true
		if d != nil {
			if last, ok := d.ends[q]; ok && (i+1 == len(legs) || path[i+2] != int(d.onward[q])) {
				q = last
			}
			arrives = !d.hidden(q)
			for i+1 == len(legs) && d.hidden(q) {
				q = d.onward[q]
			}
		}
		if arrives || i+1 == len(legs) {
			to = int(q)
		}
		legs[i] = Leg{To: to, Arrives: arrives}
	}
	from := path[0]
	for i, leg := range legs {
		legs[i].From = from
		if leg.Arrives {
			from = leg.To
		}
	}
	return legs
}

// addFolding adds the links of d as edges, given the ID of each of its states and the edge for a call.
func (s *sketch) addFolding(d *folding, id func(automaton.State) string, call func(word.Symbol) Edge) {
	s.Folded = s.Folded || len(d.shown()) < d.Len()
	for _, q := range d.shown() {
		for _, l := range d.out[q] {
			if l.call != word.Unknown {
				e := call(l.call)
				e.From, e.To = id(l.from), id(l.to)
				s.addEdge(e)
			} else if l.symbols == nil {
				i := s.wordEdge(id(l.from), id(l.to))
				s.strings[i] = append(s.strings[i], l.texts...)
			}
			for _, symbol := range l.symbols {
				s.addWord(id(l.from), symbol, id(l.to))
			}
		}
	}
}
