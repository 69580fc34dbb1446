package mcfg

import (
	"fmt"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// maxSymbols lets a position be 16 bits.
	maxSymbols = math.MaxUint16
	// maxNeeds keeps a chart under half a gigabyte: a need can cost 100 bytes.
	maxNeeds = 1 << 22
)

var (
	errLongWord   = budget.Exhausted(fmt.Sprintf("a multiple context-free grammar parses at most %d symbols", maxSymbols))
	errLargeChart = budget.Exhausted("this string has too many partial parses; try a shorter one")
)

type span struct{ from, to uint16 }

// A claim is that a nonterminal derives some spans of the text.
type claim struct {
	left  int32
	spans [MaxDimension]span
}

const none = -1

type goal struct {
	claim
	proof   int32 // the edge that first proved it, or none
	waiting int32 // the last need that waits for it, or none
}

// An edge is a rule matched to a goal. Its needs stand together, one to a child.
type edge struct {
	routine           *routine
	goal, needs, open int32
}

type need struct{ goal, edge, next int32 }

// A parser works from the top down: it matches rules to a goal, which sets goals for
// their children, and passes proofs back up as in Horn-clause satisfiability. So
// it sees only tuples of spans that the start symbol asks for, each once, and most
// non-members fail within a few steps. With rank r and dimension d the worst case is
// n to the power (r+1)d.
type parser struct {
	*program
	text  []Item
	masks []uint64 // the bit of each item of the text
	// A text may be a rule's left side. Then axioms are its children, and balance
	// holds running sums in which the variables of each child cancel out.
	axioms  []claim
	balance []int32

	goals         []goal
	numbers       hashing.Table[uint32, int32] // of the goals, by the hash of their claims
	edges         []edge
	needs         []need
	agenda, fresh []int32
	children      []claim
	cuts          []span
}

// Accepts reports whether g derives w.
func (g *Grammar) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	if c := g.CFG(); c != nil {
		return c.Accepts(b, w)
	}
	if !g.program().parities.allow(w) {
		return false, b.Spend(len(w))
	}
	p, _ := g.parsers.Get().(*parser)
	defer g.parsers.Put(p)
	return p.parse(b, g.start, w, false)
}

func (p *parser) parse(b *budget.Budget, start int32, w word.Word, whole bool) (bool, error) {
	if slices.Contains(w, word.Unknown) {
		return false, nil
	}
	if len(w) > maxSymbols {
		return false, errLongWord
	}
	p.text, p.masks = p.text[:0], p.masks[:0]
	for _, s := range w {
		p.text, p.masks = append(p.text, Terminal(s)), append(p.masks, bit(Terminal(s)))
	}
	return p.prove(b, claim{start, [MaxDimension]span{{0, uint16(len(w))}}}, whole)
}

// prove decides a claim, which becomes goal 0. It stops at the first proof unless
// the whole chart is wanted.
func (p *parser) prove(b *budget.Budget, c claim, whole bool) (bool, error) {
	p.goals, p.edges, p.needs, p.agenda = p.goals[:0], p.edges[:0], p.needs[:0], p.agenda[:0]
	p.numbers.Reset()
	p.find(&c)
	for len(p.agenda) > 0 && (whole || p.goals[0].proof == none) {
		at := p.agenda[len(p.agenda)-1]
		p.agenda = p.agenda[:len(p.agenda)-1]
		for _, r := range p.routines[p.goals[at].left] {
			if r.off || !whole && p.goals[at].proof != none {
				continue
			}
			if err := p.match(b, at, r); err != nil {
				return false, err
			}
		}
	}
	return p.goals[0].proof != none, nil
}

