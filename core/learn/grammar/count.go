package grammar

// What the parser reads from a filled chart: the parts that a string needs, and the numbers of derivations.

import (
	"math/bits"
	"slices"
)

// trace marks the rules of one derivation of the tokens from i to j-1 by node v. It takes the earliest rule that fits.
func (p *parser) trace(v int32, i, j int, times int32) {
	for int(v) > p.tokens {
		p.work += 4
		n := &p.nodes[v]
		units := p.units[n.from:n.to]
		if k := slices.IndexFunc(units, func(u unit) bool { return p.has(u.node, i, j) }); k >= 0 {
			units[k].used += times
			v = units[k].node
			continue
		}
		middles := p.chart[i*len(p.nodes)+int(n.left)]
		for !p.has(n.right, bits.TrailingZeros64(middles), j) {
			middles &= middles - 1
		}
		middle := bits.TrailingZeros64(middles)
		p.trace(n.left, i, middle, times)
		n.used += times
		v, i = n.right, middle
	}
}

// needed returns the loaded grammar without the rules, items, options and loops that no traced derivation used, or
// nil if they used all.
func (p *parser) needed(g *grammar) *grammar {
	var less *grammar
	var buffer [maxTokens]item
	places := p.places
	for i, r := range g.rules {
		body := buffer[:0]
		if p.units[i+1].used > 0 {
			body = p.neededItems(body, r.body, places)
		}
		places = places[len(r.body):]
		if !slices.Equal(body, r.body) {
			if less == nil {
				less = g.draft()
			}
			less.rules[i].body = slices.Clone(body)
		}
	}
	if less != nil {
		less.rules = slices.DeleteFunc(less.rules, func(r rule) bool { return len(r.body) == 0 })
	}
	return less
}

// neededItems appends what was used of the body of a rule that was used.
func (p *parser) neededItems(needed, body []item, places []place) []item {
	reached, stopped := true, false
	for k, it := range body {
		at := places[k]
		goesOn, stops, skips := p.nodes[at.rest].used > 0, p.units[at.stop].used > 0, p.units[at.skip].used > 0
		it.optional = stopped || skips
		if p.nodes[at.loop].used == 0 {
			it.loop, it.separator = false, 0
		}
		if goesOn || stops || reached && at.rest == 0 {
			needed = append(needed, it)
		}
		reached, stopped = goesOn || skips, stopped || stops
	}
	return needed
}

// derivations counts those of the string in hand, which has n tokens.
func (p *parser) derivations(n int) float64 {
	p.slots, p.counts = zeroed(p.slots, n*len(p.nodes)), p.counts[:0]
	return p.count(p.nodeOf(start), 0, n)
}

// count returns the number of derivations by node v of the tokens from i to j-1, of which there is one at least.
func (p *parser) count(v int32, i, j int) float64 {
	if int(v) <= p.tokens {
		return 1
	}
	cell := i*len(p.nodes) + int(v)
	if p.slots[cell] == 0 {
		p.counts = slices.Grow(p.counts, 1)[:len(p.counts)+1]
		p.counts[len(p.counts)-1].known = 0
		p.slots[cell] = int32(len(p.counts))
	}
	slot := p.slots[cell] - 1
	if p.counts[slot].known>>j&1 != 0 {
		return p.counts[slot].byEnd[j]
	}
	n, sum := &p.nodes[v], 0.0
	for _, u := range p.units[n.from:n.to] {
		if p.has(u.node, i, j) {
			sum += float64(u.weight * p.count(u.node, i, j)) // The conversion forbids a fused multiply-add.
		}
	}
	for middles := p.chart[i*len(p.nodes)+int(n.left)] & (1<<j - 1); middles != 0; middles &= middles - 1 {
		p.work += 2
		if middle := bits.TrailingZeros64(middles); p.has(n.right, middle, j) {
			sum += float64(p.count(n.left, i, middle) * p.count(n.right, middle, j))
		}
	}
	p.work += 6
	p.counts[slot].known |= 1 << j
	p.counts[slot].byEnd[j] = sum
	return sum
}

// byLength returns the grammar's number of derivations for each length up to longest.
func (p *parser) byLength(longest int) []float64 {
	width := longest + 1
	p.totals, p.spans = zeroed(p.totals, width*len(p.nodes)), zeroed(p.spans, len(p.nodes))
	for t := 1; t <= p.tokens; t++ {
		p.totals[t*width+1], p.spans[t] = 1, 1<<1
	}
	for length := 1; length <= longest; length++ {
		for _, v := range p.bottomUp {
			n, sum := &p.nodes[v], 0.0
			for _, u := range p.units[n.from:n.to] {
				sum += float64(u.weight * p.totals[int(u.node)*width+length])
			}
			lefts := p.spans[n.left] & (bits.Reverse64(p.spans[n.right]) >> (63 - length))
			for ; lefts != 0; lefts &= lefts - 1 {
				k := bits.TrailingZeros64(lefts)
				sum += float64(p.totals[int(n.left)*width+k] * p.totals[int(n.right)*width+length-k])
				p.work++
			}
			if sum > 0 {
				p.totals[int(v)*width+length] = sum
				p.spans[v] |= 1 << length
			}
		}
	}
	p.work += 2 * longest * len(p.bottomUp)
	return p.totals[int(p.nodeOf(start))*width:][:width]
}
