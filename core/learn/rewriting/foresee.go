package rewriting

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// A swap puts one tag in place of another. Either may be word.Unknown, for none.
type swap struct {
	drop, add word.Symbol
	// from holds the cells that it turns into other seen cells, and to those.
	from, to []*cell
	shifts   [][]shift // for each of them, once needed
}

// swapped returns the tags after a swap, or nil if it does not apply.
func (s *swap) swapped(tags word.Word) word.Word {
	at := slices.Index(tags, s.drop)
	if at < 0 && s.drop != word.Unknown || slices.Contains(tags, s.add) {
		return nil
	}
	tags = append(make(word.Word, 0, len(tags)+1), tags...)
	if at >= 0 {
		tags = slices.Delete(tags, at, at+1)
	}
	if at, _ = slices.BinarySearch(tags, s.add); s.add != word.Unknown {
		tags = slices.Insert(tags, at, s.add)
	}
	return tags
}

// swaps returns the swaps between seen cells. Two cells are a swap apart if they are the same but for one tag each.
func (a *analogist) swaps() (swaps []*swap) {
	type rest struct {
		cell *cell
		tag  word.Symbol
	}
	var rests hashing.Table[uint64, []rest]
	var known hashing.Table[uint64, *swap]
	note := func(x, y rest) {
		s, seen := known.Put(hashing.Pair(x.tag, y.tag))
		if !seen {
			*s = &swap{drop: x.tag, add: y.tag}
			swaps = append(swaps, *s)
		}
		(*s).from, (*s).to, (*s).shifts = append((*s).from, x.cell), append((*s).to, y.cell), append((*s).shifts, nil)
	}
	for _, c := range a.cells {
		for _, tag := range append(word.Word{word.Unknown}, c.tags...) {
			others, _ := rests.Put(hashWithout(c.tags, tag))
			for _, other := range (*others)[:min(len(*others), 32)] {
				note(other, rest{c, tag})
				note(rest{c, tag}, other)
			}
			*others = append(*others, rest{c, tag})
		}
	}
	return swaps
}

func hashWithout(tags word.Word, without word.Symbol) (hash uint64) {
	for _, tag := range tags {
		if tag != without {
			hash += hashing.Mix(uint64(tag) + 1)
		}
	}
	return hash
}

// A route leads from a seen cell to one that was not seen.
type route struct {
	from *cell
	by   *swap
}

// foresee returns at most limit cells that no row has, those that most swaps lead to. Their endings are those of
// their neighbours, shifted as the same swap shifts them elsewhere in the table.
func (a *analogist) foresee(b *budget.Budget, limit int) ([]*cell, error) {
	type target struct {
		*cell
		routes []route
		odds   float64
	}
	var targets []*target
	var known hashing.Table[uint64, *target]
	var together hashing.Table[uint64, struct{}]
	for _, c := range a.cells {
		if t, _ := known.Put(hashWithout(c.tags, word.Unknown)); len(c.rows) <= 2 {
			*t = &target{cell: c}
			targets = append(targets, *t)
		}
		for _, x := range c.tags {
			for _, y := range c.tags {
				together.Put(hashing.Pair(x, y))
			}
		}
	}
	for _, s := range a.swaps() {
		if err := b.Spend(len(a.cells)); err != nil {
			return nil, err
		}
		for _, c := range a.cells {
			if s.drop != word.Unknown && !slices.Contains(c.tags, s.drop) || slices.Contains(c.tags, s.add) {
				continue
			}
			hash, odds := hashWithout(c.tags, s.drop), float64(len(s.from))/float64(len(s.from)+2)
			if s.add != word.Unknown {
				hash += hashing.Mix(uint64(s.add) + 1)
				for _, tag := range c.tags { // Tags that were never seen together may well exclude each other.
					if _, met := together.Get(hashing.Pair(tag, s.add)); !met && tag != s.drop {
						odds /= 4
					}
				}
			}
			t, seen := known.Put(hash)
			if !seen {
				*t = &target{cell: &cell{tags: s.swapped(c.tags)}}
				targets = append(targets, *t)
			}
			if *t != nil {
				(*t).routes, (*t).odds = append((*t).routes, route{c, s}), (*t).odds+odds
			}
		}
	}
	slices.SortStableFunc(targets, func(x, y *target) int { return cmp.Compare(y.odds, x.odds) })
	var cells []*cell
	defer func() { a.arena = nil }() // The loans keep what is in it.
	for _, t := range targets[:min(limit, len(targets))] {
		for _, r := range t.routes[:min(len(t.routes), 16)] {
			a.follow(r, t.cell)
		}
		if err := b.Spend(16 * len(t.routes)); err != nil {
			return nil, err
		}
		if len(t.rows) == 0 {
			cells = append(cells, t.cell)
		}
	}
	return cells, nil
}

// follow lends the rows at the start of a route to its end, after the model of the nearest cells with that swap.
func (a *analogist) follow(r route, to *cell) {
	for _, model := range nearest(r.by.from, r.from.tags, 3) {
		i := slices.Index(r.by.from, model)
		if r.by.shifts[i] == nil {
			r.by.shifts[i] = a.shifts(nil, model, r.by.to[i])
		}
		for _, row := range r.from.rows[:min(len(r.from.rows), 8)] {
			for k := range r.by.shifts[i] {
				s := &r.by.shifts[i][k]
				o, atEnd, ok := a.shifted(row, s, true)
				if !ok {
					continue
				}
				rank := min(len(to.rows), 1)
				if !atEnd || len(s.from)+len(s.tail) == 0 && len(s.to) > 0 {
					rank++ // Nothing in the ending says that this is the place.
				}
				if apart(model.tags, r.from.tags) > 2 {
					rank++
				}
				if !a.attested(o) {
					rank++
				}
				rank = min(rank, len(loanWeights)-1)
				to.loans[rank] = append(to.loans[rank], loan{row, o})
				break
			}
		}
	}
}

// trigram identifies the three letters of an ending from a place on. One of them may be the end of the word.
func trigram(w word.Word, at int) uint64 { return uint64(hashing.Of(w[at:min(at+3, len(w))])) }

// noteRuns notes each run of letters in the endings of some rows.
func (a *analogist) noteRuns(rows []row) {
	for i := range rows {
		r := &rows[i]
		w := a.tail(r.lemma, min(r.ending.reads+2, len(r.lemma)), r.ending)
		for at := range len(w) - 1 {
			a.runs.Put(trigram(w, at))
		}
	}
}

// attested reports whether each run of letters in an ending occurs in some example.
func (a *analogist) attested(o outcome) bool {
	for at := range len(o.out) - 1 {
		if _, found := a.runs.Get(trigram(o.out, at)); !found {
			return false
		}
	}
	return true
}
