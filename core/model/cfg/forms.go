package cfg

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/internal/trie"
)

// A prover decides whether a nonterminal derives a sentential form. It is
// Earley's recogniser over a trie of right sides for each nonterminal. Unlike a
// [chart], it lets rules come and go between two questions at no cost.
type prover struct {
	budget *budget.Budget    // when it is spent, nothing more is proved
	rules  trie.Trie[Symbol] // node A is the root of nonterminal A
	nodes  []trieNode

	items, scanned []formItem
	calls          []formCall
	waiters        []formWaiter
	seen           hashing.Table[uint64, struct{}]
	step           int64 // counts positions, over all questions
}

type trieNode struct {
	ends  int32      // how many rules end here
	calls []trieCall // the edges that bear a nonterminal
	sieve uint64     // a bit for the symbol of each edge, which spares most look-ups
	// At a root: its latest call, and the step of the prover that made it.
	call int32
	step int64
}

type trieCall struct {
	symbol Symbol
	to     int32
}

type formItem struct{ node, call int32 }

// A formCall has a list of waiters, and the last position at which it ended.
type formCall struct{ waiter, ended int32 }

type formWaiter struct {
	formItem
	next int32
}

func newProver(b *budget.Budget, nonterminals int) *prover {
	p := &prover{budget: b, nodes: make([]trieNode, nonterminals)}
	p.rules.Links = make(trie.Links[Symbol], nonterminals)
	return p
}

// add adds a rule, and returns the node at which it ends.
func (p *prover) add(left Symbol, right []Symbol) int32 {
	at := int32(left)
	for _, x := range right {
		to := p.rules.Grow(at, x)
		if int(to) == len(p.nodes) {
			if len(p.nodes) == cap(p.nodes) { // Doubling copies less than append would.
				p.nodes = slices.Grow(p.nodes, len(p.nodes))
			}
			p.nodes = append(p.nodes, trieNode{})
			p.nodes[at].sieve |= 1 << (x & 63)
			if !x.IsTerminal() {
				p.nodes[at].calls = append(p.nodes[at].calls, trieCall{x, to})
			}
		}
		at = to
	}
	p.nodes[at].ends++
	return at
}

// derives reports whether it can show that a ⇒* form.
func (p *prover) derives(a Symbol, form []Symbol) bool {
	if len(form) == 1 && form[0] == a {
		return true
	}
	p.calls, p.waiters = append(p.calls[:0], formCall{none, none}), p.waiters[:0]
	p.scanned = append(p.scanned[:0], formItem{int32(a), 0})
	for at := int32(0); len(p.scanned) > 0; at++ {
		if p.budget.Spend(8) != nil {
			return false
		}
		p.seen.Reset()
		p.items = p.items[:0]
		for _, item := range p.scanned {
			p.push(item)
		}
		p.scanned, p.step = p.scanned[:0], p.step+1
		ahead := end
		if int(at) < len(form) {
			ahead = form[at]
		}
		for len(p.items) > 0 {
			if p.budget.Spend(p.process(pop(&p.items), at, ahead)) != nil {
				return false
			}
		}
	}
	return int(p.calls[0].ended) == len(form)
}

// formDerives reports whether it can show that from ⇒* to. No rule uses the nonterminal that it adds.
func (p *prover) formDerives(from, to []Symbol) bool {
	root := Symbol(len(p.nodes))
	p.nodes, p.rules.Links = append(p.nodes, trieNode{}), append(p.rules.Links, make(trie.Links[Symbol], 1)...)
	p.add(root, from)
	return p.budget.Spend(8*len(from)) == nil && p.derives(root, to)
}

func (p *prover) push(item formItem) {
	if _, found := p.seen.Put(hashing.Pair(item.node, item.call)); !found {
		p.items = append(p.items, item)
	}
}

// process scans, completes and predicts for one item, and returns its work.
func (p *prover) process(item formItem, at int32, ahead Symbol) (work int) {
	node := &p.nodes[item.node]
	if node.sieve>>(ahead&63)&1 != 0 {
		if to, ok := p.rules.Child(item.node, ahead); ok {
			p.scanned = append(p.scanned, formItem{to, item.call})
		}
	}
	if c := &p.calls[item.call]; node.ends > 0 && c.ended != at {
		c.ended = at
		for w := c.waiter; w != none; w = p.waiters[w].next {
			p.push(p.waiters[w].formItem)
			work += 2
		}
	}
	for _, edge := range node.calls {
		root := &p.nodes[edge.symbol]
		if root.step != p.step {
			root.step, root.call = p.step, int32(len(p.calls))
			p.calls = append(p.calls, formCall{none, none})
			p.items = append(p.items, formItem{int32(edge.symbol), root.call})
		}
		c, after := &p.calls[root.call], formItem{edge.to, item.call}
		p.waiters = append(p.waiters, formWaiter{after, c.waiter})
		c.waiter = int32(len(p.waiters) - 1)
		if c.ended == at {
			p.push(after)
		}
	}
	return work + 6 + 2*len(node.calls)
}
