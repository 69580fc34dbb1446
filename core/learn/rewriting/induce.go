package rewriting

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
)

// A style says which rules a problem allows.
type style struct {
	ending  bool    // the sites are ends of words, so an outcome reads letters on the left
	useTags bool    // a rule may ask for tags
	local   bool    // a context is only the nearest letters
	lenient bool    // see [inducer.worthwhile]
	widens  bool    // a rule may list several letters for one place
	least   float64 // what a rule must gain
	depth   int     // how far a context may reach
}

// A condition is the part of one site's surroundings that a rule asks for.
type condition struct {
	depth [chains]int8 // how many steps of each chain
	tags  uint64       // which of the site's tags
	// others are more values that the last step of the chain widened may have.
	others  []int
	widened chain
}

// A draft is a rule in terms of the site that it was grown from.
type draft struct {
	seed int
	condition
	mended, spoilt float64
	rank           float64 // the higher, the sooner it is adopted, and so the later it applies
}

// What conditions cost, in examples: the first step of each kind of chain, a further step, a tag, and one more letter
// for a place. They are small, so they mostly choose among rules that do equally well.
var firstCost = [chains / 2]float64{0.1, 0.09, 0.4, 1.0, 1.0}

const (
	stepCost   = 0.1
	classCost  = 0.35
	tagCost    = 0.05
	letterCost = 0.3
)

func (c *condition) cost() float64 {
	cost := tagCost*float64(bits.OnesCount64(c.tags)) + letterCost*float64(len(c.others))
	for ch := range chains {
		switch depth := c.depth[ch]; {
		case depth == 0:
		case ch.kind() == skeleton:
			cost += firstCost[ch/2] + classCost*float64(max(depth-c.depth[ch.side()]-1, 0))
		default:
			cost += firstCost[ch/2] + stepCost*float64(depth-1)
		}
	}
	return cost
}

func (d *draft) score() float64 { return d.mended - d.spoilt - d.cost() }

// allows reports whether a chain can be added: a context has room for only one that reaches past its neighbours.
func (c *condition) allows(ch chain) bool {
	for other := beyond + chain(ch.side()); other < chains && ch >= beyond; other += 2 {
		if other != ch && c.depth[other] > 0 {
			return false
		}
	}
	return true
}

// An inducer learns a decision list from the default up, by putting in front the rule that mends the most sites
// and spoils the fewest (Webb and Brkič 1993).
type inducer struct {
	problem
	budget *budget.Budget
	all    set
	having []set // the sites of each outcome
	right  set   // those that the list so far gets right

	cutShort bool // some problem was too hard, and what was left of it became exceptions

	open, held, trial []stake
}

// maxWork bounds the search of one problem, at about a fifth of a second. Only pairs with no pattern reach it.
const maxWork = 30_000_000

// prepare ends the adding of sites.
func (in *inducer) prepare() {
	in.all, in.right, in.having = in.newSet(), in.newSet(), in.having[:0]
	for range in.outcomes {
		in.having = append(in.having, in.newSet())
	}
	for i, s := range in.sites {
		if s.row != nil {
			in.all.add(i)
			in.having[s.outcome].add(i)
		}
	}
	copy(in.right, in.having[0])
}

// induce returns the rules, the most general first.
func (in *inducer) induce() ([]draft, error) {
	var list, found []draft
	hopeless, tried, covered := in.newSet(), in.newSet(), in.newSet()
	for progress := true; progress; {
		found, progress = found[:0], false
		copy(tried, hopeless)
		for block := range tried {
			for {
				wrong := in.all[block] &^ in.right[block] &^ tried[block]
				if in.cutShort = in.cutShort || in.work > maxWork; wrong == 0 || in.work > maxWork {
					break
				}
				before := in.work
				d := in.grow(block*64 + bits.TrailingZeros64(wrong))
				if err := in.budget.Spend((in.work - before) / 4); err != nil {
					return nil, err
				}
				if tried.add(d.seed); !in.worthwhile(&d) {
					hopeless.add(d.seed)
					continue
				}
				in.cover(&d, covered)
				if d.rank = d.score(); in.widens {
					d.rank += letterCost * float64(in.variety(&d))
				}
				found = append(found, d)
				for k, same := range in.having[in.sites[d.seed].outcome] {
					tried[k] |= same & covered[k]
				}
			}
		}
		slices.SortStableFunc(found, func(x, y draft) int { return cmp.Compare(y.rank, x.rank) })
		for _, d := range found {
			// A rule whose sites an earlier one has taken is grown again in the next round.
			promised := d.mended - d.spoilt
			in.stakesOf(d.seed)
			if in.weigh(&d); d.mended-d.spoilt >= 0.75*promised && in.worthwhile(&d) {
				in.adopt(&d, covered)
				list, progress = append(list, d), true
				if in.widens && d.depth == [chains]int8{} { // A new default changes what every other rule would spoil.
					break
				}
			}
		}
	}
	return list, nil
}

