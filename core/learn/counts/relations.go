package counts

// The lengths of the runs are a table, with a row for each example. Each column in turn, the smallest
// first, is a constant, or a sum of the counters so far, or else a new counter.

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/step"
)

type table struct {
	units    template
	rows     [][]int
	anyOrder bool
}

const (
	counterNames = "nmkjip"
	// A sum has at most maxTerms counters. With several, their factors are at most smallFactor.
	maxTerms    = 3
	smallFactor = 3
	maxFactor   = 12
	// boundPoints is how many different pairs of values must obey an inequality.
	boundPoints = 4
	// Among more than maxBounded counters, some inequality holds by chance.
	maxBounded = 3
)

// A solution gives each column of a table as a sum of counters.
type solution struct {
	table
	sums   []pattern.Sum // by column
	values [][]int       // of the counters, by row
	owners []int         // the column that each counter was read from
	tied   bool          // some column is a sum of the counters of others
}

func (t table) column(c int) []int {
	column := make([]int, len(t.rows))
	for i, row := range t.rows {
		column[i] = row[c]
	}
	return column
}

// relate offers the patterns that the relations in a table give.
func (s *search) relate(t table) {
	if len(t.rows) < 2 {
		return
	}
	for _, strided := range []bool{false, true} {
		x, ok := s.solve(t, strided)
		if !ok || len(t.rows) < 2*len(x.owners)-1 { // With fewer rows, some columns agree by chance.
			continue
		}
		s.pending = func() step.Step { return s.runsStep(t) }
		if x.tied || t.anyOrder && x.owners == nil && len(t.rows) > 2 {
			s.offerLeasts(x, make([]pattern.Sum, len(x.owners)))
		}
		for _, bounds := range s.inequalities(x) {
			s.offerLeasts(x, bounds)
		}
	}
}

// solve reports false if the table needs too many counters. If strided is set, a column that goes
// up in steps of d is d times its counter, and it reports false if there is none.
func (s *search) solve(t table, strided bool) (x solution, ok bool) {
	x = solution{table: t, sums: make([]pattern.Sum, len(t.units)), values: make([][]int, len(t.rows))}
	order, totals := make([]int, len(t.units)), make([]int, len(t.units))
	for c := range order {
		order[c] = c
		for _, row := range t.rows {
			totals[c] += row[c]
		}
	}
	slices.SortStableFunc(order, func(c, d int) int { return totals[c] - totals[d] })
	ok = !strided
	for _, c := range order {
		column := t.column(c)
		if slices.Min(column) == slices.Max(column) {
			x.sums[c].Constant = column[0]
			continue
		}
		if sum, found := s.equation(x, column); found {
			x.sums[c], x.tied = sum, true
			continue
		}
		if len(x.owners) == len(counterNames) {
			return x, false
		}
		stride := 1
		if strided {
			stride = strideOf(column)
		}
		x.sums[c] = pattern.Sum{Constant: column[0] % stride}.Plus(stride, pattern.Count(len(x.owners)))
		x.owners, ok = append(x.owners, c), ok || stride > 1
		for i, n := range column {
			x.values[i] = append(x.values[i], n/stride)
		}
	}
	return x, ok
}

// strideOf returns the largest step by which a column's values differ, if more of them bear it out
// than it takes to find it and its remainder.
func strideOf(column []int) int {
	values, stride := slices.Compact(slices.Sorted(slices.Values(column))), 0
	for _, n := range values {
		for d := n - values[0]; d > 0; {
			stride, d = d, stride%d
		}
	}
	if len(values) == 2 && (values[0] == 0 || values[0]%stride != 0) {
		return 1
	}
	return stride
}

// sums yields the sums of some of the first n counters, with no constant: those of fewer terms first.
func sums(n int, yield func(pattern.Sum) bool) {
	sum := pattern.Sum{Factors: make([]int, n)}
	var add func(first, terms, largest int) bool
	add = func(first, terms, largest int) bool {
		if terms == 0 {
			return yield(sum)
		}
		for i := first; i < n; i++ {
			for sum.Factors[i] = 1; sum.Factors[i] <= largest; sum.Factors[i]++ {
				if !add(i+1, terms-1, largest) {
					return false
				}
			}
			sum.Factors[i] = 0
		}
		return true
	}
	for terms, largest := 1, maxFactor; terms <= maxTerms && add(0, terms, largest); terms++ {
		largest = smallFactor
	}
}

