// Package pattern holds languages of counts and copies, such as aⁿbⁿcⁿ and ww.
//
// A pattern is a row of items. A run repeats a unit a number of times that is linear in some
// counters, so runs alone give a bounded language whose exponents are a linear set (Ginsburg
// 1966). A copy is the value of a variable (Angluin 1980), which may be reversed or have its
// symbols replaced. Runs of single symbols may also be taken in any order.
//
// Membership is decided on the pattern itself, and takes about linear time if each item shows
// where it ends. Recursion is bounded by [MaxItems] and [MaxCounters].
package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

// The limits on a pattern, each far past what a person writes. MaxSize bounds each number, and
// the symbols of a shortest member.
const (
	MaxItems    = 64
	MaxCounters = 32
	MaxSize     = 10_000
)

var errLarge = fmt.Errorf("the pattern is too large: its numbers and its shortest member are limited to %d", MaxSize)

// A Pattern is an immutable language of counts and copies.
type Pattern struct {
	spec     Spec
	alphabet *word.Alphabet
	growths  []growth // one for each counter, and then one for each variable
	pieces   []piece
	values   []Sum // of the counters, in terms of the steps of their growths
	shortest int   // the length when each growth takes its least steps
	grammar  func() *mcfg.Grammar
}

// A growth is one way in which a member gets longer, whatever the others do. A step adds a symbol
// to a variable, or 1 to a counter and to those that it bounds.
type growth struct {
	least, most int       // steps
	weight      int       // the symbols that a step adds
	symbols     word.Word // of a variable, in order
	pieces      []int
}

// A piece is a constant, or the part of an item that one growth makes.
type piece struct {
	item     int
	growth   int       // or fixed
	unit     word.Word // the constant, or what a step of a counter adds
	reversed bool
	image    []word.Symbol // by symbol, if a map applies
}

const fixed = -1

var _ model.Language = (*Pattern)(nil)

// New returns the pattern of a spec, which it keeps. Its alphabet is the given one, which may be
// nil, with any symbols of the spec that it lacks.
func New(spec Spec, alphabet *word.Alphabet) (*Pattern, error) {
	if len(spec.Items) > MaxItems || len(spec.Counters) > MaxCounters {
		return nil, fmt.Errorf("a pattern has at most %d items and %d counters", MaxItems, MaxCounters)
	}
	if names := spec.symbols(); alphabet == nil {
		alphabet = word.NewAlphabet(names...)
	} else if slices.ContainsFunc(names, func(name string) bool { return !alphabet.Has(name) }) {
		alphabet = alphabet.Union(word.NewAlphabet(names...))
	}
	p := &Pattern{spec: spec, alphabet: alphabet}
	for _, stage := range []func() error{p.checkOrder, p.addCounters, p.addVariables, p.addPieces, p.measure} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	p.grammar = sync.OnceValue(p.buildGrammar)
	return p, nil
}

func (p *Pattern) checkOrder() error {
	if !p.spec.AnyOrder {
		return nil
	}
	seen := map[string]bool{}
	for _, item := range p.spec.Items {
		if len(item.Unit) != 1 || seen[item.Unit[0]] {
			return errors.New("only runs of single symbols, each written once, can stand in any order")
		}
		seen[item.Unit[0]] = true
	}
	return nil
}