// find returns the goal of a claim, and puts a new one on the agenda.
func (p *parser) find(c *claim) int32 {
	hash := uint64(c.left)
	for _, s := range &c.spans {
		hash = hash*0x100000001b3 + uint64(s.from)<<16 + uint64(s.to)
	}
	number, found := p.numbers.PutFunc(uint32(hash^hash>>32), func(i int32) bool { return p.goals[i].claim == *c })
	if !found {
		*number = int32(len(p.goals))
		g := goal{*c, none, none}
		if slices.Contains(p.axioms, *c) {
			g.proof = math.MaxInt32
		} else {
			p.agenda = append(p.agenda, *number)
		}
		p.goals = append(p.goals, g)
	}
	return *number
}

// match adds an edge for each way to cut a goal's spans into the items of a rule.
func (p *parser) match(b *budget.Budget, at int32, r *routine) error {
	spans := p.goals[at].spans
	p.cuts = slices.Grow(p.cuts[:0], len(r.steps))[:len(r.steps)]
	work := 0
	for k, forward := 0, true; k >= 0; work++ {
		if k == len(r.steps) {
			if len(p.needs) > maxNeeds {
				return errLargeChart
			}
			p.addEdge(at, r)
			work += 16 * len(r.Children)
			k, forward = k-1, false
		}
		if work > 1<<12 {
			if err := b.Spend(work); err != nil {
				return err
			}
			work = 0
		}
		s, cut := &r.steps[k], &p.cuts[k]
		to, last := int32(cut.to)+1, int32(spans[s.part].to)-s.rest
		if forward {
			cut.from = spans[s.part].from
			if !s.opens {
				cut.from = p.cuts[k-1].to
			}
			to = int32(cut.from) + s.least
		}
		to, forward = p.end(s, int32(cut.from), to, last)
		if forward {
			cut.to = uint16(to)
			k++
		} else {
			k--
		}
	}
	return b.Spend(work)
}

// end returns the first position from to up to last at which a step may end.
func (p *parser) end(s *step, from, to, last int32) (int32, bool) {
	if s.closes {
		to = max(to, last)
	}
	switch {
	case to > last:
		return 0, false
	case s.item.IsTerminal():
		return to, to == from+1 && p.text[from] == s.item
	case to == from:
		return to, true
	case p.masks[from]&s.first == 0:
		return 0, false
	}
	for ; to <= last; to++ {
		if p.masks[to-1]&s.last != 0 {
			return to, true
		}
	}
	return 0, false
}

func (p *parser) addEdge(at int32, r *routine) {
	p.children = p.children[:0]
	for _, child := range r.Children {
		p.children = append(p.children, claim{left: child})
	}
	for k := range r.steps {
		if x := r.steps[k].item; !x.IsTerminal() && x != nothing {
			p.children[x.Child()].spans[x.Part()] = p.cuts[k]
		}
	}
	if len(p.axioms) > 0 && slices.ContainsFunc(p.children, p.unbalanced) {
		return
	}
	e, number := edge{r, at, int32(len(p.needs)), 0}, int32(len(p.edges))
	for i := range p.children {
		n := need{p.find(&p.children[i]), number, none}
		if g := &p.goals[n.goal]; g.proof == none {
			n.next, g.waiting = g.waiting, int32(len(p.needs))
			e.open++
		}
		p.needs = append(p.needs, n)
	}
	p.edges = append(p.edges, e)
	if e.open == 0 {
		p.pass(number)
	}
}

// unbalanced reports whether c covers only some of the parts of an axiom.
func (p *parser) unbalanced(c claim) bool {
	var sum int32
	for _, s := range &c.spans {
		sum += p.balance[s.to] - p.balance[s.from]
	}
	return sum != 0
}

// pass records what follows from an edge whose children are proved.
func (p *parser) pass(first int32) {
	p.fresh = append(p.fresh[:0], first)
	for i := 0; i < len(p.fresh); i++ {
		g := &p.goals[p.edges[p.fresh[i]].goal]
		if g.proof != none {
			continue
		}
		g.proof = p.fresh[i]
		for n := g.waiting; n != none; n = p.needs[n].next {
			e := p.needs[n].edge
			p.edges[e].open--
			if p.edges[e].open == 0 {
				p.fresh = append(p.fresh, e)
			}
		}
	}
}
