package compare

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/convert"
)

// decide compares the automata, if both sides have one, and reports whether the
// search is over. Hopcroft and Karp's test is quickest unless the subsets explode.
// Then antichains are tried, on the automata and on their reverses.
func (s *search) decide() bool {
	x, y := s.sides[0].automaton, s.sides[1].automaton
	if x == nil || y == nil {
		return false
	}
	linear := 128 * int64(x.Len()+x.Transitions()+y.Len()+y.Transitions())
	s.equate(s.b.Within(s.work/8 + linear))
	if s.proved() || s.settled() && !s.measuring {
		return true
	}
	if s.measuring && s.found() && s.count(s.share(2)) == nil {
		return true
	}
	for i := range s.only {
		for _, backward := range []bool{false, true} {
			if s.only[i].open() {
				s.include(i, backward)
			}
		}
	}
	return s.proved() || s.settled() && !s.measuring
}

// equate runs Hopcroft and Karp's test, as far as the budget goes.
func (s *search) equate(b *budget.Budget) {
	witness, err := automaton.Difference(b, s.sides[0].automaton, s.sides[1].automaton)
	if err != nil {
		return
	}
	for i := range s.only {
		switch e := &s.only[i]; {
		case witness == nil:
			e.none = true
		case witness.InFirst == (i == 0):
			s.noteShortest(i, witness.Word)
		default:
			e.upTo = max(e.upTo, len(witness.Word)-1)
		}
	}
}

// include tries to decide by antichains whether side i has a word that the other lacks.
func (s *search) include(i int, backward bool) {
	x, y := s.sides[i].automaton, s.sides[1-i].automaton
	if backward {
		x, y = x.Reverse(), y.Reverse()
	}
	witness, err := automaton.Excess(s.share(2), x, y)
	if witness == nil {
		s.only[i].none = err == nil
		return
	}
	if backward {
		slices.Reverse(witness.Word)
	}
	s.noteShortest(i, witness.Word)
}

// recognise looks for the automata of grammars that embed themselves, and reports
// whether it found any.
func (s *search) recognise() (found bool) {
	for _, d := range s.sides {
		if d.regular || d.grammar == nil || s.maxLength > 0 {
			continue
		}
		if dfa := d.grammar.Regular(s.share(16)); dfa != nil {
			d.regular, d.automaton, d.language, found = true, dfa.NFA(), dfa, true
		}
	}
	return found
}

// intersect decides whether a context-free side has a word that a deterministic one lacks.
func (s *search) intersect() {
	for i, d := range s.sides {
		dfa := s.sides[1-i].dfa()
		if d.grammar == nil || dfa == nil || !s.only[i].open() || s.maxLength > 0 {
			continue
		}
		switch w, found, err := d.grammar.Outside(s.share(2), dfa); {
		case err != nil:
			s.apart = s.apart || found
		case found:
			s.noteShortest(i, w)
		default:
			s.only[i].none = true
		}
	}
}

// prove runs when no witness was found. It tries to show that the languages differ in
// class, or that one side has all the other's rules, and then compares two regular
// languages with all the budget that is left.
func (s *search) prove() {
	s.apart = s.apart || s.simpler(0) != "" || s.simpler(1) != ""
	if s.apart {
		return
	}
	regular := s.sides[0].regular && s.sides[1].regular
	if regular || s.scantEvidence() || s.untried {
		for i := range s.only {
			s.only[i].none = s.only[i].none || s.sides[i].isPartOf(s.sides[1-i])
		}
	}
	if !regular || s.proved() || s.only[1].wanted == 0 {
		return
	}
	for _, d := range s.sides {
		if d.automaton == nil {
			d.findAutomaton(s.b, s.alphabet)
		}
		if d.automaton == nil {
			return
		}
	}
	s.equate(s.b)
}

// isPartOf reports whether the other side has all the rules of d, and so all its words.
func (d *side) isPartOf(other *side) bool {
	if g, ok := d.language.(conjunctive); ok {
		return g.SameRules(other.language)
	}
	x, y := d.deriver, other.deriver
	return x != nil && y != nil && other.derivesMembers() &&
		name(x, x.Start()) == name(y, y.Start()) && len(rulesBeyond(x, y)) == 0
}

// A Class is a family of languages.
type Class string

// The classes that a language can be shown to be in, or outside.
const (
	Finite  Class = "finite"
	Regular Class = "regular"
)

// simpler returns a class that side i is in and the other is shown not to be in, or "".
func (s *search) simpler(i int) Class {
	d, other := s.sides[i], s.sides[1-i]
	switch {
	case d.extent() == automaton.Finite && other.extent() == automaton.Infinite:
		return Finite
	case d.regular && !other.regular && other.language != nil && Irregular(s.share(8), other.language):
		return Regular
	}
	return ""
}

// extent returns the size of the language, or "" if that is not known.
func (d *side) extent() automaton.Extent {
	switch {
	case d.automaton != nil:
		return d.automaton.Extent()
	case d.rules != nil:
		return d.rules.Extent()
	case knownIrregular(d.model):
		return automaton.Infinite
	}
	return ""
}

// Irregular reports whether it can prove that a language is not regular.
func Irregular(b *budget.Budget, m model.Language) bool {
	if g, _ := convert.Grammar(b, m); g != nil {
		return g.Irregular(b)
	}
	return knownIrregular(m)
}

// knownIrregular reports whether m itself says that it is not regular, and so infinite.
func knownIrregular(m model.Language) bool {
	known, ok := m.(interface{ KnownIrregular() bool })
	return ok && known.KnownIrregular()
}
