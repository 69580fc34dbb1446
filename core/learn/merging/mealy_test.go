package merging

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

func randomMachine(r *rand.Rand, states, inputs, outputs int, moore bool) *transducer.Transducer {
	b := transducer.NewBuilder(word.NewAlphabet(strings.Split("abcdefgh"[:inputs], "")...),
		word.NewAlphabet(strings.Split("wxyz"[:outputs], "")...))
	labels := make([]int, states)
	for q := range labels {
		labels[q] = r.IntN(outputs)
		b.AddState("")
	}
	b.SetStart(0)
	for at := range states * inputs {
		to, out := r.IntN(states), r.IntN(outputs)
		if moore {
			out = labels[to]
		}
		b.AddArc(transducer.State(at/inputs), word.Symbol(at%inputs), word.Word{word.Symbol(out)}, transducer.State(to))
	}
	m, _ := b.Mealy()
	return m
}

func randomTraces(r *rand.Rand, m *transducer.Transducer, n, shortest, longest int) *word.Sample {
	s := &word.Sample{Alphabet: m.Alphabet(), Outputs: m.Outputs()}
	for line := range n {
		w := make(word.Word, shortest+r.IntN(longest-shortest+1))
		for i := range w {
			w[i] = word.Symbol(r.IntN(m.Alphabet().Len()))
		}
		outputs, _ := m.Translate(nil, w, 1)
		s.Positive = append(s.Positive, word.Example{Word: w, Output: outputs[0], Line: int32(line + 1)})
	}
	return s
}

func shareRight(m *transducer.Transducer, s *word.Sample) float64 {
	right := 0
	for _, e := range s.Positive {
		if outputs, _ := m.Translate(nil, e.Word, 1); len(outputs) == 1 && slices.Equal(outputs[0], e.Output) {
			right++
		}
	}
	return float64(right) / float64(len(s.Positive))
}

func learnMachine(t rapid.TB, task learn.Task) (*transducer.Transducer, *learn.Result) {
	t.Helper()
	result, err := Mealy.Learn(task)
	if err != nil {
		t.Fatal(err)
	}
	return transducer.Of(result.Candidates[0].Model), result
}

func drawTraces(t *rapid.T) *word.Sample {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	m := randomMachine(r, 1+r.IntN(6), 1+r.IntN(3), 1+r.IntN(3), r.IntN(2) == 0)
	return randomTraces(r, m, 1+r.IntN(25), 0, 7)
}

// A plainStep is a transition of the plain version, which names states by their prefixes.
type plainStep struct {
	from string
	in   word.Symbol
}

// plainRun runs every trace through the settled transitions, and into a tree beyond them. It returns the traffic
// of each transition, and whether each has one output.
func plainRun(traces []*word.Example, settled map[plainStep]string) (traffic map[plainStep]int32, fits bool) {
	traffic, outputs := map[plainStep]int32{}, map[plainStep]word.Symbol{}
	for _, e := range traces {
		state := ""
		for i, in := range e.Word {
			arc := plainStep{state, in}
			if out, seen := outputs[arc]; seen && out != e.Output[i] {
				return nil, false
			}
			outputs[arc] = e.Output[i]
			traffic[arc]++
			var known bool
			if state, known = settled[arc]; !known {
				state = fmt.Sprint(arc.from, ".", in)
			}
		}
	}
	return traffic, true
}

// At each step, the tree has the plain version's busiest transition, and the same merges fit.
func TestMealyFoldsAsThePlainVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := drawTraces(t)
		traces, _ := sample.Traces()
		tree, _ := newTraceTree(nil, traces, sample.Alphabet.Len())
		s, reds, settled := &traceSearch{traceTree: tree}, []string{""}, map[plainStep]string{}
		s.restore(nil)
		for blue, found := s.busiest(); found; blue, found = s.busiest() {
			arc := plainStep{reds[blue.from], s.nodes[blue.node].in}
			traffic, _ := plainRun(traces.Sorted, settled)
			for other, n := range traffic {
				if _, done := settled[other]; !done && slices.Contains(reds, other.from) && n > traffic[arc] {
					t.Fatalf("%v is busier than %v", other, arc)
				}
			}
			moves, to := s.merges(nil, blue), int32(len(reds))
			for q, red := range reds {
				tried := maps.Clone(settled)
				tried[arc] = red
				_, fits := plainRun(traces.Sorted, tried)
				if fits != slices.ContainsFunc(moves, func(m traceMove) bool { return int(m.to) == q }) {
					t.Fatalf("%v into %q: the plain version says %v", arc, red, fits)
				}
			}
			if len(moves) > 0 {
				to = moves[0].to
			} else {
				reds = append(reds, fmt.Sprint(arc.from, ".", arc.in))
			}
			settled[arc] = reds[to]
			s.settle(blue.node, to)
		}
		if traffic, _ := plainRun(traces.Sorted, settled); len(traffic) != len(settled) {
			t.Fatalf("%d of %d transitions are settled", len(settled), len(traffic))
		}
	})
}

