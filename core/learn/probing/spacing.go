package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/model/ebnf"
)

// A separation says where white space must stand, so that no word runs into the next.
type separation struct {
	*learning
	*automaton
	// starts and ends hold the states whose texts may start with a word, and end with one.
	starts, ends bitset.Set
	// Likewise for any word but a keyword that no seed has without a blank on that side.
	startsTight, endsTight bitset.Set
	before, after          map[edge]bool
	tight                  map[*state]*state
	copied                 []*state
}

// separate marks a keyword as needing space where no seed lacks that. Other words lead to a copy
// of their target, from which only white space leads to a word.
func (l *learning) separate(a *automaton) *separation {
	s := &separation{
		learning: l, automaton: a, before: map[edge]bool{}, after: map[edge]bool{}, tight: map[*state]*state{},
	}
	s.findWords()
	// No white space may be due at the start of a group, or after a gap that has been read.
	words, bare := map[*state][]edge{}, map[*state]bool{a.states[0]: true}
	a.eachEdge(func(e edge) {
		bare[e.entry], bare[e.to] = true, bare[e.to] || e.gap && !e.isSpacing()
		if s.endsWithWord(e.label) {
			words[e.to] = append(words[e.to], e)
		}
	})
	redirected := map[edge]bool{}
	for _, q := range a.states {
		if !s.starts.Has(q.id) {
			continue
		}
		leading := q.isLoose() && slices.ContainsFunc(words[q], s.isTightAfter) && !bare[q] && !s.startsTight.Has(q.id)
		for _, e := range q.edges {
			s.before[e] = leading && s.startsWithWord(e.label)
		}
		for _, e := range words[q] {
			// At the end of a group it is the caller that sets words apart.
			s.after[e] = !leading && q.isLoose() && !q.accepts && !s.isTightAfter(e)
			redirected[e] = !leading && !s.after[e]
		}
	}
	for _, q := range a.states {
		for i, e := range q.edges {
			if redirected[e] {
				q.edges[i].to = s.tightCopy(e.to)
				s.before[q.edges[i]] = s.before[e]
			}
		}
	}
	for ; len(s.copied) > 0; s.copied = s.copied[1:] {
		s.fill(s.copied[0])
	}
	return s
}

func (s *separation) findWords() {
	for size := -1; size < s.size(); {
		size = s.size()
		s.automaton.eachEdge(func(e edge) {
			if s.startsWithWord(e.label) {
				s.starts.Add(e.from.id)
			}
			if s.ends.Has(e.to.id) || e.to.accepts && s.endsWithWord(e.label) {
				s.ends.Add(e.from.id)
			}
			if s.isTightBefore(e) {
				s.startsTight.Add(e.from.id)
			}
			if s.endsTight.Has(e.to.id) || e.to.accepts && s.isTightAfter(e) {
				s.endsTight.Add(e.from.id)
			}
		})
	}
}

func (s *separation) size() int {
	return s.starts.Len() + s.ends.Len() + s.startsTight.Len() + s.endsTight.Len()
}

// isTightBefore reports whether an edge may start with a word that needs no blank before it, and isTightAfter
// end with one.
func (s *separation) isTightBefore(e edge) bool {
	if e.entry != nil {
		return e.bracket.isBare() && s.startsTight.Has(e.entry.id)
	}
	return s.startsWithWord(e.label) && (e.keyword == nil || e.keyword.tightBefore)
}

func (s *separation) isTightAfter(e edge) bool {
	if e.entry != nil {
		return e.bracket.isBare() && (s.endsTight.Has(e.entry.id) || s.ends.Has(e.entry.id) && e.entry.pool == s.phrase)
	}
	return s.endsWithWord(e.label) && (e.keyword == nil || e.keyword.tightAfter)
}

// tightCopy returns the state that is to derive those texts of q that start with no word.
func (s *separation) tightCopy(q *state) *state {
	if s.tight[q] == nil {
		s.tight[q], s.copied = s.automaton.addState(q.home, nil, q.pool), append(s.copied, q)
	}
	return s.tight[q]
}

// fill gives the copy of q its edges.
func (s *separation) fill(q *state) {
	c := s.tight[q]
	c.accepts = q.accepts
	for _, e := range q.edges {
		copied := edge{c, e.label, e.to}
		switch {
		case !s.startsWithWord(e.label):
		case e.entry != nil:
			copied.label = s.automaton.label(label{bracket: e.bracket, entry: s.tightCopy(e.entry)})
		default:
			continue
		}
		s.automaton.add(copied)
		s.after[copied] = s.after[e]
	}
}

func (s *separation) startsWithWord(b *label) bool {
	if b.entry != nil {
		return b.bracket.isBare() && s.starts.Has(b.entry.id)
	}
	return !b.gap && !b.glued && b.kind != tokens.Text && s.startsWord(s.spell(b.example()))
}

func (s *separation) endsWithWord(b *label) bool {
	if b.entry != nil {
		return b.bracket.isBare() && s.ends.Has(b.entry.id)
	}
	return !b.gap && b.kind != tokens.Text && s.lexer.EndsWord(s.spell(b.example()))
}

// gap returns the term of a label of white space.
func (w *writer) gap(b *label) *ebnf.Term {
	var allowed [tokens.Forms]bool
	for form := range b.forms.All {
		allowed[form] = true
	}
	name := either(allowed[tokens.Space], either(allowed[tokens.Line], "ws", "blank"),
		either(allowed[tokens.Line], "newline", "comments"))
	return w.named(name, w.lexer.GapTerm(allowed, w.named))
}

// spacing returns the white space that makes no difference at q, or nil if there is none.
func (w *writer) spacing(q *state) *ebnf.Term {
	var terms []*ebnf.Term
	endless := true
	for _, e := range q.edges {
		if e.isSpacing() {
			terms, endless = append(terms, w.label(e.label)), endless && e.literal == nil
		}
	}
	switch {
	case len(terms) == 0:
		return nil
	case len(terms) == 1 && endless:
		return terms[0]
	}
	return ebnf.Repeat(ebnf.Choice(terms...), 1, ebnf.Unbounded)
}

func optional(t *ebnf.Term) *ebnf.Term {
	if t == nil {
		return ebnf.Sequence()
	}
	return ebnf.Repeat(t, 0, 1)
}

// spaced returns the term of an edge, with the white space that follows it.
func (w *writer) spaced(e edge) *ebnf.Term {
	t, after := w.label(e.label), w.spacing(e.to)
	if w.before[e] {
		t = ebnf.Sequence(w.spacing(e.from), t)
	}
	switch {
	case w.after[e]:
		return ebnf.Sequence(t, after)
	case e.gap && after != nil && ebnf.Equal(t, after), e.isBare() && w.endsIn(e.entry, after):
		return t
	}
	return ebnf.Sequence(t, optional(after))
}

// endsIn reports whether each text of an entry state ends with some optional white space.
func (w *writer) endsIn(entry *state, spacing *ebnf.Term) bool {
	seen, queue := bitset.Of(entry.id), []*state{entry}
	for ; len(queue) > 0 && spacing != nil; queue = queue[1:] {
		q := queue[0]
		if own := w.spacing(q); q.accepts && (q == entry || own == nil || !ebnf.Equal(own, spacing)) {
			return false
		}
		for _, e := range q.edges {
			if !seen.Has(e.to.id) {
				seen.Add(e.to.id)
				queue = append(queue, e.to)
			}
		}
	}
	return true
}
