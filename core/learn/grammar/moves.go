package grammar

// The moves lead from a grammar to its neighbours. Most widen the language, and many are bolder than the sample
// needs: the search then takes back each rule, option and loop that no example uses.

import "slices"

// A move says how a grammar came from its parent, in the parent's symbols.
type move struct {
	kind       moveKind
	head       symbol
	span, with []item
}

type moveKind uint8

const (
	listed    moveKind = iota // there is no parent, and each example is a rule
	bracketed                 // there is no parent, and each kind of bracket has a rule
	repaired                  // an example became a rule
	reduced                   // head stands where span did
	adopted                   // span became a body of head
	united                    // span and with may stand for each other
	clustered                 // the tokens with the same neighbours became classes
	named                     // span became a nonterminal
	looped                    // span repeats, separated by with
	optional                  // span may be left out
	nested                    // span holds itself
	factored                  // the rules of head that begin with span and end in with became one
	split                     // the rules of head became the parts of a list, separated by with
	parted                    // a rule became two, one with span and one with with
	isolated                  // each rule of head calls only itself
	narrowed                  // span gave way to one of its bodies, or was dropped
)

// A proposer offers the neighbours of one tidy grammar.
type proposer struct {
	*grammar
	brackets brackets
	offer    func(draft *grammar, m move)
}

// try offers the grammar that an edit makes.
func (p proposer) try(m move, edit func(draft *grammar)) {
	draft := p.draft()
	edit(draft)
	p.offer(draft, m)
}

func (p proposer) propose() {
	p.reductions()
	p.unions()
	p.clusters()
	p.repeats()
	p.splits()
	p.alignments()
	p.narrowings()
}

// maxSites bounds the reductions at one place each. Those in the shortest rules make the longer rules needless.
const maxSites = 20