// equation returns the simplest sum that a column equals. It must hold at more points than it has
// parameters, not counting the origin if it has no constant.
func (s *search) equation(x solution, column []int) (equal pattern.Sum, found bool) {
	sums(len(x.owners), func(sum pattern.Sum) bool {
		sum.Constant = column[0] - sum.At(x.values[0])
		i := 1
		for i < len(column) && sum.At(x.values[i]) == column[i] {
			i++
		}
		if i == len(column) && x.points(sum, column) > parameters(sum) {
			equal, found = sum, true
		}
		return s.b.Spend(4*i) == nil && !found
	})
	return equal, found
}

func parameters(sum pattern.Sum) int {
	return len(slices.DeleteFunc(append(slices.Clone(sum.Factors), sum.Constant), func(n int) bool { return n == 0 }))
}

// points counts the different values that a column and the counters of a sum take together, other
// than all 0.
func (x solution) points(sum pattern.Sum, column []int) int {
	var points [][]int
	for i, values := range x.values {
		point := []int{column[i]}
		for k, f := range sum.Factors {
			point = append(point, min(f, 1)*values[k])
		}
		if slices.Max(point) > 0 {
			points = append(points, point)
		}
	}
	return distinct(points)
}

// inequalities returns ways to bound counters by earlier ones: by one counter each, and as tightly as
// can be. A bound must be reached, and must say more than the counter's least value does.
func (s *search) inequalities(x solution) (all [][]pattern.Sum) {
	if len(x.owners) > maxBounded {
		return nil
	}
	for _, most := range []int{1, smallFactor} {
		bounds, some := make([]pattern.Sum, len(x.owners)), false
		for k := range bounds {
			column, tightest := table{rows: x.values}.column(k), 0
			sums(k, func(sum pattern.Sum) bool {
				if sum.At(slices.Repeat([]int{1}, k)) > most {
					return true
				}
				margin, highest, total := column[0], 0, 0
				for i, values := range x.values {
					n := sum.At(values)
					margin, highest, total = min(margin, column[i]-n), max(highest, n), total+n
				}
				total += margin * len(column)
				if (margin == 0 || margin == 1) && highest+margin > slices.Min(column) && total > tightest &&
					x.points(sum, column) >= boundPoints {
					bounds[k], tightest, some = pattern.Sum{Constant: margin, Factors: slices.Clone(sum.Factors)}, total, true
				}
				return s.b.Spend(8*len(column)) == nil
			})
		}
		if some {
			all = append(all, bounds)
		}
	}
	return all
}

// offerLeasts offers a solution with a few least values for its unbounded counters: those seen, those
// lowered to 1, and then with each lowered to 0, and with all. Totals in any order are seldom meant to
// have least values, so there a counter has one only if it is alone.
func (s *search) offerLeasts(x solution, bounds []pattern.Sum) {
	if x.anyOrder && !s.showsAnyOrder(x, bounds) {
		return
	}
	offer := func(least func(counter, seen int) int) {
		chosen := slices.Clone(bounds)
		for k := range chosen {
			if chosen[k].IsConstant() {
				chosen[k].Constant = least(k, slices.Min(table{rows: x.values}.column(k)))
			}
		}
		s.offer(s.specOf(x, chosen))
	}
	if !x.anyOrder || len(bounds) == 1 {
		offer(func(_, seen int) int { return min(seen, 1) })
		offer(func(_, seen int) int { return seen })
	}
	for k := 0; k < len(bounds) && !x.anyOrder; k++ {
		offer(func(counter, seen int) int {
			if counter == k {
				return 0
			}
			return min(seen, 1)
		})
	}
	offer(func(int, int) int { return 0 })
}

// specOf writes a solution as a pattern, whose counters are named in the order of their columns.
func (s *search) specOf(x solution, bounds []pattern.Sum) pattern.Spec {
	spec := pattern.Spec{AnyOrder: x.anyOrder, Counters: make([]pattern.Counter, len(bounds))}
	order, renamed := slices.Sorted(slices.Values(x.owners)), make([]pattern.Sum, len(bounds))
	for k, column := range x.owners {
		renamed[k] = pattern.Count(slices.Index(order, column))
	}
	for k, column := range x.owners {
		at := slices.Index(order, column)
		spec.Counters[at] = pattern.Counter{Name: counterNames[at:][:1], Least: bounds[k].Substitute(renamed)}
	}
	for c, unit := range x.units {
		if sum := x.sums[c]; sum.IsConstant() && !x.anyOrder {
			spec.Items = appendLiteral(spec.Items, s.alphabet.Spell(slices.Repeat(unit, sum.Constant)))
		} else {
			spec.Items = append(spec.Items, pattern.Item{Unit: s.alphabet.Spell(unit), Times: sum.Substitute(renamed)})
		}
	}
	return spec
}
