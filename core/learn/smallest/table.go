package smallest

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A state is a row of a table. The start is 0.
type state = int16

// dead is where a missing arc leads.
const dead state = -1

// A table is a partial DFA that is changed in place. A search weighs a table in a
// microsecond, and makes an [automaton.DFA] only of the few that it keeps.
type table struct {
	letters int
	next    []state // at state*letters + letter
	final   []bool
}

func (t *table) addState() state {
	for range t.letters {
		t.next = append(t.next, dead)
	}
	t.final = append(t.final, false)
	return state(len(t.final) - 1)
}

func (t *table) copyFrom(u *table) {
	t.letters, t.next, t.final = u.letters, append(t.next[:0], u.next...), append(t.final[:0], u.final...)
}

// run reads w as far as there are arcs, and returns the state and the number of symbols read.
func (t *table) run(w word.Word) (q state, read int) {
	for i, s := range w {
		to := t.next[int(q)*t.letters+int(s)]
		if to == dead {
			return q, i
		}
		q = to
	}
	return q, len(w)
}

func (t *table) accepts(w word.Word) bool {
	q, read := t.run(w)
	return read == len(w) && t.final[q]
}

// A census counts the words of a table by length. Its slices are used again by each count.
type census struct {
	members  []float64
	paths    []float64 // the words that can be read, whether or not they are accepted
	at, then []float64 // by state
}

// count counts the words of up to longest symbols, and returns the work that it took.
func (c *census) count(t *table, longest int) (work int) {
	n := len(t.final)
	c.members, c.paths = c.members[:0], c.paths[:0]
	c.at, c.then = slices.Grow(c.at[:0], n)[:n], slices.Grow(c.then[:0], n)[:n]
	clear(c.at)
	c.at[0] = 1
	for range longest + 1 {
		var members, paths float64
		clear(c.then)
		for q, ways := range c.at {
			if ways == 0 {
				continue
			}
			paths += ways
			if t.final[q] {
				members += ways
			}
			for _, to := range t.next[q*t.letters : (q+1)*t.letters] {
				if to != dead {
					c.then[to] += ways
				}
			}
			work += t.letters
		}
		c.members, c.paths = append(c.members, members), append(c.paths, paths)
		c.at, c.then = c.then, c.at
	}
	return work/2 + (longest+1)*(n+4)
}

// dfa returns the table as a model, in which letter i is symbols[i].
func (t *table) dfa(alphabet *word.Alphabet, symbols word.Word) *automaton.DFA {
	b := automaton.NewBuilder(alphabet)
	for _, final := range t.final {
		if q := b.AddState(""); final {
			b.SetFinal(q)
		}
	}
	b.SetStart(0)
	for at, to := range t.next {
		if to != dead {
			b.AddArc(automaton.State(at/t.letters), symbols[at%t.letters], automaton.State(to))
		}
	}
	d, _ := b.NFA().AsDFA()
	return d
}
