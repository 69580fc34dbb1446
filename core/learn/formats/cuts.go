package formats

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/word"
)

// What the operators of a format cost, and the doubts that some cuts must overcome.
const (
	optionCost = 6 * lexical.Bit
	branchCost = 6 * lexical.Bit
	listCost   = 8 * lexical.Bit
	// disorderCost is added for each filler of a slot that mixes kinds where an order may be found.
	disorderCost = 2 * lexical.Bit
	// anySignCost is added for a cut at whichever sign stands there, and many times over for such a list.
	anySignCost = 12 * lexical.Bit
	// alikeCost is added for each form of a choice whose forms all begin or end alike. What
	// goes together in a few lines mostly does so by chance.
	alikeCost = 12 * lexical.Bit
	// oddItemCost is added for a list whose items depend on their places.
	oddItemCost = 20 * lexical.Bit
	// leftCost is added for an option that ends with its sign, since most options are afterthoughts.
	leftCost = 12 * lexical.Bit
	// thinListCost is added for a list that has only two lengths, which an option explains as well.
	thinListCost = 8 * lexical.Bit
	// splitRunCost is added for a cut within a run of letters.
	splitRunCost = 24 * lexical.Bit
)

// choiceCost returns the weighed cost of saying, for each string, which group it is in.
func (s *search) choiceCost(counts ...int) lexical.Cost {
	total, cost := 0, lexical.Cost(0)
	for _, n := range counts {
		total += n
	}
	for _, n := range counts {
		cost += lexical.Cost(n) * (lexical.Log(total+len(counts)) - lexical.Log(n+1))
	}
	return s.weigh(cost)
}

// A cutter collects the cuts of one column, which has no empty string.
type cutter struct {
	*search
	of   *column
	cuts []*cut
}

// cutsOf returns the ways to cut a column. It is not nil.
func (s *search) cutsOf(of *column) []*cut {
	c := &cutter{search: s, of: of, cuts: []*cut{}}
	_ = s.budget.Spend(150 * of.size) // plansOf sees the error.
	strings, kinds := of.strings, s.Kinds(of.strings...)
	shapes := s.byShape(strings, fields)
	_, tokens := s.shape(strings[0], fields)
	switch {
	case len(shapes) == 1 && kinds == lexical.Sign:
		return c.cuts
	case len(shapes) == 1 && tokens > 1:
		c.addFields()
		return c.cuts
	case len(s.byShape(strings, runs)) == 1:
		c.add(rowOp, 0, s.align(strings, runs)...)
		c.addAffixes()
		return c.cuts
	}
	for _, sep := range s.separators(strings) {
		c.addCutsAt(sep)
	}
	for _, kind := range []lexical.Kind{lexical.Digit, lexical.Small, lexical.Capital, lexical.Letter, lexical.Sign} {
		if kinds&kind != 0 && kinds&^kind != 0 {
			c.addHalves(0, func(_ int, w word.Word) int { return s.leading(w, kind) })
			c.addHalves(0, func(_ int, w word.Word) int { return len(w) - s.trailing(w, kind) })
			c.addGroups(kind, maxLength)
		}
	}
	if kinds&lexical.Capital != 0 && kinds&lexical.Small != 0 {
		c.addGroups(lexical.Capital, 1)
	}
	if kinds == lexical.Sign {
		c.addHalves(0, func(int, word.Word) int { return 1 })
		c.addHalves(0, func(_ int, w word.Word) int { return len(w) - 1 })
	}
	c.addAffixes()
	c.addAlikeEnds()
	c.addChoice(shapes)
	c.addChoice(s.byShape(strings, runs))
	c.addChoice(groupBy(strings, func(w word.Word) lexical.Kind { return s.Kind(w[0]) }))
	return c.cuts
}

// add adds a cut, unless it gains nothing, is there already, or parts a bracket from its mate.
func (c *cutter) add(op op, cost lexical.Cost, parts ...[]word.Word) *cut {
	if op == rowOp {
		parts = slices.DeleteFunc(parts, func(strings []word.Word) bool { return !slices.ContainsFunc(strings, isFilled) })
	}
	if len(parts) < 2 || slices.ContainsFunc(parts, c.isUneven) && !c.isUneven(c.of.strings) {
		return nil
	}
	added := c.cut(op, cost, parts...)
	if slices.Contains(added.parts, c.of) ||
		slices.ContainsFunc(c.cuts, func(d *cut) bool { return d.op == op && slices.Equal(d.parts, added.parts) }) {
		return nil
	}
	c.cuts = append(c.cuts, added)
	return added
}

func isFilled(w word.Word) bool { return len(w) > 0 }

// isUneven reports whether some strings leave more brackets open than others.
func (s *search) isUneven(strings []word.Word) bool {
	open := func(w word.Word) (n int) {
		for _, symbol := range w {
			n += s.Opens(symbol)
		}
		return n
	}
	first := open(strings[0])
	return slices.ContainsFunc(strings[1:], func(w word.Word) bool { return open(w) != first })
}

// addHalves adds the cut of each string at one place.
func (c *cutter) addHalves(cost lexical.Cost, place func(i int, w word.Word) int) {
	n := len(c.of.strings)
	left, right, both := make([]word.Word, n), make([]word.Word, n), false
	for i, w := range c.of.strings {
		at := place(i, w)
		left[i], right[i], both = w[:at], w[at:], both || 0 < at && at < len(w)
	}
	if both && !c.areRivals(left, right) { // or else the halves are two forms
		c.add(rowOp, cost, left, right)
	}
}

