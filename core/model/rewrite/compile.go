package rewrite

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/internal/trie"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// The limits of [Rules.Compile]. Each tag that a rule asks for can double the transducer, and
// compileWork is about a second's work and 200 MB.
const (
	MaxCompiledTags = 12
	compileWork     = 1 << 29
)

// Compile implements [transducer.Compiler]. A run reads the tags, which select the rules. It then
// guesses the state of the backward half of their bimachine, and what the endings cut off, and ends
// only if it guessed right. An exception has a run of its own.
func (m *Rules) Compile(b *budget.Budget) (*transducer.Transducer, error) {
	if len(m.tags) > MaxCompiledTags {
		return nil, budget.Exhausted(fmt.Sprintf("too large for a transducer: the rules ask for %d tags, and the limit is %d",
			len(m.tags), MaxCompiledTags))
	}
	work := b.Within(compileWork)
	t, err := newCompiler(m).build(work)
	if err == nil {
		t, err = t.Compact(work)
	}
	if err != nil && b.Err() == nil {
		err = budget.Exhausted(fmt.Sprintf("too large for a transducer: %s and %s take more work than the limit",
			word.Counted(len(m.rules), "rule"), word.Counted(len(m.exceptions), "exception")))
	}
	return t, err
}

type compiler struct {
	*Rules
	letters word.Word
	result  *transducer.Builder
	states  *transducer.Numbering[runState, runState]

	prefixes trie.Trie[word.Symbol] // of the exceptions' inputs
	excepted map[int32]bool         // the nodes that are whole exceptions
	sets     bitset.Pool            // of rules
	machines map[int]*bimachine     // by the number of the rules that are barred
}

// A runState is a state of the transducer before it is made compact.
type runState struct {
	prefix int32 // what has been read, or noPrefix if no exception starts so

	// While tags are read: the last of them, and the rules that ask for an earlier one that was not there.
	tag    word.Symbol
	barred int

	// While letters are read.
	machine *bimachine
	place

	// On the run of an exception: one more than its place in the list.
	exception int
}

const noPrefix = -1

func newCompiler(m *Rules) *compiler {
	c := &compiler{
		Rules: m, letters: m.letters(), result: transducer.NewBuilder(m.inputs, m.outputs),
		excepted: map[int32]bool{}, machines: map[int]*bimachine{},
	}
	c.states = transducer.NewNumbering[runState, runState](c.result)
	return c
}

func (c *compiler) state(s runState) transducer.State { return c.states.Of(s, s) }

func (c *compiler) build(b *budget.Budget) (*transducer.Transducer, error) {
	for i := range c.exceptions {
		c.addException(i)
	}
	c.result.SetStart(c.state(runState{tag: -1, barred: c.sets.Number(nil)}))
	for from, s := range c.states.All {
		var err error
		switch {
		case s.machine != nil:
			err = c.readLetters(b, from, s, false)
		case s.exception == 0:
			err = c.readTags(b, from, s)
		}
		if err != nil {
			return nil, err
		}
	}
	return c.result.Transducer(), nil
}

// addException adds a run that copies for as long as the two sides agree, and writes the rest at its end.
func (c *compiler) addException(i int) {
	e, prefix, copying := c.exceptions[i], int32(0), true
	q := c.state(runState{exception: i + 1})
	c.result.SetStart(q)
	for _, s := range e.In {
		var out word.Word
		copying = copying && (c.isTag[s] || len(e.Out) > 0 && e.Out[0] == c.copies[s])
		if copying && !c.isTag[s] {
			out, e.Out = e.Out[:1], e.Out[1:]
		}
		prefix = c.prefixes.Grow(prefix, s)
		next := c.state(runState{prefix: prefix, exception: i + 1})
		c.result.AddArc(q, s, out, next)
		q = next
	}
	if accepted, _ := c.Accepts(nil, e.In); accepted && !c.excepted[prefix] {
		c.result.SetFinal(q, e.Out)
	}
	c.excepted[prefix] = true
}

func (c *compiler) extend(prefix int32, s word.Symbol) int32 {
	if prefix != noPrefix {
		if child, found := c.prefixes.Child(prefix, s); found {
			return child
		}
	}
	return noPrefix
}

// readTags adds the arcs from a state that has read only tags: on each later tag, and on a first letter.
func (c *compiler) readTags(b *budget.Budget, from transducer.State, s runState) error {
	barred := c.sets.Sets[s.barred]
	for tag := s.tag + 1; int(tag) < len(c.isTag); tag++ {
		if c.isTag[tag] {
			next := runState{prefix: c.extend(s.prefix, tag), tag: tag, barred: c.sets.Number(barred)}
			c.result.AddArc(from, tag, nil, c.state(next))
			barred = barred.Or(c.asking.of(tag))
		}
	}
	if err := b.Spend(64 * len(c.isTag)); err != nil {
		return err
	}
	m, err := c.machine(b, barred)
	if err != nil {
		return err
	}
	for right := range int32(len(m.steps)) {
		start := runState{prefix: s.prefix, machine: m, place: place{right: right, remaining: far}}
		if err := c.readLetters(b, from, start, true); err != nil {
			return err
		}
	}
	return nil
}

func (c *compiler) machine(b *budget.Budget, barred bitset.Set) (m *bimachine, err error) {
	n := c.sets.Number(barred)
	if c.machines[n] == nil {
		var rules []*Rule
		for i := range c.rules {
			if !barred.Has(i) {
				rules = append(rules, &c.rules[i])
			}
		}
		c.machines[n], err = newBimachine(b, rules, c.letters)
	}
	return c.machines[n], err
}

// readLetters adds the arcs from a place in the letters, and its ending.
func (c *compiler) readLetters(b *budget.Budget, from transducer.State, s runState, start bool) error {
	m, work := s.machine, 128
	for _, p := range m.guesses(s.place, start) {
		out, passed := m.write(p)
		if p.remaining == 0 && !c.excepted[s.prefix] {
			if ending, planned := m.ending(p); planned {
				c.result.SetFinal(from, slices.Concat(out, ending))
			}
		}
		for _, step := range m.steps[p.right] {
			if next, possible := m.after(p, step, passed); possible {
				letter := c.letters[step.letter]
				to := c.state(runState{prefix: c.extend(s.prefix, letter), machine: m, place: next})
				c.result.AddArc(from, letter, c.copying(out, letter), to)
				work += 96
			}
		}
		work += len(m.rules) + len(m.steps[p.right])*(1+len(m.cuts[p.plan.cut].endings)/2)
	}
	return b.Spend(work)
}

// copying returns an output with a letter in the place of [Copy].
func (c *compiler) copying(out word.Word, letter word.Symbol) word.Word {
	if len(out) == 1 && out[0] == Copy {
		return c.copies[letter : letter+1 : letter+1]
	}
	out = slices.Clone(out)
	for i, s := range out {
		if s == Copy {
			out[i] = c.copies[letter]
		}
	}
	return out
}
