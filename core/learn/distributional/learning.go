package distributional

import (
	"cmp"
	"fmt"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// An example is a line of the sample, with a number of its own in the run.
type example struct {
	word.Example
	number int
}

// learning is the state of one run, which every system shares: the sample, the
// teacher, the budget and one numbering of substrings. It keeps its first error, so
// the systems' inner loops need only check err now and then.
type learning struct {
	*index
	task            learn.Task
	alphabet        *word.Alphabet
	examples, wrong []example // distinct and shortest first; wrong holds the counter-examples
	texts           []text    // by example number, once indexed
	query           word.Word
	stageLimits     stageLimits
	stops           *stops // nil for a learner with no teacher
	reviews         reviews
	err             error
}

func newLearning(task learn.Task) *learning {
	l := &learning{index: newIndex(), task: task, alphabet: task.Sample.Alphabet}
	numbered := func(examples []word.Example) (all []example) {
		for _, e := range word.Sorted(examples) {
			all, l.texts = append(all, example{e, len(l.texts)}), append(l.texts, text{})
		}
		return all
	}
	l.examples, l.wrong = numbered(task.Sample.Positive), numbered(task.Sample.Negative)
	l.intern(nil)
	return l
}

// ok records an error, and reports whether there has been none.
func (l *learning) ok(err error) bool {
	l.err = cmp.Or(l.err, err)
	return l.err == nil
}

// spend charges work, and reports whether the run may go on.
func (l *learning) spend(work int) bool { return l.ok(l.task.Budget.Spend(work)) }

// intern numbers the substrings of w. On failure it gives the text of no symbols.
func (l *learning) intern(w word.Word) text {
	if l.err != nil || !l.ok(l.add(l.task.Budget, w)) {
		return text{spans: []substring{empty}}
	}
	return l.index.texts[len(l.index.texts)-1]
}

// text returns the substrings of an example.
func (l *learning) text(e example) text {
	if l.texts[e.number].spans == nil {
		l.texts[e.number] = l.intern(e.Word)
	}
	return l.texts[e.number]
}

// letter returns the substring of one symbol.
func (l *learning) letter(s word.Symbol) substring {
	if u := l.child(empty, s); u != empty {
		return u
	}
	t := l.intern(word.Word{s})
	return t.substring(0, len(t.word))
}

// substrings gives Sub(e), shortest first.
func (l *learning) substrings(e example, add func(substring)) {
	l.spans(e, func(t text, from, to int) { add(t.substring(from, to)) })
}

// contexts gives Con(e), shortest first.
func (l *learning) contexts(e example, add func(context)) {
	t := l.text(e)
	for n := len(t.word); n >= 0 && l.spend(16*len(t.word)); n-- {
		l.store(memberBytes * (len(t.word) - n + 1))
		for from := 0; from+n <= len(t.word); from++ {
			add(t.context(from, from+n))
		}
	}
}

// spans visits each span of an example, shortest first.
func (l *learning) spans(e example, visit func(t text, from, to int)) {
	t := l.text(e)
	for n := 0; n <= len(t.word) && l.spend(16*len(t.word)); n++ {
		l.store(memberBytes * (len(t.word) - n + 1))
		for from := 0; from+n <= len(t.word); from++ {
			visit(t, from, from+n)
		}
	}
}

// join returns the parts end to end. The result is valid until the next call.
func (l *learning) join(parts ...substring) word.Word {
	l.query = l.query[:0]
	for _, part := range parts {
		l.query = append(l.query, l.spell(part)...)
	}
	return l.query
}

// member is the oracle O.
func (l *learning) member(w word.Word) bool {
	if l.err != nil {
		return false
	}
	member, err := l.task.Teacher.Member(l.task.Budget, w)
	if err == nil {
		err = l.review()
	}
	l.asked(err)
	return member
}

// asked records the error of a call to the teacher, if any.
func (l *learning) asked(err error) {
	if l.err = err; err != nil && l.task.Budget.Err() == nil {
		l.stops.cause = err
	}
}

// cell returns what the teacher has said of w, as a cell of a table.
func (l *learning) cell(w word.Word) string {
	switch member, known := l.task.Teacher.Known(w); {
	case !known:
		return ""
	case member:
		return step.Yes
	}
	return step.No
}

// show writes a substring for people.
func (l *learning) show(u substring) string { return l.alphabet.Format(l.spell(u)) }

func (l *learning) showContext(c context) string { return l.formatContext(l.alphabet, c) }

// name writes an example for a sentence about it.
func (l *learning) name(e example) string { return word.Excerpt(l.task.Sample.Format(e.Example)) }

func (l *learning) progress(read int) {
	if l.task.Report != nil && l.err == nil {
		l.task.Report(progressAt(read, len(l.examples)))
	}
}

func progressAt(read, examples int) learn.Progress {
	return learn.Progress{Text: fmt.Sprintf("example %d of %d", read, examples), Done: float64(read) / float64(examples)}
}
