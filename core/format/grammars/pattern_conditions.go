package grammars

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/word"
)

// A patternBound says that a counter is at least a sum, or is exactly that.
type patternBound struct {
	counter int
	sum     pattern.Sum
	exact   bool
}

// condition reads a range of variables, a map, or a chain such as m > n >= 1. Names that are listed
// with commas share what follows: n, m >= 1.
func (r *patternReader) condition() {
	start := r.rest
	var names []string
	for r.more() && (names == nil || r.take(",") != "") {
		names = append(names, r.token().Text)
	}
	switch {
	case r.take("∈", "in") != "":
		v := r.lengths(pattern.Variable{Symbols: r.list()})
		for _, name := range names {
			r.declare(name)
			v.Name = name
			r.variables[name] = new(v)
		}
	case len(names) == 1 && r.take(":") != "":
		r.declare(names[0])
		m := &pattern.Map{Name: names[0], From: r.list()}
		r.need("->")
		m.To, r.maps[m.Name] = r.list(), m
	default:
		r.rest = start
		left := []pattern.Sum{r.sum()}
		for len(left) < len(names) && r.take(",") != "" {
			left = append(left, r.sum())
		}
		r.chain(left)
	}
}

func (r *patternReader) declare(name string) {
	if slices.Contains(r.declared, name) {
		r.fail("%s is declared twice", name)
	}
	if !word.IsGrapheme(name) || strings.ContainsAny(name, pattern.Syntax) || word.Quote(name) != name {
		r.fail("a variable or a map is named by one letter, and not %s", word.Excerpt(name))
	}
	if len(r.declared) == 2*pattern.MaxItems {
		r.fail("a pattern has at most %d items", pattern.MaxItems)
	}
	r.declared = append(r.declared, name)
}

// list reads symbols in braces, or a class.
func (r *patternReader) list() (names []string) {
	if r.take("{") != "" {
		for more := true; more; more = r.take(",") != "" {
			names = append(names, r.symbol()...)
		}
		if r.take("}") == "" {
			r.fail("a list has commas between its symbols, and quotes around each word: {a, b}")
		}
		return names
	}
	r.more()
	class, size, err := ReadClass(r.rest)
	switch {
	case err != nil:
		r.fail("%v", err)
	case size == 0 || class.Negated:
		r.fail("list the symbols, as in {a, b} or [a-z]")
	default:
		r.rest = r.rest[size:]
	}
	return class.Names
}

// lengths reads what follows a variable's symbols.
func (r *patternReader) lengths(v pattern.Variable) pattern.Variable {
	v.Least, v.Most = 1, 1
	switch r.take("*", "^*", "+", "^+", "⁺", "?") {
	case "*", "^*":
		v.Least, v.Most = 0, pattern.Unbounded
	case "+", "^+", "⁺":
		v.Most = pattern.Unbounded
	case "?":
		v.Least = 0
	default:
		if exponent, raised := r.exponent(); raised {
			n, err := strconv.Atoi(exponent)
			if err != nil {
				r.fail("the length of a variable is *, +, ? or a number, as in [0-9]^4")
			}
			v.Least, v.Most = n, n
		}
	}
	return v
}

// sum reads terms such as 2n and 1, with signs between them.
func (r *patternReader) sum() (sum pattern.Sum) {
	for sign := "+"; sign != ""; sign = r.take("+", "-") {
		r.more()
		rest := strings.TrimLeft(r.rest, "0123456789")
		digits, factor, term := r.rest[:len(r.rest)-len(rest)], 1, pattern.Sum{Constant: 1}
		if digits != "" {
			factor, _ = strconv.Atoi(digits) // A number that is too large gives the largest.
			factor = min(factor, pattern.MaxSize+1)
		}
		r.rest = rest
		if rest != "" && isPatternLetter(rest[0]) {
			if !slices.Contains(r.counters, rest[:1]) {
				r.counters = append(r.counters, rest[:1])
			}
			term, r.rest = pattern.Count(slices.Index(r.counters, rest[:1])), rest[1:]
		} else if digits == "" {
			r.fail("a number or a counter, which is one letter, is missing here")
		}
		if sign == "-" {
			factor = -factor
		}
		sum = sum.Plus(factor, term)
	}
	return sum
}

