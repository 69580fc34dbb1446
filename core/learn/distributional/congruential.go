package distributional

// Paper: section 6, the primal context-free learner.
//
// Q is substrings and X contexts, and D(u) is u's class under the syntactic
// congruence. Class: the languages that have a grammar in which each nonterminal's
// strings are congruent; Dyck is one, and palindromes are not. Cost: at most
// |Q||X| queries, where n symbols add n²/2 to each.
//
// Departures: the paper's names L0 and L1 are swapped here; L0 is the empty rule.

import (
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// Congruential is the fourth row of Table 1.
var Congruential = learn.Learner{
	ID:      "congruential",
	Title:   "Congruential grammar (Clark)",
	Summary: "Makes a nonterminal of each substring, and joins those that fit the same contexts.",
	Paper:   paper + ", section 6",
	Needs:   learn.StringsAndTeacher,
	Gives:   learn.CFG,
	Options: []learn.Option{literalOption, learn.Effort},
	Run: withTeacher(func(l *learning) system[substring, context] {
		s := &congruential{}
		s.primal = primal[substring, context]{
			learning: l, scheme: s, rowsAre: "substrings", testsAre: "contexts", recall: s.shifts.recall,
		}
		return s
	}),
}

type congruential struct {
	primal[substring, context]
	shifts shifts
}

func (s *congruential) Make(q *set[substring], x *set[context]) bool {
	s.shifts.grow(s.learning, q, x)
	return s.primal.Make(q, x)
}

func (s *congruential) InitQ(add func(substring)) {
	add(empty)
	for a := range word.Symbol(s.alphabet.Len()) {
		add(s.letter(a))
	}
}

func (s *congruential) InitX(add func(context))                  { add(context{}) }
func (s *congruential) IncreaseQ(e example, add func(substring)) { s.substrings(e, add) }
func (s *congruential) IncreaseX(e example, add func(context))   { s.contexts(e, add) }

func (s *congruential) Probe(u substring, c context) word.Word { return s.join(c.left, u, c.right) }
func (s *congruential) ShowPrimitive(u substring) string       { return s.show(u) }
func (s *congruential) ShowTest(c context) string              { return s.showContext(c) }

func (s *congruential) Productions(u substring, number func(substring) cfg.Symbol, add func(production)) {
	t, from, to := s.whole(u)
	if s.member(s.spell(u)) {
		add(production{"I", step.Certain, start, []cfg.Symbol{number(u)}})
	}
	if to-from <= 1 {
		add(production{[]string{"L0", "L1"}[to-from], step.APriori, number(u), terminals(s.spell(u))})
	}
	for split := from; split <= to && s.spend(32); split++ {
		add(production{
			"B", step.APriori, number(u), []cfg.Symbol{number(t.substring(from, split)), number(t.substring(split, to))},
		})
	}
}
