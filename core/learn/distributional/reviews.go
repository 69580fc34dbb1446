package distributional

import (
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
)

// One wrong answer of a program can make the hypothesis lose an example. Q then takes in all of E,
// and the table may need a hundred times the queries. So each time that the queries have doubled,
// the teacher confirms the answers that came before Q last grew. In most runs those are few.

// firstReview is the number of queries that a run may ask before any is confirmed.
const firstReview = 2000

// reviews holds two counts of the teacher's distinct queries.
type reviews struct {
	grown int // when Q last grew
	next  int // at which the next review is due
}

// beforeGrowth notes that Q is to grow on the strength of the answers so far.
func (l *learning) beforeGrowth() {
	if l.stops != nil {
		l.reviews.grown, _ = l.task.Teacher.Queries()
	}
}

func (l *learning) scheduleReview() {
	queries, _ := l.task.Teacher.Queries()
	l.reviews.next = max(2*queries, firstReview)
}

// review has the teacher confirm its early answers, if that is due.
func (l *learning) review() error {
	if queries, _ := l.task.Teacher.Queries(); queries < l.reviews.next {
		return nil
	}
	l.scheduleReview()
	return l.task.Teacher.Review(l.task.Budget, l.reviews.grown)
}

// audit looks for a flaky program behind a finished hypothesis, which may be nil. A wrong yes for a
// substring of an example becomes a rule of its own, and then contradicts no other answer. So each
// substring that the program accepted is confirmed, unless it is an example too.
func audit(task learn.Task, hypothesis model.Language) error {
	if task.Teacher.Steady() {
		return nil
	}
	examples := map[string]bool{}
	for _, e := range task.Sample.Positive {
		examples[e.Word.Key()] = true
	}
	for _, e := range task.Sample.Positive {
		for from := range len(e.Word) + 1 {
			if err := task.Budget.Spend(len(e.Word) * (len(e.Word) - from)); err != nil {
				return err
			}
			for to := from; to <= len(e.Word); to++ {
				u := e.Word[from:to]
				if member, _ := task.Teacher.Known(u); !member || examples[u.Key()] {
					continue
				}
				if _, err := task.Teacher.Confirm(task.Budget, u); err != nil {
					return err
				}
			}
		}
	}
	return task.Teacher.Audit(task.Budget, hypothesis)
}
