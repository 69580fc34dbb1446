package distributional

// Paper: section 7, the dual context-free learner, with the sets of up to k
// contexts that section 8 describes.
//
// A primitive is a set of contexts, and stands for the strings that they all
// accept. X is substrings. Class: the languages that have a grammar in which up to
// k contexts pick out each nonterminal's strings. With k = 2 that includes
// aⁿbⁿ ∪ aⁿb²ⁿ; with k = 1 it lacks even {a, aa}. Cost: at most |F||X|² queries for
// contexts F, whatever k is.
//
// The paper's |F|³ᵏ rules are never made. As a child, a set matters only by its
// extent, the part of X that it accepts, and a smaller extent does all that a
// larger does. So there is a nonterminal for each least extent that a string can have.
//
// Departures: sets have at most k contexts, where the paper also says fewer than k.
// X starts with λ; without it, rules over an empty extent would stay for ever.

import (
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// Dual is the fifth row of Table 1.
var Dual = learn.Learner{
	ID:      "dual",
	Title:   "Dual grammar (Clark)",
	Summary: "Makes a nonterminal of each small set of contexts, and keeps the rules that no substrings refute.",
	Paper:   paper + ", section 7",
	Needs:   learn.StringsAndTeacher,
	Gives:   learn.CFG,
	Options: []learn.Option{
		{
			Name: "k", Label: "Contexts", Type: learn.Number, Default: "2", Min: 1, Max: 8,
			Help: "the most contexts that define a nonterminal",
		},
		literalOption, learn.Effort,
	},
	Run: withTeacher(func(l *learning) system[context, substring] {
		return &dual{galois: galois{learning: l}, k: l.task.Settings.Int("k")}
	}),
}

type dual struct {
	galois
	k int

	columns []bitset.Set          // by context: its extent
	extents bitset.Pool           // by nonterminal
	symbols []bitset.Set          // by nonterminal: some contexts that have its extent
	known   map[string]*leftSides // by set of contexts
	lexical []*leftSides          // by short word
	binary  map[[2]int]*leftSides // by children
	grammar *cfg.Grammar
}

// leftSides is the left sides of the rules for one right side.
type leftSides struct {
	sentence bool
	heads    bitset.Set
}

func (s *dual) InitX(add func(substring)) { add(empty) }

func (s *dual) Make(f *set[context], x *set[substring]) bool {
	if grown := s.update(f, x); !grown || s.err != nil {
		return grown
	}
	s.columns, s.extents, s.symbols, s.lexical = nil, bitset.Pool{}, nil, nil
	s.known, s.binary = map[string]*leftSides{}, map[[2]int]*leftSides{}
	for i := range f.items {
		s.columns = append(s.columns, s.extent(bitset.Of(i)))
	}
	for _, w := range s.shortWords() {
		s.lexical = append(s.lexical, s.headsWithin(s.row(w)))
	}
	for a := 0; a < len(s.symbols); a++ { //nolint:intrange // The loop adds symbols.
		for b := 0; b <= a && s.spend(128+2*s.extents.Sets[a].Len()*s.extents.Sets[b].Len()); b++ {
			for _, pair := range [][2]int{{a, b}, {b, a}} {
				if product := s.product(s.extents.Sets[pair[0]], s.extents.Sets[pair[1]]); product != nil {
					s.binary[pair] = s.headsWithin(product)
				}
			}
		}
	}
	if s.err == nil {
		s.grammar = s.build()
	}
	return true
}

// headsWithin returns the least extents of the subsets of some contexts that have
// up to k members. Only least extents need be grown by another context.
func (s *dual) headsWithin(contexts bitset.Set) *leftSides {
	key := contexts.Key()
	if y := s.known[key]; y != nil {
		return y
	}
	var singles []contextSet
	for f := range contexts.All {
		singles = keepLeast(singles, contextSet{s.columns[f], bitset.Of(f)})
	}
	least := singles
	for range s.k - 1 {
		smaller := slices.Clone(least)
		for _, c := range least {
			if !s.spend(len(singles) * (16 + len(smaller))) {
				break
			}
			for _, d := range singles {
				smaller = keepLeast(smaller, contextSet{c.extent.And(d.extent), c.contexts.Or(d.contexts)})
			}
		}
		least = smaller
	}
	y := &leftSides{sentence: contexts.Has(0)}
	for _, c := range least {
		a := s.extents.Number(c.extent)
		y.heads.Add(a)
		if a == len(s.symbols) {
			s.symbols = append(s.symbols, c.contexts)
		}
	}
	s.known[key] = y
	return y
}

type contextSet struct{ extent, contexts bitset.Set }

func keepLeast(least []contextSet, c contextSet) []contextSet {
	if slices.ContainsFunc(least, func(d contextSet) bool { return d.extent.Within(c.extent) }) {
		return least
	}
	return append(slices.DeleteFunc(least, func(d contextSet) bool { return c.extent.Within(d.extent) }), c)
}

// build lets each extent rewrite as the next smaller ones. Then a rule is needed
// only if it fails with any larger child.
func (s *dual) build() *cfg.Grammar {
	b := cfg.NewBuilder(s.alphabet)
	for a := range s.symbols {
		b.Nonterminal(strconv.Itoa(a))
	}
	axiom, above := b.Nonterminal("S"), bitset.Above(s.extents.Sets)
	add := func(y leftSides, right ...cfg.Symbol) {
		if y.sentence {
			b.Add(axiom, right...)
		}
		for a := range y.heads.All {
			b.Add(cfg.Symbol(a), right...)
		}
	}
	for i, w := range s.shortWords() {
		add(*s.lexical[i], terminals(w)...)
	}
	for left := range s.symbols {
		add(leftSides{heads: above[left]}, cfg.Symbol(left))
		for right := range s.symbols {
			if y := s.binary[[2]int{left, right}]; y != nil {
				own := leftSides{y.sentence, slices.Clone(y.heads)}
				for larger := range above[left].All {
					own.drop(s.binary[[2]int{larger, right}])
				}
				for larger := range above[right].All {
					own.drop(s.binary[[2]int{left, larger}])
				}
				add(own, cfg.Symbol(left), cfg.Symbol(right))
			}
		}
	}
	return b.Build(axiom).Trim()
}

func (y *leftSides) drop(other *leftSides) {
	if other != nil {
		y.sentence = y.sentence && !other.sentence
		y.heads.Drop(other.heads)
	}
}

func (s *dual) Derives(e word.Example) bool { return s.derives(s.grammar, e) }

// derives reports whether a hypothesis accepts an example.
func (l *learning) derives(hypothesis model.Language, e word.Example) bool {
	if l.err != nil {
		return false
	}
	accepted, err := hypothesis.Accepts(l.task.Budget, e.Word)
	return l.ok(err) && accepted
}

func (s *dual) Hypothesis() hypothesis { return grammarHypothesis(s.grammar) }

func (s *dual) Rules() *step.Rules {
	var symbols bitset.Pool
	for _, p := range append([]bitset.Set{bitset.Of(0)}, s.symbols...) {
		symbols.Number(p)
	}
	return s.rulesOver(symbols.Sets)
}
