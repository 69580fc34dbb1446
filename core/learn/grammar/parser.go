package grammar

// The parser answers three questions about a grammar: whether it derives a string, which of its parts that needs, and
// in how many ways. It is asked of thousands of grammars for each keystroke, so it keeps its memory from one to the
// next, and holds the ends of all spans from one place in one machine word.

import "math/bits"

// maxTokens is the length of the longest string that the parser takes. With maxHeads it also bounds every recursion
// in this package.
const maxTokens = 63

// A node is a nonterminal of the grammar's binary form, or a token. It has at most one rule of two nodes, and any
// number of rules of one.
type node struct {
	left, right int32 // 0 if there is no such rule
	from, to    int32 // its rules of one node, in [parser.units]
	first       uint64
	used        int32 // how often the rule of two nodes is in the derivations that were traced
	mark        uint8
}

type unit struct {
	node   int32
	used   int32
	weight float64 // the tokens of a class share one derivation
}

// A place says which nodes and units an item became. Each is 0 if there is none.
type place struct {
	rest       int32 // the node for the item and those after it
	loop       int32
	stop, skip int32 // the units for "this item and no more" and "not this item"
}

type parser struct {
	tokens int // the nodes 1 to tokens are the tokens, and the nonterminals follow
	nodes  []node
	units  []unit  // unit i+1 is rule i
	places []place // by item, in the order of the rules
	// corners has each node after those that can begin it, unless the grammar is leftRecursive. bottomUp has each
	// after its units.
	corners, bottomUp []int32
	leftRecursive     bool
	starters          [][]int32 // by token, the corners that can begin with it
	listed            []bool

	chart  []uint64 // of the string in hand: by start and node, the set of ends
	slots  []int32  // by start and node, its row of counts, from 1
	counts []countRow
	totals []float64
	spans  []uint64 // by node, the set of lengths that it derives
	work   int
}

// A countRow holds the numbers of derivations of one node from one start.
type countRow struct {
	known uint64
	byEnd [maxTokens + 1]float64
}

func (p *parser) nodeOf(s symbol) int32 {
	if s > 0 {
		return int32(s)
	}
	return int32(p.tokens) - int32(s)
}

func (p *parser) addUnit(to int32) int32 {
	p.units = append(p.units, unit{node: to, weight: 1})
	return int32(len(p.units) - 1)
}

// addNode adds a node that owns the units from the given one on.
func (p *parser) addNode(left, right int32, from int) int32 {
	p.nodes = append(p.nodes, node{left: left, right: right, from: int32(from), to: int32(len(p.units))})
	return int32(len(p.nodes) - 1)
}

// load makes the binary form of a tidy grammar. It reports false if a nonterminal derives itself alone.
func (p *parser) load(g *grammar) bool {
	p.nodes = zeroed(p.nodes, 1+p.tokens+g.heads)
	p.units = zeroed(p.units, 1+len(g.rules))
	p.places = zeroed(p.places, g.size())
	places := p.places
	var classes [maxHeads]float64
	for i, r := range g.rules {
		head := &p.nodes[p.nodeOf(r.head)]
		if head.from == 0 {
			head.from = int32(i + 1)
		}
		head.to = int32(i + 2)
		body := p.loadBody(r.body, places)
		p.units[i+1] = unit{node: body, weight: 1}
		places = places[len(r.body):]
		if r.unit() > 0 {
			classes[r.head.index()]++
		}
	}
	for i, r := range g.rules {
		if r.unit() > 0 {
			p.units[i+1].weight /= classes[r.head.index()]
		}
	}
	p.work += 12 * len(p.nodes)
	return p.order()
}

// loadBody returns the node of a body, and fills in the places of its items.
func (p *parser) loadBody(body []item, places []place) (rest int32) {
	mayStop := true
	for k := len(body) - 1; k >= 0; k-- {
		it, at := body[k], &places[k]
		this := p.nodeOf(it.symbol)
		if it.loop {
			at.loop = int32(len(p.nodes))
			p.addNode(this, at.loop, int(p.addUnit(this)))
			if it.separator != 0 {
				more := p.addNode(p.nodeOf(it.separator), at.loop, len(p.units))
				p.nodes[at.loop].right = more
			}
			this = at.loop
		}
		if rest != 0 {
			from := len(p.units)
			if mayStop {
				at.stop = p.addUnit(this)
			}
			if it.optional {
				at.skip = p.addUnit(rest)
			}
			at.rest = p.addNode(this, rest, from)
			this = at.rest
		}
		rest, mayStop = this, mayStop && it.optional
	}
	return rest
}

