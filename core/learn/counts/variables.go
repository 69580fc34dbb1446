package counts

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// A role is what a column is: a constant, or a variable's first copy or a later one.
type role struct {
	column
	original int  // the place of the variable's first copy, or -1 for a constant
	copied   bool // it is a first copy, and there is another
	likeness
}

// A reach is how far variables go beyond the values that were seen.
type reach struct {
	named  bool // they range over named classes
	pooled bool // they all range over the same symbols
	length lengthRule
}

type lengthRule uint8

const (
	anyLength  lengthRule = iota // empty only if that was seen
	sameLength                   // fixed where it never varied
	mayBeEmpty
	middleOptional // as anyLength, but a single symbol may be missing
	numLengthRules
)

// offerColumns offers the patterns that a cut gives, if some column is a copy.
func (s *search) offerColumns(columns []column) {
	var roles []role
	copied := -1
	for i, c := range columns {
		r, free := role{column: c, original: i}, c.variesFreely()
		if c.isConstant() {
			r.original = -1
		}
		for j := 0; free && j < i && r.original == i; j++ {
			if roles[j].original != j {
				continue
			}
			if x, ok := s.likenessOf(columns[j], c); ok {
				r.original, r.likeness, roles[j].copied, copied = j, x, true, i
			}
		}
		roles = append(roles, r)
	}
	if copied < 0 {
		return
	}
	s.pending = func() step.Step { return s.copyStep(roles, copied) }
	for length := range numLengthRules {
		if length == sameLength && roles[copied].reversed { // A mirror image is seldom meant to have one length.
			continue
		}
		for _, named := range []bool{false, true} {
			for _, pooled := range []bool{true, false} {
				if s.b.Spend(256*s.alphabet.Len()) != nil {
					return
				}
				if spec, ok := s.copySpec(roles, reach{named, pooled, length}); ok {
					s.offer(spec)
				}
			}
		}
	}
}

// copySpec reports false if the pattern would need more names than there are.
func (s *search) copySpec(roles []role, r reach) (spec pattern.Spec, ok bool) {
	var pool, constants word.Word
	for i, x := range roles {
		if x.original == i {
			pool = symbolsOf(append(slices.Clone(x.column), pool)...)
		} else if x.original < 0 {
			constants = append(constants, x.column[0]...)
		}
	}
	taken := s.alphabet.Spell(constants)
	name := func(letters string) string {
		for _, letter := range strings.Split(letters, "") {
			if !slices.Contains(taken, letter) {
				taken = append(taken, letter)
				return letter
			}
		}
		ok = false
		return ""
	}
	ok = true
	variables := make([]*pattern.Variable, len(roles))
	for i, x := range roles {
		switch x.original {
		case -1:
			spec.Items = appendLiteral(spec.Items, s.alphabet.Spell(x.column[0]))
			continue
		case i:
			symbols := symbolsOf(x.column...)
			if r.pooled {
				symbols = pool
			}
			names := s.alphabet.Spell(symbolsOf(symbols, s.unread))
			if r.named {
				names = s.namedCover(names)
			}
			variables[i] = r.variable(x, names)
			letters := "wuvxyzstpqr"
			if variables[i].Most == 1 {
				letters = "xyzstpqrwuv"
			}
			variables[i].Name = name(letters)
		}
		item := pattern.Item{Variable: variables[x.original], Reversed: x.reversed}
		if x.image != nil {
			item.Map = s.mapOf(x.image)
			if r.named {
				item.Map = cmp.Or(s.classChange(item.Map), item.Map)
			}
			item.Map.Name = name("hgfe")
		}
		spec.Items = append(spec.Items, item)
	}
	return spec, ok
}

// variable returns the variable of a first copy. A single symbol stays one, unless it is copied.
func (r reach) variable(x role, symbols []string) *pattern.Variable {
	v := &pattern.Variable{Symbols: symbols, Least: len(x.column[0])}
	for _, w := range x.column {
		v.Least, v.Most = min(v.Least, len(w)), max(v.Most, len(w))
	}
	switch {
	case r.length == sameLength && v.Least == v.Most:
	case v.Most == 1 && !x.copied && r.length == middleOptional:
		v.Least = 0
	case v.Most == 1 && !x.copied:
	case r.length == mayBeEmpty:
		v.Least, v.Most = 0, pattern.Unbounded
	default:
		v.Least, v.Most = min(v.Least, 1), pattern.Unbounded
	}
	return v
}

// namedCover widens some symbols to the named classes that hold them, preferring one that holds more of
// them, and then a smaller one. A class with digits, as the hex digits, needs a digit among them.
func (s *search) namedCover(symbols []string) []string {
	key := s.alphabet.Word(symbols...).Key()
	if s.covers[key] == nil {
		s.covers[key] = coverOf(symbols)
	}
	return s.covers[key]
}

func coverOf(symbols []string) []string {
	cover, rest := slices.Clone(symbols), map[string]bool{}
	for _, name := range symbols {
		rest[name] = true
	}
	for {
		var best []string
		most := 1
		for _, class := range ebnf.Classes {
			var held []string
			for _, name := range class.Names {
				if rest[name] {
					held = append(held, name)
				}
			}
			lacksDigits := slices.Contains(class.Names, "0") && !slices.ContainsFunc(held, isDigit)
			if len(held) >= most && !lacksDigits {
				best, most = class.Names, len(held)
			}
		}
		if best == nil {
			return word.NewClass(cover...).Names
		}
		for _, name := range best {
			cover, rest[name] = append(cover, name), false
		}
	}
}

func isDigit(name string) bool { return strings.IndexFunc(name, unicode.IsDigit) == 0 }

func isSign(name string) bool {
	return !isDigit(name) && strings.IndexFunc(name, unicode.IsLetter) != 0
}

func (s *search) mapOf(image map[word.Symbol]word.Symbol) *pattern.Map {
	m := &pattern.Map{}
	for _, from := range slices.Sorted(maps.Keys(image)) {
		m.From, m.To = append(m.From, s.alphabet.Name(from)), append(m.To, s.alphabet.Name(image[from]))
	}
	return m
}

// classChange returns the map from one named class to another, in their order, that a seen map is
// part of, or nil.
func (s *search) classChange(seen *pattern.Map) *pattern.Map {
	whole := &pattern.Map{From: s.namedCover(seen.From), To: s.namedCover(seen.To)}
	if len(whole.From) != len(whole.To) || len(whole.From) == len(seen.From) {
		return nil
	}
	for i, name := range seen.From {
		if at, _ := slices.BinarySearch(whole.From, name); whole.To[at] != seen.To[i] {
			return nil
		}
	}
	return whole
}
