package query

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// changes holds what the next step marks as new.
type changes struct {
	rows    []word.Word
	columns int
	// lights marks parts of the hypothesis, and may be nil.
	lights func(model.Model) []step.Light
}

func (l *learning) listening() bool { return l.task.Listen != nil && l.err == nil }

// tell reports a step.
func (l *learning) tell(reason func() string) {
	if !l.listening() {
		return
	}
	s := step.Step{Reason: reason(), Table: l.algorithm.table, Facts: l.counts}
	if l.shown != nil {
		s.Model = func() (model.Model, error) { return l.teacher.Model(l.shown), nil }
		if l.changes.lights != nil {
			s.Lights = func() []step.Light { return l.changes.lights(l.teacher.Model(l.shown)) }
		}
	}
	l.task.Listen(s)
	l.changes = changes{}
}

func (l *learning) propose(h *teacher.Machine) {
	known := 0
	if l.shown != nil {
		known = l.shown.States
	}
	l.shown = h
	l.tell(func() string {
		l.changes.lights = func(m model.Model) (lights []step.Light) {
			for q := known; q < h.States; q++ {
				lights = append(lights, step.Into(m, l.algorithm.wordOf(q), step.Focus)...)
			}
			return lights
		}
		return "Every row now matches one state, which gives a hypothesis of " + word.Counted(h.States, "state") + "."
	})
}

// lightPath has the next step light the path of w in the last hypothesis.
func (l *learning) lightPath(w word.Word, tone step.Tone) {
	l.changes.lights = func(m model.Model) []step.Light { return step.Along(m, w, tone) }
}

// lightRow has the next step light the edge and the state that the last hypothesis has for a row.
func (l *learning) lightRow(w word.Word) {
	l.changes.lights = func(m model.Model) []step.Light { return step.Into(m, w, step.Focus) }
}

func (l *learning) explainMistake(h *teacher.Machine, w word.Word) string {
	l.lightPath(w, step.Refused)
	_, output := h.Run(w)
	switch lead := l.name(w) + " is a counter-example: the hypothesis "; {
	case l.teacher.Mealy():
		return lead + "ends it with " + l.teacher.Name(output) + ", and the teacher with " +
			l.teacher.Name(l.teacher.Known(w)) + "."
	case output == teacher.Yes:
		return lead + "accepts it, and the teacher does not."
	default:
		return lead + "rejects it, and the teacher accepts it."
	}
}

// name writes a word for a sentence about it.
func (l *learning) name(w word.Word) string { return l.teacher.Alphabet().Excerpt(w) }

// reportEvery is a few milliseconds of work. A program may be slow, so with one it is a few queries.
const (
	reportEvery        = 1 << 20
	reportEveryProgram = 1 << 12
)

// spend charges work and reports progress. It says whether the run may go on.
func (l *learning) spend(work int) bool {
	if l.task.Report != nil && l.budget.Spent() >= l.nextReport {
		l.report()
	}
	return l.ok(l.budget.Spend(work))
}

// report says how far the run is.
func (l *learning) report() {
	spent, counts := l.budget.Spent(), l.teacher.Counts()
	progress := learn.Progress{Text: word.Counted(l.algorithm.states(), "state")}
	if l.teacher.Assurance() == teacher.Tested { // Whoever runs a program counts its queries, as they happen.
		l.nextReport = spent + reportEveryProgram
	} else {
		l.nextReport = spent + reportEvery
		progress.Text += fmt.Sprintf(", %d queries", counts.Queries+counts.TestQueries)
	}
	// Building a large model takes time, so the offers thin out as the run goes on.
	if l.best != l.reported && spent >= l.nextBest {
		l.reported, l.nextBest = l.best, spent+spent/4
		progress.Best = func() *learn.Result { return l.cutShort(l.best, "early"+unaccepted, "") }
	}
	l.task.Report(progress)
}

// A tableRow is a row of an observation table: a word, and the word of its state.
type tableRow struct {
	word, state word.Word
	matched     bool
}

// tabulate shows what the teacher has said of each row followed by each column.
func (l *learning) tabulate(rows int, row func(int) tableRow, columns []word.Word) *step.Table {
	format := l.teacher.Alphabet().Format
	isNew := func(i int) bool {
		own := row(i).word
		return slices.ContainsFunc(l.changes.rows, func(w word.Word) bool { return slices.Equal(w, own) })
	}
	t, rowsAt, columnsAt := l.task.Window.NewTable(step.Axis{Len: rows, New: isNew},
		step.Grown(len(columns)-l.changes.columns, len(columns)))
	t.RowsAre, t.ColumnsAre = "prefixes", "suffixes"
	for j, at := range columnsAt {
		t.Columns[j] = format(columns[at])
	}
	for i, at := range rowsAt {
		r, shown := row(at), &t.Rows[i]
		shown.Label = format(r.word)
		if r.matched {
			shown.Class = format(r.state)
		}
		for j, at := range columnsAt {
			shown.Cells[j] = l.cell(l.teacher.Known(slices.Concat(r.word, columns[at])))
		}
	}
	return t
}

func (l *learning) cell(output teacher.Output) string {
	switch {
	case output == teacher.Unasked:
		return ""
	case l.teacher.Mealy():
		return l.teacher.Name(output)
	case output == teacher.Yes:
		return step.Yes
	}
	return step.No
}

// firstSuffixes returns the suffixes that show a state's own outputs.
func (l *learning) firstSuffixes() (suffixes []word.Word) {
	if !l.teacher.Mealy() {
		return []word.Word{nil}
	}
	for s := range word.Symbol(l.symbols) {
		suffixes = append(suffixes, word.Word{s})
	}
	return suffixes
}
