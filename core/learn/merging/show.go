package merging

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// maxNamed is the largest tree, in nodes, whose pictures name states by their
// prefixes. The names of one long example take quadratic room.
const maxNamed = 2000

const (
	prefixTree  = "The sample forms a prefix tree, with a state for each prefix and no loop."
	exampleTree = "The examples form a prefix tree, with a state for each prefix and no loop."
)

// A highlighter lights parts of a step's automaton.
type highlighter func(model.Model) []step.Light

// onPair lights the states of two prefixes, over the paths of some other words.
func onPair(u, v word.Word, tone step.Tone, paths ...word.Word) highlighter {
	return func(m model.Model) (lights []step.Light) {
		for _, w := range paths {
			lights = append(lights, step.Along(m, w, step.Trail)...)
		}
		return slices.Concat(lights, step.At(m, u, tone), step.At(m, v, tone))
	}
}

// onEntry lights the state of a prefix, and the edge that reads its last symbol.
func onEntry(w word.Word) highlighter {
	return func(m model.Model) []step.Light { return step.Into(m, w, step.Focus) }
}

func merged(from, into string) string {
	return fmt.Sprintf("State %s is now part of %s, which takes over its edges.", from, into)
}

// conclude reports the last step of a run, whose picture is the result.
func conclude(task learn.Task, result model.Model) {
	if task.Listen != nil {
		task.Listen(step.Step{
			Reason: "No merge is left to make, so this is the result.",
			Model:  func() (model.Model, error) { return result, nil },
		})
	}
}

func (f *fringe) listening() bool { return f.task.Listen != nil && f.task.Budget.Err() == nil }

// tell reports a step to a listener. The highlighter may be nil.
func (f *fringe) tell(reason string, light highlighter) { f.task.Listen(f.step(reason, light)) }

// tellDecision reports that blue is to merge into the red state of the given index.
// It is kept if that state is itself.
func (f *fringe) tellDecision(blue state, red int32, reason string, light highlighter) {
	s := f.step(reason, light)
	s.Decision = func() step.Decision {
		label := func(s state) string { return f.sample.Alphabet.Format(f.prefix(s)) }
		d := step.Decision{State: label(blue), Refusals: map[string]string{}}
		for i, kept := range f.reds {
			if kept == blue {
				continue
			}
			d.Kept = append(d.Kept, label(kept))
			if int32(i) == red {
				d.Into = label(kept)
			} else if why := f.refusal(int32(i), blue); why != "" {
				d.Refusals[label(kept)] = why
			}
		}
		return d
	}
	f.task.Listen(s)
}

func (f *fringe) step(reason string, light highlighter) step.Step {
	named := len(f.rows) <= maxNamed
	s := step.Step{
		Reason: reason,
		Model:  func() (model.Model, error) { return f.annotated(f.dfa(named)), nil },
		Facts: func() []model.Property {
			return []model.Property{{Key: "states kept", Value: strconv.Itoa(len(f.reds))}}
		},
	}
	if light != nil {
		s.Lights = func() []step.Light { return light(f.dfa(named)) }
	}
	return s
}

// refusal says why blue cannot merge into a red state, or is "" if it can.
func (f *fringe) refusal(red int32, blue state) (why string) {
	if f.objection != nil {
		if why = f.objection(red, blue); why != "" {
			return fmt.Sprintf("State %s cannot merge into %s: %s.", f.name(blue), f.name(f.reds[red]), why)
		}
	}
	listen := f.task.Listen
	f.task.Listen = func(s step.Step) { why = s.Reason }
	f.evidence(red, blue)
	f.task.Listen = listen
	return why
}

// tellRefusal reports that a merge would bring two labels together.
func (f *fringe) tellRefusal(red, blue state, v, w int32) {
	no, yes := f.example(min(v, w)).Word, f.example(max(v, w)).Word
	f.tell(fmt.Sprintf("State %s cannot merge into %s: the counter-example %s would end in the same state as the "+
		"example %s.",
		f.name(blue), f.name(red), f.quote(no), f.quote(yes)), onPair(f.prefix(red), f.prefix(blue), step.Refused, no, yes))
}

func (f *fringe) name(s state) string { return f.quote(f.prefix(s)) }

// annotated returns d with the payload, if there is one.
func (f *fringe) annotated(d *automaton.DFA) model.Model {
	if f.payload == nil {
		return d
	}
	return f.payload.annotate(d)
}

// dfa returns the automaton as it stands. Its states come breadth first, whatever
// their colour, so that one picture is laid out like the last.
func (f *fringe) dfa(named bool) *automaton.DFA {
	b := automaton.NewBuilder(f.sample.Alphabet)
	var nodes []node
	var prefixes []word.Word
	numbers := slices.Repeat([]automaton.State{automaton.None}, len(f.reds))
	add := func(n node, prefix func() word.Word) automaton.State {
		name := ""
		nodes = append(nodes, n)
		if named {
			prefixes = append(prefixes, prefix())
			name = f.sample.Alphabet.Format(prefixes[len(prefixes)-1])
		}
		return b.AddState(name)
	}
	number := func(red int32) automaton.State {
		if numbers[red] == automaton.None {
			numbers[red] = add(f.reds[red].node, func() word.Word { return f.prefix(f.reds[red]) })
		}
		return numbers[red]
	}
	b.SetStart(number(0))
	for q := automaton.State(0); int(q) < len(nodes); q++ {
		if f.rows[nodes[q]][labelColumn] > 0 {
			b.SetFinal(q)
		}
		f.arcs(nodes[q], f.width, 0, func(s word.Symbol, n node) {
			if i := f.forkOf[n]; i != 0 {
				b.AddArc(q, s, number(f.forks[i-1].red))
				return
			}
			b.AddArc(q, s, add(n, func() word.Word {
				if f.firstPrefix != nil {
					return f.firstPrefix[f.rank[n]]
				}
				return append(slices.Clone(prefixes[q]), s)
			}))
		})
	}
	d, _ := b.NFA().AsDFA()
	return d
}
