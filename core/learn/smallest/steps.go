package smallest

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

// say reports a step. The model may be nil, and so may the word whose path is lit.
func say(task learn.Task, reason string, m model.Language, w word.Word, tone step.Tone) {
	if task.Listen == nil {
		return
	}
	s := step.Step{Reason: reason}
	if m != nil {
		s.Model = func() (model.Model, error) { return m, nil }
		s.Lights = func() []step.Light { return step.Along(m, w, tone) }
	}
	if w == nil {
		s.Lights = nil
	}
	task.Listen(s)
}

// tellRound reports a round of a search, as progress and as a step.
func (s *search) tellRound(progress, reason string) {
	var best model.Language
	if len(s.kept) > 0 {
		best = s.kept[0].forms[0]
	}
	report := learn.Progress{Text: progress, Done: min(float64(s.work)/float64(s.limit), 1)}
	switch {
	case best == nil:
		reason += " None fits the sample."
	case best == s.told:
		reason += " None is better than the best so far."
	default:
		reason += " This is the best so far."
		if _, wrong := acceptedCounter(s.task.Sample, best); !wrong {
			report.Best = func() *learn.Result { return &learn.Result{Candidates: []learn.Candidate{{Model: best}}} }
		}
	}
	s.told = best
	say(s.task, reason, best, nil, "")
	if s.task.Report != nil {
		s.task.Report(report)
	}
}

func (s *search) tellSize(size, built int, all bool) {
	reason := "Size %d has %s that the pieces of the sample's strings tell apart from smaller ones."
	if !all {
		reason = "Size %d has too many expressions to build, so smaller ones are tried in pairs, which gives %s."
	}
	s.tellRound("expressions of size "+strconv.Itoa(size), fmt.Sprintf(reason, size, word.Counted(built, "expression")))
}

func (s *search) tellBeam(width int, complete bool) {
	reason := fmt.Sprintf("Automata grow an edge at a time, and the %d most promising of each size go on.", width)
	if complete {
		reason = "Automata grow an edge at a time, and every one goes on that could still be among the best."
	}
	s.tellRound("automata, "+strconv.Itoa(width)+" at a time", reason)
}

// tellArcs shows which example needs each arc of the chosen automaton.
func tellArcs(task learn.Task, d *automaton.DFA) {
	alphabet := task.Sample.Alphabet
	part := &table{letters: alphabet.Len()}
	part.addState()
	met := []automaton.State{d.Start()} // by state of part
	symbols := make(word.Word, alphabet.Len())
	for s := range symbols {
		symbols[s] = word.Symbol(s)
	}
	for _, e := range word.Sorted(task.Sample.Positive) {
		arcs := 0
		q, read := part.run(e.Word)
		for ; read < len(e.Word); q, read = part.run(e.Word) {
			to := d.Next(met[q], e.Word[read])
			if !slices.Contains(met, to) {
				met = append(met, to)
				part.addState()
			}
			part.next[int(q)*part.letters+int(e.Word[read])] = state(slices.Index(met, to))
			arcs++
		}
		if arcs > 0 || !part.final[q] {
			part.final[q] = true
			say(task, fmt.Sprintf("In the chosen automaton, the example %s adds %s and ends in a final state.",
				alphabet.Excerpt(e.Word), word.Counted(arcs, "edge")), part.dfa(alphabet, symbols), e.Word, step.Focus)
		}
	}
}
