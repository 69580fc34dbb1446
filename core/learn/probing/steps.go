package probing

import (
	"fmt"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// reporting is what the user has been told.
type reporting struct {
	doing           string
	done            float64
	taken, reported int // seeds, and queries at the last report
	// The versions of the automaton that were last shown in a step, and offered as the best so far.
	shown, offered int
	hypothesis     model.Model
}

// tell makes a step of a query.
func (l *learning) tell(w word.Word, yes bool, why effect) {
	if l.task.Listen == nil {
		return
	}
	answer := "no"
	if yes {
		answer = "yes"
	}
	l.announce(fmt.Sprintf("The teacher says %s to %s, so %s.", answer, l.quote(w), why(yes)))
}

func (l *learning) announce(reason string) {
	if l.task.Listen == nil {
		return
	}
	s := step.Step{Reason: reason, Examples: l.taken, Facts: func() []model.Property {
		queries, _ := l.teacher.Queries()
		return []model.Property{{Key: "membership-queries", Value: fmt.Sprint(queries)}}
	}}
	s.Model = func() (model.Model, error) {
		if len(l.lessons) == 0 { // There are no rules yet, only the shortest example.
			return l.write([]word.Word{word.Sorted(l.task.Sample.Positive)[0].Word}).CFG(), nil
		}
		if l.shown != l.version {
			l.shown, l.hypothesis = l.version, l.write(nil).CFG()
		}
		return l.hypothesis, nil
	}
	l.task.Listen(s)
}

// reportEvery is the number of queries between two reports of progress.
const reportEvery = 50

func (l *learning) progress() {
	queries, _ := l.teacher.Queries()
	if l.task.Report == nil || queries < l.reported+reportEvery {
		return
	}
	p := learn.Progress{Text: l.doing, Done: l.done}
	if l.reported = queries; l.offered != l.version {
		l.offered, p.Best = l.version, l.result
	}
	l.task.Report(p)
}

func (l *learning) quote(w word.Word) string { return l.teacher.Alphabet().Excerpt(w) }

func (l *learning) show(t text) string { return l.quote(l.spell(t)) }

// describe names a label.
func (l *learning) describe(b *label) string {
	switch {
	case b.class != nil:
		return "any " + b.class.Name
	case b.literal != nil:
		return l.quote(b.literal.word)
	case b.gap:
		return either(b == l.blank, "a blank", "a line break")
	case b.bracket == l.phrase:
		return "an expression like " + l.show(b.example())
	}
	return "a group like " + l.show(b.example())
}

func either(yes bool, ifYes, ifNo string) string {
	if yes {
		return ifYes
	}
	return ifNo
}

func may(yes bool) string { return either(yes, " may ", " may not ") }

func (l *learning) whetherEnclosure(yes bool) string {
	return "the text that was put in" + may(yes) + "stand there"
}

func (l *learning) whetherToken(token, other word.Word) effect {
	return func(yes bool) string {
		return "the class of " + l.quote(token) + either(yes, " has ", " lacks ") + l.quote(other)
	}
}

func (l *learning) whetherNames(yes bool) string {
	return either(yes, "the words that were replaced are names", "a word that was replaced may be a keyword")
}

func (l *learning) whetherLines(yes bool) string {
	return "a line break" + may(yes) + "stand for any blank"
}

func (l *learning) whetherHome(yes bool) string {
	return "these brackets" + may(yes) + "hold that operator"
}

func (l *learning) whetherExpression(t text) effect {
	return func(yes bool) string { return l.show(t) + either(yes, " is an", " is no") + " expression" }
}

func (l *learning) whetherPlace(t text) effect {
	return func(yes bool) string { return "another expression" + may(yes) + "stand for " + l.show(t) }
}

func (l *learning) whetherLabel(t text, b *label) effect {
	return func(yes bool) string { return l.describe(b) + may(yes) + "stand for " + l.show(t) }
}

func (l *learning) whetherRest(yes bool) string {
	return "the rest of the example" + may(yes) + "follow that start too"
}

func (l *learning) whetherEnd(yes bool) string {
	return "the input or its group" + may(yes) + "end there"
}

func (l *learning) whetherSpacing(b *label) effect {
	return func(yes bool) string { return l.describe(b) + may(yes) + "stand there" }
}

func (l *learning) whetherNests(yes bool) string {
	return "these keywords" + may(yes) + "stand within themselves so"
}

func (l *learning) whetherRagged(yes bool) string {
	return "indentation " + either(yes, "makes no difference there", "marks blocks")
}

// place says where a state is, after "may".
func (l *learning) place(q *state) string {
	if left := q.home.left; len(left) > 0 {
		return "follow " + l.show(left[max(0, len(left)-4):])
	}
	return "come first"
}

func (l *learning) whetherEdge(e edge) effect {
	return func(yes bool) string {
		return l.describe(e.label) + may(yes) + l.place(e.from) + either(len(e.to.tests[0]) > 0, " and go on like that",
			" at the end")
	}
}

func (l *learning) whetherMember(yes bool) string {
	return either(yes, "the grammar passes this test of its own members", "the grammar is too wide somewhere")
}

func (l *learning) whetherCause(yes bool) string {
	return "the fault is " + either(yes, "in the part that was replaced", "in the part that was kept")
}

func (l *learning) whetherDetour(t text) effect {
	return func(yes bool) string { return "a phrase like " + l.show(t) + may(yes) + "stand there too" }
}
