package merging

// Where a rare transition leads is often left open by its traces. Machines that people build repeat themselves:
// an input that is ignored loops, an error leads to the sink, and like states do like things. Each such habit
// predicts the target from the transitions that are settled, and is trusted as far as it has been right.

import (
	"math"

	"github.com/gramfold/gramfold/core/word"
)

// The habits. Each predicts that a transition leads
const (
	anywhere     = iota // to any state
	asSameOutput        // where those with its output do
	asSameStep          // where those with its input and output do
	asSibling           // where those from its state with its output do
	asLikeState         // where those with its input and output do, from the states most like its own
	commuting           // where it would if it were taken one step earlier
	overriding          // where its input leads from the state before
	habits
)

// A tracePrior is how much of the settled transitions each habit has explained.
type tracePrior [habits]float64

// A forecast holds, for each habit, the chance of each red state. One that has nothing to go by has all zeros.
type forecast [habits][]float64

// unlikeness is the factor by which a state counts less for each difference from another.
const unlikeness = 0.125

// likeness returns how much red state p says about q. An output that differs counts as one difference, and a
// target as half of one, unless both transitions loop.
func (t *traceTree) likeness(p, q int32) float64 {
	_ = t.budget.Spend(t.symbols) // The search sees the error.
	weight, other := 1.0, t.row(q)
	for s, m := range t.row(p) {
		x, y := &t.nodes[m], &t.nodes[other[s]]
		switch {
		case m == 0 || other[s] == 0:
		case x.out != y.out:
			weight *= unlikeness
		case x.state == unsettled || y.state == unsettled:
		case x.state == y.state || x.state == p && y.state == q:
			weight *= 1.5
		default:
			weight *= 0.5
		}
		weight = min(max(weight, 1e-100), 1e100)
	}
	return weight
}

// target returns where a transition leads, or [unsettled].
func (t *traceTree) target(q int32, in word.Symbol) int32 {
	if m := t.row(q)[in]; m != 0 {
		return t.nodes[m].state
	}
	return unsettled
}

// outputBits prices the output of transition m from red state q, by the states that have one on its input.
func (t *traceTree) outputBits(q, m int32) float64 {
	n, same, all := &t.nodes[m], 0.0, 0.0
	for p := range int32(len(t.reds)) {
		if other := t.row(p)[n.in]; other != 0 && p != q {
			weight := t.likeness(p, q)
			if all += weight; t.nodes[other].out == n.out {
				same += weight
			}
		}
	}
	if all == 0 {
		return float64(n.surprise)
	}
	return -math.Log2(float64(likeShare*same/all) + float64((1-likeShare)*math.Exp2(-float64(n.surprise))))
}

// likeShare is how far the outputs of like states are trusted.
const likeShare = 0.8

// predict fills in the forecast for a transition from red state q.
func (t *traceTree) predict(f *forecast, q int32, in, out word.Symbol) {
	for h := range f {
		f[h] = append(f[h][:0], make([]float64, len(t.reds))...)
	}
	for p := range int32(len(t.reds)) {
		f[anywhere][p] = 1
		for _, m := range t.row(p) {
			n := &t.nodes[m]
			if m == 0 || n.state == unsettled {
				continue
			}
			if early := t.target(p, in); n.state == q && p != q && early != unsettled {
				if to := t.target(early, n.in); to != unsettled && n.in != in {
					f[commuting][to]++
				}
				if early != p {
					f[overriding][early]++
				}
			}
			if n.out != out {
				continue
			}
			vote := func(h int, weight float64) {
				if n.state == p { // A loop may mean "stay", or "go to p".
					f[h][q] += float64(weight * 0.75)
					weight *= 0.25
				}
				f[h][n.state] += weight
			}
			vote(asSameOutput, 1)
			if p == q {
				vote(asSibling, 1)
			} else if n.in == in {
				vote(asSameStep, 1)
				vote(asLikeState, t.likeness(p, q))
			}
		}
	}
	for h, votes := range f {
		total := 0.0
		for _, v := range votes {
			total += v
		}
		if total == 0 {
			f[h] = votes[:0]
		}
		for p := range f[h] {
			votes[p] /= total
		}
	}
	_ = t.budget.Spend(len(t.rows) + 4*habits*len(t.reds)) // The search sees the error.
}

// trust returns the share of each habit in a forecast.
func (p *tracePrior) trust(f *forecast) (shares tracePrior) {
	total := 0.0
	for h, votes := range f {
		if len(votes) > 0 {
			shares[h] = p[h] + 1
			total += shares[h]
		}
	}
	for h := range shares {
		shares[h] /= total
	}
	return shares
}

// chance returns that of red state q, given the shares of the habits.
func (f *forecast) chance(shares tracePrior, q int32) (sum float64) {
	for h, votes := range f {
		if len(votes) > 0 {
			sum += float64(shares[h] * votes[q]) // The conversion forbids a fused operation, which would round otherwise.
		}
	}
	return sum
}

// credit shares a transition to q among the habits that foresaw it.
func (p *tracePrior) credit(f *forecast, q int32) {
	shares := p.trust(f)
	total := f.chance(shares, q)
	for h, votes := range f {
		if len(votes) > 0 {
			p[h] += shares[h] * votes[q] / total
		}
	}
}

// guess returns the output and the target of a transition that no trace takes: the likeliest target of the
// output that the states most like q give. In a Moore machine the output settles the target's own.
func (s *traceSearch) guess(q int32, in word.Symbol) (out word.Symbol, to int32) {
	votes, out := map[word.Symbol]float64{}, word.Unknown
	for p := range int32(len(s.reds)) {
		if m := s.row(p)[in]; m != 0 {
			o := s.nodes[m].out
			if votes[o] += s.likeness(p, q); votes[o] > votes[out] {
				out = o
			}
		}
	}
	if out == word.Unknown {
		return out, unsettled
	}
	s.predict(&s.forecast, q, in, out)
	shares, best := s.prior.trust(&s.forecast), 0.0
	for p := range int32(len(s.reds)) {
		if chance := s.forecast.chance(shares, p); chance > best && (!s.moore || s.label(p) == out) {
			to, best = p, chance
		}
	}
	return out, to
}
