package grammar

// The moves that come from laying two rules of a nonterminal side by side.

import "slices"

const (
	maxAlignments = 8 // pairs of rules that are used, those first that differ least
	maxWrapped    = 8 // items that are tried as the two sides of a recursion
)

// An alignment says that two rules differ only between a prefix and a suffix of the given lengths.
type alignment struct {
	first, second  int
	prefix, suffix int
}

// middles returns the spans in which the rules differ, the shorter first.
func (p proposer) middles(a alignment) (x, y []item) {
	x, y = a.middle(p.rules[a.first].body), a.middle(p.rules[a.second].body)
	if len(x) > len(y) {
		return y, x
	}
	return x, y
}

func (a alignment) middle(body []item) []item { return body[a.prefix : len(body)-a.suffix] }

func (p proposer) alignments() {
	var found []alignment
	for i, r := range p.rules {
		for k := i + 1; k < len(p.rules) && p.rules[k].head == r.head; k++ {
			found = p.align(found, i, k)
		}
	}
	difference := func(a alignment) int {
		x, y := p.middles(a)
		return 2*(len(x)+len(y)) - min(a.prefix+a.suffix, 3)
	}
	slices.SortStableFunc(found, func(a, b alignment) int { return difference(a) - difference(b) })
	var tried [][2][]item
	for _, a := range found {
		x, y := p.middles(a)
		if slices.ContainsFunc(tried, func(t [2][]item) bool { return slices.Equal(t[0], x) && slices.Equal(t[1], y) }) {
			continue
		}
		if tried = append(tried, [2][]item{x, y}); len(tried) > maxAlignments {
			break
		}
		p.generalise(a)
	}
	p.commonEnds()
}

// align appends the alignments of two rules with the longest prefix and with the longest suffix.
func (p proposer) align(found []alignment, i, k int) []alignment {
	x, y := p.rules[i].body, p.rules[k].body
	shorter, prefix, suffix := min(len(x), len(y)), 0, 0
	for prefix < shorter && x[prefix] == y[prefix] {
		prefix++
	}
	for suffix < shorter && x[len(x)-1-suffix] == y[len(y)-1-suffix] {
		suffix++
	}
	for shared := min(prefix+suffix, shorter); shared > 0; shared-- {
		var fits []alignment
		for n := max(0, shared-suffix); n <= min(prefix, shared); n++ {
			a := alignment{i, k, n, shared - n}
			if p.brackets.balanced(a.middle(x)) && p.brackets.balanced(a.middle(y)) {
				fits = append(fits, a)
			}
		}
		if len(fits) > 0 {
			return append(found, fits[0], fits[len(fits)-1])
		}
	}
	return found
}

// generalise tries the readings of one difference: a choice, an option, a loop, or a recursion.
func (p proposer) generalise(a alignment) {
	x, y := p.middles(a)
	body := p.rules[a.first].body
	instead := func(d *grammar, it item) { d.splice(a.first, a.prefix, len(body)-a.suffix, it) }
	if len(x) == 0 {
		p.try(move{kind: optional, span: y}, func(d *grammar) { instead(d, item{symbol: d.define(y), optional: true}) })
		p.try(move{kind: looped, span: y}, func(d *grammar) {
			instead(d, item{symbol: d.define(y), optional: true, loop: true})
		})
		p.try(move{kind: optional, span: y}, func(d *grammar) { d.optionalEverywhere(y) })
	} else {
		p.try(move{kind: united, span: x, with: y}, func(d *grammar) { instead(d, item{symbol: d.define(x, y)}) })
		if len(y) > 1 {
			p.unite(x, y)
		}
	}
	p.factor(p.rules[a.first].head, body[:a.prefix], body[len(body)-a.suffix:])
	for at := 0; at+len(x) <= len(y) && len(y) <= maxWrapped+len(x); at++ {
		if len(x) == 0 && (at == 0 || at == len(y)) || !slices.Equal(x, y[at:at+len(x)]) {
			continue
		}
		p.try(move{kind: nested, span: y}, func(d *grammar) {
			call := item{symbol: d.define(), optional: len(x) == 0}
			d.rules = append(d.rules, rule{call.symbol, slices.Concat(y[:at], []item{call}, y[at+len(x):])})
			if len(x) > 0 {
				d.rules = append(d.rules, rule{call.symbol, x})
			}
			instead(d, call)
		})
	}
}

// optionalEverywhere lets a span be left out wherever it stands beside something else.
func (g *grammar) optionalEverywhere(span []item) {
	rules, s := len(g.rules), g.name(span)
	for i := range g.rules[:rules] {
		for at, it := range g.rules[i].body {
			if it.symbol == s && required(g.rules[i].body) > 1 {
				it.optional = true
				g.splice(i, at, at+1, it)
			}
		}
	}
}

// commonEnds factors out what the rules that begin alike, or end alike, have in common at their ends.
func (p proposer) commonEnds() {
	for i, r := range p.rules {
		for _, atEnd := range []bool{false, true} {
			alike := func(other rule) bool {
				if atEnd {
					return other.head == r.head && other.body[len(other.body)-1] == r.body[len(r.body)-1]
				}
				return other.head == r.head && other.body[0] == r.body[0]
			}
			if slices.IndexFunc(p.rules, alike) < i || !slices.ContainsFunc(p.rules[i+1:], alike) {
				continue
			}
			prefix, suffix := r.body, r.body
			for _, other := range p.rules[i+1:] {
				for alike(other) && !hasEnds(other.body, prefix, nil) {
					prefix = prefix[:len(prefix)-1]
				}
				for alike(other) && !hasEnds(other.body, nil, suffix) {
					suffix = suffix[1:]
				}
			}
			if atEnd {
				p.factor(r.head, nil, suffix)
			} else {
				p.factor(r.head, prefix, nil)
			}
			if len(prefix) > 0 && len(suffix) > 0 {
				p.factor(r.head, prefix, suffix)
			}
		}
	}
}

func hasEnds(body, prefix, suffix []item) bool {
	return len(body) >= len(prefix)+len(suffix) && slices.Equal(body[:len(prefix)], prefix) &&
		slices.Equal(body[len(body)-len(suffix):], suffix)
}

// factor makes one rule of all those of head that have the given ends, with a new nonterminal for what lies between.
func (p proposer) factor(head symbol, prefix, suffix []item) {
	d := p.draft()
	call := item{symbol: d.define()}
	for i, r := range p.rules {
		if r.head != head || !hasEnds(r.body, prefix, suffix) {
			continue
		}
		switch middle := r.body[len(prefix) : len(r.body)-len(suffix)]; {
		case len(middle) == 0:
			call.optional = true
		case p.brackets.balanced(middle):
			call.optional = call.optional || required(middle) == 0
			d.rules[i] = rule{call.symbol, middle}
			if len(middle) == 1 {
				d.rules[i].body = []item{{symbol: middle[0].symbol, separator: middle[0].separator, loop: middle[0].loop}}
			}
		}
	}
	d.rules = slices.DeleteFunc(d.rules, func(r rule) bool {
		return r.head == head && len(r.body) == len(prefix)+len(suffix) && hasEnds(r.body, prefix, suffix)
	})
	d.rules = append(d.rules, rule{head, slices.Concat(prefix, []item{call}, suffix)})
	p.offer(d, move{kind: factored, head: head, span: prefix, with: suffix})
}
