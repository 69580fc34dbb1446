package grammars

// A pattern is its items, and then conditions after commas. Each character is a symbol, unless it is
// syntax or a condition declares it, and so the conditions are read first.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/model/pattern"
	"github.com/gramfold/gramfold/core/word"
)

// ReadPattern reads a pattern of counts and copies, typed or typeset: a^n b^n c^n, n >= 1.
func ReadPattern(text string) (*pattern.Pattern, error) { return ReadPatternOver(text, nil) }

// ReadPatternOver is [ReadPattern] with an alphabet, which may be nil, that the pattern adds to.
func ReadPatternOver(text string, alphabet *word.Alphabet) (*pattern.Pattern, error) {
	r := &patternReader{variables: map[string]*pattern.Variable{}, maps: map[string]*pattern.Map{}}
	for number, line := range word.Lines(text) {
		switch {
		case word.IsComment(line):
		case r.line != "":
			return nil, word.Errorf(number, "a pattern is one line, with its conditions after commas")
		default:
			r.line, r.rest, r.number = line, line, number
		}
	}
	if r.line == "" {
		return nil, word.Errorf(0, "there is no pattern; one is a^n b^n, n >= 1")
	}
	spec := r.read()
	if r.err != nil {
		return nil, r.err
	}
	p, err := pattern.New(spec, alphabet)
	if err != nil {
		return nil, word.Errorf(r.number, "%v", err)
	}
	if counter := r.unimplied(spec); counter != "" {
		return nil, word.Errorf(r.number, "%s has two conditions, and can have one: a least value, or an equation", counter)
	}
	return p, nil
}

// WritePattern writes a pattern in the signs of a keyboard.
func WritePattern(p *pattern.Pattern) string { return p.String() + "\n" }

// A patternReader keeps its first fault, and then reads nothing more.
type patternReader struct {
	line, rest string
	number     int
	err        error

	counters  []string
	bounds    []patternBound
	values    []pattern.Sum // of the counters, in terms of those that no equation defines
	variables map[string]*pattern.Variable
	maps      map[string]*pattern.Map
	declared  []string // the names of both, in order
	used      []string
}

func (r *patternReader) fail(format string, args ...any) {
	if r.err == nil {
		e := word.Errorf(r.number, format, args...)
		if strings.HasSuffix(r.line, r.rest) {
			e.Column = 1 + utf8.RuneCountInString(r.line[:len(r.line)-len(r.rest)])
		}
		r.err = e
	}
	r.rest = ""
}

// more skips white space, and reports whether anything is left.
func (r *patternReader) more() bool {
	r.rest = strings.TrimLeftFunc(r.rest, unicode.IsSpace)
	return r.rest != "" && r.err == nil
}

// take reads the first of some signs that comes next, or returns "".
func (r *patternReader) take(signs ...string) string {
	rest := strings.TrimLeftFunc(r.rest, unicode.IsSpace)
	for _, sign := range signs {
		if after, found := strings.CutPrefix(rest, sign); found {
			r.rest = after
			return sign
		}
	}
	return ""
}

func (r *patternReader) need(signs ...string) {
	if r.take(signs...) == "" {
		r.fail("%s is missing here", word.Excerpt(signs[0]))
	}
}

// token reads a character or a quoted name.
func (r *patternReader) token() (t word.Token) {
	if !r.more() {
		r.fail("the pattern ends too soon")
		return t
	}
	end := len(r.rest)
	for next := range word.Chars(r.rest) {
		if t.Text != "" {
			end = next.Offset
			break
		}
		t = next
	}
	r.rest = r.rest[len(strings.TrimRightFunc(r.rest[:end], unicode.IsSpace)):]
	return t
}

// symbol reads a symbol, or returns none for the empty word.
func (r *patternReader) symbol() []string {
	r.more()
	before := r.rest
	switch t := r.token(); {
	case t.IsEmptyWord():
		return nil
	case t.Kind == word.Bare && strings.ContainsAny(t.Text, pattern.Syntax):
		r.rest = before
		r.fail("%s is out of place; as a symbol it goes in quotes, and a repetition is written as in a^n",
			word.Excerpt(t.Text))
		return nil
	default:
		return []string{t.Text}
	}
}

var (
	openingBrace = regexp.MustCompile(`^(\pL\w*\s*=\s*)?\{`) // with the language's name, as in L = {
	inAnyOrder   = regexp.MustCompile(`(?i) in any order$`)
	comparison   = regexp.MustCompile(`(\w)\s*(?:[<>]=?|[≤≥]|\\[gl]eq?)\s*(\w)`)
)

func (r *patternReader) read() (spec pattern.Spec) {
	if opening := openingBrace.FindString(r.line); opening != "" && strings.HasSuffix(r.line, "}") {
		r.line = r.line[:len(r.line)-1]
		r.rest = r.line[len(opening):]
	}
	start, whole := len(r.line)-len(r.rest), r.line
	end := len(whole)
	for t := range word.Chars(r.rest) {
		if t.Kind == word.Bare && (t.Text == "," || t.Text == "|") {
			end = start + t.Offset
			break
		}
	}
	for r.rest = whole[end:]; r.more(); {
		r.need(",", "|", "and")
		if r.take("not empty") == "" {
			r.condition()
		} else {
			spec.NonEmpty = true
		}
	}
	body := strings.TrimSpace(whole[:end])
	r.line, spec.AnyOrder = inAnyOrder.ReplaceAllString(body, ""), inAnyOrder.MatchString(body)
	r.rest = r.line[min(start, len(r.line)):]
	if !r.more() {
		r.fail("the pattern has no items; the empty string is %s", word.Empty)
	}
	for r.more() && len(spec.Items) <= pattern.MaxItems {
		spec.Items = r.item(spec.Items, spec.AnyOrder)
	}
	if n := len(spec.Items); n > 0 && spec.Items[n-1].IsLiteral() {
		r.refuseCondition(strings.Join(spec.Items[n-1].Unit, ""))
	}
	for _, name := range r.declared {
		if !slices.Contains(r.used, name) {
			r.fail("%s is declared, and the pattern does not use it", name)
		}
	}
	return r.resolve(spec)
}

