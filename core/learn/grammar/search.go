package grammar

// The search is best first, over the grammars that derive a part of the examples. Moves mostly widen, so a grammar
// that has become too wide is a dead end, however small it is. Several queues therefore take turns, each of which
// believes a different share of the model's bits: the bold one finds a fair answer at once, and the others keep
// to grammars that are still close to the sample.

import (
	"math"
	"slices"
	"sort"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/internal/priority"
)

// modelShares holds, for each queue, how much of the model's bits it counts.
var modelShares = []float64{1, 0.5, 0.25}

const (
	// The part that is searched on has at most so many examples and tokens, before any join it that failed.
	partExamples, partTokens = 14, 260
	// maxRepairs is how many failed examples join the part at a time.
	maxRepairs = 3
	// poolSize is how many of the best grammars are kept.
	poolSize = 48
	// crowding is what each grammar that was expanded adds to the cost of others of its size, in bits. It keeps the
	// search from dwelling on the many ways to write one grammar.
	crowding = 3
	// basePatience is how many grammars are expanded in vain before a search ends. A longer part adds to it.
	basePatience = 30
	// The work of tidying and hashing a draft, besides that for each of its items.
	draftWork, itemWork = 200, 25
)

// A candidate is a grammar that derives the part.
type candidate struct {
	*grammar
	parent        *candidate
	move          move
	model, sample float64
	whole         float64 // its bits on all the examples, +Inf if it lacks one, or 0 if it was not tried
	expanded      bool
}

func (c *candidate) bits() float64 { return c.model + c.sample }

type entry struct {
	*candidate
	cost    float64
	crowded int // how many of its size had been expanded when cost was set
}

type search struct {
	*level
	budget  *budget.Budget
	parser  parser
	part    []example
	refuted [][]symbol // strings that no grammar may derive
	own     []float64

	seen     hashing.Table[uint64, struct{}]
	queues   []*priority.Queue[entry]
	expanded [][]int // by queue and size
	turn     int
	best     *candidate   // on the part
	pool     []*candidate // those that derive all the examples, best first

	patience int
	spent    int64
	idle     int // the candidates that were expanded since the best last changed
}

func newSearch(b *budget.Budget, l *level, refuted [][]symbol, effort int) *search {
	s := &search{level: l, budget: b, refuted: append(l.doubled(), refuted...)}
	s.parser = parser{tokens: len(l.tokens) - 1, starters: make([][]int32, len(l.tokens))}
	tokens := 0
	for _, e := range l.examples {
		if tokens += len(e.tokens); len(s.part) == partExamples || tokens > partTokens {
			break
		}
		s.part = append(s.part, e)
	}
	s.patience = effort * (basePatience + min(tokens, partTokens/2)*3/2)
	s.restart()
	return s
}

// restart forgets all but the pool, and begins from the grammars that the part itself suggests.
func (s *search) restart() {
	s.seen.Reset()
	s.queues, s.expanded, s.best = nil, make([][]int, len(modelShares)), nil
	for range modelShares {
		s.queues = append(s.queues, priority.New(func(a, b entry) bool { return a.cost < b.cost }))
	}
	strings := stringsOf(s.part)
	var roots []*candidate
	if g := s.brackets.skeleton(strings); g != nil {
		roots = append(roots, s.descend(s.consider(g, nil, move{kind: bracketed})))
	}
	for _, root := range append(roots, s.consider(listing(strings), nil, move{kind: listed})) {
		if root != nil {
			s.expand(root)
		}
	}
}

// descend makes the best split or factoring of a candidate, as long as that pays. What brackets hold is mostly a
// list, and these moves find it at a tenth of the cost of trying all moves.
func (s *search) descend(c *candidate) *candidate {
	cost := func(c *candidate) float64 { return float64(modelShares[1]*c.model) + c.sample }
	for best := c; best != nil; c = best {
		p := proposer{c.grammar, s.brackets, func(draft *grammar, m move) {
			if child := s.consider(draft, c, m); child != nil && cost(child) < cost(best) {
				best = child
			}
		}}
		p.splits()
		p.commonEnds()
		if best == c {
			break
		}
	}
	return c
}

// spend records work, with that of the parser.
func (s *search) spend(n int) {
	n, s.parser.work = n+s.parser.work, 0
	s.spent += int64(n)
	_ = s.budget.Spend(n) // [search.run] sees the error.
}

// isNew tidies a draft, and reports whether it is a grammar that was not seen before.
func (s *search) isNew(g *grammar) bool {
	s.spend(draftWork + itemWork*g.size())
	if !g.tidy() {
		return false
	}
	_, found := s.seen.Put(g.hash())
	return !found
}

