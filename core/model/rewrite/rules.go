package rewrite

import (
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// A Class is a named set of input symbols, which may hold the alphabet's Other.
type Class struct {
	Name    string
	Members []word.Symbol // sorted
}

// An Item is one place of a pattern: a symbol, or any member of a class.
type Item struct {
	Symbol word.Symbol // if Class is nil
	Class  *Class
	Star   bool // any number of them, none included
}

// Has reports whether s can stand in the item's place.
func (it Item) Has(s word.Symbol) bool {
	if it.Class == nil {
		return s == it.Symbol
	}
	_, found := slices.BinarySearch(it.Class.Members, s)
	return found
}

// A Context is what must stand on one side of a change, in the input.
type Context struct {
	Items []Item // in reading order; at most one is starred
	Edge  bool   // the items reach the edge of the word, written #
}

// Copy stands, in the To of a rule, for the first symbol that its From reads.
const Copy word.Symbol = -2

// A Rule is From → To / Left _ Right. It is an ending if Right is # alone, else an insertion if From is
// empty, and else a change. One that writes what it reads keeps later rules from applying.
type Rule struct {
	From        []Item    // none is starred
	To          word.Word // output symbols, and [Copy]
	Left, Right Context
	Tags        []word.Symbol // the input must have all of these
	// Slot lets several endings, or several insertions at one place, be written one after another.
	// It is 0 for a change, and for a rule that has Copy.
	Slot   int
	Covers int // how many examples it applies to
}

// Ending reports whether r applies only at the end of a word.
func (r *Rule) Ending() bool { return r.Right.Edge && len(r.Right.Items) == 0 }

// An Exception is a whole input, with its tags, and its output.
type Exception struct{ In, Out word.Word }

// Rules is a total function on words. An input is its leading tags and then its letters. An exception has its
// own output. Otherwise the rules whose tags the input has apply to the letters, with every context read on
// all the letters of the input:
//
//  1. In each slot the first ending that matches is chosen. The longest From among them is cut off, which
//     leaves the stem.
//  2. The stem is read from left to right. At each place, the stem's end included, the first insertion of each
//     slot that matches is written. Then the first change that matches, with its From inside the stem, is
//     written and its From is passed over. If there is none, one letter is copied.
//  3. The chosen endings are written.
//
// Slots are written in rising order. A symbol is copied by its name, so Other is copied as Other.
type Rules struct {
	inputs, outputs *word.Alphabet
	rules           []Rule
	exceptions      []Exception

	listed map[string]int // an exception's place, by the key of its input
	copies []word.Symbol  // the output symbol of the same name
	isTag  []bool
	tags   []word.Symbol // those that some rule asks for
	// Sets of rules, a bit for each. asking is by tag. The others are by the letter that a rule could apply at,
	// with one more entry for none: the last letter for an ending, and the next for the rest.
	asking, endings, insertions, changes ruleSets
}

// ruleSets is a table of sets of rules, all of one width.
type ruleSets struct {
	width int
	bits  []uint64
}

func (t ruleSets) of(s word.Symbol) []uint64 { return t.bits[int(s)*t.width:][:t.width] }

func (t ruleSets) add(s word.Symbol, rule int) { t.of(s)[rule/64] |= 1 << (rule % 64) }

// New returns the function of the given rules and exceptions, which it keeps. Both alphabets must be open, and
// outputs must list each letter of inputs that can be copied.
func New(inputs, outputs *word.Alphabet, rules []Rule, exceptions []Exception) *Rules {
	m := &Rules{
		inputs: inputs, outputs: outputs, rules: rules, exceptions: exceptions,
		listed: make(map[string]int, len(exceptions)), copies: inputs.Mapping(outputs), isTag: make([]bool, inputs.Len()),
	}
	m.copies[inputs.Other()] = outputs.Other()
	for i, e := range slices.Backward(exceptions) {
		m.listed[e.In.Key()] = i
	}
	for s := range m.isTag {
		m.isTag[s] = inputs.IsTag(word.Symbol(s))
	}
	width := (len(rules) + 63) / 64
	for _, t := range []*ruleSets{&m.asking, &m.endings, &m.insertions, &m.changes} {
		*t = ruleSets{width, make([]uint64, (inputs.Len()+1)*width)}
	}
	for i := range rules {
		m.index(i)
	}
	for s := range word.Symbol(inputs.Len()) {
		if slices.ContainsFunc(m.asking.of(s), func(set uint64) bool { return set != 0 }) {
			m.tags = append(m.tags, s)
		}
	}
	return m
}

func (m *Rules) index(i int) {
	r := &m.rules[i]
	for _, tag := range r.Tags {
		m.asking.add(tag, i)
	}
	table, near := m.changes, r.From
	switch {
	case r.Ending():
		if table = m.endings; len(near) == 0 {
			near = r.Left.Items
		}
		near = near[max(len(near)-1, 0):]
	case len(r.From) == 0:
		table, near = m.insertions, r.Right.Items
	}
	switch {
	case len(near) == 0 || near[0].Star:
		for s := range word.Symbol(m.inputs.Len() + 1) {
			table.add(s, i)
		}
	case near[0].Class == nil:
		table.add(near[0].Symbol, i)
	default:
		for _, s := range near[0].Class.Members {
			table.add(s, i)
		}
	}
}

// Alphabet returns the symbols that m reads.
func (m *Rules) Alphabet() *word.Alphabet { return m.inputs }

// Outputs returns the symbols that m writes.
func (m *Rules) Outputs() *word.Alphabet { return m.outputs }

// List returns the rules in order. The caller must not change them.
func (m *Rules) List() []Rule { return m.rules }

// Exceptions returns the exceptions. The caller must not change them.
func (m *Rules) Exceptions() []Exception { return m.exceptions }

// A Firing is one piece of an output: what became of the symbols From to To-1 of the input, tags counted.
type Firing struct {
	Rule     int // a place in [Rules.List], or Copied or Excepted
	From, To int
	Out      word.Word
}

// What a [Firing] has in place of a rule.
const (
	Copied   = -1
	Excepted = -2
)

// Apply returns the output of w, which must not hold [word.Unknown]. It calls fired, unless that is nil, with
// each piece of the output in order.
func (m *Rules) Apply(w word.Word, fired func(Firing)) word.Word {
	if len(m.listed) > 0 {
		if i, ok := m.listed[w.Key()]; ok {
			if fired != nil {
				fired(Firing{Excepted, 0, len(w), m.exceptions[i].Out})
			}
			return slices.Clone(m.exceptions[i].Out)
		}
	}
	start := 0
	for start < len(w) && m.isTag[w[start]] {
		start++
	}
	var room [64]uint64
	barred := append(room[:0], make([]uint64, m.asking.width)...)
	for _, tag := range m.tags {
		if !slices.Contains(w[:start], tag) {
			for k, set := range m.asking.of(tag) {
				barred[k] |= set
			}
		}
	}
	letters, out := w[start:], make(word.Word, 0, len(w)+8)
	write := func(rule, from, to int, text word.Word) {
		before := len(out)
		for _, s := range text {
			if s == Copy {
				s = m.copies[letters[from]]
			}
			out = append(out, s)
		}
		if fired != nil {
			fired(Firing{rule, start + from, start + to, slices.Clip(out[before:])})
		}
	}
	var endingRoom, otherRoom [8]int
	n := len(letters)
	endings, stem := m.choose(endingRoom[:0], m.endings.of(m.letter(letters, n-1)), barred, letters, -1, n), n
	for _, i := range endings {
		stem = min(stem, n-len(m.rules[i].From))
	}
	for at := 0; ; {
		next := m.letter(letters, at)
		for _, i := range m.choose(otherRoom[:0], m.insertions.of(next), barred, letters, at, stem) {
			write(i, at, at, m.rules[i].To)
		}
		if at == stem {
			break
		}
		rule, length, text := Copied, 1, word.Word{Copy}
		if change := m.choose(otherRoom[:0], m.changes.of(next), barred, letters, at, stem); len(change) > 0 {
			rule, length, text = change[0], len(m.rules[change[0]].From), m.rules[change[0]].To
		}
		write(rule, at, at+length, text)
		at += length
	}
	for _, i := range endings {
		write(i, n-len(m.rules[i].From), n, m.rules[i].To)
	}
	return out
}

// letter returns the row of the index for a place, which may be outside the word.
func (m *Rules) letter(letters word.Word, at int) word.Symbol {
	if at < 0 || at >= len(letters) {
		return word.Symbol(m.inputs.Len())
	}
	return letters[at]
}

// choose appends the first candidate of each slot, in the order of the slots, whose From starts at the given
// place and ends by limit. A negative place is wherever From ends at limit.
func (m *Rules) choose(chosen []int, candidates, barred []uint64, letters word.Word, at, limit int) []int {
	for k, set := range candidates {
		for set &^= barred[k]; set != 0; set &= set - 1 {
			i := k*64 + bits.TrailingZeros64(set)
			r, from, place := &m.rules[i], at, 0
			for place < len(chosen) && m.rules[chosen[place]].Slot < r.Slot {
				place++
			}
			if at < 0 {
				from = limit - len(r.From)
			}
			filled := place < len(chosen) && m.rules[chosen[place]].Slot == r.Slot
			if !filled && from >= 0 && from+len(r.From) <= limit && r.Matches(letters, from) {
				chosen = slices.Insert(chosen, place, i)
			}
		}
	}
	return chosen
}

// Matches reports whether From stands at the given place of a word without tags, in its contexts.
func (r *Rule) Matches(letters word.Word, at int) bool {
	return Context{Items: r.From}.matches(letters, at, 1) &&
		r.Left.matches(letters, at-1, -1) && r.Right.matches(letters, at+len(r.From), 1)
}

// matches reads the context outwards from a place: to the right if step is 1, and to the left if it is -1.
func (c Context) matches(letters word.Word, at, step int) bool {
	var star *Item
	starAt, afterStar := 0, 0
	for k := 0; ; {
		inside := uint(at) < uint(len(letters))
		if k < len(c.Items) {
			it := &c.Items[k]
			if step < 0 {
				it = &c.Items[len(c.Items)-1-k]
			}
			if k++; it.Star {
				star, starAt, afterStar = it, at, k
				continue
			}
			if inside && it.Has(letters[at]) {
				at += step
				continue
			}
		} else if !c.Edge || !inside {
			return true
		}
		// The star takes one more letter, and the rest is tried again.
		if star == nil || uint(starAt) >= uint(len(letters)) || !star.Has(letters[starAt]) {
			return false
		}
		starAt += step
		at, k = starAt, afterStar
	}
}
