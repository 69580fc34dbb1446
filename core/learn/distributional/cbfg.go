package distributional

// Paper: the third row of Table 1, after Clark, Eyraud and Habrard (2008).
//
// Q is non-empty substrings and X contexts, and D(u) is the strings that have all
// of u's contexts. A primitive is known by its row, so the S and C rules are
// inclusions between sets, and only the L and B rules need be kept. Class: the
// languages with a finite kernel, which include the regular ones and aⁿbᵐ with
// n ≤ m. Cost: |Q||X| queries, where n symbols add n²/2 to each.
//
// Departures: X grows with every example, as in Algorithm 1. The empty word has a
// lexical rule, and is never a child.

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/feature"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// CBFG is the third row of Table 1.
var CBFG = learn.Learner{
	ID:      "cbfg",
	Title:   "Contextual feature grammar (Clark, Eyraud and Habrard)",
	Summary: "Gives each substring the contexts that it fits, and works out a longer string's from those of its parts.",
	Paper:   paper + ", Table 1",
	Needs:   learn.StringsAndTeacher,
	Gives:   learn.CBFG,
	Options: []learn.Option{literalOption, learn.Effort},
	Run:     withTeacher(func(l *learning) system[substring, context] { return &cbfg{learning: l} }),
}

const splitBytes = 12

type cbfg struct {
	*learning
	q       *set[substring]
	x       *set[context]
	rows    []bitset.Set // by place in Q
	tested  int          // the contexts that the rows cover
	splits  [][3]int32   // the places of uv, u and v
	grammar *feature.Grammar
}

func (s *cbfg) InitQ(add func(substring)) {
	for a := range word.Symbol(s.alphabet.Len()) {
		add(s.letter(a))
	}
}

func (s *cbfg) IncreaseQ(e example, add func(substring)) {
	s.substrings(e, func(u substring) {
		if u != empty {
			add(u)
		}
	})
}

func (s *cbfg) InitX(add func(context))                { add(context{}) }
func (s *cbfg) IncreaseX(e example, add func(context)) { s.contexts(e, add) }

func (s *cbfg) Make(q *set[substring], x *set[context]) bool {
	if len(s.rows) == len(q.items) && s.tested == len(x.items) {
		return false
	}
	s.q, s.x = q, x
	s.expect(int64(len(q.items))*int64(len(x.items)) - int64(len(s.rows))*int64(s.tested))
	for p, u := range q.items {
		if s.err != nil {
			return true
		}
		first := s.tested
		if p == len(s.rows) {
			first, s.rows = 0, append(s.rows, nil)
			t, from, to := s.whole(u)
			s.store(splitBytes * (to - from - 1))
			for split := from + 1; split < to; split++ {
				s.splits = append(s.splits,
					[3]int32{int32(p), q.places[t.substring(from, split)], q.places[t.substring(split, to)]})
			}
		}
		for f := first; f < len(x.items) && s.err == nil; f++ {
			if c := x.items[f]; s.member(s.join(c.left, u, c.right)) {
				s.rows[p].Add(f)
			}
		}
	}
	s.tested = len(x.items)
	if s.spend(16 * len(s.splits)) {
		s.grammar = s.build()
	}
	return true
}

// build makes one rule for each pair of rows, with all their heads.
func (s *cbfg) build() *feature.Grammar {
	d := feature.Definition{Features: make([]string, s.tested)}
	if s.member(nil) {
		d.Entries = append(d.Entries, feature.Entry{Features: bitset.Of(0)})
	}
	var rows bitset.Pool
	class, places := make([]int, len(s.rows)), map[[2]int]int{}
	for p, row := range s.rows {
		class[p] = rows.Number(slices.Clone(row))
		if w := s.spell(s.q.items[p]); len(w) == 1 {
			d.Entries = append(d.Entries, feature.Entry{Features: rows.Sets[class[p]], Word: w})
		}
	}
	for _, split := range s.splits {
		head, children := rows.Sets[class[split[0]]], [2]int{class[split[1]], class[split[2]]}
		if i, found := places[children]; !found {
			places[children], d.Rules = len(d.Rules), append(d.Rules,
				feature.Rule{Head: head, Left: rows.Sets[children[0]], Right: rows.Sets[children[1]]})
		} else if !head.Within(d.Rules[i].Head) {
			d.Rules[i].Head = head.Or(d.Rules[i].Head)
		}
	}
	return feature.New(model.CBFG, s.alphabet, d)
}

func (s *cbfg) Derives(e word.Example) bool { return s.derives(s.grammar, e) }

func (s *cbfg) Hypothesis() hypothesis { return s.featureHypothesis(s.grammar, s.x.items) }

func (s *cbfg) Table(v viewport) *step.Table {
	return tableLayout[substring, context]{
		rowsAre: "substrings", columnsAre: "contexts", row: s.show, column: s.showContext,
		cell: func(u substring, c context) string { return s.cell(s.join(c.left, u, c.right)) },
	}.table(v, s.q.items, s.x.items)
}

func (s *cbfg) symbol(p int) string { return word.Bracketed(s.show(s.q.items[p])) }

func (s *cbfg) Rules() *step.Rules {
	rules := &step.Rules{Omitted: len(s.rows) > shownSymbols}
	for p, u := range s.q.items {
		if s.rows[p].Has(0) {
			rules.Add(step.Rule{Text: "S → " + s.symbol(p), Schema: "I", Status: step.Certain})
		}
		if len(s.spell(u)) == 1 {
			rules.Add(step.Rule{Text: s.symbol(p) + " → " + s.show(u), Schema: "L1", Status: step.APriori})
		}
	}
	if s.cell(nil) == step.Yes {
		rules.Add(step.Rule{Text: "S → " + word.Empty, Schema: "L0", Status: step.Certain})
	}
	for _, split := range s.splits {
		if !rules.Add(step.Rule{
			Text: s.symbol(int(split[0])) + " → " + s.symbol(int(split[1])) + " " + s.symbol(int(split[2])), Schema: "B",
			Status: step.APriori,
		}) {
			break
		}
	}
	shown := s.rows[:min(len(s.rows), shownSymbols)]
	for p, row := range shown {
		for q := range shown {
			rule, lacking := step.Rule{Text: s.symbol(p) + " → " + s.symbol(q), Schema: "S", Status: step.Defeasible},
				slices.Clone(row)
			lacking.Drop(shown[q])
			if lacking.Len() > 0 {
				c := s.x.items[slices.Collect(lacking.All)[0]]
				rule.Status, rule.Test = step.Refuted, s.contrast(s.showContext(c), c, s.q.items[p], c, s.q.items[q])
			}
			if p != q {
				rules.Add(rule)
			}
			for r := range q {
				if lacking.Len() > 0 && lacking.Within(shown[r]) && !row.Within(shown[r]) {
					rules.Add(step.Rule{
						Text: s.symbol(p) + " → " + s.symbol(r) + " ∧ " + s.symbol(q), Schema: "C", Status: step.Defeasible,
					})
				}
			}
		}
	}
	return rules
}
