package cfg

// Earley's (1970) parser, with one symbol of look-ahead and Leo's (1991)
// shortcut for right recursion. It is cubic at worst, quadratic on unambiguous
// grammars, and linear on the usual left- and right-recursive ones.
//
// In place of Earley's origin, an item points to the call that predicted it,
// and a call lists the items that wait for it, so completion needs no search.

import (
	"fmt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// none is the index of nothing.
const none = -1

// maxChart bounds the records of a chart, of about 20 bytes each, to what a
// browser tab can hold while the slices that keep them grow.
const maxChart = 1 << 24

var errChartFull = budget.Exhausted(fmt.Sprintf("parsing needs a chart of more than %d entries", maxChart))

// anything is a look-ahead that every terminal matches.
const anything = end - 1

// A call is a nonterminal predicted at a position.
type call struct {
	symbol Symbol
	from   int32
	waiter int32 // the list of items that wait for it
	// top is Leo's transitive item, or none. It is set if the call has one
	// waiter, which it would finish, and is the last of a chain of such waiters.
	top    int32
	phrase int32 // its latest phrase, or none
}

// An entry is an item, or a phrase: a call that is finished at a position.
type entry struct {
	dot    dot // none for a phrase
	call   int32
	to     int32
	waiter int32 // the next item that waits for the same call
}

// A chart is the state of one parse.
type chart struct {
	*dotted
	calls   []call
	entries []entry // by position
	forest  *forest // nil if only membership is asked

	at       int32      // how many symbols have been read
	ahead    Symbol     // the next symbol, or end
	opens    bitset.Set // the nonterminals that can start with it
	items    hashing.Table[uint64, int32]
	called   []int32 // by nonterminal: its latest call, which may be stale
	scanning []int32 // the items that read the next symbol
	scanned  []int32 // those that read the last
	work     int
	// past is what the chart sees ahead after the last symbol: end, or anything.
	past Symbol
}

func (g *Grammar) newChart(f *forest) *chart {
	return &chart{dotted: g.dotted(), forest: f, past: end, called: make([]int32, g.Len())}
}

// Accepts reports whether the grammar derives w.
func (g *Grammar) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	charts := &g.dotted().charts
	c, ok := charts.Get().(*chart)
	if !ok {
		c = g.newChart(nil)
	}
	defer charts.Put(c)
	if err := c.parse(b, w, g.start); err != nil {
		return false, err
	}
	return c.accepts(w), nil
}

// accepts reports whether the first goal derives all of w.
func (c *chart) accepts(w word.Word) bool {
	phrase := c.calls[0].phrase
	return phrase != none && int(c.entries[phrase].to) == len(w)
}

// parse reads the longest prefix of w that starts a word of one of the goals,
// and leaves its length in c.at. Call i is that of goals[i].
func (c *chart) parse(b *budget.Budget, w word.Word, goals ...Symbol) error {
	c.calls, c.entries, c.scanning, c.work = c.calls[:0], c.entries[:0], c.scanning[:0], 0
	c.forest.reset()
	c.moveTo(w, 0)
	for _, a := range goals {
		c.predict(a)
	}
	for next, firstCall := 0, len(goals); ; firstCall = len(c.calls) {
		for ; next < len(c.entries); next++ {
			c.process(int32(next))
			if err := b.Spend(c.work + 4); err != nil {
				return err
			}
			c.work = 0
			if len(c.entries)+c.forest.size() > maxChart {
				return errChartFull
			}
		}
		if len(c.scanning) == 0 || c.ahead == anything {
			return nil
		}
		c.findTops(firstCall)
		c.scanned, c.scanning = c.scanning, c.scanned[:0]
		c.moveTo(w, c.at+1)
		for _, item := range c.scanned {
			c.advance(item, none)
		}
	}
}

func (c *chart) moveTo(w word.Word, at int32) {
	c.at, c.ahead, c.opens = at, end, nil
	if int(at) == len(w) {
		c.ahead = c.past
	} else if w[at] != word.Unknown {
		c.ahead, c.opens = Terminal(w[at]), c.opening(w[at])
	}
	c.items.Reset()
}

// viable reports whether an item at p can move on, given the next symbol.
func (c *chart) viable(p dot) bool {
	x := c.next[p]
	if x.IsTerminal() {
		return x == c.ahead || c.ahead == anything
	}
	return x == end || c.opens.Has(int(x)) || c.length[x] == 0 || c.ahead == anything
}

func (c *chart) push(p dot, call int32) int32 {
	c.entries = append(c.entries, entry{p, call, c.at, none})
	return int32(len(c.entries) - 1)
}

func (c *chart) process(e int32) {
	p := c.entries[e].dot
	switch {
	case p == none:
	case c.next[p] == end:
		c.complete(e)
	case c.next[p].IsTerminal():
		c.scanning = append(c.scanning, e)
	default:
		callee := &c.calls[c.predict(c.next[p])]
		c.entries[e].waiter, callee.waiter = callee.waiter, e
		if callee.phrase != none { // it was found empty before e came
			c.advance(e, callee.phrase)
		}
	}
}

// predict returns the call of a at this position, and starts it if it is new.
func (c *chart) predict(a Symbol) int32 {
	k := c.called[a]
	if int(k) < len(c.calls) && c.calls[k].symbol == a && c.calls[k].from == c.at {
		return k
	}
	k = int32(len(c.calls))
	c.called[a] = k
	c.calls = append(c.calls, call{a, c.at, none, none, none})
	for _, p := range c.startingWith(a, c.ahead) {
		c.push(p, k)
	}
	for _, p := range c.phrasal[a] {
		if c.viable(p) {
			c.push(p, k)
		}
	}
	c.work += 4 + len(c.phrasal[a])
	return k
}

// complete makes the phrase of a finished item and, if it is new, hands it to
// the items that wait for it.
func (c *chart) complete(item int32) {
	k := c.entries[item].call
	callee := &c.calls[k]
	known := callee.phrase != none && c.entries[callee.phrase].to == c.at
	if !known {
		callee.phrase = c.push(none, k)
	}
	c.forest.link(callee.phrase, item, none)
	switch {
	case known:
	case callee.top != none:
		c.advance(callee.top, callee.phrase)
	default:
		for e := callee.waiter; e != none; e = c.entries[e].waiter {
			c.advance(e, callee.phrase)
		}
	}
}

// advance moves an item's dot over a phrase, or over a terminal if that is none.
func (c *chart) advance(item, phrase int32) {
	c.work += 2
	before := c.entries[item]
	if !c.viable(before.dot + 1) {
		return
	}
	after, found := c.items.Put(hashing.Pair(before.dot, before.call))
	if !found {
		*after = int32(len(c.entries))
		c.push(before.dot+1, before.call)
	}
	if c.forest == nil {
		return
	}
	// Only a link with an empty side can be part of a cycle.
	if before.to == c.at || before.to == c.calls[before.call].from {
		c.forest.link(*after, item, phrase)
	} else {
		c.forest.linkSure(*after, item, phrase)
	}
}

// findTops sets the transitive items of the calls at this position. A call's
// only waiter belongs to an earlier call, so one pass is enough. Goals get
// none, since their phrases must show in the chart.
func (c *chart) findTops(firstCall int) {
	for k := firstCall; k < len(c.calls); k++ {
		callee := &c.calls[k]
		waiter := c.entries[callee.waiter]
		if waiter.waiter == none && c.next[waiter.dot+1] == end {
			callee.top = c.calls[waiter.call].top
			if callee.top == none {
				callee.top = callee.waiter
			}
		}
	}
}