// areRivals reports whether an optional left half begins with a sign, and so do just
// those right halves that lack it. Then + and - are a choice, and not two options.
func (c *cutter) areRivals(left, right []word.Word) (rivals bool) {
	signed := func(w word.Word) bool { return len(w) > 0 && c.Kind(w[0]) == lexical.Sign }
	for i, w := range left {
		if len(w) > 0 && (!signed(w) || signed(right[i])) {
			return false
		}
		rivals = rivals || signed(right[i])
	}
	return rivals
}

func (c *cutter) addChoice(groups [][]word.Word) {
	if len(groups) < 2 {
		return
	}
	cost := branchCost
	if len(groupBy(c.of.strings, func(w word.Word) lexical.Kind { return c.Kind(w[0]) })) == 1 ||
		len(groupBy(c.of.strings, func(w word.Word) uint64 { return c.token(w[len(w)-1], runs) })) == 1 {
		cost += alikeCost
	}
	c.add(choiceOp, lexical.Cost(len(groups)-1)*cost+c.choiceCost(sizes(groups)...), groups...)
}

// addAffixes cuts off what all strings begin with, and what all end with. It never splits
// a number, and pays for splitting a word unless that is where some string's word ends.
func (c *cutter) addAffixes() {
	strings := c.of.strings
	for _, fromEnd := range []bool{false, true} {
		place := func(w word.Word, n int) int {
			if fromEnd {
				return len(w) - n
			}
			return n
		}
		nth := func(w word.Word, n int) word.Symbol { return w[min(place(w, n), place(w, n+1))] }
		n := 0
		for !slices.ContainsFunc(strings, func(w word.Word) bool { return n == len(w) || nth(w, n) != nth(strings[0], n) }) {
			n++
		}
		splits := func(w word.Word) bool {
			return n < len(w) && c.Kind(nth(w, n)) == c.Kind(nth(w, n-1)) && c.Kind(nth(w, n)) != lexical.Sign
		}
		for n > 0 && c.Kind(nth(strings[0], n-1)) == lexical.Digit && slices.ContainsFunc(strings, splits) {
			n--
		}
		if n == 0 {
			continue
		}
		cost := splitRunCost
		if slices.ContainsFunc(strings, func(w word.Word) bool { return !splits(w) }) {
			cost = 0
		}
		c.addHalves(cost, func(_ int, w word.Word) int { return place(w, n) })
	}
}

// addAlikeEnds cuts off the runs that all strings begin with, as far as they are of the same kinds, and
// likewise those that all end with.
func (c *cutter) addAlikeEnds() {
	starts := make([][]int, len(c.of.strings)) // of each string's runs, and then its end
	for i, w := range c.of.strings {
		for at := 0; at < len(w); at = c.tokenEnd(w, at, runs) {
			starts[i] = append(starts[i], at)
		}
		starts[i] = append(starts[i], len(w))
	}
	alike := func(start func(i, k int) int) (n int) {
		for ; ; n++ {
			for i, w := range c.of.strings {
				if n+1 == len(starts[i]) || c.token(w[start(i, n)], runs) != c.token(c.of.strings[0][start(0, n)], runs) {
					return n
				}
			}
		}
	}
	fromEnd := func(i, k int) int { return starts[i][len(starts[i])-2-k] }
	if n := alike(func(i, k int) int { return starts[i][k] }); n > 1 {
		c.addHalves(0, func(i int, _ word.Word) int { return starts[i][n] })
	}
	if n := alike(fromEnd); n > 1 {
		c.addHalves(0, func(i int, _ word.Word) int { return fromEnd(i, n-1) })
	}
}

// addFields adds the cuts of strings that have the same signs in the same order.
func (c *cutter) addFields() {
	strings := c.of.strings
	columns := c.align(strings, fields)
	var peers []word.Word
	jumbled := 0
	for _, column := range columns {
		if c.Kinds(column...) != lexical.Sign {
			peers = append(peers, column...)
		}
		if c.Jumbled(column) {
			jumbled++
		}
	}
	c.add(rowOp, 0, slices.Clone(columns)...)
	if jumbled > 0 && len(peers) > 2*len(strings) {
		c.addPeers(columns, peers)
	}
	// Four like fields are a list, which a cut at another sign may first have to set free.
	separators := c.separators(strings)
	if slices.ContainsFunc(separators, func(sep separator) bool { return len(c.find(strings[0], sep)) >= minPooled }) {
		for _, sep := range separators {
			c.addCutsAt(sep)
		}
	}
}

// addPeers adds the row in which all fields have one class, as the groups of a long hex number have.
func (c *cutter) addPeers(columns [][]word.Word, peers []word.Word) {
	row := &cut{op: rowOp}
	for _, strings := range columns {
		slot := c.slotOf(strings, nil)
		if c.Kinds(strings...) != lexical.Sign {
			slot = c.slotOf(strings, peers)
			slot.cost -= lexical.SymbolCost / 2 // The class is named already.
		}
		row.parts = append(row.parts, &column{strings: strings, whole: slot, cuts: []*cut{}})
		row.guess += slot.cost
	}
	c.cuts = append(c.cuts, row)
}
