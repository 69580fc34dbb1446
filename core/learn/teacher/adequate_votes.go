package teacher

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// ErrRevised is the error of a query that has cast doubt on the answers given before it. The
// teacher now asks about each word once more, and the learner must start again.
var ErrRevised = errors.New("the teacher has revised its answers")

// A givenOutput is one that the sample gave in place of the writer.
type givenOutput struct {
	output Output
	line   int32
}

// Votes says how much a program was asked again.
func (t *Adequate) Votes() Votes {
	if t.election == nil {
		return Votes{}
	}
	return t.election.Votes
}

// Confirm settles the output of w, which is surprising, and in a Mealy machine those of its
// prefixes. It asks a program once more, or until a vote is clear, and asks nothing of any other teacher.
func (t *Adequate) Confirm(b *budget.Budget, w word.Word) error {
	if t.election == nil {
		return nil
	}
	return t.settle(b, w, t.election.margin+1)
}

// known reports whether a program's output for n can be given to a learner.
func (t *Adequate) known(n Node) bool { return t.stands(n, t.election.margin) }

func (t *Adequate) tally(n Node) *tally {
	if missing := t.answers.Len() - len(t.tallies); int(n) >= len(t.tallies) {
		t.tallies = roomy(t.tallies, missing)[:t.answers.Len()]
	}
	return &t.tallies[n]
}

// stands reports whether the output of n leads by a margin, or is the sample's and undisputed.
func (t *Adequate) stands(n Node, margin int32) bool {
	count := *t.tally(n)
	if t.election.settled(count, margin) || t.mealy && n == Root {
		return true
	}
	_, given := t.given[n]
	return given && count.cancelled() == 0
}

// settle asks a program about w until its outputs stand by a margin.
func (t *Adequate) settle(b *budget.Budget, w word.Word, margin int32) error {
	for overruled := t.election.Overruled; ; {
		n, open := Root, false
		for _, s := range w {
			n = t.answers.Grow(n, s)
			open = open || t.mealy && !t.stands(n, margin)
		}
		if !open && t.stands(n, margin) {
			break
		}
		if err := b.Spend(programWork(w)); err != nil {
			return err
		}
		var err error
		if t.mealy {
			err = t.run(b, w, n, t.election.Overruled-overruled)
		} else if member, failed := t.source.Accepts(b, w); failed != nil {
			err = failed
		} else {
			err = t.record(w, n, member)
		}
		if err != nil {
			return err
		}
	}
	if t.election.widen() {
		return ErrRevised
	}
	return nil
}

// programWork is the charge for one query to a source that is no table.
func programWork(w word.Word) int { return 256 + 32*len(w) }

// countAsking counts a query about w, whose node is n.
func (t *Adequate) countAsking(w word.Word, n Node, again bool) {
	if again || t.tally(n).votes > 0 {
		t.election.Repeats++
	} else {
		t.count(len(w))
	}
}

// cast counts an output of n as a vote, and reports whether it leads.
func (t *Adequate) cast(n Node, output Output) bool {
	count := t.tally(n)
	leads := t.election.cast(count, count.votes == 0 || output == t.answers.Output(n))
	if leads && output != t.answers.Output(n) {
		if t.mealy && count.votes > 1 {
			t.forgetBelow(n)
		}
		t.answers.Set(n, output)
	}
	return leads
}

// forgetBelow drops the outputs that came after one that is overturned, in the same wrong traces.
func (t *Adequate) forgetBelow(n Node) {
	for below := []Node{n}; len(below) > 0; below = below[1:] {
		for s, last := t.answers.Span(below[0]); s < last; s++ {
			child := t.answers.Child(below[0], s)
			if _, given := t.given[child]; child != Root && !given {
				*t.tally(child), below = tally{}, append(below, child)
				t.answers.Set(child, Unasked)
			}
		}
	}
}

func (t *Adequate) hopeless(n Node) string {
	return t.election.hopeless(*t.tally(n), t.counts.Queries+t.counts.TestQueries)
}