// variety counts the different neighbours of a rule's outcome. The one with most is the elsewhere case.
func (in *inducer) variety(d *draft) (n int) {
	number, skipped := in.sites[d.seed].outcome, 0
	if in.ending {
		skipped = min(in.outcomes[number].reads, maxDepth-1)
	}
	for _, col := range []*column{in.column(literal, skipped), in.column(literal+rightward, 0)} {
		for _, value := range col.values {
			if col.sets[value].meets(in.having[number]) {
				n++
			}
		}
	}
	return n
}

// adopt puts a rule in front. It leaves the rule's sites in covered.
func (in *inducer) adopt(d *draft, covered set) {
	in.cover(d, covered)
	for k, same := range in.having[in.sites[d.seed].outcome] {
		in.right[k] = in.right[k]&^covered[k] | same&covered[k]
	}
}

// worthwhile tells a rule from an exception. Among typed pairs one example is enough for a rule if that
// names little, and either needs no context or does what another example does.
func (in *inducer) worthwhile(d *draft) bool {
	gain := d.mended - d.spoilt
	if enough := gain >= in.least && d.score() > in.least/2; enough || gain <= 0 || !in.lenient {
		return enough
	}
	number, named, uses := in.sites[d.seed].outcome, 0, 0
	for ch, depth := range d.depth {
		named += int(depth) * (1 + ch/int(beyond)*maxDepth)
	}
	for _, block := range in.having[number] {
		uses += bits.OnesCount64(block)
	}
	reads := in.outcomes[number].reads
	if !in.ending {
		named += min(reads, 1)
	}
	return named <= reads && reads <= 1 || in.ending && named <= 2 && uses > 1
}

// each yields the sets whose intersection a rule covers.
func (in *inducer) each(d *draft, yield func(set)) {
	seed := &in.sites[d.seed]
	for ch := range chains {
		for k := range int(d.depth[ch]) {
			like := in.like(seed, ch, k)
			if len(d.others) > 0 && ch == d.widened && k == int(d.depth[ch])-1 {
				like = slices.Clone(like)
				for _, value := range d.others {
					for block, more := range in.column(ch, k).sets[value] {
						like[block] |= more
					}
				}
			}
			yield(like)
		}
	}
	for tags := d.tags; tags != 0; tags &= tags - 1 {
		yield(in.withTag(seed.row.tags[bits.TrailingZeros64(tags)]))
	}
}

func (in *inducer) cover(d *draft, covered set) {
	copy(covered, in.all)
	in.each(d, func(s set) {
		for k := range covered {
			covered[k] &= s[k]
		}
	})
}

// stakesOf sets open to the stakes of a rule that gives every site the outcome of seed.
func (in *inducer) stakesOf(seed int) {
	in.open = in.open[:0]
	for k, same := range in.having[in.sites[seed].outcome] {
		in.open = append(in.open, stake{k, same &^ in.right[k], in.right[k] &^ same})
	}
}

// weigh counts what a rule mends and spoils among the open stakes, and leaves those that it covers in held.
func (in *inducer) weigh(d *draft) {
	from := in.open
	keep := func(s set) {
		in.held, d.mended, d.spoilt = in.within(in.held[:0], from, s)
		from = in.held
	}
	if d.depth == [chains]int8{} && d.tags == 0 {
		keep(in.all)
	}
	in.each(d, keep)
}

// grow returns a good rule for a site that the list gets wrong.
func (in *inducer) grow(seed int) draft {
	s := &in.sites[seed]
	in.stakesOf(seed)
	start := draft{seed: seed}
	start.depth[literal+rightward] = int8(min(in.forced[s.outcome], maxDepth))
	in.weigh(&start)
	if start.mended < in.least && !in.lenient {
		return start
	}
	best := in.narrow(start)
	everyTag := uint64(1)<<min(len(s.row.tags), 64) - 1
	if in.useTags && !in.ending && (best.depth != start.depth || best.spoilt > 0) {
		// Each of several tags may gain little alone, so the search also starts with them all.
		tagged := start
		tagged.tags = everyTag
		in.weigh(&tagged)
		if tagged = in.narrow(tagged); tagged.score() > best.score() {
			best = tagged
		}
	}
	if in.widens {
		best = in.widest(start, best)
	}
	if in.ending {
		in.nameEnding(&best)
	} else if in.useTags && best.depth != start.depth && best.mended <= 2 {
		best.tags = everyTag // Few examples do not show which tags matter.
		in.weigh(&best)
	}
	return best
}