// The marks of the two walks in [parser.order].
const (
	unitsOpen = 1 << iota
	unitsDone
	cornersOpen
	cornersDone
)

// order sorts the nodes, and finds the tokens that can begin each. Tokens 64 apart share a bit.
func (p *parser) order() bool {
	p.corners, p.bottomUp, p.leftRecursive = p.corners[:0], p.bottomUp[:0], false
	for t := range p.nodes[:p.tokens+1] {
		p.nodes[t].mark, p.nodes[t].first = unitsDone|cornersDone, 1<<(t&63)
	}
	p.nodes[0].first = 0
	for v := p.tokens + 1; v < len(p.nodes); v++ {
		if !p.walkUnits(int32(v)) {
			return false
		}
		p.walkCorners(int32(v))
	}
	for again := true; again; {
		again = false
		for _, v := range p.corners {
			n := &p.nodes[v]
			first := p.nodes[n.left].first
			for _, u := range p.units[n.from:n.to] {
				first |= p.nodes[u.node].first
			}
			again = again || p.leftRecursive && first != n.first
			n.first = first
		}
	}
	p.listed = zeroed(p.listed, p.tokens+1)
	return true
}

func (p *parser) walkUnits(v int32) bool {
	n := &p.nodes[v]
	if n.mark&(unitsOpen|unitsDone) != 0 {
		return n.mark&unitsDone != 0
	}
	n.mark |= unitsOpen
	for _, u := range p.units[n.from:n.to] {
		if !p.walkUnits(u.node) {
			return false
		}
	}
	n.mark |= unitsDone
	p.bottomUp = append(p.bottomUp, v)
	return true
}

func (p *parser) walkCorners(v int32) {
	n := &p.nodes[v]
	if n.mark&(cornersOpen|cornersDone) != 0 {
		p.leftRecursive = p.leftRecursive || n.mark&cornersDone == 0
		return
	}
	n.mark |= cornersOpen
	p.walkCorners(n.left)
	for _, u := range p.units[n.from:n.to] {
		p.walkCorners(u.node)
	}
	n.mark |= cornersDone
	p.corners = append(p.corners, v)
}

// beginningWith returns the nodes that can begin with a token, in the order in which to fill the chart.
func (p *parser) beginningWith(t symbol) []int32 {
	if !p.listed[t] {
		list := p.starters[t][:0]
		for _, v := range p.corners {
			if p.nodes[v].first>>(t&63)&1 != 0 {
				list = append(list, v)
			}
		}
		p.starters[t], p.listed[t] = list, true
	}
	return p.starters[t]
}

// derives fills the chart for a string, and reports whether the grammar derives it.
func (p *parser) derives(w []symbol) bool {
	width := len(p.nodes)
	p.chart = zeroed(p.chart, (len(w)+1)*width)
	for i := len(w) - 1; i >= 0; i-- {
		row, nodes := p.chart[i*width:][:width], p.beginningWith(w[i])
		row[w[i]] = 2 << i
		for again := true; again; {
			again = false
			for _, v := range nodes {
				n := &p.nodes[v]
				var ends uint64
				for middles := row[n.left]; middles != 0; middles &= middles - 1 {
					ends |= p.chart[bits.TrailingZeros64(middles)*width+int(n.right)]
					p.work++
				}
				for _, u := range p.units[n.from:n.to] {
					ends |= row[u.node]
				}
				again = again || p.leftRecursive && ends != row[v]
				row[v] = ends
			}
			p.work += 2*len(nodes) + width/16
		}
	}
	return p.has(p.nodeOf(start), 0, len(w))
}

// has reports whether node v derives the tokens from i to j-1 of the string in hand.
func (p *parser) has(v int32, i, j int) bool { return p.chart[i*len(p.nodes)+int(v)]>>j&1 != 0 }
