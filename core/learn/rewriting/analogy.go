package rewriting

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// A loan is the ending that a lemma would have in a cell where it was not seen.
type loan struct {
	row    *row
	ending outcome
}

// loanWeights are what a loan may count for, beside 1 for an example.
var loanWeights = [...]float64{0.5, 0.2, 0.08, 0.03}

// loans are kept by their place in loanWeights.
type loans [len(loanWeights)][]loan

// A shift turns the ending of one cell into that of another: where the one has from the other has to,
// and both go on with tail.
type shift struct {
	head, from, to, tail word.Word
	extra                int // how many more letters of the lemma the second cell changes
	hits, tries          float64
	rank                 int // the place in loanWeights of the loans that it makes, which may be past the last
}

// A pair is the end of one lemma in two cells.
type pair struct {
	from, to word.Word
	extra    int
}

// An analogist fills the gaps of a table by proportions: hablas is to hablan as comes is to comen.
type analogist struct {
	*classes
	recurs  bool // see [corpus.lemmasRecur]
	cells   []*cell
	pairs   []pair
	arena   word.Word
	trusted []shift
	runs    hashing.Table[uint64, struct{}] // see [analogist.noteRuns]
	lent    loans
}

// tail returns the last k letters of a lemma as they are after an ending that reads no more than those.
func (a *analogist) tail(lemma word.Word, k int, o outcome) word.Word {
	if cap(a.arena)-len(a.arena) < k+len(o.out)+1 {
		a.arena = make(word.Word, 0, min(2*cap(a.arena), 1<<16)+1024+k+len(o.out))
	}
	start := len(a.arena)
	a.arena = append(a.arena, lemma[len(lemma)-k:len(lemma)-o.reads]...)
	if o.double {
		a.arena = append(a.arena, lemma[len(lemma)-1])
	}
	a.arena = append(a.arena, o.out...)
	return slices.Clip(a.arena[start:])
}

// compare sets pairs to the two endings that a lemma has in two cells, for each lemma of the second
// that rhymes with one of the first.
func (a *analogist) compare(from, to *cell) {
	a.pairs = a.pairs[:0]
	next := 0
	for _, r := range to.rows {
		for next < len(from.rows) && compareBackwards(from.rows[next].lemma, r.lemma) < 0 {
			next++
		}
		var rhyme *row
		longest := -1
		for _, other := range from.rows[max(next-1, 0):min(next+1, len(from.rows))] {
			if k := sharedEnd(other.lemma, r.lemma); k > longest {
				rhyme, longest = other, k
			}
		}
		if a.recurs && !slices.Equal(rhyme.lemma, r.lemma) && !startAlike(rhyme, r) {
			// Where a lemma does not show its class, a worse rhyme of the same class is the better model.
			for _, other := range from.rows[max(next-8, 0):min(next+8, len(from.rows))] {
				k := sharedEnd(other.lemma, r.lemma)
				if k >= max(r.ending.reads, 1) && startAlike(other, r) && (k > longest || !startAlike(rhyme, r)) {
					rhyme, longest = other, k
				}
			}
		}
		alike := func(other *row) bool {
			return other.ending.reads == r.ending.reads && a.endAlike(other.stem(), r.stem())
		}
		if longest < max(r.ending.reads, rhyme.ending.reads, 1) {
			// With no rhyme, a stem that is cut the same and ends in the same class will do.
			at := slices.IndexFunc(from.rows[:min(len(from.rows), 16)], alike)
			if at < 0 {
				continue
			}
			rhyme = from.rows[at]
		}
		if k := max(r.ending.reads, rhyme.ending.reads); len(r.lemma) > 0 {
			x, y := a.tail(r.lemma, k, rhyme.ending), a.tail(r.lemma, k, r.ending)
			a.pairs = append(a.pairs, pair{x, y, k - rhyme.ending.reads})
		}
	}
}

// startAlike reports whether two endings cut off as much, and begin with the same letter.
func startAlike(x, y *row) bool {
	return x.ending.reads == y.ending.reads && sharedStart(x.ending.out, y.ending.out) > 0
}

func (c *classes) endAlike(u, v word.Word) bool {
	return len(u) > 0 && len(v) > 0 && c.isVowel[u[len(u)-1]] == c.isVowel[v[len(v)-1]]
}

// shifts fills an empty list with the ways in which the endings of one cell become those of another.
func (a *analogist) shifts(shifts []shift, from, to *cell) []shift {
	const most = 12
	a.compare(from, to)
	for _, pair := range a.pairs {
		same := sharedStart(pair.from, pair.to)
		x, y := pair.from[same:], pair.to[same:]
		end := sharedEnd(x, y)
		s := shift{head: pair.from[:same], from: x[:len(x)-end], to: y[:len(y)-end], tail: x[len(x)-end:], hits: 1}
		s.extra = pair.extra
		if i := slices.IndexFunc(shifts, s.equal); i >= 0 {
			shifts[i].hits++
		} else if len(shifts) < most {
			shifts = append(shifts, s)
		}
	}
	// The longest shift that applies is taken, and of those the commonest.
	slices.SortStableFunc(shifts, func(x, y shift) int {
		return cmp.Or(cmp.Compare(y.span(), x.span()), cmp.Compare(y.hits, x.hits))
	})
	for _, pair := range a.pairs {
		span := 0
		for i := range shifts {
			if s := &shifts[i]; s.span() >= span && s.atEnd(pair.from) >= 0 {
				s.tries, span = s.tries+1, s.span()
			}
		}
	}
	for i := range shifts {
		shifts[i].rank = int((1 - shifts[i].trust(len(a.pairs))) / 0.15)
	}
	return shifts
}