// addCounters makes each counter its own growth plus the counters that bound it. The constant of
// a bound is the growth's least steps, which gives S → ab | aSb; but if something is subtracted,
// it is added to the counter at once, to pay for that.
func (p *Pattern) addCounters() error {
	counters := p.spec.Counters
	subtracts := slices.ContainsFunc(p.spec.Items, func(item Item) bool { return item.Times.Constant < 0 }) ||
		slices.ContainsFunc(counters, func(c Counter) bool { return c.Least.Constant < 0 })
	p.growths, p.values = make([]growth, len(counters)), make([]Sum, len(counters))
	waits := func(c Counter) bool {
		for j, f := range c.Least.Factors {
			if f != 0 && p.values[j].Factors == nil {
				return true
			}
		}
		return false
	}
	for range counters {
		i := 0
		for i < len(counters) && (p.values[i].Factors != nil || waits(counters[i])) {
			i++
		}
		if i == len(counters) {
			return errors.New("the conditions bound the counters by each other in a circle")
		}
		bound := counters[i].Least
		p.growths[i].most = Unbounded
		if !subtracts {
			p.growths[i].least, bound.Constant = bound.Constant, 0
		}
		p.values[i] = bound.Substitute(p.values).Plus(1, Count(i))
		if err := cmp.Or(counters[i].Least.Check(), p.values[i].Check()); err != nil {
			return err
		}
	}
	return nil
}

// Check reports a sum that no pattern can hold.
func (s Sum) Check() error {
	switch {
	case slices.ContainsFunc(s.Factors, func(f int) bool { return f < 0 }):
		return errors.New("a counter cannot be subtracted: name the difference, as in a^(k+m) b^m")
	case max(s.Constant, -s.Constant, slices.Max(append([]int{0}, s.Factors...))) > MaxSize:
		return errLarge
	}
	return nil
}

func (p *Pattern) addVariables() error {
	for _, v := range p.spec.Variables() {
		first := p.spec.Items[slices.IndexFunc(p.spec.Items, func(item Item) bool { return item.Variable == v })]
		switch {
		case first.Reversed || first.Map != nil:
			return fmt.Errorf("the first copy of %s must be plain: reverse or map the later ones", v.Name)
		case len(v.Symbols) == 0:
			return fmt.Errorf("%s has no symbols", v.Name)
		case v.Least > MaxSize:
			return errLarge
		case v.Least < 0, v.Least != v.Most && (v.Least > 1 || v.Most != Unbounded && v.Most != 1):
			return fmt.Errorf("the length of %s must be fixed, or as *, + or ? allows", v.Name)
		}
		symbols := slices.Compact(slices.Sorted(slices.Values(p.alphabet.Word(v.Symbols...))))
		p.growths = append(p.growths, growth{least: v.Least, most: v.Most, symbols: symbols})
	}
	return nil
}

func (p *Pattern) addPieces() error {
	times := make([]Sum, len(p.spec.Items))
	for i, item := range p.spec.Items {
		times[i] = item.Times.Substitute(p.values)
		if err := cmp.Or(item.Times.Check(), times[i].Check()); err != nil {
			return err
		}
	}
	for i, item := range p.spec.Items {
		add := p.addCopy
		if item.Variable == nil {
			add = func(i int) error { return p.addRun(i, times) }
		}
		if err := add(i); err != nil {
			return err
		}
	}
	return nil
}

// addRun adds the pieces of a run, which commute. Those that go with an earlier run come first, and
// those that go with a later one last, in the order that nests them if any does.
func (p *Pattern) addRun(i int, times []Sum) error {
	unit := p.alphabet.Word(p.spec.Items[i].Unit...)
	if times[i].Constant < 0 {
		return errors.New("a run could be shorter than nothing: give its counters larger least values")
	}
	type share struct{ growth, times, side, partner, tie int }
	shares := []share{{growth: fixed, times: times[i].Constant}}
	for g, f := range times[i].Factors {
		s := share{growth: g, times: f, tie: g}
		for j := len(times) - 1; j >= 0 && s.side >= 0; j-- {
			if j != i && times[j].Factor(g) != 0 {
				s.side, s.partner = cmp.Compare(j, i), j
			}
		}
		shares = append(shares, s)
	}
	slices.SortStableFunc(shares, func(x, y share) int {
		return cmp.Or(x.side-y.side, y.partner-x.partner, x.side*(x.tie-y.tie))
	})
	for _, s := range shares {
		if s.times*len(unit) > MaxSize {
			return errLarge
		}
		if s.times*len(unit) > 0 {
			p.add(piece{item: i, growth: s.growth, unit: slices.Repeat(unit, s.times)})
		}
	}
	return nil
}

