package formats

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/word"
)

// maxDepth bounds the cuts within cuts. Below it a column is one slot.
const maxDepth = 20

// A column holds the strings that stand at one place of a format, one for each time that the place is used.
type column struct {
	strings []word.Word
	size    int // symbols and strings, which is the work of one pass over it
	// whole is the column as one slot, or nil if that would hide a plain order.
	whole *cut
	// guess is a quick estimate of best's cost, which orders the cuts above it.
	guess lexical.Cost
	cuts  []*cut // the most promising first; nil until the column is searched
	best  *plan
	beam  int // the one under which best was found
}

// An op says how the parts of a cut make up its column.
type op uint8

const (
	slotOp   op = iota // no parts
	rowOp              // the parts in a row
	choiceOp           // one of the parts
	optionOp           // the one part, or nothing
	listOp             // item (separator item)*
	headedOp           // head (separator item)*
	tailedOp           // (item separator)* tail
)

// A cut explains a column by smaller ones.
type cut struct {
	op    op
	parts []*column
	// counts holds, for a list, how many separators each string has.
	counts []int
	// peers, if not nil, holds the fillers of all the slots that share a class with this one.
	peers []word.Word
	// keywords is set for a slot of a few words, which are not cut further.
	keywords bool
	cost     lexical.Cost // without that of the parts
	guess    lexical.Cost // with the guesses of the parts
}

// A plan is a cut with a plan for each of its parts.
type plan struct {
	*cut
	column *column
	plans  []*plan
	total  lexical.Cost
}

// A search finds the cheapest plan for a column, top down. Columns that different cuts arrive at are solved once.
type search struct {
	*lexical.Lexicon
	budget  *budget.Budget
	columns hashing.Table[uint64, *column]
	lines   int
	// beam is how many cuts of each column are followed.
	beam int
}

// weigh returns what a cost of data counts for beside the costs of the format. As for
// the judge, that is more than its length. Many lines count as few, or else every
// accident of a large sample would pay for a case of its own.
func (s *search) weigh(data lexical.Cost) lexical.Cost {
	const counted = 30
	return data * 3 * lexical.Cost(min(s.lines, counted)) / lexical.Cost(2*s.lines)
}

// findPlans returns plans for some distinct lines, the cheapest first. It follows one cut of
// each column, and then more and more, until it has spent the given work and twice that of the first pass.
// If haste is not 0, it spends that in place of both.
func findPlans(b *budget.Budget, l *lexical.Lexicon, lines []word.Word, work, haste int64) ([]*plan, error) {
	s, before := &search{Lexicon: l, budget: b, lines: len(lines), beam: 1}, b.Spent()
	root := s.column(lines)
	plans, err := s.plansOf(root, 0)
	if err != nil {
		return nil, err
	}
	s.budget = b.Within(cmp.Or(haste, work+2*(b.Spent()-before)))
	for _, s.beam = range []int{2, 3, 5, 8, 16} {
		wider, err := s.plansOf(root, 0)
		if errors.Is(err, budget.ErrExhausted) {
			break
		} else if err != nil {
			return nil, err
		}
		plans = wider
	}
	return plans, b.Err()
}

// column returns the one column that has these strings.
func (s *search) column(strings []word.Word) *column {
	hash, size := uint64(0), 0
	for _, w := range strings {
		hash, size = hashing.Extend(hash, uint64(hashing.Of(w))), size+len(w)+1
	}
	_ = s.budget.Spend(10 * size) // plansOf sees the error.
	place, found := s.columns.PutFunc(hash, func(c *column) bool {
		return slices.EqualFunc(c.strings, strings, slices.Equal)
	})
	if found {
		return *place
	}
	c := &column{strings: strings, size: size}
	*place = c
	filled := slices.DeleteFunc(slices.Clone(strings), isEmpty)
	switch {
	case len(filled) == 0:
		c.cuts = []*cut{{op: rowOp}}
	case len(filled) < len(strings):
		c.cuts = []*cut{s.cut(optionOp, optionCost+s.choiceCost(len(filled), len(strings)-len(filled)), filled)}
		c.guess = c.cuts[0].guess
	default:
		_ = s.budget.Spend(40*size + 300)
		s.assess(c)
	}
	return c
}

func isEmpty(w word.Word) bool { return len(w) == 0 }

// cut returns a cut into the columns that have the given strings.
func (s *search) cut(op op, cost lexical.Cost, parts ...[]word.Word) *cut {
	c := &cut{op: op, cost: cost, guess: cost, parts: make([]*column, len(parts))}
	for i, strings := range parts {
		c.parts[i] = s.column(strings)
		c.guess += c.parts[i].guess
	}
	return c
}

// plansOf returns a plan for each cut of c that is followed, the cheapest first. There is at least one.
func (s *search) plansOf(c *column, depth int) ([]*plan, error) {
	if c.cuts == nil {
		c.cuts = s.cutsOf(c)
		slices.SortStableFunc(c.cuts, func(x, y *cut) int { return cmp.Compare(x.guess, y.guess) })
	}
	if err := s.budget.Spend(50); err != nil {
		return nil, err
	}
	var plans []*plan
	cuts := c.cuts[:min(len(c.cuts), s.beam)]
	if depth >= maxDepth && !slices.ContainsFunc(c.strings, isEmpty) {
		cuts = nil
	}
	if c.whole != nil || len(cuts) == 0 {
		whole := cmp.Or(c.whole, s.slotOf(c.strings, nil))
		plans = append(plans, &plan{cut: whole, column: c, total: whole.cost})
	}
	for _, cut := range cuts {
		p := &plan{cut: cut, column: c, total: cut.cost}
		for _, part := range cut.parts {
			if part.beam < s.beam {
				below, err := s.plansOf(part, depth+1)
				if err != nil {
					return nil, err
				}
				part.best, part.beam = below[0], s.beam
			}
			p.plans, p.total = append(p.plans, part.best), p.total+part.best.total
		}
		plans = append(plans, p)
	}
	slices.SortStableFunc(plans, func(p, q *plan) int { return cmp.Compare(p.total, q.total) })
	return plans, nil
}
