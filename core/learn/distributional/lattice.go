package distributional

// Paper: section 8, distributional lattice grammars.
//
// The primitives are all the sets of contexts F, so the loop keeps only F. X is
// substrings. With conjunction, all that can be proved of a string is one concept,
// and the hypothesis is just the table of F against X and XX. Class: the languages
// with a finite kernel of contexts, some of which, like MIX, are not context-free.
// Cost: at most |F||X|² queries.
//
// Departures: the paper gives no rules for this row. The value of a word is as
// package feature says, over splits into non-empty parts. A set of contexts that
// nothing in X passes amounts to every context, so a small X over-generates.

import (
	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/feature"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// Lattice is the sixth row of Table 1.
var Lattice = learn.Learner{
	ID:      "lattice",
	Title:   "Lattice grammar (Clark)",
	Summary: "Orders all sets of contexts in a lattice, and gives each string the least concept that it can.",
	Paper:   paper + ", section 8",
	Needs:   learn.StringsAndTeacher,
	Gives:   learn.DLG,
	Options: []learn.Option{literalOption, learn.Effort},
	Run:     withTeacher(func(l *learning) system[context, substring] { return &lattice{galois: galois{learning: l}} }),
}

type lattice struct {
	galois
	grammar *feature.Grammar
}

func (s *lattice) InitX(add func(substring)) {
	add(empty)
	for a := range word.Symbol(s.alphabet.Len()) {
		add(s.letter(a))
	}
}

func (s *lattice) Make(f *set[context], x *set[substring]) bool {
	if grown := s.update(f, x); !grown || s.err != nil {
		return grown
	}
	d := feature.Definition{Features: make([]string, len(f.items))}
	for c, row := range s.rows {
		for i, u := range s.members[c] {
			if w := s.spell(x.items[u]); i == 0 || len(w) <= 1 {
				d.Entries = append(d.Entries, feature.Entry{Features: row, Word: w})
			}
		}
		for e, product := range s.products[c] {
			if !product.Within(nil) {
				d.Rules = append(d.Rules, feature.Rule{Head: product, Left: row, Right: s.rows[e]})
			}
		}
	}
	s.grammar = feature.New(model.DLG, s.alphabet, d)
	return true
}

func (s *lattice) Derives(e word.Example) bool { return s.derives(s.grammar, e) }

func (s *lattice) Hypothesis() hypothesis { return s.featureHypothesis(s.grammar, s.f.items) }

// Rules lists those over single contexts, and the conjunctions of two.
func (s *lattice) Rules() *step.Rules {
	var symbols []bitset.Set
	for f := range min(len(s.f.items), shownSymbols) {
		symbols = append(symbols, bitset.Of(f))
	}
	rules := s.rulesOver(symbols)
	for i, p := range symbols {
		for j, q := range symbols {
			if i < j {
				rules.Add(step.Rule{
					Text: s.symbol(p.Or(q)) + " → " + s.symbol(p) + " ∧ " + s.symbol(q), Schema: "C", Status: step.APriori,
				})
			}
			rule, outside := step.Rule{
				Text: s.symbol(p) + " → " + s.symbol(q), Schema: "S", Status: step.Defeasible,
			}, s.extent(q)
			outside.Drop(s.extent(p))
			if outside.Len() > 0 {
				u := s.x.items[s.placesOf(outside)[0]]
				rule.Status, rule.Test = step.Refuted, s.contrast(s.show(u), s.f.items[j], u, s.f.items[i], u)
			}
			if i != j {
				rules.Add(rule)
			}
		}
	}
	return rules
}

// contrast says of a test that u fits the context c, and that v does not fit d.
func (l *learning) contrast(test string, c context, u substring, d context, v substring) string {
	member := l.alphabet.Format(l.join(c.left, u, c.right))
	return test + ": " + member + " is in the language, and " + l.alphabet.Format(l.join(d.left, v, d.right)) + " is not"
}
