package probing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
)

// A bracket is a kind of group. One with no text marks a span that the tokens around it set apart.
type bracket struct{ open, close text }

func (b *bracket) isBare() bool { return b.open == nil }

// maxDepth bounds the nesting of each kind of group, and with it all recursion here. A deeper seed is refused.
const maxDepth = 100

const opening, closing = "([{", ")]}"

// nest groups the spans of a row that start with an opener and end with its closer. opens says whether
// an item starts one. closed returns the group that ends the row and starts at a place, or nil if there is none.
func nest(row []*item, opens func(at int) bool, closed func(span []*item) *item) (nested []*item) {
	var open []int
	for i, x := range row {
		nested = append(nested, x)
		if opens(i) && len(open) <= maxDepth {
			open = append(open, len(nested)-1)
			continue
		}
		for k, at := range slices.Backward(open) {
			if group := closed(nested[at:]); group != nil {
				nested, open = append(nested[:at], group), open[:k]
				break
			}
		}
	}
	return nested
}

func grouped(b *bracket, span, parts []*item) *item {
	return &item{from: span[0].from, to: span[len(span)-1].to, bracket: b, parts: slices.Clone(parts)}
}

// depthOf returns how deep the groups of an item nest.
func depthOf(x *item) (depth int) {
	for _, part := range x.parts {
		if part.isGroup() {
			depth = max(depth, count(!part.bracket.isBare())+depthOf(part))
		}
	}
	return depth
}

// nestBrackets groups what stands between parentheses, square brackets and braces.
func (l *learning) nestBrackets(x *item) {
	row := x.parts
	opens := func(at int) bool { return strings.ContainsRune(opening, l.signOf(row[at])) }
	x.parts = nest(row, opens, func(span []*item) *item {
		first, last := span[0], span[len(span)-1]
		kind := strings.IndexRune(opening, l.signOf(first))
		if l.signOf(last) != rune(closing[kind]) {
			return nil
		}
		l.brackets[kind] = cmp.Or(l.brackets[kind], &bracket{plain(first.word), plain(last.word)})
		return grouped(l.brackets[kind], span, span[1:len(span)-1])
	})
}

// nestMarkup groups the elements of a row of markup, each with its attributes and its content as parts.
func (l *learning) nestMarkup(x *item) {
	row := x.parts
	opens := func(at int) bool { return l.signOf(row[at]) == '<' && len(l.tagName(row[at+1:])) > 0 }
	x.parts = nest(row, opens, func(span []*item) *item {
		if l.signOf(span[len(span)-1]) != '>' {
			return nil
		}
		name := l.tagName(span[1:])
		head, end := 1+len(name), slices.IndexFunc(span, func(y *item) bool { return l.signOf(y) == '>' })
		if end == len(span)-1 && l.signOf(span[end-1]) == '/' {
			if len(name) == 1 {
				name[0].spelling = l.spellingOf(token{kind: tokens.Name, loner: true}, name[0].word)
			}
			return grouped(l.element, span, slices.Concat(span[:head], l.body(l.attributes, span, head, end-1), span[end-1:]))
		}
		tail := len(span) - len(name) - 3
		if tail <= end || l.signOf(span[tail]) != '<' || l.signOf(span[tail+1]) != '/' ||
			!slices.EqualFunc(name, span[tail+2:len(span)-1], func(a, b *item) bool { return a.spelling == b.spelling }) {
			return nil
		}
		// What stands between the two names is the same for all of them.
		within := slices.Concat(
			span[:head], l.body(l.attributes, span, head, end), span[end:end+1], l.body(l.content, span, end+1, tail),
			span[tail:])
		return grouped(l.element, span,
			slices.Concat(span[:head], l.body(l.interior, within, head, len(within)-head), span[tail+2:]))
	})
}

// tagName returns the items that a row starts with, if they could name an element.
func (l *learning) tagName(row []*item) []*item {
	if len(row) == 0 || !row[0].is(tokens.Name) {
		return nil
	}
	end := slices.IndexFunc(row, func(x *item) bool {
		return !x.is(tokens.Name) && !x.is(tokens.Number) && !strings.ContainsRune(":-.", l.signOf(x))
	})
	return row[:max(end, 0)]
}

// body returns the items i..j-1 of a span as one group, between the gaps at their ends. A line break that
// ends a statement stays within.
func (l *learning) body(b *bracket, span []*item, i, j int) []*item {
	from, to := i, j
	for from < to && span[from].isGap() {
		from++
	}
	for from < to && span[to-1].isGap() && (b != l.bare || l.freeLines || span[to-1].isBlank()) {
		to--
	}
	if from == to {
		return span[i:j]
	}
	return slices.Concat(span[i:from], []*item{grouped(b, span[from:to], span[from:to])}, span[to:j])
}

// Keywords that come together leastFamily times are taken for brackets. Of rarer ones, up to maxFamily are asked about.
const leastFamily, maxFamily = 3, 5

// nestKeywords groups what stands between keywords that always come together, as if, then and else may.
func (l *learning) nestKeywords() {
	for _, k := range l.clans() {
		var groups []*item
		var rows [][]*item
		kind, balanced := &bracket{}, true
		l.eachGroup(func(x *item) {
			row := l.nestClan(x.parts, k, kind)
			groups, rows = append(groups, x), append(rows, row)
			balanced = balanced && !slices.ContainsFunc(row, func(y *item) bool { return k.has(y.spelling) })
		})
		if !balanced {
			continue
		}
		for i, x := range groups {
			x.parts = rows[i]
		}
		for _, s := range l.weeds {
			eachGroup(s.root, func(x *item) { x.parts = l.nestClan(x.parts, k, kind) })
		}
	}
}

