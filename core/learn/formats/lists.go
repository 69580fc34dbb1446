package formats

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// maxSeparators bounds those that are tried in one column.
	maxSeparators = 8
	// minPooled is the fewest separators that make a list where all strings have as many.
	minPooled = 3
)

// A separator is a sign, a run of letters that recurs, or, if it is empty, any sign.
type separator word.Word

// A span is the place of a separator in a string.
type span struct{ from, to int }

// separators returns those worth trying, the one that most strings have first.
func (s *search) separators(strings []word.Word) []separator {
	type use struct {
		token       word.Word
		lines, last int
	}
	var uses []use
	places, signs := map[string]int{}, 0
	for i, w := range strings {
		for kind, token := range s.Runs(w) {
			if kind == lexical.Digit || len(token) == len(w) && kind != lexical.Sign {
				continue
			}
			at, known := places[token.Key()]
			if !known {
				at, uses = len(uses), append(uses, use{token: token, last: -1})
				places[token.Key()] = at
			}
			if !known && kind == lexical.Sign {
				signs++
			}
			if uses[at].last != i {
				uses[at].lines, uses[at].last = uses[at].lines+1, i
			}
		}
	}
	uses = slices.DeleteFunc(uses, func(u use) bool {
		return s.Kind(u.token[0]) != lexical.Sign && (u.lines < 2 || 4*u.lines < len(strings))
	})
	slices.SortStableFunc(uses, func(u, v use) int { return cmp.Compare(v.lines, u.lines) })
	var found []separator
	for _, u := range uses[:min(len(uses), maxSeparators)] {
		found = append(found, separator(u.token))
	}
	if signs > 1 && s.Kinds(strings...) != lexical.Sign {
		found = append(found, nil)
	}
	return found
}

// find returns the places of a separator in w. Each takes in the spaces around it, and its own repeats.
func (s *search) find(w word.Word, sep separator) (spans []span) {
	space, at := s.Alphabet().Symbol(" "), 0
	for kind, token := range s.Runs(w) {
		from, to := at, at+len(token)
		at = to
		if !slices.Equal(token, word.Word(sep)) && (sep != nil || kind != lexical.Sign) {
			continue
		}
		for from > 0 && w[from-1] == space {
			from--
		}
		for to < len(w) && w[to] == space {
			to++
		}
		if last := len(spans) - 1; last >= 0 && spans[last].to >= from {
			spans[last].to = to
		} else {
			spans = append(spans, span{from, to})
		}
	}
	return spans
}

// A split holds the strings of a column, each as the items between its separators.
type split struct {
	items, between [][]word.Word // by string
	counts         []int         // of separators
}

func splitAt(strings []word.Word, places func(int) []span) split {
	var s split
	for i, w := range strings {
		var items, between []word.Word
		at := 0
		for _, p := range places(i) {
			items, between, at = append(items, w[at:p.from]), append(between, w[p.from:p.to]), p.to
		}
		s.items, s.between = append(s.items, append(items, w[at:])), append(s.between, between)
		s.counts = append(s.counts, len(between))
	}
	return s
}

// row returns the columns of a split whose strings all have as many separators.
func (s split) row() (columns [][]word.Word) {
	nth := func(rows [][]word.Word, k int) (column []word.Word) {
		for _, row := range rows {
			column = append(column, row[k])
		}
		return column
	}
	for k := range s.counts[0] {
		columns = append(columns, nth(s.items, k), nth(s.between, k))
	}
	return append(columns, nth(s.items, s.counts[0]))
}

// addCutsAt adds the cuts that a separator suggests.
func (c *cutter) addCutsAt(sep separator) {
	strings := c.of.strings
	_ = c.budget.Spend(60 * c.of.size) // plansOf sees the error.
	places := make([][]span, len(strings))
	for i, w := range strings {
		places[i] = c.find(w, sep)
	}
	all := splitAt(strings, func(i int) []span { return places[i] })
	fewest, most := slices.Min(all.counts), slices.Max(all.counts)
	doubt, leftDoubt := lexical.Cost(0), leftCost
	if sep == nil {
		doubt = anySignCost
	} else if c.Kind(sep[0]) != lexical.Sign { // A unit follows its number.
		leftDoubt = 0
	}
	if fewest == most {
		c.add(rowOp, doubt, all.row()...)
	}
	if fewest < most && most > 1 || most >= minPooled && c.areAlike(all) {
		signs := lexical.Cost(len(c.Symbols(slices.Concat(all.between...)...)))
		c.addLists(doubt*signs*signs/2, all)
	}
	for _, end := range []func([]span) []span{
		func(p []span) []span { return p[:min(len(p), 1)] },
		func(p []span) []span { return p[max(len(p)-1, 0):] },
	}[:min(most, 2)] {
		if fewest > 0 {
			c.add(rowOp, doubt, splitAt(strings, func(i int) []span { return end(places[i]) }).row()...)
			continue
		}
		// The separator belongs to an optional part, on its right or on its left.
		place := func(i int, missing span) span { return append(slices.Clip(end(places[i])), missing)[0] }
		c.addHalves(doubt, func(i int, w word.Word) int { return place(i, span{from: len(w)}).from })
		c.addHalves(doubt+leftDoubt, func(i int, _ word.Word) int { return place(i, span{}).to })
	}
	if fewest == 0 {
		c.addChoice(groupBy(strings, func(w word.Word) bool { return c.find(w, sep) != nil }))
	}
}