// record casts the source's answer for w, whose node is n.
func (t *Adequate) record(w word.Word, n Node, member bool) error {
	t.countAsking(w, n, false)
	if t.cast(n, outputOf(member)) {
		return nil
	}
	if why := t.hopeless(n); why != "" {
		return flakyError(t.alphabet.Excerpt(w), why)
	}
	return nil
}

// mostSpoiled is how many traces of one word may contradict others. It ends the run soon
// when a program breaks, however many of its earlier answers agree.
const mostSpoiled = 12

// run casts the writer's outputs for w, whose node is end, as far as the first that contradicts
// an earlier one: the rest cannot be trusted. So many traces of w in a row have been spoiled that way.
func (t *Adequate) run(b *budget.Budget, w word.Word, end Node, spoiled int) error {
	names, err := t.writer.Write(b, w)
	if err != nil {
		return err
	}
	t.countAsking(w, end, spoiled > 0)
	n := Root
	for i, name := range names {
		n = t.answers.Child(n, w[i])
		output := t.number(name)
		if !t.cast(n, output) {
			why := t.hopeless(n)
			if why == "" && spoiled >= mostSpoiled {
				why = fmt.Sprintf("%d more askings did not settle it", spoiled)
			}
			if why == "" {
				return nil
			}
			return fmt.Errorf("the teacher is flaky, or not deterministic: after %s it wrote %s once and %s another "+
				"time, and %s; it must start afresh at each query",
				t.alphabet.Excerpt(w[:i+1]), word.Excerpt(t.Name(t.answers.Output(n))), word.Excerpt(name), why)
		}
		if given, ok := t.given[n]; ok && given.output != output && t.stands(n, 1) {
			return &word.Error{Source: word.Examples, Line: int(given.line), Message: fmt.Sprintf(
				"at step %d this trace has %s, but after %s the teacher writes %s",
				i+1, word.Excerpt(t.Name(given.output)), t.alphabet.Excerpt(w[:i+1]), word.Excerpt(name))}
		}
	}
	return nil
}

// recheck returns a word whose known output h gets wrong, once that is confirmed. Such a
// counter-example costs no test, and a wrong answer that h does not fit comes to light here.
// One that h does fit, and that no test would refute, has become an exception: a path
// of states that few words reach. So the answers on such paths are confirmed too.
func (t *Adequate) recheck(b *budget.Budget, h *Machine) (w word.Word, found bool, err error) {
	for _, w := range h.rareWords() {
		if t.Known(w) != Unasked {
			if err := t.Confirm(b, w); err != nil {
				return nil, false, err
			}
		}
	}
	for {
		if err := b.Spend(t.answers.Len()); err != nil {
			return nil, false, err
		}
		if w, found = t.answers.Conflict(h, &t.scratch); !found {
			return nil, false, nil
		}
		if err := t.Confirm(b, w); err != nil {
			return nil, false, err
		}
		if _, output := h.Run(w); output != t.Known(w) {
			return w, true, nil
		}
	}
}

// fewWords is how many words may reach a state for it to count as an exception.
const fewWords = 3

// rareWords returns the words that lead to a state which few others reach, and those one symbol longer.
func (m *Machine) rareWords() []word.Word {
	entries, reaching := make([]int32, m.States), make([][]word.Word, m.States)
	for _, to := range m.Next {
		entries[to]++
	}
	if entries[0] > 0 {
		return nil
	}
	words := []word.Word{nil}
	reaching[0] = []word.Word{nil}
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] { // In topological order, so no cycle is entered.
		for s := range word.Symbol(m.Symbols) {
			to, _ := m.Step(queue[0], s)
			for _, w := range reaching[queue[0]] {
				w = append(slices.Clip(w), s)
				words, reaching[to] = append(words, w), append(reaching[to], w)
			}
			if entries[to]--; entries[to] == 0 && len(reaching[to]) <= fewWords {
				queue = append(queue, to)
			}
		}
	}
	return words
}