// clans returns the families that share their last keyword, and then each other family alone.
func (l *learning) clans() (clans []clan) {
	rows, row := map[*spelling][]int{}, 0
	var keywords []*spelling
	l.eachGroup(func(x *item) {
		row++
		for _, part := range x.parts {
			if part.is(tokens.Name) && part.keyword {
				if rows[part.spelling] == nil {
					keywords = append(keywords, part.spelling)
				}
				rows[part.spelling] = append(rows[part.spelling], row)
			}
		}
	})
	families := l.families(keywords, rows)
	for _, closer := range keywords {
		if clan(families).has(closer) {
			continue
		}
		if k := l.sharing(closer, rows); k != nil {
			clans = append(clans, k)
			families = slices.DeleteFunc(families, func(f []*spelling) bool { return slices.ContainsFunc(f, k.has) })
		}
	}
	for _, family := range families {
		clans = append(clans, clan{family})
	}
	return clans
}

// families returns the keywords that each row has equally often, in the order in which they first stand.
func (l *learning) families(keywords []*spelling, rows map[*spelling][]int) (families [][]*spelling) {
	for _, k := range keywords {
		if i := slices.IndexFunc(families, func(f []*spelling) bool { return slices.Equal(rows[f[0]], rows[k]) }); i >= 0 {
			families[i] = append(families[i], k)
		} else {
			families = append(families, []*spelling{k})
		}
	}
	for i, family := range families {
		if len(family) > 1 && len(rows[family[0]]) < leastFamily {
			families[i] = l.nesting(family[:min(len(family), maxFamily)])
		}
		for len(families[i]) > 1 && !l.isNeeded(families[i][len(families[i])-1]) {
			families[i] = families[i][:len(families[i])-1]
		}
	}
	return slices.DeleteFunc(families, func(f []*spelling) bool { return len(f) < 2 })
}

// isNeeded asks whether a group cannot end before a keyword, where a seed first has that.
func (l *learning) isNeeded(keyword *spelling) (needed bool) {
	asked := false
	for _, s := range l.seeds {
		eachGroup(s.root, func(x *item) {
			if i := slices.IndexFunc(x.parts, func(y *item) bool { return y.spelling == keyword }); i > 0 && !asked {
				from := x.parts[i-count(x.parts[i-1].isGap())].from
				last := x.parts[len(x.parts)-1-count(x.parts[len(x.parts)-1].isGap())]
				asked, needed = true, !l.fits(context{s.text[:from], s.text[last.to:]}, nil, l.whetherEnd)
			}
		})
	}
	return needed
}

// nesting returns those of some rare keywords that open and close a span which may stand within itself, and the
// one after which it may. They are tried in the first seed that has them.
func (l *learning) nesting(keywords []*spelling) []*spelling {
	for _, s := range l.seeds {
		at := make([]int, len(keywords))
		for i, k := range keywords {
			at[i] = slices.IndexFunc(s.flat, func(x *item) bool { return x.spelling == k })
		}
		if at[0] < 0 {
			continue
		}
		for last := len(at) - 1; last > 0 && slices.IsSorted(at); last-- {
			for first := range last {
				for inner := last - 1; inner >= first; inner-- {
					if l.nestsAfter(s, at[first], at[inner], at[last]) {
						return slices.Compact([]*spelling{keywords[first], keywords[inner], keywords[last]})
					}
				}
			}
		}
		break
	}
	return nil
}

// nestsAfter asks whether the pieces first..last of a seed may stand after an inner one, before what is there or
// in its place. It must be the nesting that is taken: the first keyword again, without the last, is not.
func (l *learning) nestsAfter(s *seed, first, inner, last int) bool {
	from, to := inner+1+count(s.flat[inner+1].isGap()), last-count(s.flat[last-1].isGap())
	span, gap := s.text[first:last+1], s.text[inner+1:from]
	before, instead := context{s.text[:from], slices.Concat(gap, s.text[from:])},
		context{s.text[:from], s.text[max(from, to):]}
	return slices.ContainsFunc([]context{before, instead}, func(c context) bool {
		return l.fits(c, span, l.whetherNests) && !l.fits(c, s.text[first:max(from, to)], l.whetherNests)
	})
}

func (l *learning) nestClan(row []*item, k clan, kind *bracket) []*item {
	return nest(row, func(at int) bool { return k.openedBy(row[at].spelling) != nil }, func(span []*item) *item {
		family := k.openedBy(span[0].spelling)
		if span[len(span)-1].spelling != family[len(family)-1] {
			return nil
		}
		parts, last, next := []*item{span[0]}, 0, 1
		for i := 1; i < len(span); i++ {
			switch {
			case !k.has(span[i].spelling):
				continue
			case next == len(family) || span[i].spelling != family[next]:
				return nil
			}
			parts, last, next = append(append(parts, l.body(l.bare, span, last+1, i)...), span[i]), i, next+1
		}
		return grouped(kind, span, parts)
	})
}

// eachGroup visits the groups of all seeds.
func (l *learning) eachGroup(visit func(*item)) {
	for _, s := range l.seeds {
		eachGroup(s.root, visit)
	}
}
