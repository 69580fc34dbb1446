package grammar

// The moves that find what recurs: names for spans, loops and lists.

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
)

const (
	maxSpan      = 12 // items in a span that is named or looped
	maxSeparator = 3  // items between two rounds of a list
	maxNames     = 5  // spans that are named, those first that save most
	maxLoops     = 12
)

// A repeat is a span that stands twice in a row in rule i, or with a separator between.
type repeat struct {
	span, separator []item
	rule, second    int
}

// repeats tries a name for the spans that recur, and a loop for those that follow themselves.
func (p proposer) repeats() {
	type tally struct {
		span  []item
		count int
	}
	var tallies []tally
	var repeats []repeat
	places := map[uint64]int{}
	for i, r := range p.rules {
		for from := range r.body {
			hash := uint64(1)
			for to := from + 1; to <= min(len(r.body), from+maxSpan); to++ {
				span := r.body[from:to]
				hash = hashing.Extend(hash, r.body[to-1].key())
				if !p.brackets.balanced(span) {
					continue
				}
				repeats = p.addRepeats(repeats, i, from, to)
				if k, ok := places[hash]; ok {
					tallies[k].count++
				} else if len(span) > 1 {
					places[hash], tallies = len(tallies), append(tallies, tally{span, 1})
				}
			}
		}
	}
	saving := func(t tally) int { return (t.count - 1) * (len(t.span) - 1) }
	tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.count == 1 })
	slices.SortStableFunc(tallies, func(a, b tally) int { return saving(b) - saving(a) })
	for _, t := range tallies[:min(len(tallies), maxNames)] {
		p.try(move{kind: named, span: t.span}, func(d *grammar) { d.name(t.span) })
		p.unite(sequence(start), t.span)
	}
	slices.SortStableFunc(repeats, func(a, b repeat) int {
		return len(a.span) + 2*len(a.separator) - len(b.span) - 2*len(b.separator)
	})
	for _, r := range repeats[:min(len(repeats), maxLoops)] {
		p.loops(r)
	}
}

// addRepeats appends the ways in which a span of rule i is followed by itself, unless they are known.
func (p proposer) addRepeats(repeats []repeat, i, from, to int) []repeat {
	body := p.rules[i].body
	span := body[from:to]
	for next := to; next <= to+maxSeparator && next+len(span) <= len(body); next++ {
		separator := body[to:next]
		isKnown := func(r repeat) bool { return sameSymbols(r.span, span) && sameSymbols(r.separator, separator) }
		if sameSymbols(span, body[next:next+len(span)]) && p.brackets.balanced(separator) {
			if !slices.ContainsFunc(repeats, isKnown) {
				repeats = append(repeats, repeat{span, separator, i, next})
			}
			break
		}
	}
	return repeats
}

func sameSymbols(a, b []item) bool {
	return slices.EqualFunc(a, b, func(x, y item) bool { return x.symbol == y.symbol })
}

// loops tries a loop for a span everywhere, in the one rule, and for its second round alone.
func (p proposer) loops(r repeat) {
	m := move{kind: looped, span: r.span, with: r.separator}
	for _, mayLack := range []bool{false, true} {
		p.try(m, func(d *grammar) {
			loop := item{symbol: d.name(r.span), separator: d.name(r.separator), loop: true, optional: mayLack}
			for i := range p.rules {
				d.fold(i, loop)
			}
		})
	}
	if len(r.span) == 1 && len(r.separator) <= 1 {
		p.try(m, func(d *grammar) {
			d.fold(r.rule, item{symbol: r.span[0].symbol, separator: d.name(r.separator), loop: true})
		})
	}
	if len(r.separator) == 0 {
		p.try(m, func(d *grammar) { d.place(r.rule, r.second, r.second+len(r.span), item{loop: true}, r.span) })
	}
}

// A cut says where the bodies of a nonterminal are cut into the parts of a list.
type cut uint8

const (
	between    cut = iota // at each separator, which belongs to no part
	after                 // after each separator
	before                // before each separator
	everywhere            // between any two items
	nowhere               // each body is one part
)

// splits turn a nonterminal into a list of parts, of which any may stand anywhere. Nothing within brackets is cut.
func (p proposer) splits() {
	for a := range p.heads {
		head := nonterminal(a)
		rules := p.of(head)
		var inner, firsts, lasts []symbol
		for _, r := range rules {
			for at := 0; at < len(r.body); at = p.brackets.end(r.body, at) {
				switch it := r.body[at]; {
				case it.separator != 0:
					inner = including(inner, it.separator)
				case p.brackets.has(it.symbol) || !it.plain() || it.symbol == head:
				case at > 0 && at < len(r.body)-1:
					inner = including(inner, it.symbol)
				}
			}
			firsts, lasts = including(firsts, r.body[0].symbol), including(lasts, r.body[len(r.body)-1].symbol)
		}
		for _, s := range inner {
			switch {
			case !slices.Contains(firsts, s) && !slices.Contains(lasts, s):
				p.split(head, between, s)
			case len(rules) > 1 && slices.Contains(lasts, s):
				p.split(head, after, s)
			case len(rules) > 1:
				p.split(head, before, s)
			}
		}
		if len(rules) > 1 {
			p.split(head, everywhere, 0)
			p.split(head, nowhere, 0)
		}
	}
}

func (p proposer) split(head symbol, where cut, at symbol) {
	list := item{loop: true}
	if where == between {
		list.separator = at
	}
	var parts [][]item
	for _, r := range p.of(head) {
		parts = append(parts, p.cut(r.body, where, at)...)
	}
	// A part that began or ended with the whole list now does so with one part, so that a string has one parse.
	p.try(move{kind: split, head: head, with: sequence(list.separator)}, func(d *grammar) {
		d.rules = slices.DeleteFunc(d.rules, func(r rule) bool { return r.head == head })
		list.symbol = d.define()
		for _, part := range parts {
			part = slices.Clone(part)
			for _, k := range []int{0, len(part) - 1} {
				if len(part) > 0 && part[k].symbol == head {
					part[k].symbol = list.symbol
				}
			}
			if len(part) == 1 && part[0].separator == list.separator {
				part[0] = item{symbol: part[0].symbol}
			}
			if where != nowhere || slices.ContainsFunc(part, func(it item) bool { return it.symbol != list.symbol }) {
				d.rules = append(d.rules, rule{list.symbol, part})
			}
		}
		d.rules = append(d.rules, rule{head, []item{list}})
	})
}

func (p proposer) cut(body []item, where cut, at symbol) (parts [][]item) {
	from := 0
	for k := 0; k < len(body); {
		end := p.brackets.end(body, k)
		switch found := body[k] == (item{symbol: at}); {
		case where == between && found:
			parts, from = append(parts, body[from:k]), end
		case where == after && found && end < len(body):
			parts, from = append(parts, body[from:end]), end
		case (where == before && found || where == everywhere) && k > 0:
			parts, from = append(parts, body[from:k]), k
		}
		k = end
	}
	return append(parts, body[from:])
}