// refuseCondition fails if the symbols that end a pattern compare its counters, as those of "a^n : n > 0" do.
func (r *patternReader) refuseCondition(symbols string) {
	found := comparison.FindStringSubmatch(symbols)
	if found == nil || !comparison.MatchString(r.line) { // Quotes keep the line from matching.
		return
	}
	isCounter := func(name string) bool { return slices.Contains(r.counters, name) }
	isLetter := func(name string) bool { return isPatternLetter(name[0]) && !isCounter(name) }
	if slices.ContainsFunc(found[1:], isCounter) && !slices.ContainsFunc(found[1:], isLetter) {
		r.fail("a condition comes after a comma, as in a^n b^n, n >= 1; if %s are symbols, put the sign in quotes",
			word.Excerpt(found[0]))
	}
}

// item reads an item, and adds it. Symbols in a row are one item, unless they are to be kept apart.
func (r *patternReader) item(items []pattern.Item, apart bool) []pattern.Item {
	if item, ok := r.copied(); ok {
		return append(items, item)
	}
	var unit []string
	if r.take("(") == "" {
		unit = r.symbol()
	} else {
		for r.more() && !strings.HasPrefix(r.rest, ")") {
			if _, ok := r.copied(); ok {
				r.fail("only symbols can be repeated; write each copy of a variable")
			}
			unit = append(unit, r.symbol()...)
		}
		r.need(")")
	}
	item := pattern.Literal(unit...)
	exponent, raised := r.exponent()
	if raised {
		item.Times = r.sumIn(exponent)
	} else if strings.HasPrefix(r.rest, "+") {
		r.fail(`“+” after a symbol could mean two things: write "+" for the sign, or a^n with n >= 1 for a repetition`)
	}
	last := len(items) - 1
	switch {
	case unit == nil:
		return items
	case !raised && !apart && last >= 0 && items[last].IsLiteral():
		items[last].Unit = append(items[last].Unit, unit...)
		return items
	}
	return append(items, item)
}

// copied reads a copy of a variable, if one comes next: w, w^R, h(w), h(w^R) or h(w)^R.
func (r *patternReader) copied() (item pattern.Item, ok bool) {
	name := func() string {
		before := r.rest
		if t := r.token(); t.Kind == word.Bare && slices.Contains(r.declared, t.Text) {
			r.used = append(r.used, t.Text)
			return t.Text
		}
		r.rest = before
		return ""
	}
	reversal := func() {
		if exponent, raised := r.exponent(); exponent == "R" {
			item.Reversed = !item.Reversed
		} else if raised {
			r.fail("a variable can only be reversed, as in w^R; write each copy of it")
		}
	}
	first := name()
	if first == "" {
		return item, false
	}
	item.Variable, item.Map = r.variables[first], r.maps[first]
	if item.Map != nil {
		r.need("(")
		item.Variable = r.variables[name()]
		if item.Variable == nil {
			r.fail("%s applies to a variable, as in %s(w)", first, first)
		}
		reversal()
		r.need(")")
	}
	reversal()
	return item, true
}

// exponent reads an exponent, if one comes next, and returns its text on the level. Without brackets
// it is a number, a letter or both: a^2n, and a^nb^n.
func (r *patternReader) exponent() (text string, raised bool) {
	if rest := strings.TrimLeft(r.rest, pattern.Raised); rest != r.rest {
		for _, c := range r.rest[:len(r.rest)-len(rest)] {
			text += string(pattern.Level[slices.Index([]rune(pattern.Raised), c)])
		}
		r.rest = rest
		return text, true
	}
	if r.take("^") == "" {
		return "", false
	}
	if open := r.take("(", "{"); open != "" {
		end := strings.IndexAny(r.rest, ")}")
		if end < 0 {
			r.fail("this bracket is never closed")
			return "", true
		}
		text, r.rest = strings.TrimSpace(r.rest[:end]), r.rest[end+1:]
		return text, true
	}
	r.more()
	rest := strings.TrimLeft(r.rest, "0123456789")
	if rest != "" && isPatternLetter(rest[0]) {
		rest = rest[1:]
		if len(r.rest)-len(rest) > 1 && strings.HasPrefix(rest, "^") { // In a^2b^3, the b is a symbol.
			rest = r.rest[len(r.rest)-len(rest)-1:]
		}
	}
	text, r.rest = r.rest[:len(r.rest)-len(rest)], rest
	if len(rest) > 1 && strings.ContainsAny(rest[:1], "+-") && text != "R" {
		r.fail("put a whole exponent in brackets, as in a^(n+1), or a space before the symbol %s", rest[:1])
	}
	return text, true
}

func isPatternLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// sumIn reads a text that is one sum.
func (r *patternReader) sumIn(text string) pattern.Sum {
	inner := patternReader{rest: text, counters: r.counters}
	sum := inner.sum()
	r.counters = inner.counters
	if inner.more() || inner.err != nil {
		r.fail("an exponent is a sum such as n, 2n or n+m+1, and not %s", word.Excerpt(cmp.Or(text, " ")))
	}
	return sum
}
