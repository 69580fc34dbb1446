package merging

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// A plainState is a state of a frequency automaton. The end counts as the symbol $.
type plainState struct {
	prefix string // the first that it holds
	counts map[rune]float64
	next   map[rune]*plainState
}

func (q *plainState) total() (n float64) {
	for _, count := range q.counts {
		n += count
	}
	return n
}

func plainFrequencyTree(lines []string) *plainState {
	fresh := func(prefix string) *plainState {
		return &plainState{prefix, map[rune]float64{}, map[rune]*plainState{}}
	}
	tree := fresh("")
	for _, line := range lines {
		q := tree
		for i, s := range line {
			if q.counts[s]++; q.next[s] == nil {
				q.next[s] = fresh(line[:i+1])
			}
			q = q.next[s]
		}
		q.counts['$']++
	}
	return tree
}

func (q *plainState) compatible(p *plainState, tolerance float64) bool {
	n, m := q.total(), p.total()
	bound := tolerance * math.Sqrt(math.Log(2/0.05)/2) * (1/math.Sqrt(n) + 1/math.Sqrt(m))
	for _, s := range "abc$" {
		if math.Abs(q.counts[s]/n-p.counts[s]/m) > bound ||
			q.next[s] != nil && p.next[s] != nil && !q.next[s].compatible(p.next[s], tolerance) {
			return false
		}
	}
	return true
}

func (q *plainState) fold(p *plainState) {
	q.prefix = slices.MinFunc([]string{q.prefix, p.prefix}, shortestFirst)
	for _, s := range "abc$" {
		if p.counts[s] == 0 {
			continue
		}
		if q.counts[s] += p.counts[s]; q.next[s] != nil {
			q.next[s].fold(p.next[s])
		} else if s != '$' {
			q.next[s] = p.next[s]
		}
	}
}

func shortestFirst(u, v string) int {
	if len(u) != len(v) {
		return len(u) - len(v)
	}
	return strings.Compare(u, v)
}

// plainAlergia is the textbook's loop. It returns the start.
func plainAlergia(lines []string, tolerance float64) *plainState {
	for reds := []*plainState{plainFrequencyTree(lines)}; ; {
		var parent, blue *plainState
		var symbol rune
		for _, q := range reds {
			for s, p := range q.next {
				if !slices.Contains(reds, p) && (blue == nil || shortestFirst(p.prefix, blue.prefix) < 0) {
					parent, symbol, blue = q, s, p
				}
			}
		}
		if blue == nil {
			return reds[0]
		}
		if i := slices.IndexFunc(reds, func(q *plainState) bool { return q.compatible(blue, tolerance) }); i >= 0 {
			parent.next[symbol] = reds[i]
			reds[i].fold(blue)
		} else {
			reds = append(reds, blue)
		}
	}
}

// listing numbers the states breadth first, as [listCounts] finds them.
func (q *plainState) listing() (lines []string) {
	states := []*plainState{q}
	for i := 0; i < len(states); i++ {
		p := states[i]
		line := fmt.Sprint(p.counts['$'])
		for _, s := range slices.Sorted(maps.Keys(p.next)) {
			if !slices.Contains(states, p.next[s]) {
				states = append(states, p.next[s])
			}
			line += fmt.Sprintf(" %c×%v>%d", s, p.counts[s], slices.Index(states, p.next[s]))
		}
		lines = append(lines, line)
	}
	return lines
}

// listCounts gives each state's count of ends, and its arcs.
func listCounts(a *stochastic.Automaton) (lines []string) {
	for q := range automaton.State(a.Len()) {
		line := fmt.Sprint(a.End(q))
		for i, arc := range a.Arcs(q) {
			line += fmt.Sprintf(" %s×%v>%d", a.Alphabet().Name(arc.Symbol), a.Weights(q)[i], arc.To)
		}
		lines = append(lines, line)
	}
	return lines
}