// areAlike reports whether the fields of a split with one count may be items of a list: they
// all have one width, or most have none of their own.
func (c *cutter) areAlike(s split) bool {
	varied := 0
	for k, column := range s.row() {
		if k%2 == 0 && len(lexical.Widths(column)) > 1 {
			varied++
		}
	}
	return 2*varied > s.counts[0] || len(lexical.Widths(slices.Concat(s.items...))) == 1
}

// addLists adds the list of all items, and those that set the first or the last apart.
func (c *cutter) addLists(doubt lexical.Cost, s split) {
	var firsts, afterFirst, lasts, beforeLast []word.Word
	for _, items := range s.items {
		last := len(items) - 1
		firsts, afterFirst = append(firsts, items[0]), append(afterFirst, items[1:]...)
		lasts, beforeLast = append(lasts, items[last]), append(beforeLast, items[:last]...)
	}
	between := slices.Concat(s.between...)
	oddFirst, oddLast := c.oddness(firsts, afterFirst), c.oddness(lasts, beforeLast)
	c.addList(listOp, doubt+oddFirst+oddLast, s.counts, slices.Concat(s.items...), between)
	if slices.Min(s.counts) < slices.Max(s.counts) {
		c.addList(headedOp, doubt+oddLast, s.counts, afterFirst, between, firsts)
		c.addList(tailedOp, doubt+oddFirst, s.counts, beforeLast, between, lasts)
	}
}

// oddness returns the cost of listing the items at one end with the others. There is
// one if several of them have a sign that no other item has, as a path has after a host.
func (c *cutter) oddness(ends, others []word.Word) lexical.Cost {
	elsewhere := c.Symbols(others...)
	odd := slices.DeleteFunc(slices.Clone(ends), func(w word.Word) bool {
		return !slices.ContainsFunc(w, func(s word.Symbol) bool {
			return c.Kind(s) == lexical.Sign && !slices.Contains(elsewhere, s)
		})
	})
	if len(odd) > 1 && len(others) > 3 {
		return oddItemCost
	}
	return 0
}

// addList adds a list. Its parts are the items, the separators, and any head or tail.
func (c *cutter) addList(op op, doubt lexical.Cost, counts []int, parts ...[]word.Word) {
	spread := slices.Max(counts) - slices.Min(counts)
	if slices.ContainsFunc(parts[0], isEmpty) || spread > 0 && c.holdsSteadySign(parts[:2]) {
		return
	}
	cost := listCost + doubt + c.weigh(lexical.Cost(len(counts))*lexical.Log(spread+1))
	if spread == 1 {
		cost += thinListCost
	}
	if added := c.add(op, cost, parts...); added != nil {
		added.counts = counts
	}
}

// holdsSteadySign reports whether some parts hold a sign that each string has equally
// often, as an address has its @. Such a sign is in no list.
func (c *cutter) holdsSteadySign(parts [][]word.Word) bool {
	count := func(w word.Word, sign word.Symbol) (n int) {
		for _, s := range w {
			if s == sign {
				n++
			}
		}
		return n
	}
	return slices.ContainsFunc(c.Symbols(slices.Concat(parts...)...), func(s word.Symbol) bool {
		n := count(c.of.strings[0], s)
		return c.Kind(s) == lexical.Sign &&
			!slices.ContainsFunc(c.of.strings, func(w word.Word) bool { return count(w, s) != n })
	})
}

// addGroups adds the list whose items each begin with a run of some kind, of at most the
// given width, as the later words of camelCase do.
func (c *cutter) addGroups(kind lexical.Kind, width int) {
	var heads, groups []word.Word
	var counts []int
	for _, w := range c.of.strings {
		at, before := c.leading(w, ^kind), len(groups)
		heads = append(heads, w[:at])
		for at < len(w) {
			to := at + min(width, c.leading(w[at:], kind))
			to += c.leading(w[to:], ^kind)
			groups, at = append(groups, w[at:to]), to
		}
		counts = append(counts, len(groups)-before)
	}
	// Two of a kind are no list.
	most := slices.Max(counts)
	if slices.Min(counts) < most && (most > 2 || most == 2 && !slices.ContainsFunc(heads, isEmpty)) {
		c.addList(headedOp, c.orderCost(groups, counts, kind), counts, groups, make([]word.Word, len(groups)), heads)
	}
}

// orderCost returns the cost of listing groups that end in a few keywords, of which no string has one twice,
// as in 2h30m. Those are options in a fixed order.
func (c *cutter) orderCost(groups []word.Word, counts []int, kind lexical.Kind) lexical.Cost {
	ends := make([]word.Word, len(groups))
	for i, w := range groups {
		ends[i] = w[c.leading(w, kind):]
	}
	if _, once := lexical.Tally(ends); once > 0 {
		return 0
	}
	for _, n := range counts {
		if _, once := lexical.Tally(ends[:n]); once < n {
			return 0
		}
		ends = ends[n:]
	}
	return 2 * oddItemCost
}