// chain reads the comparisons that follow some sums.
func (r *patternReader) chain(left []pattern.Sum) {
	for first := true; ; first = false {
		sign := r.take(">=", "≥", ">", "<=", "≤", "<", "=")
		if sign == "" {
			if first {
				r.fail("a condition is as in n >= 1, m > n, w in {a, b}+ or h: {a, b} -> {b, a}")
			}
			return
		}
		right := r.sum()
		for _, sum := range left {
			greater, lesser := sum, right
			if sign[0] == '<' || sign == "≤" || sign == "=" && sum.Lone() < 0 {
				greater, lesser = right, sum
			}
			if sign == ">" || sign == "<" {
				lesser.Constant++
			}
			if greater.Lone() < 0 {
				r.fail("a condition gives one counter its least value, as in m > n or m >= 2n + 1")
			}
			r.bounds = append(r.bounds, patternBound{greater.Lone(), lesser, sign == "="})
		}
		left = []pattern.Sum{right}
	}
}

// resolve gives the spec its counters. Each has the first of its conditions that uses others, or else
// its largest constant.
func (r *patternReader) resolve(spec pattern.Spec) pattern.Spec {
	r.values = r.solve()
	if r.err != nil {
		return spec
	}
	renumbered := make([]pattern.Sum, len(r.counters))
	for i, name := range r.counters {
		if r.values[i].Lone() == i {
			renumbered[i] = pattern.Count(len(spec.Counters))
			spec.Counters = append(spec.Counters, pattern.Counter{Name: name})
		}
	}
	for i, value := range r.values {
		r.values[i] = value.Substitute(renumbered)
	}
	for i, item := range spec.Items {
		spec.Items[i].Times = item.Times.Substitute(r.values)
	}
	for _, b := range r.bounds {
		i, sum := r.values[b.counter].Lone(), b.sum.Substitute(r.values)
		if b.exact || i < 0 {
			continue
		}
		if least := &spec.Counters[i].Least; least.IsConstant() && (!sum.IsConstant() || sum.Constant > least.Constant) {
			*least = sum
		}
	}
	return spec
}

// solve returns each counter in terms of those that no equation defines.
func (r *patternReader) solve() []pattern.Sum {
	values := plainCounters(len(r.counters))
	for _, b := range r.bounds {
		if !b.exact || r.err != nil {
			continue
		}
		defined, sum := values[b.counter].Lone(), b.sum.Substitute(values)
		if err := sum.Check(); err != nil {
			r.fail("%v", err)
		} else if defined < 0 || sum.Factor(defined) != 0 {
			r.fail("an equation gives one counter in terms of others, once, as in k = n + m")
		} else {
			step := plainCounters(len(values))
			step[defined] = sum
			for i, value := range values {
				values[i] = value.Substitute(step)
			}
		}
	}
	return values
}

func plainCounters(n int) []pattern.Sum {
	sums := make([]pattern.Sum, n)
	for i := range sums {
		sums[i] = pattern.Count(i)
	}
	return sums
}

// unimplied returns a counter with a condition that does not follow from those of the spec, or "".
func (r *patternReader) unimplied(spec pattern.Spec) string {
	above := plainCounters(len(spec.Counters)) // each counter, in terms of how far all are above their bounds
	for range above {
		for i, c := range spec.Counters {
			above[i] = c.Least.Substitute(above).Plus(1, pattern.Count(i))
		}
	}
	for _, b := range r.bounds {
		margin := pattern.Count(b.counter).Plus(-1, b.sum).Substitute(r.values).Substitute(above)
		if slices.Min(append(margin.Factors, margin.Constant)) < 0 {
			return r.counters[b.counter]
		}
	}
	return ""
}