func countedSample(lines []string, counterExamples ...string) *word.Sample {
	s := &word.Sample{Alphabet: word.NewAlphabet("a", "b", "c")}
	for i, line := range slices.Concat(lines, counterExamples) {
		e := word.Example{Word: s.Alphabet.Word(strings.Split(line, "")...)}
		if i < len(lines) {
			s.Positive = append(s.Positive, e)
		} else {
			s.Negative = append(s.Negative, e)
		}
	}
	return s
}

func learnCounts(t rapid.TB, task learn.Task) *stochastic.Automaton {
	result, err := Alergia.Learn(task)
	if err != nil {
		t.Fatal(err)
	}
	return result.Language().(*stochastic.Automaton)
}

// skewedLines draws a few words, each repeated often enough for some tests to fail.
func skewedLines(t *rapid.T) (lines []string) {
	for _, w := range rapid.SliceOfN(rapid.StringMatching("[abc]{0,6}"), 1, 12).Draw(t, "words") {
		lines = append(lines, slices.Repeat([]string{w}, rapid.IntRange(1, 40).Draw(t, "repeats"))...)
	}
	return lines
}

func TestAlergiaEqualsPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines, tolerance := skewedLines(t), rapid.SampledFrom([]int{20, 50, 100}).Draw(t, "tolerance")
		settings := learn.Settings{"literal": "true", "tolerance": fmt.Sprint(tolerance)}
		got := listCounts(learnCounts(t, learn.Task{Sample: countedSample(lines), Settings: settings}))
		if diff := cmp.Diff(plainAlergia(lines, float64(tolerance)/100).listing(), got); diff != "" {
			t.Fatal(diff)
		}
	})
}

// plainLoss is the loss of folding p into q, from its definition. Blue's own place is taken by red.
func plainLoss(q, p, red, blue *plainState, depth int) (loss float64) {
	bits := func(states ...*plainState) (sum float64) {
		pooled := plainState{counts: map[rune]float64{}}
		for _, state := range states {
			for s, count := range state.counts {
				pooled.counts[s] += count
			}
		}
		for _, count := range pooled.counts {
			sum -= count * math.Log2(count/pooled.total())
		}
		return sum
	}
	if q == blue {
		q = red
	}
	loss = bits(q, p) - bits(q) - bits(p)
	if depth > 0 {
		loss = max(0, loss-perLater-perOutcome*float64(len(p.counts)))
	}
	for s, next := range p.next {
		n := next.total()
		if q.next[s] != nil && depth < lookAhead && n*minShare >= blue.total() && (n > 1 || blue.total() <= scarce) {
			loss += plainLoss(q.next[s], next, red, blue, depth+1)
		}
	}
	return loss
}

func TestLikelihoodEqualsItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := skewedLines(t)
		f, err := newFringe(learn.Task{Sample: countedSample(lines)}, false)
		if err != nil {
			t.Fatal(err)
		}
		test, tree := newLikelihood(newFrequencies(f, true), 1), plainFrequencyTree(lines)
		for _, blue := range f.fresh {
			test.begin(blue)
			p := tree.next['a'+rune(blue.symbol)]
			got, _, _ := test.compare(start, math.Inf(1))
			if want := plainLoss(tree, p, tree, p, 0); math.Abs(got-want) > 1e-6 {
				t.Fatalf("the loss at %s is %v, want %v", p.prefix, got, want)
			}
		}
	})
}

func TestAlergiaFitsAndCountsItsSample(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := skewedLines(t)
		others := rapid.SliceOfN(rapid.StringMatching("[abc]{0,7}"), 0, 20).Draw(t, "counter-examples")
		others = slices.DeleteFunc(others, func(w string) bool { return slices.Contains(lines, w) })
		sample := countedSample(lines, others...)
		task := learn.Task{
			Sample: sample,
			Settings: learn.Settings{
				"literal":   fmt.Sprint(rapid.Bool().Draw(t, "literal")),
				"tolerance": rapid.SampledFrom([]string{"1", "100", "100000"}).Draw(t, "tolerance"),
			},
		}
		if rapid.Bool().Draw(t, "stopped") {
			built := budget.New(budget.Unlimited, nil)
			_, _ = newTree(built, sample)
			task.Budget = budget.New(built.Spent()+rapid.Int64Range(1, 3000).Draw(t, "work"), nil)
		}
		a := learnCounts(t, task)
		for i, e := range slices.Concat(sample.Positive, sample.Negative) {
			if accepted, _ := a.Accepts(nil, e.Word); accepted != (i < len(lines)) {
				t.Fatalf("%s is accepted: %v", sample.Alphabet.Format(e.Word), accepted)
			}
		}
		recounted, _ := stochastic.Count(nil, a.DFA, sample.Positive)
		if diff := cmp.Diff(listCounts(recounted), listCounts(a)); diff != "" {
			t.Fatal(diff)
		}
	})
}

