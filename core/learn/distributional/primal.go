package distributional

import (
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// A scheme is what sets apart the systems whose only defeasible rules are E rules
// between primitives with equal rows: sections 5, 5.1 and 6.
type scheme[P, T comparable] interface {
	// Probe returns the word that is in the language if p passes t.
	Probe(p P, t T) word.Word
	// Productions gives the other rules that p brings. They may use older primitives.
	Productions(p P, number func(P) cfg.Symbol, add func(production))
	ShowPrimitive(p P) string
	ShowTest(t T) string
}

// A production is a rule whose nonterminals are places in Q, or start.
type production struct {
	schema string
	status step.Status
	left   cfg.Symbol
	right  []cfg.Symbol
}

// productionBytes counts a production, and its rule in the grammar.
const productionBytes = 128

const start cfg.Symbol = 1<<31 - 1

// primal is the hypothesis of a scheme. In place of |Q|² chain rules it has one
// nonterminal for each class, with the rules of all its members. Those of one
// member would not do, since rows over a finite X are not a congruence.
type primal[P, T comparable] struct {
	*learning
	scheme            scheme[P, T]
	rowsAre, testsAre string
	// recall, if not nil, may know a cell from others.
	recall func(classes *partition, p, t int32) (passes, known bool)

	q           *set[P]
	x           *set[T]
	classes     partition
	productions []production
	grammar     *cfg.Grammar
}

func (h *primal[P, T]) Make(q *set[P], x *set[T]) bool {
	h.q, h.x = q, x
	h.classes.passes = func(p, t int32) bool {
		if h.recall != nil && h.spend(4) {
			if passes, known := h.recall(&h.classes, p, t); known {
				return passes
			}
		}
		return h.member(h.scheme.Probe(q.items[p], x.items[t]))
	}
	number := func(p P) cfg.Symbol { return cfg.Symbol(q.places[p]) }
	add := func(r production) {
		h.store(productionBytes)
		h.productions = append(h.productions, r)
	}
	for _, p := range q.items[len(h.classes.class):] {
		h.scheme.Productions(p, number, add)
		if h.err != nil {
			return true
		}
	}
	changed := h.classes.refine(len(q.items), len(x.items), func() bool { return h.spend(len(h.classes.leaves)) })
	if changed && h.spend(64*len(h.productions)) {
		h.grammar = h.build()
	}
	return changed
}

func (h *primal[P, T]) build() *cfg.Grammar {
	b := cfg.NewBuilder(h.alphabet)
	for class := range h.classes.leaves {
		b.Nonterminal(strconv.Itoa(class))
	}
	axiom := b.Nonterminal("S")
	collapse := func(x cfg.Symbol) cfg.Symbol {
		switch {
		case x == start:
			return axiom
		case x.IsTerminal():
			return x
		}
		return cfg.Symbol(h.classes.class[x])
	}
	var right []cfg.Symbol
	for _, r := range h.productions {
		right = right[:0]
		for _, x := range r.right {
			right = append(right, collapse(x))
		}
		b.Add(collapse(r.left), right...)
	}
	return b.Build(axiom)
}

func terminals(w word.Word) []cfg.Symbol {
	symbols := make([]cfg.Symbol, len(w))
	for i, s := range w {
		symbols[i] = cfg.Terminal(s)
	}
	return symbols
}

func (h *primal[P, T]) Derives(e word.Example) bool { return h.derives(h.grammar, e) }

func (h *primal[P, T]) Hypothesis() hypothesis { return grammarHypothesis(h.grammar) }

func (h *primal[P, T]) symbol(x cfg.Symbol) string {
	switch {
	case x == start:
		return "S"
	case x.IsTerminal():
		return word.SetApart(h.grammar.Name(x))
	}
	return word.Bracketed(h.scheme.ShowPrimitive(h.q.items[x]))
}

func (h *primal[P, T]) Rules() *step.Rules {
	rules := &step.Rules{}
	for _, r := range h.productions {
		right := []string{"ε"}
		for i, x := range r.right {
			right = append(right[:i], h.symbol(x))
		}
		rules.Add(step.Rule{Text: h.symbol(r.left) + " → " + strings.Join(right, " "), Schema: r.schema, Status: r.status})
	}
	link := func(p, q int32) step.Rule {
		return step.Rule{
			Text: h.symbol(cfg.Symbol(p)) + " ↔ " + h.symbol(cfg.Symbol(q)), Schema: "E", Status: step.Defeasible,
		}
	}
	var firsts []int32
	for p := range int32(len(h.q.items)) {
		if first := h.classes.first(p); first != p {
			rules.Add(link(first, p))
			continue
		}
		for _, older := range firsts {
			rule := link(older, p)
			rule.Status, rule.Test = step.Refuted, h.refutation(older, p)
			if !rules.Add(rule) {
				break
			}
		}
		firsts = append(firsts, p)
	}
	return rules
}

func (h *primal[P, T]) refutation(p, q int32) string {
	t, passes := h.classes.separator(p, q)
	if !passes {
		p, q = q, p
	}
	probe := func(p int32) string { return h.alphabet.Format(h.scheme.Probe(h.q.items[p], h.x.items[t])) }
	return h.scheme.ShowTest(h.x.items[t]) + ": " + probe(p) + " is in the language, and " + probe(q) + " is not"
}

func (h *primal[P, T]) Table(v viewport) *step.Table {
	return tableLayout[P, T]{
		rowsAre: h.rowsAre, columnsAre: h.testsAre, row: h.scheme.ShowPrimitive, column: h.scheme.ShowTest,
		cell:  func(p P, t T) string { return h.cell(h.scheme.Probe(p, t)) },
		class: func(p int) int { return int(h.classes.first(int32(p))) },
	}.table(v, h.q.items, h.x.items)
}
