package merging

// Paper: none of its own. It is the blue-fringe algorithm of Lang, Pearlmutter and Price (1998) with outputs on
// the transitions.
//
// Class: Mealy and Moore machines, as a heuristic. Guarantee: the result gives each trace its outputs. Cost: a
// fold for each pair of a transition and a state, most of which fail at once, and a bounded look ahead.
//
// Departures: the blue state with the most traffic is settled first; an output that agrees counts by how
// surprising it is; a target is likelier if the machine's habits foresee it (see [tracePrior]); and a doubtful
// move is compared with its rivals by the bits of the machine in which each would end.

import (
	"fmt"
	"math"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// Mealy learns a Mealy or a Moore machine from traces.
var Mealy = learn.Learner{
	ID:      "mealy",
	Title:   "Mealy or Moore machine from traces",
	Summary: "Merges the states of a tree of traces, which have an output for each input, by the evidence of those outputs.",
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

// lookAheadWork is about a tenth of a second.
var lookAheadWork int64 = 30_000_000

// mooreLead is how many bits a Moore machine must save. On a few traces it saves some by chance.
const mooreLead = 16

func runMealy(task learn.Task) (*learn.Result, error) {
	traces, err := task.Sample.Traces()
	if err != nil {
		return nil, err
	} else if c := traces.Contradiction; c != nil {
		return nil, c
	}
	t, err := newTraceTree(task.Budget.Within(math.MaxInt64), traces, task.Sample.Alphabet.Len())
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
		s.restore(nil)
		if s.moore, s.prior = true, (tracePrior{}); s.complete(2 * best.states) {
			if p := s.plan(); p.bits < best.bits-mooreLead {
				best = p
			}
		}
	}
	best = s.repair(best, lookAheadWork*int64(task.Settings.Int("effort")))
	steps := &mealySteps{traceSearch: s, task: task}
	steps.follow(best)
	return steps.finish(traces.Lead == 1 || machine == "moore")
}

// maxGuesses bounds the work of guessing, which compares each state with every other for each transition.
const maxGuesses = 1 << 28

// finish makes the result of a search that has ended.
func (n *mealySteps) finish(withStart bool) (*learn.Result, error) {
	b, unseen := n.draft(false), 0
	guessing := n.task.Settings["unseen"] == "guess" && int64(len(n.rows))*int64(len(n.rows)) <= maxGuesses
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
		result.Notes = append(result.Notes, fmt.Sprintf("No trace takes %d of the %d transitions. %s", unseen, len(n.rows), fate))
	}
	conclude(n.task, machine)
	return result, nil
}
