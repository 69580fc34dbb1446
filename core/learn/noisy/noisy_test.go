package noisy

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

var ab = word.NewAlphabet("a", "b")

func plainEnd(m machine, q state, w word.Word) state {
	for _, s := range w {
		q = m[int(q)*2+int(s)]
	}
	return q
}

// plainPrice runs each string alone.
func plainPrice(s *search, m machine) cost {
	ends, arcs, states := map[state]tally{}, map[int]bool{}, map[state]bool{m.start(): true}
	for _, it := range s.items {
		q := m.start()
		for _, symbol := range it.word {
			arc := int(q)*2 + int(symbol)
			q = m[arc]
			arcs[arc], states[q] = true, true
		}
		ends[q] = tally{ends[q][0] + it.labels[0], ends[q][1] + it.labels[1]}
	}
	var wrong int32
	for _, t := range ends {
		wrong += min(t[0], t[1])
	}
	return s.exceptions(wrong) + size(len(states), len(arcs))
}

// noisySample labels random strings by whether a machine ends in an odd state, and some of them wrongly.
func noisySample(r *rand.Rand, m machine, strings, longest int, noise float64) *word.Sample {
	sample := &word.Sample{Alphabet: ab}
	for range strings {
		w := make(word.Word, r.IntN(longest+1))
		for i := range w {
			w[i] = word.Symbol(r.IntN(2))
		}
		if (plainEnd(m, m.start(), w)%2 == 1) != (r.Float64() < noise) {
			sample.Positive = append(sample.Positive, word.Example{Word: w})
		} else {
			sample.Negative = append(sample.Negative, word.Example{Word: w})
		}
	}
	return sample
}

func randomMachine(r *rand.Rand, states int) machine {
	m := make(machine, 2*states+1)
	for arc := range m {
		m[arc] = state(r.IntN(states))
	}
	return m
}

func searchOf(sample *word.Sample) *search {
	d := newData(distinct(sample), 2)
	return &search{data: d, at: make([]state, len(d.parent)), deadline: math.MaxInt64}
}

func TestNoSmallMachineBeatsTheSearch(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		sample := noisySample(r, randomMachine(r, 3), 60, 6, 0.05)
		s, best := searchOf(sample), cost(math.MaxInt64)
		for code := range 3 * 3 * 3 * 3 * 3 * 3 {
			m := make(machine, 7)
			for arc := range 6 {
				m[arc], code = state(code%3), code/3
			}
			best = min(best, plainPrice(s, m))
		}
		if fit, err := Search(nil, sample, Options{}); err != nil || fit.Bits > toBits(best) {
			t.Errorf("seed %d: %v bits and %v, but a machine of three states has %v", seed, fit.Bits, err, toBits(best))
		}
	}
}

func TestPricesAndGainsAgreeWithPlainOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, n := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.IntRange(1, 6).Draw(t, "states")
		s, m := searchOf(noisySample(r, randomMachine(r, 4), 30, 6, 0.1)), randomMachine(r, n)
		if got, want := s.price(byErrors, m), plainPrice(s, m); got != want || s.price(byErrors, s.trim(m)) != want {
			t.Fatalf("the price is %d, want %d", got, want)
		}
		ends, want := slices.Clone(s.run(m)), make([]cost, len(m)*n)
		for _, it := range s.items {
			for i := range len(it.word) + 1 {
				arc := len(m) - 1
				if i > 0 {
					arc = int(plainEnd(m, m.start(), it.word[:i-1]))*2 + int(it.word[i-1])
				}
				for q := range n {
					turned, now := ends[plainEnd(m, state(q), it.word[i:])], ends[plainEnd(m, m[arc], it.word[i:])]
					for label, lines := range it.labels {
						want[arc*n+q] += cost(lines) * (worth(byEntropy, turned, label) - worth(byEntropy, now, label))
					}
				}
			}
		}
		if got := s.gains(byEntropy, m); !slices.Equal(got, want) {
			t.Fatalf("the gains are %v, want %v", got, want)
		}
	})
}

func TestFindsTheTarget(t *testing.T) {
	for _, c := range []struct {
		name            string
		target          machine
		strings, states int
	}{
		{"two parities", machine{1, 2, 0, 4, 4, 0, 3, 3, 2, 1, 0}, 2000, 4},
		{"a rare ending", machine{2, 0, 2, 4, 2, 4, 3, 3, 2, 6, 5, 5, 1, 0, 0}, 2000, 5},
		{"a sample in parts", machine{0, 1, 2, 0, 1, 2, 0}, 12_000, 3},
	} {
		r := rand.New(rand.NewPCG(1, 0))
		fit, err := Search(nil, noisySample(r, c.target, c.strings, 16, 0.08), Options{})
		if err != nil || fit.DFA.Len() != c.states || fit.Clustered {
			t.Fatalf("%s: %d states and %v, want %d; clustered: %v", c.name, fit.DFA.Len(), err, c.states, fit.Clustered)
		}
		clean := noisySample(r, c.target, 500, 12, 0)
		for i, e := range slices.Concat(clean.Positive, clean.Negative) {
			if accepted, _ := fit.DFA.Accepts(nil, e.Word); accepted != (i < len(clean.Positive)) {
				t.Fatalf("%s: wrong on %s", c.name, ab.Format(e.Word))
			}
		}
	}
}

func TestStopsWithItsBudget(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	b := budget.New(100_000, nil)
	_, err := Search(b, noisySample(r, randomMachine(r, 8), 2000, 16, 0.05), Options{})
	if !errors.Is(err, budget.ErrExhausted) || b.Spent() > 1_000_000 {
		t.Errorf("got %v after %d units", err, b.Spent())
	}
}
