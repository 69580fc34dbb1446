package pattern

import "slices"

// A Spec is a pattern as it is written. Symbols go by their names.
type Spec struct {
	Items    []Item
	Counters []Counter
	// AnyOrder lets the symbols of a member stand in any order. Each item must then be a run
	// of a symbol of its own.
	AnyOrder bool
	// NonEmpty leaves out the empty word, where no one least value could.
	NonEmpty bool
}

// An Item is a run of a unit, or else a copy of a variable.
type Item struct {
	Unit  []string
	Times Sum

	Variable *Variable
	Reversed bool
	Map      *Map // nil if the copy has the variable's own symbols
}

// Literal returns the item that is some symbols, once.
func Literal(names ...string) Item { return Item{Unit: names, Times: Sum{Constant: 1}} }

// IsLiteral reports whether the item is its unit, once.
func (item Item) IsLiteral() bool { return item.Times.Constant == 1 && item.Times.IsConstant() }

// A Counter is a whole number that has the same value throughout a member.
type Counter struct {
	Name  string
	Least Sum // may use other counters, but not in a circle
}

// Unbounded is the greatest length of a variable that has none.
const Unbounded = -1

// A Variable is a string that has the same value throughout a member. Its length is fixed,
// or is from 0 to 1, or is from 0 or 1 to [Unbounded].
type Variable struct {
	Name        string
	Symbols     []string
	Least, Most int
}

// A Map replaces each symbol of From by the one at the same place in To.
type Map struct {
	Name     string
	From, To []string
}

// A Sum is a constant plus multiples of counters, none of them negative.
type Sum struct {
	Constant int
	Factors  []int // by counter; those past the end are 0
}

// Count returns the sum that is one counter.
func Count(counter int) Sum {
	s := Sum{Factors: make([]int, counter+1)}
	s.Factors[counter] = 1
	return s
}

// Factor returns the multiple of a counter in s.
func (s Sum) Factor(counter int) int {
	if counter < len(s.Factors) {
		return s.Factors[counter]
	}
	return 0
}

// IsConstant reports whether s uses no counter.
func (s Sum) IsConstant() bool {
	return !slices.ContainsFunc(s.Factors, func(f int) bool { return f != 0 })
}

// Lone returns the counter that s is, or -1 if it is anything more.
func (s Sum) Lone() int {
	i := slices.Index(s.Factors, 1)
	if i < 0 || s.Constant != 0 || !s.Plus(-1, Count(i)).IsConstant() {
		return -1
	}
	return i
}

// Plus returns s + times·t.
func (s Sum) Plus(times int, t Sum) Sum {
	sum := Sum{s.Constant + times*t.Constant, make([]int, max(len(s.Factors), len(t.Factors)))}
	for i := range sum.Factors {
		sum.Factors[i] = s.Factor(i) + times*t.Factor(i)
	}
	return sum
}

// At returns the value of s, given those of the counters.
func (s Sum) At(values []int) int {
	value := s.Constant
	for i, f := range s.Factors {
		value += f * values[i]
	}
	return value
}

// Substitute returns s with a sum in place of each counter.
func (s Sum) Substitute(sums []Sum) Sum {
	result := Sum{Constant: s.Constant}
	for i, f := range s.Factors {
		if f != 0 {
			result = result.Plus(f, sums[i])
		}
	}
	return result
}

// Variables returns the variables in the order of their first copies.
func (s Spec) Variables() (all []*Variable) {
	for _, item := range s.Items {
		if item.Variable != nil && !slices.Contains(all, item.Variable) {
			all = append(all, item.Variable)
		}
	}
	return all
}

// maps returns the maps in the order of their first uses.
func (s Spec) maps() (all []*Map) {
	for _, item := range s.Items {
		if item.Map != nil && !slices.Contains(all, item.Map) {
			all = append(all, item.Map)
		}
	}
	return all
}

// symbols returns the names of all symbols, with repeats.
func (s Spec) symbols() (names []string) {
	for _, item := range s.Items {
		names = append(names, item.Unit...)
	}
	for _, v := range s.Variables() {
		names = append(names, v.Symbols...)
	}
	for _, m := range s.maps() {
		names = slices.Concat(names, m.From, m.To)
	}
	return names
}