// reductions write a nonterminal where one of its bodies stands: at one place, everywhere, or for all its bodies.
func (p proposer) reductions() {
	type site struct{ pattern, rule, from, to int }
	var sites []site
	for k, pattern := range p.rules {
		before := len(sites)
		for i, r := range p.rules {
			for at := range r.body {
				if end := match(pattern.body, r.body, at); end > at && (r.head != pattern.head || end-at < len(r.body)) {
					sites = append(sites, site{k, i, at, end})
				}
			}
		}
		if len(sites) > before+1 || pattern.unit() != 0 {
			m := move{kind: reduced, head: pattern.head, span: pattern.body}
			p.try(m, func(d *grammar) { d.reduce(pattern.body, pattern.head) })
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int { return len(p.rules[a.rule].body) - len(p.rules[b.rule].body) })
	for _, s := range sites[:min(len(sites), maxSites)] {
		head := p.rules[s.pattern].head
		p.try(move{kind: reduced, head: head, span: p.rules[s.rule].body[s.from:s.to]}, func(d *grammar) {
			if s.to == s.from+1 && p.rules[s.pattern].unit() != 0 {
				d.unfold(s.rule, s.from, sequence(head))
			} else {
				d.splice(s.rule, s.from, s.to, item{symbol: head})
			}
		})
	}
	if len(sites) > 1 {
		p.try(move{kind: reduced}, (*grammar).reduceAll)
	}
}

// reduceAll reduces by each rule in turn, until nothing is shorter.
func (g *grammar) reduceAll() {
	for before := 0; before != g.size(); {
		before = g.size()
		for i := range g.rules {
			if r := g.rules[i]; r.unit() != r.head {
				g.reduce(r.body, r.head)
			}
		}
	}
}

// A context holds the symbols on either side of an item. The end of a rule counts as its head, set apart.
type context struct{ left, right int32 }

// An occurrence is a symbol in a context.
type occurrence struct {
	symbol symbol
	context
}

func (g *grammar) occurrences(yield func(occurrence) bool) {
	for _, r := range g.rules {
		end := int32(r.head) << 16
		for k, it := range r.body {
			c := context{end, end}
			if k > 0 {
				c.left = int32(r.body[k-1].symbol)
			}
			if k+1 < len(r.body) {
				c.right = int32(r.body[k+1].symbol)
			}
			if !yield(occurrence{it.symbol, c}) {
				return
			}
			if it.separator != 0 && !yield(occurrence{it.separator, context{int32(it.symbol), int32(it.symbol)}}) {
				return
			}
		}
	}
}

// maxUnions bounds the pairs of symbols that are tried as one.
const maxUnions = 24

// unions let two symbols stand for each other everywhere. The pairs that share most neighbours are tried, and each
// symbol with the start.
func (p proposer) unions() {
	type pair struct {
		x, y   symbol
		shared int
	}
	var symbols []symbol
	var lefts, rights [][]int32
	for o := range p.occurrences {
		if p.brackets.has(o.symbol) {
			continue
		}
		k := slices.Index(symbols, o.symbol)
		if k < 0 {
			k, symbols, lefts, rights = len(symbols), append(symbols, o.symbol), append(lefts, nil), append(rights, nil)
		}
		lefts[k], rights[k] = including(lefts[k], o.left), including(rights[k], o.right)
	}
	var pairs []pair
	for k, x := range symbols {
		for l, y := range symbols[:k] {
			left, right := common(lefts[k], lefts[l]), common(rights[k], rights[l])
			if left+right > 0 || x < 0 && y < 0 {
				pairs = append(pairs, pair{x, y, left + right + 2*min(left, right)})
			}
		}
		if x != start {
			p.unite(sequence(start), sequence(x))
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return b.shared - a.shared })
	for _, pair := range pairs[:min(len(pairs), maxUnions)] {
		if pair.x != start && pair.y != start {
			p.unite(sequence(pair.x), sequence(pair.y))
		}
	}
}

func including[T comparable](set []T, x T) []T {
	if slices.Contains(set, x) {
		return set
	}
	return append(set, x)
}

func common(a, b []int32) (n int) {
	for _, x := range a {
		if slices.Contains(b, x) {
			n++
		}
	}
	return n
}

// unite lets two spans stand for each other everywhere, or the one stand for the other.
func (p proposer) unite(x, y []item) {
	a, b := rule{body: x}.unit(), rule{body: y}.unit()
	m := move{kind: united, span: x, with: y}
	if a < 0 && b < 0 {
		p.try(m, func(d *grammar) { d.merge(a, b) })
	}
	if a < 0 {
		p.try(move{kind: adopted, head: a, span: y}, func(d *grammar) { d.adopt(a, y) })
	}
	if b < 0 {
		p.try(move{kind: adopted, head: b, span: x}, func(d *grammar) { d.adopt(b, x) })
	}
	if a >= 0 && b >= 0 || min(a, b) < 0 && p.isPhrase(min(a, b)) {
		p.try(m, func(d *grammar) {
			head := d.define()
			d.reduce(y, head)
			d.reduce(x, head)
			d.rules = append(d.rules, rule{head, x}, rule{head, y})
		})
	}
}

// isPhrase reports whether a nonterminal is more than a class of tokens.
func (g *grammar) isPhrase(head symbol) bool {
	return slices.ContainsFunc(g.of(head), func(r rule) bool { return r.unit() <= 0 })
}

// clusters makes classes of the tokens that share a context, again and again, since each class makes more contexts
// alike. One class alone seldom saves anything in sentences, but all together do.
func (p proposer) clusters() {
	for g := p.grammar; ; {
		draft, found := g.draft(), false
		all := slices.Collect(g.occurrences)
		var done []symbol
		for k, o := range all {
			if p.brackets.has(o.symbol) || o.left == o.right && o.left < -1<<15 || slices.Contains(done, o.symbol) {
				continue
			}
			isLike := func(other occurrence) bool {
				return other.context == o.context && other.symbol != o.symbol && !p.brackets.has(other.symbol) &&
					!slices.Contains(done, other.symbol) && (other.symbol > 0 || !g.isPhrase(other.symbol))
			}
			l := slices.IndexFunc(all[:k], isLike)
			if l < 0 || o.symbol < 0 && g.isPhrase(o.symbol) {
				continue
			}
			class := draft.define()
			for _, s := range []symbol{o.symbol, all[l].symbol} {
				if s > 0 {
					draft.adopt(class, sequence(s))
				} else {
					draft.merge(s, class)
				}
			}
			found, done = true, append(done, o.symbol, all[l].symbol)
		}
		if !found || !draft.tidy() || len(draft.rules) > 2*len(all) {
			return
		}
		p.offer(draft.draft(), move{kind: clustered})
		g = draft
	}
}

// narrowings drop a rule, make a list a pair, or write one of a nonterminal's bodies in its place. They undo what an
// earlier move did at too many places.
func (p proposer) narrowings() {
	if p.size() > maxNarrowed {
		return
	}
	for i, r := range p.rules {
		if len(p.of(r.head)) > 1 && r.unit() <= 0 {
			p.try(move{kind: narrowed, span: r.body}, func(d *grammar) { d.rules = slices.Delete(d.rules, i, i+1) })
		}
		for at, it := range r.body {
			if isList(it) {
				m := move{kind: narrowed, span: r.body[at : at+1], with: it.pair()}
				p.try(m, func(d *grammar) { d.place(i, at, at+1, item{optional: it.optional}, it.pair()) })
			}
			if it.symbol > 0 {
				continue
			}
			for _, inner := range p.of(it.symbol) {
				m := move{kind: narrowed, span: r.body[at : at+1], with: inner.body}
				p.try(m, func(d *grammar) { d.place(i, at, at+1, it, inner.body) })
				if it.loop && it.separator == 0 && inner.unit() > 0 {
					p.separate(i, at, inner)
				}
			}
		}
	}
	if rules := p.of(start); len(rules) > 1 {
		for _, r := range rules {
			p.try(move{kind: narrowed, span: sequence(start), with: r.body}, func(d *grammar) { d.narrowStart(r) })
		}
	}
}

// separate makes one token of a looped nonterminal the separator of the rest.
func (p proposer) separate(i, at int, token rule) {
	it := p.rules[i].body[at]
	it.separator = token.unit()
	p.try(move{kind: split, head: it.symbol, with: token.body}, func(d *grammar) {
		d.splice(i, at, at+1, it)
		d.rules = slices.DeleteFunc(d.rules, func(r rule) bool { return r.head == token.head && r.unit() == token.unit() })
	})
}

// maxNarrowed is the size of the largest grammar that is narrowed. A larger one is still too narrow.
const maxNarrowed = 30

// narrowStart leaves the start just one of its rules, and gives the calls of it all of them.
func (g *grammar) narrowStart(kept rule) {
	inner := g.define()
	for i, r := range g.rules {
		if r.head == start && !slices.Equal(r.body, kept.body) {
			g.rules[i].head = inner
		}
		g.rename(i, start, inner)
	}
	g.rules = append(g.rules, rule{inner, sequence(start)})
}
