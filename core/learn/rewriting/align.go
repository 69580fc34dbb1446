package rewriting

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// The scores of an alignment. A difference at the end is free, so a stray letter of a suffix is not taken for a copy.
const (
	copyScore   = 11 // of a consonant
	vowelScore  = 5  // less, since vowels change where consonants stay
	insideCost  = 6  // of a difference between two copies
	leadingCost = 3  // of one at the start
	skipCost    = 1  // of each letter in either
	impossible  = -1 << 24
	maxCells    = 1 << 20 // the largest table that one pair gets
)

// An aligner finds the copied letters of pairs, with affine gaps (Gotoh 1982). It keeps its tables between pairs.
type aligner struct {
	isVowel []bool
	// copied[i][j] is the best score of the first i and j letters if the last were copied, and apart if not.
	copied, apart []int32
}

// edits returns the differences between two words. Of equally good places for one it takes the first.
func (a *aligner) edits(b *budget.Budget, u, v word.Word) ([]edit, error) {
	start := sharedStart(u, v)
	if start == len(u) || start == len(v) || (len(u)+1)*(len(v)+1) > maxCells {
		if start == len(u) && start == len(v) {
			return nil, nil
		}
		return []edit{{start, len(u), v[start:]}}, b.Spend(1)
	}
	start = max(start-3, 0) // A difference may slide left a little, as the infix of sulat, sumulat does.
	x, y := u[start:], v[start:]
	width := len(y) + 1
	cells := (len(x) + 1) * width
	a.copied, a.apart = slices.Grow(a.copied[:0], cells)[:cells], slices.Grow(a.apart[:0], cells)[:cells]
	copied, apart := a.copied, a.apart
	opening := int32(leadingCost)
	if start > 0 {
		opening = insideCost
	}
	for j := range width {
		copied[j], apart[j] = impossible, -opening-int32(j)*skipCost
		if start == 0 { // A prefix may be whole words, and longer than the stem.
			apart[j] = max(apart[j], -insideCost-skipCost)
		}
	}
	copied[0] = 0
	end := 0
	for i := 1; i <= len(x); i++ {
		copied[i*width], apart[i*width] = impossible, -opening-int32(i)*skipCost
		score := int32(copyScore)
		if a.isVowel[x[i-1]] {
			score = vowelScore
		}
		for j := 1; j < width; j++ {
			at := i*width + j
			copied[at] = impossible
			if x[i-1] == y[j-1] {
				if copied[at] = max(copied[at-width-1], apart[at-width-1]) + score; copied[at] > copied[end] {
					end = at
				}
			}
			apart[at] = max(apart[at-1], apart[at-width], max(copied[at-1], copied[at-width])-insideCost) - skipCost
		}
	}
	if last := cells - 1; copied[last]+leadingCost > copied[end] { // One difference is simpler than two.
		end = last
	}
	var edits []edit
	differs := func(from, to int) {
		if from != to {
			edits = append(edits, edit{start + from/width, start + to/width, y[from%width : to%width]})
		}
	}
	differs(end, cells-1)
	for at := end; at > 0; {
		if at -= width + 1; copied[at] >= apart[at] {
			continue
		}
		to := at
		for open := true; open; {
			switch want := apart[at] + skipCost; {
			case at < width || at%width == 0:
				at, open = 0, false
			case copied[at-1]-insideCost == want:
				at, open = at-1, false
			case copied[at-width]-insideCost == want:
				at, open = at-width, false
			case apart[at-1] == want:
				at--
			default:
				at -= width
			}
		}
		differs(at, to)
	}
	slices.Reverse(edits)
	return edits, b.Spend(1 + cells/16)
}

// alignCopies gives each row its edits, the one at the end included.
func (c *corpus) alignCopies(b *budget.Budget) (err error) {
	a := aligner{isVowel: c.isVowel}
	for i := range c.rows {
		r := &c.rows[i]
		r.moved = c.particle(r)
		skipped := max(r.moved-1, 0)
		if r.edits, err = a.edits(b, r.lemma[skipped:], r.form[:len(r.form)-r.moved]); err != nil {
			return err
		}
		if r.moved > 0 {
			for k := range r.edits {
				r.edits[k].from += skipped
				r.edits[k].to += skipped
			}
			r.edits = slices.Insert(r.edits, 0, edit{to: skipped})
		}
	}
	return nil
}

// peel puts each ending back among the edits. It makes an edit of its own of a consonant that changes or drops
// before the ending's first vowel, as the t of katu, kadun does.
func (c *corpus) peel() {
	for i := range c.rows {
		r := &c.rows[i]
		e := edit{len(r.stem()), len(r.lemma), r.ending.out}
		onset := slices.IndexFunc(e.out, func(s word.Symbol) bool { return c.isVowel[s] })
		if e.from > 0 && e.to-e.from >= 2 && onset >= 0 && onset <= 1 &&
			!c.isVowel[r.lemma[e.from]] && c.isVowel[r.lemma[e.from+1]] {
			r.edits = append(r.edits, edit{e.from, e.from + 1, e.out[:onset]})
			e.from, e.out = e.from+1, e.out[onset:]
		}
		r.edits = append(r.edits, e)
	}
}