// consider queues what the part needs of a draft. It returns nil if that is known, or does not fit.
func (s *search) consider(g *grammar, parent *candidate, m move) *candidate {
	if s.budget.Err() != nil {
		return nil
	}
	for less := g; less != nil; less = s.parser.needed(g) {
		if g = less; !s.isNew(g) || !s.parser.load(g) || !s.parse(s.part) {
			return nil
		}
	}
	if slices.ContainsFunc(s.refuted, s.parser.derives) {
		return nil
	}
	c := &candidate{grammar: g, parent: parent, move: m, model: s.modelBits(g)}
	if s.parser.leftRecursive {
		c.model += s.leftRecursion
	}
	c.sample = s.sampleBits(s.part)
	for k, q := range s.queues {
		q.Push(entry{candidate: c, cost: float64(modelShares[k]*c.model) + c.sample})
	}
	if s.best == nil || c.bits() < s.best.bits() {
		s.best, s.idle = c, 0
	}
	if len(s.part) == len(s.examples) || c == s.best {
		s.admit(c)
	}
	return c
}

// parse reports whether the loaded grammar derives all the examples, and counts their derivations.
func (s *search) parse(examples []example) bool {
	s.own = zeroed(s.own, len(examples))
	for i, e := range examples {
		if !s.parser.derives(e.tokens) {
			return false
		}
		s.parser.trace(s.parser.nodeOf(start), 0, len(e.tokens), int32(e.weight))
		if s.uniform {
			s.own[i] = s.parser.derivations(len(e.tokens))
		}
	}
	return true
}

// admit tries a candidate on all the examples, and keeps it if it is among the best.
func (s *search) admit(c *candidate) {
	switch {
	case c.whole != 0:
		return
	case len(s.part) == len(s.examples):
		c.whole = c.bits()
	case s.parser.load(c.grammar) && s.parse(s.examples):
		// At full weight many examples would pay for rules that only mimic how often each was drawn.
		share := min(1, partExamples/float64(len(s.examples)))
		c.whole = c.model + rounded(share*s.sampleBits(s.examples))
	default:
		c.whole = math.Inf(1)
		return
	}
	at := sort.Search(len(s.pool), func(k int) bool { return s.pool[k].whole > c.whole })
	if at < poolSize {
		s.pool = slices.Insert(s.pool[:min(len(s.pool), poolSize-1)], at, c)
	}
	if at == 0 {
		s.idle = 0
	}
}

func (s *search) expand(c *candidate) {
	c.expanded = true
	s.idle++
	s.admit(c)
	s.spend(draftWork * c.size())
	proposer{c.grammar, s.brackets, func(draft *grammar, m move) { s.consider(draft, c, m) }}.propose()
}

// next returns the candidate whose turn it is, or nil if none is left that could beat the best.
func (s *search) next() *candidate {
	s.turn++
	k := s.turn % len(s.queues)
	for q := s.queues[k]; q.Len() > 0; {
		e := q.Pop()
		size := e.size()
		if e.expanded || e.sample >= s.best.bits() {
			continue
		}
		for len(s.expanded[k]) <= size {
			s.expanded[k] = append(s.expanded[k], 0)
		}
		if n := s.expanded[k][size]; n > e.crowded {
			q.Push(entry{e.candidate, e.cost + float64(crowding*(n-e.crowded)), n})
			continue
		}
		s.expanded[k][size]++
		return e.candidate
	}
	return nil
}

// run searches until it has done the given work in all. It reports whether the search has ended: it has expanded
// patience candidates in vain, and its best grammar for the part derives the other examples too.
func (s *search) run(until int64) (ended bool) {
	for s.spent < until && s.budget.Err() == nil {
		wait := s.patience
		if s.best != nil && math.IsInf(s.best.whole, 1) {
			wait /= 4
		}
		var c *candidate
		if s.idle < wait {
			c = s.next()
		}
		if c != nil {
			s.expand(c)
		} else if !s.repair() {
			return true
		}
	}
	return false
}

// repair adds to the part the shortest examples that its best grammar lacks, and reports whether there were any.
// The search goes on from that grammar with a rule for each of them, and also begins afresh.
func (s *search) repair() bool {
	best := s.best
	if best == nil || !math.IsInf(best.whole, 1) {
		return false
	}
	draft := best.draft()
	s.parser.load(best.grammar)
	for _, e := range s.examples {
		if len(draft.rules) < len(best.rules)+maxRepairs && !s.parser.derives(e.tokens) {
			s.part, draft.rules = append(s.part, e), append(draft.rules, rule{start, sequence(e.tokens...)})
		}
	}
	slices.SortStableFunc(s.part, shorterFirst)
	s.restart()
	if c := s.consider(draft, best, move{kind: repaired, span: draft.rules[len(best.rules)].body}); c != nil {
		s.expand(c)
	}
	return true
}