func TestMealyFitsItsTracesInAnyOrderAndWithAListener(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample, kind := drawTraces(t), rapid.SampledFrom(Mealy.Options[0].Choices).Draw(t, "machine")
		task := learn.Task{Sample: sample, Settings: learn.Settings{"machine": kind}}
		m, _ := learnMachine(t, task)
		if !m.IsMealy() || shareRight(m, sample) < 1 {
			t.Fatal("the machine does not fit")
		}
		entering := map[transducer.State]word.Symbol{}
		for q := range transducer.State(m.Len()) {
			for _, arc := range m.Arcs(q) {
				if out, seen := entering[arc.To]; kind == "moore" && seen && out != arc.Out[0] {
					t.Fatalf("state %d of a Moore machine has two outputs", arc.To)
				}
				entering[arc.To] = arc.Out[0]
			}
		}
		slices.Reverse(sample.Positive)
		task.Listen = func(s step.Step) {
			if picture, err := s.Model(); err != nil || shareRight(transducer.Of(picture), sample) < 1 {
				t.Fatalf("%s: the picture does not fit: %v", s.Reason, err)
			}
		}
		again, _ := learnMachine(t, task)
		first, _ := format.Write("json", m)
		if second, _ := format.Write("json", again); first != second {
			t.Fatalf("got\n%s\nand\n%s", first, second)
		}
	})
}

func TestMealyFindsRandomMachines(t *testing.T) {
	for seed := range uint64(6) {
		r, moore := rand.New(rand.NewPCG(seed, 0)), seed%2 == 1
		target := randomMachine(r, 18, 8, 3, moore)
		m, result := learnMachine(t, learn.Task{Sample: randomTraces(r, target, 2000, 5, 15)})
		if w, differ, err := transducer.Disagreement(nil, m, target); differ || err != nil || m.Len() > 18 {
			t.Errorf("seed %d: %d states, wrong on %v: %v", seed, m.Len(), w, err)
		}
		if said := strings.Contains(strings.Join(result.Notes, ""), "Moore"); said != moore {
			t.Errorf("seed %d: the notes are %q", seed, result.Notes)
		}
	}
}

func TestMealyGuessesOrOmitsUnseenTransitions(t *testing.T) {
	sample, _ := samples.Read("coin/ok button/tea\ncoin/ok coin/full\nbutton/none help/hello button/none\n"+
		"coin/ok button/tea button/none\ncoin/ok coin/full coin/full", "", nil)
	for unseen, want := range map[string]int{"guess": 6, "omit": 5} {
		m, result := learnMachine(t, learn.Task{Sample: sample, Settings: learn.Settings{"unseen": unseen}})
		if m.Transitions() != want || !strings.HasPrefix(result.Notes[0], "No trace takes 1 of the 6 transitions.") {
			t.Errorf("%s: %d transitions, and the notes %q", unseen, m.Transitions(), result.Notes)
		}
	}
}

func TestMealyKeepsToItsBudget(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	sample := randomTraces(r, randomMachine(r, 18, 8, 3, false), 300, 5, 15)
	for work := int64(1000); work < 3e6; work *= 3 {
		result, err := Mealy.Learn(learn.Task{Sample: sample, Budget: budget.New(work, nil)})
		if err != nil && !errors.Is(err, budget.ErrExhausted) {
			t.Errorf("with %d units: %v", work, err)
		} else if err == nil && (result.Complete || shareRight(transducer.Of(result.Candidates[0].Model), sample) < 1) {
			t.Errorf("with %d units, the result is called complete or does not fit", work)
		}
	}
}

func TestMealyOnCorpus(t *testing.T) {
	corpus := os.Getenv("GRAMFOLD_CORPUS")
	if corpus == "" {
		t.Skip("GRAMFOLD_CORPUS is not set")
	}
	paths, _ := filepath.Glob(filepath.Join(corpus, "dot", "*.dot"))
	tried := 0
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		read, err := format.Read("dot", string(text), nil)
		if err != nil {
			t.Fatal(err)
		}
		if target := transducer.Of(read); target.IsMealy() && target.Len() <= 18 {
			r := rand.New(rand.NewPCG(1, 0))
			m, _ := learnMachine(t, learn.Task{Sample: randomTraces(r, target, 2000, 5, 15)})
			if right := shareRight(m, randomTraces(r, target, 5000, 5, 15)); right < 0.99 {
				t.Errorf("%s: %.2f%% of new traces are right", path, 100*right)
			}
			tried++
		}
	}
	if tried == 0 {
		t.Error("the corpus has no machine")
	}
}