// A process lists, for each state, what may follow it: a symbol with the next state, or $
// with any. All entries are equally likely.
type process []string

func (p process) draw(random *rand.Rand, n int) (lines []string) {
	for range n {
		var line []byte
		for q := byte(0); ; {
			moves := strings.Fields(p[q])
			move := moves[random.IntN(len(moves))]
			if move == "$" {
				break
			}
			line, q = append(line, move[0]), move[1]-'0'
		}
		lines = append(lines, string(line))
	}
	return lines
}

// is reports whether a has just the states and arcs of p.
func (p process) is(a *stochastic.Automaton) bool {
	if a.Len() != len(p) {
		return false
	}
	for q, moves := range p {
		var found []string
		if a.IsFinal(automaton.State(q)) {
			found = append(found, "$")
		}
		for _, arc := range a.Arcs(automaton.State(q)) {
			found = append(found, fmt.Sprint(a.Alphabet().Name(arc.Symbol), arc.To))
		}
		if !slices.Equal(found, slices.Compact(strings.Fields(moves))) {
			return false
		}
	}
	return true
}

func TestAlergiaLearnsBackSmallProcesses(t *testing.T) {
	for name, p := range map[string]process{
		"one state":          {"$ a0 a0 b0 b0"},
		"ab*":                {"a1", "$ b1 b1"},
		"(ab)*":              {"$ a1 a1", "b0"},
		"a+b+":               {"a1", "a1 b2", "$ b2"},
		"a session":          {"a1", "b1 b1 c2", "$"},
		"a's in threes":      {"$ a1 a1", "a2", "a0"},
		"an even number":     {"$ a1 b0", "a0 b1"},
		"only odds differ":   {"$ a0 a0 a0 a0 a0 b1", "$ a0 b1 b1 b1 b1 b1"},
		"alike but for next": {"a1 b2", "a0 c3", "a3 c0", "$"},
	} {
		for size, least := range map[int]int{40: 17, 2000: 20} {
			right := 0
			for seed := range uint64(20) {
				lines := p.draw(rand.New(rand.NewPCG(seed, 1)), size)
				if p.is(learnCounts(t, learn.Task{Sample: countedSample(lines)})) {
					right++
				}
			}
			if right < least {
				t.Errorf("%s is found from %d of 20 samples of %d lines", name, right, size)
			}
		}
	}
}

// randomPDFA draws strings from a random automaton, and returns the bits that it gives the last held of them.
func randomPDFA(random *rand.Rand, states, symbols, lines, held int) (sample *word.Sample, bits float64) {
	names := make([]string, symbols)
	for s := range names {
		names[s] = fmt.Sprintf("%04d", s)
	}
	moves := make([][]automaton.Arc, states) // six to a state; the end takes a seventh share
	for q := range moves {
		targets := map[word.Symbol]automaton.State{}
		for range 6 {
			s := word.Symbol(random.IntN(symbols))
			if _, known := targets[s]; !known {
				targets[s] = automaton.State(random.IntN(states))
			}
			moves[q] = append(moves[q], automaton.Arc{Symbol: s, To: targets[s]})
		}
	}
	sample = &word.Sample{Alphabet: word.NewAlphabet(names...)}
	for i := range lines + held {
		var w word.Word
		cost := math.Log2(7)
		for q, pick := automaton.State(0), random.IntN(7); pick < 6; pick = random.IntN(7) {
			move := moves[q][pick]
			others := slices.DeleteFunc(slices.Clone(moves[q]), func(m automaton.Arc) bool { return m == move })
			w, q, cost = append(w, move.Symbol), move.To, cost+math.Log2(7/float64(6-len(others)))
		}
		if sample.Positive = append(sample.Positive, word.Example{Word: w}); i >= lines {
			bits += cost
		}
	}
	return sample, bits
}

