package merging

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// mealySteps tells a listener what happens to a tree of traces.
type mealySteps struct {
	*traceSearch
	task  learn.Task
	names []word.Word // the prefixes of the red states, if there is a listener
}

func (n *mealySteps) listening() bool { return n.task.Listen != nil && n.budget.Err() == nil }

func (n *mealySteps) name(prefix word.Word) string { return n.task.Sample.Alphabet.Excerpt(prefix) }

// follow merges the tree into the machine of a plan, the busiest transition first.
func (n *mealySteps) follow(p *tracePlan) {
	n.restore(nil)
	n.moore, n.prior, n.names = p.moore, p.prior, []word.Word{{}}
	if n.listening() {
		n.tell("The traces form a prefix tree, with an input and its output on each edge.", nil)
	}
	targets := newPlanTargets(p.next, n.symbols)
	for blue, found := n.busiest(); found; blue, found = n.busiest() {
		to := targets.of(blue.from, n.nodes[blue.node].in)
		if n.listening() {
			n.explain(blue, to)
		} else {
			n.settle(blue.node, to)
		}
	}
}

// tell reports a step to a listener. The highlighter may be nil.
func (n *mealySteps) tell(reason string, light highlighter) {
	picture := func() (model.Model, error) { return n.draft(len(n.nodes) <= maxNamed).Mealy() }
	s := step.Step{Reason: reason, Model: picture, Facts: func() []model.Property {
		return []model.Property{{Key: "states kept", Value: strconv.Itoa(len(n.reds))}}
	}}
	if light != nil {
		s.Lights = func() []step.Light {
			m, _ := picture() // A fold leaves the tree deterministic.
			return light(m)
		}
	}
	n.task.Listen(s)
}

// explain is [traceSearch.settle], with its steps.
func (n *mealySteps) explain(blue traceBlue, to int32) {
	prefix, moves := append(slices.Clone(n.names[blue.from]), n.nodes[blue.node].in), n.merges(nil, blue)
	chosen := slices.IndexFunc(moves, func(m traceMove) bool { return m.to == to })
	if chosen < 0 {
		reason := "some merge fits, but would end in a larger machine"
		if len(moves) == 0 {
			reason = noMergeFits
			n.tellRefusals(blue.node, prefix)
		}
		n.settle(blue.node, to)
		n.names = append(n.names, prefix)
		n.tell(fmt.Sprintf("State %s is kept: %s.", n.name(prefix), reason), onEntry(prefix))
		return
	}
	into, reason := n.names[to], "it fits no other state"
	if chosen > 0 {
		reason = "this ends in the smallest machine"
	} else if len(moves) > 1 {
		reason = fmt.Sprintf("it is the likeliest of the %d states that fit", len(moves))
	}
	n.tell(fmt.Sprintf("State %s can merge into %s: the outputs that agree give %.1f bits of evidence, and %s.",
		n.name(prefix), n.name(into), moves[chosen].evidence, reason), onPair(into, prefix, step.Focus))
	n.settle(blue.node, to)
	n.tell(merged(n.name(prefix), n.name(into)), onEntry(prefix))
}

// tellRefusals says why a blue state fits no red one.
func (n *mealySteps) tellRefusals(blue int32, prefix word.Word) {
	output := func(m int32) string { return n.task.Sample.Outputs.Excerpt(word.Word{n.nodes[m].out}) }
	for q, red := range n.names {
		var why string
		if n.admits(int32(q), blue) {
			_, clash := n.try(blue, int32(q))
			why = fmt.Sprintf("one transition on %s would give both %s and %s", n.name(word.Word{n.nodes[clash.kept].in}),
				output(clash.kept), output(clash.folded))
		} else {
			why = fmt.Sprintf("its output is %s, and not %s", output(blue), output(n.reds[q]))
		}
		if n.listening() {
			n.tell(fmt.Sprintf("State %s cannot merge into %s: %s.", n.name(prefix), n.name(red), why),
				onPair(red, prefix, step.Refused))
		}
	}
}

// draft returns the machine as it stands. The red states come first, in their order.
func (n *mealySteps) draft(named bool) *transducer.Builder {
	inputs := n.task.Sample.Alphabet
	b := transducer.NewBuilder(inputs, n.task.Sample.Outputs)
	var nodes []int32
	var prefixes []word.Word
	add := func(m int32, prefix func() word.Word) transducer.State {
		if nodes = append(nodes, m); !named {
			return b.AddState("")
		}
		prefixes = append(prefixes, prefix())
		return b.AddState(inputs.Format(prefixes[len(prefixes)-1]))
	}
	for q, m := range n.reds {
		add(m, func() word.Word { return n.names[q] })
	}
	b.SetStart(0)
	for q := 0; q < len(nodes); q++ { //nolint:intrange // The list grows.
		for _, m := range n.children(nodes[q]) {
			arc := n.nodes[m]
			to := transducer.State(arc.state)
			if arc.state == unsettled {
				to = add(m, func() word.Word { return append(slices.Clone(prefixes[q]), arc.in) })
			}
			b.AddArc(transducer.State(q), arc.in, word.Word{arc.out}, to)
		}
	}
	return b
}

// children returns the transitions that follow transition n.
func (t *traceTree) children(n int32) (list []int32) {
	if q := t.nodes[n].state; q != unsettled {
		return slices.DeleteFunc(slices.Clone(t.row(q)), func(m int32) bool { return m == 0 })
	}
	for c := t.nodes[n].child; c != 0; c = t.nodes[c].sibling {
		list = append(list, c)
	}
	return list
}
