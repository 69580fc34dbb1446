package merging

// Paper: none of its own. It is the blue-fringe algorithm of Lang, Pearlmutter and Price (1998) with outputs on
// the transitions.
//
// Class: Mealy and Moore machines, as a heuristic. Guarantee: the result gives each trace its outputs. Cost: a
// fold for each pair of a transition and a state, most of which fail at once, and a bounded repair.
//
// Departures: the blue state with the most traffic is settled first; an output that agrees counts by how
// surprising it is; a target is likelier if the machine's habits foresee it (see [tracePrior]); and parts of
// the first machine are then learned again, for as long as that makes it smaller (see [traceSearch.repair]).

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// Mealy learns a Mealy or a Moore machine from traces.
var Mealy = learn.Learner{
	ID:      "mealy",
	Title:   "Mealy or Moore machine from traces",
	Summary: "Merges the states of a tree of traces, which have an output for each input, where most outputs agree.",
	Paper:   "Lang, Pearlmutter and Price 1998, with outputs on the transitions",
	Needs:   learn.Pairs,
	Gives:   learn.MealyOrMoore,
	Options: []learn.Option{
		{
			Name: "machine", Label: "Machine", Type: learn.Choice, Default: "either",
			Choices: []string{"either", "mealy", "moore"},
			Help:    "whether an output belongs to a transition, or to the state that it leads to; either takes the smaller",
		},
		{
			Name: "unseen", Label: "Unseen transitions", Type: learn.Choice, Default: "guess",
			Choices: []string{"guess", "omit"},
			Help:    "make a transition that no trace takes like those of similar states, or leave it out",
		},
		learn.Effort,
	},
	Run: runMealy,
}

// mooreLead is how many bits a Moore machine must save. On a few traces it saves some by chance.
const mooreLead = 16

func runMealy(task learn.Task) (*learn.Result, error) {
	traces, err := task.Sample.Traces()
	if err != nil {
		return nil, err
	} else if c := traces.Contradiction; c != nil {
		return nil, c
	}
	t, err := newTraceTree(cmp.Or(task.Budget, budget.New(budget.Unlimited, nil)), traces, task.Sample.Alphabet.Len())
	if err != nil {
		return nil, err
	}
	s, machine := &traceSearch{traceTree: t}, task.Settings["machine"]
	s.moore = machine == "moore" || machine == "either" && traces.Lead == 1
	if s.restore(nil); !s.complete(math.MaxInt) {
		return nil, s.budget.Err()
	}
	best := s.plan()
	if machine == "either" && !s.moore {
		best = s.orMoore(best)
	}
	if s.small() {
		best = s.repair(task, best)
	}
	if traces.Lead == 1 { // The machine is to show its outputs as the traces do.
		notation := task.Sample.Alphabet.Notation()
		notation.Traces, task.Sample = "moore", new(*task.Sample)
		task.Sample.Alphabet = task.Sample.Alphabet.WithNotation(notation)
	}
	stop := s.budget.Err()
	if errors.Is(stop, budget.ErrExhausted) && s.small() { // What is left takes no longer than the first machine did.
		s.budget, task.Listen = nil, nil
	}
	steps := &mealySteps{traceSearch: s, task: task}
	steps.follow(best)
	result, err := steps.finish(traces.Lead == 1 || machine == "moore")
	if err == nil && stop != nil {
		result.Complete = false
		result.Notes = append(result.Notes,
			fmt.Sprintf("The repair stopped early (%v). The machine fits the traces, but a smaller one may too.", stop))
	}
	return result, err
}

// orMoore returns the first Moore machine that is found if it is smaller than a Mealy machine, and otherwise that.
func (s *traceSearch) orMoore(mealy *tracePlan) *tracePlan {
	s.moore, s.prior = true, tracePrior{}
	if s.restore(nil); s.complete(mealy.states + mealy.states/2 + 1) {
		if p := s.plan(); s.budget.Err() == nil && p.bits < mealy.bits-mooreLead {
			return p
		}
	}
	return mealy
}

// finish makes the result of a search that has ended.
func (n *mealySteps) finish(withStart bool) (*learn.Result, error) {
	if err := n.budget.Err(); err != nil {
		return nil, err
	}
	b, unseen := n.draft(false), 0
	guessing := n.task.Settings["unseen"] == "guess" && n.small()
	for at, m := range n.rows {
		if m != 0 {
			continue
		}
		unseen++
		if q, in := int32(at/n.symbols), word.Symbol(at%n.symbols); guessing {
			if out, to := n.guess(q, in); to != unsettled {
				b.AddArc(transducer.State(q), in, word.Word{out}, transducer.State(to))
			}
		}
	}
	machine, err := b.Mealy()
	if err != nil {
		return nil, err
	} else if err := n.budget.Err(); err != nil {
		return nil, err
	}
	if start := n.label(0); withStart && start != word.Unknown {
		machine = machine.AsMoore(n.task.Sample.Outputs.Spell(word.Word{start}))
	}
	result := learn.Found(machine)
	if n.moore && !withStart {
		result.Notes = []string{"Each output depends only on the state that is reached, as in a Moore machine."}
	}
	if unseen > 0 {
		fate := "Each is a guess, made like those of similar states."
		if !guessing {
			fate = "An input that needs one has no output."
		}
		result.Notes = append(result.Notes,
			fmt.Sprintf("No trace takes %d of the %d transitions. %s", unseen, len(n.rows), fate))
	}
	conclude(n.task, machine)
	return result, nil
}
