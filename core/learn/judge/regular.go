package judge

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// An automaton with more arcs than this has no expression that is cheaper than itself, or none quickly found.
const eliminatedArcs = 400

// scoreRegular scores a regular model as the cheapest of its own form, its minimal DFA and an expression of that.
func (j *Judge) scoreRegular(b *budget.Budget, m model.Language, n *automaton.NFA) (Score, error) {
	d, err := n.Minimal(b)
	if err != nil {
		return unfit, err
	}
	sample, err := j.automatonBits(b, d)
	if err != nil || math.IsInf(sample, 1) {
		return unfit, err
	}
	score := Score{Model: graphBits(d, edgesOf(d)), Sample: sample}
	consider := func(form *ebnf.Grammar) {
		if form != nil {
			score.Model = min(score.Model, formBits(form))
		}
	}
	own, _ := formOf(b, m) // The budget's error is returned below.
	consider(own)
	if d.Transitions() <= eliminatedArcs && d.Len() <= 16 {
		if e, err := regex.FromAutomaton(b.Within(1<<18), d.NFA()); err == nil {
			consider(ebnf.FromExpression(e))
		}
	}
	score.Model += j.boundBits(d)
	return score, b.Err()
}

// boundBits returns what a finite language costs more. Any sample has a longest example, and over a
// few symbols nobody means to stop there.
func (j *Judge) boundBits(d *automaton.DFA) float64 {
	if j.mayBeFinite() || d.Extent() != automaton.Finite {
		return 0
	}
	symbols := float64(max(d.Alphabet().Len(), 2))
	return boundBits / (symbols * symbols)
}

// mayBeFinite reports whether one length, repeats or a longer counter-example say that the language ends.
func (j *Judge) mayBeFinite() bool {
	if len(j.words) == 0 {
		return true
	}
	longest := len(j.words[len(j.words)-1])
	longer := func(e word.Example) bool { return len(e.Word) > longest }
	return len(j.words[0]) == longest || j.rarest > 1 || j.share < 1 && slices.ContainsFunc(j.sample.Negative, longer)
}

// An edge is all the arcs from one state to another.
type edge struct {
	from, to automaton.State
	symbols  word.Word
}

func edgesOf(d *automaton.DFA) (edges []edge) {
	place := make([]int, d.Len()) // of the last edge into each state, from 1
	for q := range automaton.State(d.Len()) {
		for _, arc := range d.Arcs(q) {
			if place[arc.To] == 0 || edges[place[arc.To]-1].from != q {
				edges = append(edges, edge{from: q, to: arc.To})
				place[arc.To] = len(edges)
			}
			e := &edges[place[arc.To]-1]
			e.symbols = append(e.symbols, arc.Symbol)
		}
	}
	return edges
}

// automatonBits returns the weighted bits of the examples under a minimal DFA. It takes the shorter of two
// codes: all members of a length are equally likely, or all paths are, and then each symbol of an edge.
func (j *Judge) automatonBits(b *budget.Budget, d *automaton.DFA) (float64, error) {
	edges := edgesOf(d)
	members, err := j.countPaths(b, d, edges, func(e edge) float64 { return float64(len(e.symbols)) })
	if err != nil {
		return 0, err
	}
	flat, err := j.uniform(b, d, 0, members)
	if err != nil || math.IsInf(flat.Sample, 1) {
		return flat.Sample, err
	}
	paths, err := j.countPaths(b, d, edges, func(edge) float64 { return 1 })
	if err != nil {
		return 0, err
	}
	choice := make(map[[2]automaton.State]float64, len(edges))
	for _, e := range edges {
		choice[[2]automaton.State{e.from, e.to}] = ChoiceBits(len(e.symbols)) / Weight
	}
	own := make([]float64, len(j.words))
	for i, w := range j.in(d.Alphabet()) {
		q := d.Start()
		for _, s := range w {
			next := d.Next(q, s)
			own[i], q = own[i]-choice[[2]automaton.State{q, next}], next
		}
	}
	return min(flat.Sample, j.sampleBits(paths, own)), nil
}

// countPaths returns the logarithm of the total weight of the accepting paths of each length.
func (j *Judge) countPaths(
	b *budget.Budget, d *automaton.DFA, edges []edge, weight func(edge) float64,
) ([]float64, error) {
	totals := make([]float64, j.horizon+1)
	now, next, scale := make([]float64, d.Len()), make([]float64, d.Len()), 0.0
	if d.Len() > 0 {
		now[d.Start()] = 1
	}
	for n := range totals {
		if err := b.Spend(d.Len() + len(edges)); err != nil {
			return nil, err
		}
		accepted, all := 0.0, 0.0
		for q, count := range now {
			all += count
			if d.IsFinal(automaton.State(q)) {
				accepted += count
			}
		}
		totals[n] = logarithm.Zero
		if accepted > 0 {
			totals[n] = scale + math.Log2(accepted)
		}
		clear(next)
		for _, e := range edges {
			if now[e.from] > 0 { // The floor keeps a rare path from vanishing beside the others.
				next[e.to] += max(now[e.from]/all*weight(e), 1e-300)
			}
		}
		now, next, scale = next, now, scale+math.Log2(all)
	}
	return totals, nil
}
