package teacher

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// Known returns the output of w if it has been asked for, and otherwise [Unasked].
func (t *Adequate) Known(w word.Word) Output { return t.answers.Known(Root, w) }

// A Prefix is a word that queries begin with, which need not be read again for
// each. The zero value is the empty word.
type Prefix struct {
	node          Node
	state, length int32
}

// Extend returns p followed by s. It asks nothing.
func (t *Adequate) Extend(p Prefix, s word.Symbol) Prefix {
	p.node, p.length = t.answers.Grow(p.node, s), p.length+1
	if t.target != nil {
		p.state, _ = t.target.Step(p.state, s)
	}
	return p
}

// Spell returns the word that p stands for.
func (t *Adequate) Spell(p Prefix) word.Word { return t.answers.Path(Root, p.node) }

// Prefetch makes room in the cache for each prefix followed by the suffix, and
// overwrites the prefixes. Taking many words a symbol at a time lets their cache
// misses overlap, where [Adequate.Ask] would wait for each in turn.
func (t *Adequate) Prefetch(prefixes []Prefix, suffix word.Word) {
	for _, s := range suffix {
		for i, p := range prefixes {
			prefixes[i].node = t.answers.Grow(p.node, s)
		}
	}
}

// Ask is a membership query: it returns the output of p followed by a suffix.
func (t *Adequate) Ask(b *budget.Budget, p Prefix, suffix word.Word) (Output, error) {
	if err := b.Spend(8 + 4*len(suffix)); err != nil {
		return No, err
	}
	n := p.node
	for _, s := range suffix {
		n = t.answers.Grow(n, s)
	}
	if output := t.answers.Output(n); output != Unasked && (t.election == nil || t.known(n)) {
		return output, nil
	}
	if t.target == nil || t.mealy || len(suffix) == 0 {
		err := t.askSource(b, n, t.answers.Path(Root, n), t.mealy)
		return t.answers.Output(n), err
	}
	_, output := t.target.from(p.state, suffix)
	t.answers.Set(n, output)
	t.count(int(p.length) + len(suffix))
	return output, nil
}

// Trace is a trace query: it appends the output of each prefix of w, from the
// empty one on.
func (t *Adequate) Trace(b *budget.Budget, outputs []Output, w word.Word) ([]Output, error) {
	err := b.Spend(8 + 8*len(w))
	for i, n := 0, Root; err == nil; i++ {
		switch {
		case t.answers.Output(n) != Unasked && (t.election == nil || t.known(n)):
		case t.Traces():
			err = t.askSource(b, n, w, true)
		default:
			err = t.askSource(b, n, w[:i], false)
		}
		outputs = append(outputs, t.answers.Output(n))
		if i == len(w) {
			break
		}
		n = t.answers.Grow(n, w[i])
	}
	return outputs, err
}

func (t *Adequate) count(symbols int) {
	if t.testing {
		t.counts.TestQueries++
		t.counts.TestSymbols += symbols
		return
	}
	t.counts.Queries++
	t.counts.Symbols += symbols
}

// askSource puts one query to the source. It records the outputs of all prefixes of
// w if trace is set, and otherwise that of w itself, whose node is n.
func (t *Adequate) askSource(b *budget.Budget, n Node, w word.Word, trace bool) error {
	if t.election != nil {
		return t.settle(b, w, t.election.margin)
	}
	work := 8 * len(w)
	if t.target == nil {
		work = programWork(w)
	}
	if err := b.Spend(work); err != nil {
		return err
	}
	t.count(len(w))
	switch {
	case t.source != nil:
		member, err := t.source.Accepts(b, w)
		if err == nil {
			t.answers.Set(n, outputOf(member))
		}
		return err
	case trace:
		n, q, output := Root, int32(0), t.target.Empty
		t.answers.Set(n, output)
		for _, s := range w {
			q, output = t.target.Step(q, s)
			n = t.answers.Grow(n, s)
			t.answers.Set(n, output)
		}
	default:
		_, output := t.target.Run(w)
		t.answers.Set(n, output)
	}
	return nil
}

// number returns the output that a writer's name stands for.
func (t *Adequate) number(name string) Output {
	if t.numbers[name] == No {
		t.outputs = append(t.outputs, name)
		t.numbers[name] = Output(len(t.outputs))
	}
	return t.numbers[name]
}

// Give records the trace on a line of the sample, so that it costs no query. A writer is taken to agree with it
// until a vote shows otherwise. Outputs that are known already, and those of a target, stay as they are.
func (t *Adequate) Give(w word.Word, names []string, line int32) {
	n, q := Root, int32(0)
	for i, s := range w {
		switch n = t.answers.Grow(n, s); {
		case t.target != nil:
			var output Output
			q, output = t.target.Step(q, s)
			t.answers.Set(n, output)
		case t.answers.Output(n) == Unasked:
			t.given[n] = givenOutput{t.number(names[i]), line}
			t.cast(n, t.given[n].output)
		}
	}
}

// Refute is an equivalence query: it returns a word whose output h gets wrong, if
// it finds one.
func (t *Adequate) Refute(b *budget.Budget, h *Machine, plan Plan) (w word.Word, found bool, err error) {
	t.counts.Equivalences++
	t.passed = 0
	if t.target != nil {
		return difference(b, h, t.target)
	}
	if judge, ok := t.source.(Judge); ok {
		return judge.Refute(b, t.Model(h))
	}
	if t.election != nil {
		if w, found, err = t.recheck(b, h); found || err != nil {
			return w, found, err
		}
	}
	t.testing = true
	defer func() { t.testing = false }()
	return t.conform(b, h, plan)
}