func (s *shift) span() int { return len(s.from) + len(s.tail) }

func (s *shift) equal(t shift) bool {
	return slices.Equal(s.from, t.from) && slices.Equal(s.to, t.to) && slices.Equal(s.tail, t.tail)
}

// trust says how far a shift holds where it applies, and for all the words of its cells. One that leaves the start
// of the ending as it is keeps whatever that start does to the stem.
func (s *shift) trust(pairs int) float64 {
	trust := s.hits / (max(s.tries, s.hits) + 0.5)
	trust *= math.Pow(s.hits/float64(pairs), 0.6)
	if len(s.head) == 0 && len(s.from)+len(s.to) > 0 {
		trust *= 0.7
	}
	return trust
}

// atEnd returns where from stands in w if it and the tail end w, and otherwise -1.
func (s *shift) atEnd(w word.Word) int {
	at := len(w) - len(s.tail) - len(s.from)
	if at < 0 || !slices.Equal(w[at:at+len(s.from)], s.from) || !slices.Equal(w[at+len(s.from):], s.tail) {
		return -1
	}
	return at
}

// inside returns where a shift applies in an ending that has another tail, or -1.
func (s *shift) inside(w word.Word) int {
	if len(s.from) == 0 {
		if sharedStart(w, s.head) == len(s.head) {
			return len(s.head)
		}
		return -1
	}
	for at := len(w) - len(s.from); at >= 0; at-- {
		if slices.Equal(w[at:at+len(s.from)], s.from) {
			return at
		}
	}
	return -1
}

// shifted returns the ending of a row after a shift, which must apply at the end unless anywhere is set.
func (a *analogist) shifted(r *row, s *shift, anywhere bool) (_ outcome, atEnd, ok bool) {
	if len(s.from)+len(s.to) == 0 {
		return r.ending, true, true
	}
	k := min(r.ending.reads+s.extra, len(r.lemma))
	w := a.tail(r.lemma, k, r.ending)
	at, kept := s.atEnd(w), k-r.ending.reads
	if atEnd = at >= 0; !atEnd {
		if !anywhere {
			return outcome{}, false, false
		}
		if at = s.inside(w[kept:]); at < 0 {
			return outcome{}, false, false
		}
		at += kept
	}
	start := len(a.arena)
	a.arena = append(append(append(a.arena, w[:at]...), s.to...), w[at+len(s.from):]...)
	o := trimmed(r.lemma, outcome{reads: k, out: slices.Clip(a.arena[start:]), agrees: r.ending.agrees})
	if r.ending.double && o.reads == 0 && at > kept {
		o.out, o.double = o.out[1:], true
	}
	return o, atEnd, true
}

// apart counts the tags that only one of two sets has.
func apart(x, y word.Word) int {
	n := len(x) + len(y)
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0] < y[0]:
			x = x[1:]
		case x[0] > y[0]:
			y = y[1:]
		default:
			x, y, n = x[1:], y[1:], n-2
		}
	}
	return n
}

// nearest returns at most n of some cells, those whose tags differ least from the given ones.
func nearest(cells []*cell, tags word.Word, n int) []*cell {
	best, gaps := make([]*cell, 0, n+1), make([]int, 0, n+1)
	for _, c := range cells {
		gap := apart(c.tags, tags)
		if gap == 0 || gap == len(tags)+len(c.tags) || len(best) == n && gap >= gaps[n-1] {
			continue
		}
		at, _ := slices.BinarySearch(gaps, gap+1)
		best, gaps = slices.Insert(best, at, c), slices.Insert(gaps, at, gap)
		best, gaps = best[:min(n, len(best))], gaps[:min(n, len(gaps))]
	}
	return best
}

// lend returns the lemmas of the cells nearest to one, with their endings shifted. They last until the next call.
func (a *analogist) lend(b *budget.Budget, c *cell) (*loans, error) {
	a.arena = a.arena[:0]
	for rank := range a.lent {
		a.lent[rank] = a.lent[rank][:0]
	}
	if len(c.rows) == 0 {
		return &a.lent, nil
	}
	lenders := 12
	if a.recurs { // Any cell may be the one that shows a lemma's stem.
		lenders = 24
	}
	for _, lender := range nearest(a.cells, c.tags, min(lenders, 1+400/len(c.rows))) {
		a.trusted = slices.DeleteFunc(a.shifts(a.trusted[:0], lender, c), func(s shift) bool {
			return s.rank >= len(loanWeights)
		})
		for _, r := range lender.rows {
			for i := range a.trusted {
				s := &a.trusted[i]
				if o, _, ok := a.shifted(r, s, false); ok {
					a.lent[s.rank] = append(a.lent[s.rank], loan{r, o})
					break
				}
			}
		}
		if err := b.Spend(len(c.rows) + len(lender.rows) + len(a.cells)/16); err != nil {
			return nil, err
		}
	}
	return &a.lent, nil
}
