package rewriting

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// rule writes out a draft of the problem in hand.
func (l *learner) rule(d *draft) rewrite.Rule {
	seed := &l.sites[d.seed]
	o := l.outcomes[seed.outcome]
	r := rewrite.Rule{To: slices.Clone(o.out)}
	if l.ending {
		reads := o.reads
		if o.double {
			reads, r.To = 1, slices.Concat(word.Word{rewrite.Copy, rewrite.Copy}, o.out)
		}
		r.Left, r.Right = l.context(d, leftward, reads), rewrite.Context{Edge: true}
		r.From, r.Left.Items = r.Left.Items[:reads:reads], r.Left.Items[reads:]
		slices.Reverse(r.From)
	} else {
		r.Left, r.Right = l.context(d, leftward, 0), l.context(d, rightward, l.forced[seed.outcome])
		if seed.right > seed.left {
			r.From = l.items(seed.row.lemma[seed.left:][:max(o.reads, 1)])
			r.Right.Items = r.Right.Items[len(r.From)-1:]
			if seed.outcome == 0 {
				r.To = seed.row.lemma[seed.left:seed.right]
			}
		}
	}
	slices.Reverse(r.Left.Items)
	for tags := d.tags; tags != 0; tags &= tags - 1 {
		r.Tags = append(r.Tags, seed.row.tags[bits.TrailingZeros64(tags)])
	}
	return r
}

// context returns one side of a draft, read outwards. It begins with at least the given number of plain items.
func (l *learner) context(d *draft, side, least int) (c rewrite.Context) {
	seed := &l.sites[d.seed]
	depth := func(kind chain) int { return int(d.depth[kind+chain(side)]) }
	room := seed.room(side)
	named, classed := depth(literal), depth(skeleton)
	near := max(named, classed, least)
	// The letters from outer up to end are named too. If the near ones do not reach them, a star leads there.
	var star *rewrite.Class
	outer, end := 0, 0
	switch {
	case depth(beyond) > 0:
		star, outer = l.consonants, l.nearestVowel(seed, side)
		end, classed = outer+depth(beyond), max(classed, min(outer, near))
	case depth(far) > 0:
		star, outer, end = l.letters, room-depth(far), room+1
	case depth(distance) > 0:
		near = room + 1
	}
	listed := -1
	if len(d.others) > 0 && d.widened.side() == side {
		if listed = named - 1; d.widened.kind() == beyond {
			listed = outer
		}
	}
	c.Edge = max(near, end) > room
	add := func(k int) {
		switch letter := seed.letter(side, k); {
		case k == listed:
			class := l.class("", func(s word.Symbol) bool { return s == letter || slices.Contains(d.others, int(s)+1) })
			c.Items = append(c.Items, l.oneOf(class.Members))
		case k < named || k >= outer && k < end:
			c.Items = append(c.Items, rewrite.Item{Symbol: l.read[letter]})
		case k < classed:
			c.Items = append(c.Items, rewrite.Item{Class: l.classOf(letter)})
		default:
			c.Items = append(c.Items, rewrite.Item{Class: l.letters})
		}
	}
	for k := range min(near, room) {
		add(k)
	}
	if star != nil && near <= outer {
		c.Items = append(c.Items, rewrite.Item{Class: star, Star: true})
	}
	for k := max(near, outer); k < min(end, room); k++ {
		add(k)
	}
	return c
}

// oneOf returns the item for some sorted input symbols. Equal sets share one class.
func (l *learner) oneOf(members []word.Symbol) rewrite.Item {
	if len(members) == 1 {
		return rewrite.Item{Symbol: members[0]}
	}
	for _, known := range l.named {
		if slices.Equal(known.Members, members) {
			return rewrite.Item{Class: known}
		}
	}
	class := &rewrite.Class{Name: "[" + strings.Join(l.inputs.Spell(members), "") + "]", Members: members}
	l.named = append(l.named, class)
	return rewrite.Item{Class: class}
}

// items returns the pattern that is just the given letters.
func (c *corpus) items(letters word.Word) []rewrite.Item {
	items := make([]rewrite.Item, len(letters))
	for i, s := range letters {
		items[i].Symbol = c.read[s]
	}
	return items
}

// write appends the rule of a draft, or its several rules if its vowels agree with the stem's.
func (l *learner) write(rules []rewrite.Rule, d *draft, r rewrite.Rule) []rewrite.Rule {
	if l.outcomes[l.sites[d.seed].outcome].agrees {
		return l.agreeing(rules, r)
	}
	return append(rules, r)
}