// narrow adds the condition with the highest information gain (Quinlan 1990) until nothing is spoilt, and returns
// the best rule on the way. held must be start's.
func (in *inducer) narrow(start draft) draft {
	best, bestScore := start, start.score()
	for d := start; d.spoilt > 0; in.weigh(&d) {
		next, highest, purity, spent := d, 0.0, math.Log(d.mended/(d.mended+d.spoilt)), d.cost()
		consider := func(t *draft) {
			if t.spoilt == d.spoilt {
				return
			}
			cost := t.cost()
			if score := t.mended - t.spoilt - cost; score > bestScore {
				best, bestScore = *t, score
			}
			gain := t.mended*(math.Log(t.mended/(t.mended+t.spoilt))-purity) - (cost - spent)
			if next.spoilt == d.spoilt || gain > highest {
				next, highest = *t, gain
			}
		}
		in.refinements(&d, &bestScore, consider)
		if d = next; highest == 0 || d.mended <= bestScore {
			break
		}
	}
	in.shorten(&best)
	return best
}

// refinements yields each rule that asks for one more tag than d, or for more of one chain. held must be d's.
// It passes over those that mend too little ever to be worthwhile, or to beat the best score so far.
func (in *inducer) refinements(d *draft, best *float64, yield func(*draft)) {
	seed, spent := &in.sites[d.seed], d.cost()
	promises := func(mended, cost float64) bool {
		return in.lenient || mended >= in.least && mended-spent-cost > max(*best, in.least/2)
	}
	var t draft
	for ch := range chains {
		if !d.allows(ch) || in.ending && ch.side() == rightward || in.local && ch >= beyond {
			continue
		}
		t = *d
		from, cost := in.held, 0.0
		if d.depth[ch] == 0 {
			cost = firstCost[ch/2]
		}
		for k := int(d.depth[ch]); k < min(reach[ch/2], in.depth) && t.spoilt > 0 && promises(t.mended, cost); k++ {
			value := in.value(seed, ch, k)
			if ch.kind() == far && value == edge || ch.kind() == distance && value == maxDistance {
				break
			}
			in.trial, t.mended, t.spoilt = in.within(in.trial[:0], from, in.column(ch, k).sets[value])
			from, t.depth[ch] = in.trial, int8(k+1)
			if !promises(t.mended, cost) {
				break
			}
			if yield(&t); value == edge {
				break
			}
		}
	}
	for k, tag := range seed.row.tags {
		if t = *d; in.useTags && k < 64 && d.tags>>k&1 == 0 {
			t.tags |= 1 << k
			in.trial, t.mended, t.spoilt = in.within(in.trial[:0], in.held, in.withTag(tag))
			yield(&t)
		}
	}
}

// shorten drops the conditions that later ones have made needless.
func (in *inducer) shorten(d *draft) {
	try := func(t draft) bool {
		in.weigh(&t)
		better := t.score() > d.score()
		if better {
			*d = t
		}
		return better
	}
	for ch := chains - 1; ch >= 0; ch-- {
		for ch != literal+rightward && d.depth[ch] > 0 || int(d.depth[ch]) > in.forced[in.sites[d.seed].outcome] {
			t := *d
			if t.depth[ch]--; !try(t) {
				break
			}
		}
	}
	for tags := d.tags; tags != 0; tags &= tags - 1 {
		t := *d
		t.tags &^= tags & -tags
		try(t)
	}
}

// widest returns the best of a rule and of those that list several letters for one place: for the last that the rule
// names on either side, for a neighbour, or for the nearest vowel.
func (in *inducer) widest(start, rule draft) draft {
	best := rule
	for _, base := range []draft{rule, start} {
		for _, ch := range []chain{literal, literal + rightward, beyond, beyond + rightward} {
			d := base
			k := max(int(d.depth[ch]), 1) - 1
			own := in.value(&in.sites[d.seed], ch, k)
			if own == edge || !d.allows(ch) || k < int(start.depth[ch]) || ch >= beyond && k > 0 {
				continue
			}
			d.depth[ch], d.widened = int8(k), ch
			in.weigh(&d)
			d.depth[ch], d.mended, d.spoilt = int8(k+1), 0, 0
			col := in.column(ch, k)
			for _, value := range col.values {
				var mended, spoilt float64
				in.trial, mended, spoilt = in.within(in.trial[:0], in.held, col.sets[value])
				if value != own && (value == edge || mended <= 3*spoilt) {
					continue
				}
				if d.mended, d.spoilt = d.mended+mended, d.spoilt+spoilt; value != own {
					d.others = append(d.others, value)
				}
			}
			if d.score() > best.score() {
				best = d
			}
		}
	}
	return best
}

// nameEnding makes a rule name the letters that it cuts off, or else their classes, as far as its examples agree.
func (in *inducer) nameEnding(d *draft) {
	reads := min(in.outcomes[in.sites[d.seed].outcome].reads, maxDepth)
	for _, ch := range []chain{literal, skeleton} {
		for int(max(d.depth[ch], d.depth[literal])) < min(reads, reach[ch/2]) && len(d.others) == 0 {
			t := *d
			t.depth[ch] = max(t.depth[ch], t.depth[literal]) + 1
			if in.weigh(&t); t.mended < d.mended {
				break
			}
			*d = t
		}
	}
}
