// Package ebnf holds grammars whose right sides are expressions, with classes,
// counts, options and lists. That is the form in which people write languages, so
// it is the one that learners build, the judge prices and the page states.
//
// It is a form of a model and no kind of its own: [Grammar.CFG] and
// [Grammar.Expression] give a model, and [FromCFG] and [FromExpression] recover the
// form. All keep the language. Functions recurse on terms, which are never deeper
// than [MaxDepth] if they come from here.
package ebnf

import (
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// An Op is the operator of a [Term].
type Op uint8

// The operators.
const (
	ClassOp    Op = iota // one of Symbols; with none, the empty language
	CallOp               // a word of Rule
	SequenceOp           // the Items in a row; with none, the empty word
	ChoiceOp             // one of two or more Items
	RepeatOp             // from Min to Max times the one of Items
)

// Unbounded is the Max of a repetition that has no end.
const Unbounded = 1 << 30

// MaxDepth bounds the nesting of terms. Nobody reads a tenth of it.
const MaxDepth = 128

// A Term is an immutable expression. Only the constructors make one, and they
// simplify: no sequence or choice holds another directly.
type Term struct {
	Op       Op
	Symbols  word.Word // sorted
	Rule     int
	Items    []*Term
	Min, Max int

	hash        uint64
	size, depth int
	calls       bool
}

func made(t Term) *Term {
	t.hash, t.size, t.depth, t.calls = uint64(t.Op), 1, 1, t.Op == CallOp
	for _, n := range []int{t.Rule, t.Min, t.Max} {
		t.hash = hashing.Extend(t.hash, uint64(n))
	}
	for _, s := range t.Symbols {
		t.hash = hashing.Extend(t.hash, uint64(s))
	}
	if t.Op == SequenceOp && len(t.Items) > 0 {
		t.size = 0
	}
	for _, item := range t.Items {
		t.hash = hashing.Extend(t.hash, item.hash)
		t.size, t.depth, t.calls = min(t.size+item.size, Unbounded), max(t.depth, item.depth+1), t.calls || item.calls
	}
	return &t
}

// Hash returns a number that is the same for equal terms.
func (t *Term) Hash() uint64 { return t.hash }

// Size counts the classes, calls, choices and repetitions that t is written with.
func (t *Term) Size() int { return t.size }

// HasCalls reports whether t calls any rule.
func (t *Term) HasCalls() bool { return t.calls }

// IsEmptyWord reports whether t is the empty sequence.
func (t *Term) IsEmptyWord() bool { return t.Op == SequenceOp && len(t.Items) == 0 }

// IsSymbol reports whether t is a class of one symbol.
func (t *Term) IsSymbol() bool { return t.Op == ClassOp && len(t.Symbols) == 1 }

func (t *Term) isNothing() bool { return t.Op == ClassOp && len(t.Symbols) == 0 }

// Equal reports whether two terms are written alike.
func Equal(t, u *Term) bool {
	return t == u || t.hash == u.hash && t.Op == u.Op && t.Rule == u.Rule && t.Min == u.Min && t.Max == u.Max &&
		slices.Equal(t.Symbols, u.Symbols) && equalRows(t.Items, u.Items)
}

func equalRows(x, y []*Term) bool { return slices.EqualFunc(x, y, Equal) }

// Factors returns the terms that t is the sequence of. The caller must not change them.
func (t *Term) Factors() []*Term {
	if t.Op == SequenceOp {
		return t.Items
	}
	return []*Term{t}
}

// Alternatives returns the terms that t is the choice of, with the empty word first if t is an option.
func (t *Term) Alternatives() []*Term {
	switch {
	case t.Op == RepeatOp && t.Min == 0 && t.Max == 1:
		return append([]*Term{Sequence()}, t.Items[0].Alternatives()...)
	case t.Op == ChoiceOp:
		return t.Items
	case t.isNothing():
		return nil
	}
	return []*Term{t}
}

// Class returns the term that reads one of the symbols, which may repeat.
func Class(symbols ...word.Symbol) *Term {
	return made(Term{Op: ClassOp, Symbols: slices.Compact(slices.Sorted(slices.Values(symbols)))})
}

// Call returns the term that reads a word of a rule.
func Call(rule int) *Term { return made(Term{Op: CallOp, Rule: rule}) }

// Literal returns the term that reads w.
func Literal(w word.Word) *Term {
	items := make([]*Term, len(w))
	for i, s := range w {
		items[i] = Class(s)
	}
	return joined(items)
}

// List returns one or more items, with the separator between them.
func List(item, separator *Term) *Term {
	return Sequence(item, Repeat(Sequence(separator, item), 0, Unbounded))
}

func joined(items []*Term) *Term {
	if len(items) == 1 {
		return items[0]
	}
	return made(Term{Op: SequenceOp, Items: items})
}

// Sequence returns the terms in a row. Neighbours that repeat one thing become
// one count, as in x x* = x+, but doubled letters and calls stay as they are.
func Sequence(terms ...*Term) *Term {
	var row []*Term
	for _, t := range terms {
		if t.isNothing() {
			return t
		}
		row = append(row, t.Factors()...)
	}
	// Runs are counted before groups, so that no group takes a part of a run.
	for _, period := range []int{1, maxPeriod} {
		factors := row
		row = row[:0]
		for _, factor := range factors {
			row = append(row, factor)
			for merged := true; merged; {
				row, merged = mergeLast(row, period)
			}
		}
	}
	return joined(row)
}

func (t *Term) counted() (body *Term, least, most int) {
	if t.Op == RepeatOp {
		return t.Items[0], t.Min, t.Max
	}
	return t, 1, 1
}

// maxPeriod bounds the group that a sequence looks for repeats of.
const maxPeriod = 12

// mergeLast makes one repetition of the end of a row, if it can. With a period of 1 it makes none of a group.
func mergeLast(row []*Term, period int) (_ []*Term, merged bool) {
	n := len(row)
	if n < 2 {
		return row, false
	}
	replace := func(count int, body *Term, least, most int) ([]*Term, bool) {
		return append(row[:n-count], Repeat(body, least, min(most, Unbounded))), true
	}
	last := row[n-1]
	x, xMin, xMax := row[n-2].counted()
	y, yMin, yMax := last.counted()
	if Equal(x, y) && (x != row[n-2] || y != last || !x.IsSymbol() && x.Op != CallOp) {
		return replace(2, x, xMin+yMin, xMax+yMax)
	}
	if k := len(y.Items); period > 1 && y.Op == SequenceOp && k < n && equalRows(row[n-1-k:n-1], y.Items) {
		return replace(k+1, y, yMin+1, yMax+1)
	}
	for k := 2; k <= period && k < n; k++ {
		group := row[n-k:]
		if body, least, most := row[n-k-1].counted(); body.Op == SequenceOp && equalRows(body.Items, group) {
			return replace(k+1, body, least+1, most+1)
		}
		if 3*k <= n && equalRows(row[n-2*k:n-k], group) && equalRows(row[n-3*k:n-2*k], group) &&
			slices.ContainsFunc(group, func(t *Term) bool { return !t.IsSymbol() && t.Op != CallOp }) {
			return replace(3*k, joined(slices.Clone(group)), 3, 3)
		}
	}
	return row, false
}

// Choice returns one of the terms. Their classes become one, and the empty word makes an option.
func Choice(terms ...*Term) *Term {
	var items []*Term
	var symbols word.Word
	class, optional, seen := -1, false, map[uint64]*Term{}
	for _, t := range terms {
		for _, item := range t.Alternatives() {
			switch earlier := seen[item.hash]; {
			case item.IsEmptyWord():
				optional = true
			case item.Op == ClassOp:
				if class < 0 {
					class, items = len(items), append(items, item)
				}
				symbols = append(symbols, item.Symbols...)
			case earlier == nil || !Equal(earlier, item):
				seen[item.hash], items = item, append(items, item)
			}
		}
	}
	if class >= 0 {
		items[class] = Class(symbols...)
	}
	var choice *Term
	switch len(items) {
	case 0:
		choice = Class()
	case 1:
		choice = items[0]
	default:
		choice = made(Term{Op: ChoiceOp, Items: items})
	}
	if optional {
		return Repeat(choice, 0, 1)
	}
	return choice
}

// Repeat returns t from least to most times. most may be [Unbounded].
func Repeat(t *Term, least, most int) *Term {
	switch {
	case most == 0 || t.IsEmptyWord() || t.isNothing() && least == 0:
		return Sequence()
	case least == 1 && most == 1 || t.isNothing():
		return t
	case t.Op == RepeatOp && (least == most || times(least+1, t.Min) <= times(least, t.Max)+1):
		// No count is skipped between one number of rounds and the next.
		return Repeat(t.Items[0], times(least, t.Min), times(most, t.Max))
	}
	return made(Term{Op: RepeatOp, Items: []*Term{t}, Min: least, Max: most})
}

func times(m, n int) int { return int(min(int64(m)*int64(n), Unbounded)) }

// With returns t with each item replaced by what f makes of it.
func (t *Term) With(f func(*Term) *Term) *Term {
	items := make([]*Term, len(t.Items))
	for i, item := range t.Items {
		items[i] = f(item)
	}
	switch {
	case slices.Equal(items, t.Items):
		return t
	case t.Op == SequenceOp:
		return Sequence(items...)
	case t.Op == ChoiceOp:
		return Choice(items...)
	}
	return Repeat(items[0], t.Min, t.Max)
}

// Substitute returns t with each call replaced by what f returns for it.
func (t *Term) Substitute(f func(call *Term) *Term) *Term {
	switch {
	case !t.calls:
		return t
	case t.Op == CallOp:
		return f(t)
	}
	return t.With(func(item *Term) *Term { return item.Substitute(f) })
}

// Walk calls visit with t and each term within it, a term before its items.
func (t *Term) Walk(visit func(*Term)) {
	visit(t)
	for _, item := range t.Items {
		item.Walk(visit)
	}
}

// WithClasses returns t with each class replaced by what f returns for it.
func (t *Term) WithClasses(f func(class *Term) *Term) *Term {
	if t.Op == ClassOp {
		return f(t)
	}
	return t.With(func(item *Term) *Term { return item.WithClasses(f) })
}