func TestAlergiaPredictsNearlyAsWellAsTheSource(t *testing.T) {
	const states, lines, held = 40, 20_000, 2000
	for seed, symbols := range []int{4, 20, 1000} {
		sample, ideal := randomPDFA(rand.New(rand.NewPCG(uint64(seed), 2)), states, symbols, lines, held)
		unseen := sample.Positive[lines:]
		sample.Positive = sample.Positive[:lines]
		a, bits := learnCounts(t, learn.Task{Sample: sample}), 0.0
		for _, e := range unseen {
			log, _ := a.LogProbability(nil, e.Word)
			bits -= log
		}
		if bits > 1.005*ideal || a.Len() > states*5/4 {
			t.Errorf("%d symbols: %d states take %.0f bits, and the source %.0f", symbols, a.Len(), bits, ideal)
		}
	}
}

func TestAlergiaStepsGiveTheCountsAndTheTest(t *testing.T) {
	lines := slices.Concat(slices.Repeat([]string{"", "ab"}, 12), slices.Repeat([]string{"abab"}, 6))
	for literal, want := range map[string][]string{
		"false": {
			"State “a” cannot merge into “ε”: its counts are (“b” ×18) against (the end ×12, “a” ×18), " +
				"and pooling them costs 45.8 bits, over the limit of 4.4.",
			"State “a” is kept: it can merge into none of the states kept so far.",
			"State “ab” cannot merge into “a”: its counts are (the end ×12, “a” ×6) against (“b” ×18), " +
				"and pooling them costs 36.0 bits, over the limit of 5.9.",
			"State “ab” can merge into “ε”: its counts are (the end ×12, “a” ×6) against (the end ×12, “a” ×18), " +
				"and pooling them costs 2.3 bits, or 3.3 with the states further on, within the limit of 5.9.",
		},
		"true": {
			"State “a” cannot merge into “ε”: its counts are (“b” ×18) against (the end ×12, “a” ×18), " +
				"and the shares of “a”, 0.00 and 0.60, differ by more than Hoeffding's bound of 0.57.",
			"State “a” is kept: it can merge into none of the states kept so far.",
			"State “ab” can merge into “ε”: its counts are (the end ×12, “a” ×6) against (the end ×12, “a” ×18), " +
				"and no share differs by more than Hoeffding's bound, here 0.57, nor does any further on.",
		},
	} {
		var reasons []string
		listen := func(s step.Step) {
			reasons = append(reasons, s.Reason)
			m, _ := s.Model()
			a := m.(*stochastic.Automaton)
			recounted, _ := stochastic.Count(nil, a.DFA, countedSample(lines).Positive)
			if diff := cmp.Diff(listCounts(recounted), listCounts(a)); diff != "" {
				t.Errorf("at %q: %s", s.Reason, diff)
			}
			if s.Decision != nil && s.Decision().State == "a" && s.Decision().Refusals["ε"] != reasons[1] {
				t.Errorf("the decision is %+v", s.Decision())
			}
		}
		settings := learn.Settings{"literal": literal}
		learnCounts(t, learn.Task{Sample: countedSample(lines), Listen: listen, Settings: settings})
		if diff := cmp.Diff(want, reasons[1:len(reasons)-2]); diff != "" {
			t.Error(diff)
		}
	}
}

func BenchmarkAlergia(b *testing.B) {
	sample, _ := randomPDFA(rand.New(rand.NewPCG(1, 2)), 60, 15, 100_000, 0)
	for b.Loop() {
		learnCounts(b, learn.Task{Sample: sample})
	}
}
