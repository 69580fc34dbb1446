package smallest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// shownExpressions is how many expressions of a size its step lists.
const shownExpressions = 24

// say reports a step that shows a model, and lights the path of w unless that is nil.
func say(task learn.Task, reason string, m model.Language, w word.Word, tone step.Tone) {
	s := step.Step{Reason: reason, Model: func() (model.Model, error) { return m, nil }}
	if w != nil {
		s.Lights = func() []step.Light { return step.Along(m, w, tone) }
	}
	if task.Listen != nil {
		task.Listen(s)
	}
}

// tellRound reports a round of a search as progress, and as a step if there is anything to show.
func (s *search) tellRound(doing string, round step.Step) {
	progress := learn.Progress{Text: doing, Done: min(float64(s.work)/float64(s.limit), 1)}
	verdict := " None is a candidate yet."
	if len(s.kept) > 0 {
		best := s.kept[0].forms[0]
		round.Model, verdict = func() (model.Model, error) { return best, nil }, " None beats the best so far."
		if best != s.told {
			s.told, verdict = best, " This is the best so far."
			if _, wrong := acceptedCounter(s.task.Sample, best); !wrong {
				progress.Best = func() *learn.Result { return &learn.Result{Candidates: []learn.Candidate{{Model: best}}} }
			}
		}
	}
	round.Reason += verdict
	if s.task.Listen != nil && (round.Model != nil || round.Table != nil) {
		s.task.Listen(round)
	}
	if s.task.Report != nil {
		s.task.Report(progress)
	}
}

// tellSize reports the expressions that were just built.
func (e *enumerator) tellSize(size int) {
	reason := "Size %d adds %s, each kept because it matches other pieces of the strings than any before it."
	if size >= len(e.levels) {
		reason = "Size %d has too many expressions to build them all, so smaller ones are tried in pairs, which adds %s."
	}
	e.tellRound("expressions of size "+strconv.Itoa(size), step.Step{
		Reason: fmt.Sprintf(reason, size, word.Counted(len(e.nodes)-int(e.open), "expression")), Table: e.matches,
	})
}

// matches returns the table of which strings the first few new expressions match.
func (e *enumerator) matches() *step.Table {
	built := len(e.nodes) - int(e.open)
	t, rows, columns := step.First.NewTable(
		step.Grown(built, min(built, shownExpressions)), step.Grown(len(e.strings), len(e.strings)))
	t.RowsAre, t.ColumnsAre, t.MoreRows = "expressions", "strings", built-len(rows)
	for j, c := range columns {
		t.Columns[j] = e.alphabet.Format(e.words[e.strings[c].infix].Map(e.symbols))
	}
	for i, r := range rows {
		n := e.open + int32(r)
		t.Rows[i].Label = strings.TrimSpace(grammars.WriteRegex(ebnf.Of(e.alphabet, e.term(n)).Expression()))
		for j, c := range columns {
			t.Rows[i].Cells[j] = step.No
			if e.row(n).Has(int(e.strings[c].infix)) {
				t.Rows[i].Cells[j] = step.Yes
			}
		}
	}
	return t
}

func (s *search) tellBeam(width int, complete bool) {
	reason := fmt.Sprintf("Automata grow an edge at a time, and the %d most promising of each size go on.", width)
	if complete {
		reason = "Automata grow an edge at a time, and every one goes on that could still be among the best."
	}
	s.tellRound("automata, "+strconv.Itoa(width)+" at a time", step.Step{Reason: reason})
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
