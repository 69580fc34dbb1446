package distributional

import (
	"fmt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// An example of n symbols brings up to n²/2 primitives and as many tests, so one
// long line could run for days. Each stage of a run, such as learning from one
// example, therefore has limits of its own, times the effort. It may also do as much
// work as all the stages before it, since it may have to parse their examples again.
const (
	// stageWork is several seconds.
	stageWork = 1 << 31
	// stageBytes, for sets, rules and the teacher's answers, leaves their arrays room to
	// grow within a browser tab.
	stageBytes = 192 << 20
	// answerBytes is what the teacher keeps for a word, beside its symbols.
	answerBytes = 32
	// memberBytes is what a primitive or a test takes in its set.
	memberBytes = 48
)

// stageLimits holds what the current stage may use. The zero value has no limits.
type stageLimits struct {
	effort      int64
	stage       func() string // names it, as the subject of a sentence
	work, bytes int64         // the totals at which it ends
	stored      int64         // the bytes that the hypothesis has taken so far
}

// limit sets limits on each stage of the run. It returns a function that
// charges the last of their work to the caller's budget.
func (l *learning) limit(effort int) (settle func()) {
	whole, charged := l.task.Budget, int64(0)
	charge := func() error {
		work := l.task.Budget.Spent() - charged
		charged += work
		return whole.Spend(int(work))
	}
	l.stageLimits.effort = int64(effort)
	l.task.Budget = budget.New(budget.Unlimited, func() error {
		if err := charge(); err != nil {
			l.stops.cause = err
			return err
		}
		l.stops.offer(charged)
		return l.limitError(0)
	})
	return func() { _ = charge() } // The run is over.
}

// begin starts a stage.
func (l *learning) begin(stage func() string) {
	if a := &l.stageLimits; a.effort > 0 {
		a.stage, a.work, a.bytes = stage, 2*l.task.Budget.Spent()+a.effort*stageWork, l.bytesUsed()+a.effort*stageBytes
	}
}

// beginExample starts the stage of one example.
func (l *learning) beginExample(e example) {
	l.begin(func() string {
		return fmt.Sprintf("learning from %s, of %s,", l.name(e), word.Counted(len(e.Word), "symbol"))
	})
}

// store records that the hypothesis takes so many bytes more.
func (l *learning) store(bytes int) { l.stageLimits.stored += int64(bytes) }

func (l *learning) bytesUsed() int64 {
	words, symbols := l.task.Teacher.Queries()
	return l.stageLimits.stored + int64(words)*answerBytes + int64(symbols)
}

// expect ends the run if the stage lacks the work for the new cells of a table,
// so that one that cannot be filled is not begun.
func (l *learning) expect(cells int64) {
	const leastQueryWork = 8
	l.ok(l.limitError(cells * leastQueryWork))
}

// limitError returns an error if the stage has passed a limit, or would with more work.
func (l *learning) limitError(more int64) error {
	var limit string
	switch a := l.stageLimits; {
	case a.stage == nil:
		return nil
	case l.task.Budget.Spent()+more > a.work:
		limit = "its limit of work"
	case l.bytesUsed() > a.bytes:
		limit = fmt.Sprintf("its limit of %d MB", a.effort*stageBytes>>20)
	default:
		return nil
	}
	return budget.Exhausted(fmt.Sprintf("%s takes more than %s; use shorter examples, or a larger effort",
		l.stageLimits.stage(), limit))
}