func (p *Pattern) addCopy(i int) error {
	item := p.spec.Items[i]
	g := len(p.spec.Counters) + slices.Index(p.spec.Variables(), item.Variable)
	c := piece{item: i, growth: g, reversed: item.Reversed}
	if m := item.Map; m != nil {
		if len(m.From) != len(m.To) || word.NewAlphabet(m.From...).Len() != len(m.From) {
			return fmt.Errorf("%s must list each symbol once, and as many symbols after its arrow as before", m.Name)
		}
		c.image = slices.Repeat(word.Word{word.Unknown}, p.alphabet.Len())
		for k, name := range m.From {
			c.image[p.alphabet.Symbol(name)] = p.alphabet.Symbol(m.To[k])
		}
		if k := slices.Index(p.growths[g].symbols.Map(c.image), word.Unknown); k >= 0 {
			return fmt.Errorf("%s does not say what becomes of %s", m.Name, p.alphabet.Excerpt(p.growths[g].symbols[k:k+1]))
		}
	}
	p.add(c)
	return nil
}

func (p *Pattern) add(c piece) {
	if c.growth == fixed {
		p.shortest += len(c.unit)
	} else {
		g := &p.growths[c.growth]
		g.pieces, g.weight = append(g.pieces, len(p.pieces)), g.weight+c.width()
	}
	p.pieces = append(p.pieces, c)
}

// width returns the symbols that a step adds to c.
func (c piece) width() int { return max(1, len(c.unit)) }

// size returns the length of c, given the steps of the growths.
func (c piece) size(steps []int) int {
	if c.growth == fixed {
		return len(c.unit)
	}
	return steps[c.growth] * c.width()
}

func (p *Pattern) measure() error {
	for i, g := range p.growths {
		if g.weight == 0 {
			return fmt.Errorf("no run is counted by %s", p.spec.Counters[i].Name)
		}
		p.shortest += g.least * g.weight
	}
	if p.shortest > MaxSize {
		return errLarge
	}
	if p.spec.NonEmpty && p.longest() == 0 {
		return errors.New("the pattern has no member")
	}
	return nil
}

// least returns a length that no member is shorter than.
func (p *Pattern) least() int {
	if p.spec.NonEmpty {
		return max(1, p.shortest)
	}
	return p.shortest
}

// Kind returns [model.Pattern].
func (*Pattern) Kind() model.Kind { return model.Pattern }

// Alphabet returns the pattern's symbols.
func (p *Pattern) Alphabet() *word.Alphabet { return p.alphabet }

// Spec returns the pattern as it was written. The caller must not change it.
func (p *Pattern) Spec() Spec { return p.spec }

// longest returns the length of a longest member, or [Unbounded].
func (p *Pattern) longest() int {
	length := p.shortest
	for _, g := range p.growths {
		if g.most == Unbounded {
			return Unbounded
		}
		length += (g.most - g.least) * g.weight
	}
	return length
}

// Properties returns the pattern's sizes and classes.
func (p *Pattern) Properties(*budget.Budget) []model.Property {
	extent, contextFree := automaton.Infinite, "unknown"
	if p.longest() != Unbounded {
		extent = automaton.Finite
	}
	if g := p.grammar(); extent == automaton.Finite || g != nil && g.Dimension() == 1 {
		contextFree = model.YesNo(true)
	}
	return []model.Property{
		{Key: "counters", Value: strconv.Itoa(len(p.spec.Counters))},
		{Key: "variables", Value: strconv.Itoa(len(p.spec.Variables()))},
		{Key: "symbols", Value: strconv.Itoa(p.alphabet.Len())},
		{Key: "language", Value: string(extent)},
		{Key: "context-free language", Value: contextFree},
	}
}
