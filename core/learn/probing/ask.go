package probing

import (
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// An effect says what the learner makes of an answer. It is called only for a step.
type effect func(yes bool) string

// ask is a membership query. The answer for nil is no, and so is any new one once the run has been stopped.
func (l *learning) ask(w word.Word, why effect) bool {
	if w == nil {
		return false
	}
	if l.err != nil {
		yes, _ := l.teacher.Known(w)
		return yes
	}
	before, _ := l.teacher.Queries()
	yes, err := l.teacher.Member(l.budget, w)
	if l.err = err; err != nil {
		return false
	}
	if after, _ := l.teacher.Queries(); after > before {
		l.tell(w, yes, why)
		l.progress()
	}
	return yes
}

// confirm asks a program again about a word, where a wrong answer would cost the grammar a part.
func (l *learning) confirm(w word.Word) (yes bool) {
	if w != nil && l.err == nil {
		yes, l.err = l.teacher.Confirm(l.budget, w)
	}
	return yes
}

// prefetch lets the teacher answer some queries at once. Steps show them one at a time, so then it does nothing.
func (l *learning) prefetch(words []word.Word) {
	if l.err == nil && l.task.Listen == nil {
		l.err = l.teacher.Prefetch(l.budget, slices.DeleteFunc(slices.Clone(words), func(w word.Word) bool {
			return w == nil
		}))
		l.progress()
	}
}

// fits asks about a text in a context.
func (l *learning) fits(c context, t text, why effect) bool {
	return l.ask(l.spell(c.left, t, c.right), why)
}

func (l *learning) spend(work int) {
	if l.err == nil {
		l.err = l.budget.Spend(work)
	}
}
