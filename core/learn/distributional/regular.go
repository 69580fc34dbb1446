package distributional

// Paper: section 5, which recasts Angluin's L* for examples and membership queries.
//
// Q is prefixes and X suffixes, with D(p) = {w : pw ∈ L}. Class: the regular
// languages (Lemma 4). Cost: at most |Q||X| queries.
//
// Departures: section 2 prints the quotient as {w : wp ∈ L}. The hypothesis may be
// nondeterministic; the result is its minimal DFA.

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// Regular is the first row of Table 1.
var Regular = learn.Learner{
	ID:      "regular",
	Title:   "Regular language (Clark)",
	Summary: "Makes a state of each prefix, and joins those that no suffix tells apart.",
	Paper:   paper + ", section 5",
	Needs:   learn.StringsAndTeacher,
	Gives:   learn.DFA,
	Options: []learn.Option{literalOption, learn.Effort},
	Run: withTeacher(func(l *learning) system[substring, substring] {
		s := &regular{}
		s.primal = primal[substring, substring]{learning: l, scheme: s, rowsAre: "prefixes", testsAre: "suffixes"}
		return s
	}),
}

type regular struct {
	primal[substring, substring]
}

func (s *regular) InitQ(add func(substring)) { add(empty) }
func (s *regular) InitX(add func(substring)) { add(empty) }

func (s *regular) IncreaseQ(e example, add func(substring)) {
	for _, prefix := range s.text(e).startingAt(0) {
		add(prefix)
	}
}

func (s *regular) IncreaseX(e example, add func(substring)) {
	t := s.text(e)
	for from := len(t.word); from >= 0; from-- {
		add(t.substring(from, len(t.word)))
	}
}

func (s *regular) Probe(p, suffix substring) word.Word { return s.join(p, suffix) }
func (s *regular) ShowPrimitive(p substring) string    { return s.show(p) }
func (s *regular) ShowTest(suffix substring) string    { return s.show(suffix) }

func (s *regular) Productions(p substring, number func(substring) cfg.Symbol, add func(production)) {
	if t, from, to := s.whole(p); p == empty {
		add(production{"I", step.APriori, start, []cfg.Symbol{number(p)}})
	} else {
		add(production{
			"R", step.APriori, number(t.substring(from, to-1)), []cfg.Symbol{cfg.Terminal(t.word[to-1]), number(p)},
		})
	}
	if s.member(s.spell(p)) {
		add(production{"L0", step.Certain, number(p), nil})
	}
}

func (s *regular) Hypothesis() hypothesis {
	h := grammarHypothesis(s.grammar)
	h.tidy = func(b *budget.Budget, m model.Model) (model.Model, error) {
		return convert.As(b, m, model.DFA, convert.Options{})
	}
	return h
}

// Facts says, if the target is known to be regular, whether Q is a kernel and X is
// fiducial. By Lemma 4 a kernel uses every arc of the minimal DFA, and by Lemma 5
// X is fiducial when prefixes with equal rows lead to the same state.
func (s *regular) Facts() []model.Property {
	if s.task.Teacher.Target() == nil {
		return nil
	}
	target, err := convert.As(s.task.Budget, s.task.Teacher.Target(), model.DFA, convert.Options{})
	if err != nil {
		return nil
	}
	d := target.(*automaton.DFA)
	mapping, states := s.alphabet.Mapping(d.Alphabet()), make([]automaton.State, len(s.q.items))
	arcs, fiducial := map[automaton.Arc]bool{}, true
	states[0] = d.Start()
	for _, r := range s.productions {
		if r.schema == "R" {
			p, w := int32(r.right[1]), s.spell(s.q.items[r.right[1]])
			arc := automaton.Arc{Symbol: mapping[w[len(w)-1]], To: states[r.left]}
			arcs[arc], states[p] = true, d.Next(arc.To, arc.Symbol)
			fiducial = fiducial && states[p] == states[s.classes.first(p)]
		}
	}
	return []model.Property{
		{Key: "Q is a kernel", Value: model.YesNo(len(arcs) == d.Transitions())},
		{Key: "X is fiducial", Value: model.YesNo(fiducial)},
	}
}