// particle returns the length of the last word of a form, with its space, if the lemma has it at the start
// instead, as in ausmachen, macht aus. Otherwise it returns 0.
func (c *corpus) particle(r *row) int {
	at := len(r.form) - 1
	for at > 0 && c.outputs.Name(r.form[at]) != " " {
		at--
	}
	if at <= 0 || c.mirrored {
		return 0
	}
	moved, length := r.form[at:], len(r.form)-at-1
	if length == 0 || sharedStart(r.lemma, moved[1:]) < length || length+2 > len(r.lemma) ||
		r.form[0] != r.lemma[length] || sharedStart(r.lemma, r.form) >= length {
		return 0
	}
	if !slices.ContainsFunc(c.particles, func(p word.Word) bool { return slices.Equal(p, moved) }) {
		c.particles = append(c.particles, moved)
	}
	return len(moved)
}

// key tells apart the kinds of edit: what is read and what is written.
func (r *row) key(e edit) uint64 {
	return hashing.Extend(uint64(hashing.Of(r.lemma[e.from:e.to])), uint64(hashing.Of(e.out)))
}

// cutEndings takes each row's ending from its edits. The edits before it join it for as long as joins says so.
func (c *corpus) cutEndings(joins func(r *row, e edit, copied int) bool) {
	for i := range c.rows {
		r := &c.rows[i]
		cut, written := len(r.lemma), 0
		for len(r.edits) > 0 {
			e := r.edits[len(r.edits)-1]
			if e.to < len(r.lemma) && (e.from == 0 || !joins(r, e, cut-e.to)) {
				break
			}
			written += len(e.out) + cut - e.to
			cut, r.edits = e.from, r.edits[:len(r.edits)-1]
		}
		end := len(r.form) - r.moved
		r.ending = trimmed(r.lemma, outcome{reads: len(r.lemma) - cut, out: r.form[end-written : end]})
	}
}

// trimmed returns an ending without the letters that it would read and write again.
func trimmed(lemma word.Word, o outcome) outcome {
	same := sharedStart(lemma[len(lemma)-o.reads:], o.out)
	o.reads, o.out = o.reads-same, o.out[same:]
	return o
}

// boundToEndings returns a test for [corpus.cutEndings]: an edit near the end is part of the ending,
// unless it is seen before many different ends of words, as umlaut is.
func (c *corpus) boundToEndings() func(*row, edit, int) bool {
	type spread struct{ uses, ends int }
	var spreads hashing.Table[uint64, spread]
	var seen hashing.Table[uint64, struct{}]
	for i := range c.rows {
		r := &c.rows[i]
		for _, e := range r.edits {
			if e.to == len(r.lemma) {
				continue
			}
			s, _ := spreads.Put(r.key(e))
			s.uses++
			if _, old := seen.Put(hashing.Extend(r.key(e), uint64(hashing.Of(r.lemma[e.to:])))); !old {
				s.ends++
			}
		}
	}
	isVowel := func(s word.Symbol) bool { return c.isVowel[s] }
	return func(r *row, e edit, copied int) bool {
		s, _ := spreads.Get(r.key(e))
		few := 7
		if !slices.ContainsFunc(r.lemma[e.from:e.to], isVowel) && !slices.ContainsFunc(e.out, isVowel) {
			few = 4 // A consonant alternates more regularly.
		}
		return copied <= 4 && s.ends < few
	}
}

// splitPrefixes parts a prefix from a change of the letters after it, where that prefix also occurs alone.
func (c *corpus) splitPrefixes() {
	var alone hashing.Table[uint32, struct{}]
	for _, r := range c.rows {
		if len(r.edits) > 0 && r.edits[0].to == 0 {
			alone.Put(hashing.Of(r.edits[0].out))
		}
	}
	for i := range c.rows {
		r := &c.rows[i]
		if len(r.edits) == 0 || r.edits[0].from > 0 || r.edits[0].to == 0 {
			continue
		}
		e := r.edits[0]
		for k := len(e.out); k > 1; k-- {
			if _, found := alone.Get(hashing.Of(e.out[:k])); found {
				r.edits = slices.Concat([]edit{{0, 0, e.out[:k]}, {0, e.to, e.out[k:]}}, r.edits[1:])
				break
			}
		}
	}
}

// findDoubling marks the endings that repeat the last letter, such as the -ped of stopped, if the rest of
// the ending follows another doubled letter too and the whole of it follows no other letter.
func (c *corpus) findDoubling() {
	doubles := func(r *row) bool {
		return r.ending.reads == 0 && len(r.ending.out) > 0 && len(r.lemma) > 0 && r.ending.out[0] == r.lemma[len(r.lemma)-1]
	}
	var plain hashing.Table[uint32, struct{}]
	var doubled hashing.Table[uint32, word.Symbol] // the letter before each rest, or word.Unknown for several
	for i := range c.rows {
		if r := &c.rows[i]; !doubles(r) {
			plain.Put(hashing.Of(r.ending.out))
		} else if letter, seen := doubled.Put(hashing.Of(r.ending.out[1:])); !seen {
			*letter = r.ending.out[0]
		} else if *letter != r.ending.out[0] {
			*letter = word.Unknown
		}
	}
	for i := range c.rows {
		if r := &c.rows[i]; doubles(r) {
			_, elsewhere := plain.Get(hashing.Of(r.ending.out))
			if letter, _ := doubled.Get(hashing.Of(r.ending.out[1:])); letter == word.Unknown && !elsewhere {
				r.ending = outcome{out: r.ending.out[1:], double: true}
			}
		}
	}
}
