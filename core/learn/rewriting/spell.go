package rewriting

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// lengthPrior says how likely a letter is to be spelt with 0, 1, 2, 3 or 4 symbols.
var lengthPrior = [...]float64{0.05, 1, 0.1, 0.02, 0.005}

const (
	spellingRounds = 5
	maxSpelt       = 120 // the longest word whose probability surely fits a float
)

// A speller learns how each letter is written when little is copied, by expectation maximisation over
// all the ways to cut each output into one piece for each letter (Ristad and Yianilos 1998).
type speller struct {
	numbers hashing.Table[uint64, int32]
	pieces  []piece
	// The lattice of the pair in hand, whose nodes are how much of the input and of the output is behind.
	arcs              []arc
	forward, backward []float64
}

// A piece is one spelling of one letter.
type piece struct {
	letter               word.Symbol
	prior, chance, count float64
}

type arc struct{ from, to, piece int32 }

// lattice lists the arcs of a pair in order, and reports whether it has a path.
func (s *speller) lattice(u, v word.Word) bool {
	const longest = len(lengthPrior) - 1
	if len(u) == 0 || len(u) > maxSpelt || len(v) > longest*len(u) {
		return false
	}
	s.arcs = s.arcs[:0]
	// A path strays at most two symbols further than the difference of the lengths makes it.
	within := func(i, j int) bool { return j-i >= min(len(v)-len(u), 0)-2 && j-i <= max(len(v)-len(u), 0)+2 }
	width := len(v) + 1
	for i, letter := range u {
		for j := range width {
			hash := hashing.Mix(uint64(letter) + 1)
			for k := 0; k <= longest && j+k < width && within(i, j); k++ {
				if k > 0 {
					hash = hashing.Extend(hash, uint64(v[j+k-1])+1)
				}
				if !within(i+1, j+k) {
					continue
				}
				number, seen := s.numbers.Put(hash)
				if !seen {
					*number = int32(len(s.pieces))
					s.pieces = append(s.pieces, piece{letter: letter, prior: lengthPrior[k], chance: lengthPrior[k]})
				}
				s.arcs = append(s.arcs, arc{int32(i*width + j), int32((i+1)*width + j + k), *number})
			}
		}
	}
	nodes := (len(u) + 1) * width
	s.forward, s.backward = slices.Grow(s.forward[:0], nodes)[:nodes], slices.Grow(s.backward[:0], nodes)[:nodes]
	clear(s.forward)
	clear(s.backward)
	s.forward[0], s.backward[nodes-1] = 1, 1
	return true
}

// expect adds to each piece how often the pair in hand is expected to use it.
func (s *speller) expect() {
	for _, a := range s.arcs {
		s.forward[a.to] += s.forward[a.from] * s.pieces[a.piece].chance
	}
	total := s.forward[len(s.forward)-1]
	if total == 0 {
		return
	}
	for _, a := range slices.Backward(s.arcs) {
		onward := s.backward[a.to] * s.pieces[a.piece].chance
		s.backward[a.from] += onward
		s.pieces[a.piece].count += s.forward[a.from] * onward / total
	}
}

func (s *speller) maximise(letters int) {
	totals := make([]float64, letters)
	for _, p := range s.pieces {
		totals[p.letter] += p.count
	}
	for i := range s.pieces {
		p := &s.pieces[i]
		// The prior keeps a rare letter from taking its neighbours' symbols.
		p.chance, p.count = (p.count+0.01)/(totals[p.letter]+1)*math.Sqrt(p.prior), 0
	}
}

// likeliest gives the row in hand the edits of its best path, and reports whether it has one.
func (s *speller) likeliest(r *row) bool {
	next := make([]int32, len(s.backward))
	for _, a := range slices.Backward(s.arcs) {
		if chance := s.backward[a.to] * s.pieces[a.piece].chance; chance > s.backward[a.from] {
			s.backward[a.from], next[a.from] = chance, a.to
		}
	}
	if s.backward[0] == 0 {
		return false
	}
	width := len(r.form) + 1
	for i, at := 0, 0; i < len(r.lemma); i, at = i+1, int(next[at]) {
		if out := r.form[at%width : int(next[at])%width]; !slices.Equal(out, r.lemma[i:i+1]) {
			r.edits = append(r.edits, edit{i, i + 1, out})
		}
	}
	return true
}

// alignSpellings gives each row an edit for each letter that is not copied.
func (c *corpus) alignSpellings(b *budget.Budget) error {
	var s speller
	const enough = 1000 // pairs to learn the spellings from
	for range spellingRounds {
		for i := 0; i < len(c.rows); i += 1 + len(c.rows)/enough {
			if s.lattice(c.rows[i].lemma, c.rows[i].form) {
				s.expect()
			}
			if err := b.Spend(1 + len(s.arcs)/8); err != nil {
				return err
			}
		}
		s.maximise(c.outputs.Len())
	}
	known := len(s.pieces)
	for i := range c.rows {
		r := &c.rows[i]
		r.edits, r.ending, r.moved = nil, outcome{}, 0
		found := s.lattice(r.lemma, r.form)
		for ; known < len(s.pieces); known++ {
			s.pieces[known].chance *= 1e-4
		}
		if !found || !s.likeliest(r) {
			r.ending = trimmed(r.lemma, outcome{reads: len(r.lemma), out: r.form})
		}
		if err := b.Spend(1 + len(s.arcs)/8); err != nil {
			return err
		}
	}
	return nil
}
