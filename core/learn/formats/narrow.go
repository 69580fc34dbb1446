package formats

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/learn/judge"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// manyWords repay the making of a DFA to read them.
const manyWords = 10_000

// A limit keeps a part to something that holds of all its strings. Limits add up as a set.
type limit uint16

// The limits, from the one that a person is least likely to mean to the likeliest.
const (
	listed      limit = 1 << iota // only the strings seen
	lastSymbol                    // it ends as some string does
	firstSymbol                   // it begins as some string does
	symbols                       // only the symbols seen
	symbolRange                   // only the symbols from the first seen to the last
	lowest                        // a number is at least low
	highest                       // a number is at most high
	unpadded                      // a number has no zero in front
	widths                        // only the widths seen
	shortest                      // no shorter than any seen
	longest                       // no longer than any seen
)

// maxDigits bounds a number whose value is limited.
const maxDigits = 18

// cost is what a limit adds to the cost of its pattern.
func (l limit) cost(p *part) lexical.Cost {
	switch {
	case l == listed:
		distinct, _ := lexical.Tally(p.column.strings)
		return lexical.SymbolCost * lexical.Cost(len(distinct)+len(slices.Concat(distinct...)))
	case l <= symbols:
		return 4 * lexical.SymbolCost
	case l <= highest:
		return 2 * lexical.SymbolCost
	}
	return lexical.SymbolCost
}

// tighten gives a part all the limits that suit it.
func (p *pattern) tighten(at *part) {
	if at.isList() {
		at.limits |= shortest | longest
	}
	if at.op != slotOp || at.fit.Constants != nil {
		return
	}
	fillers := at.column.strings
	at.limits |= listed | widths | shortest | longest
	// Words are chosen whole, and not letter by letter.
	if _, once := lexical.Tally(fillers); p.Kinds(fillers...)&lexical.Letter == 0 || at.fit.Max == 1 ||
		once == len(fillers) && (at.fit.Max != ebnf.Unbounded || p.Kinds(fillers...) != lexical.Small) {
		at.limits |= lastSymbol | firstSymbol | symbols | symbolRange
	}
	values, padded := make([]int64, len(fillers)), false
	for i, w := range fillers {
		text := strings.Join(p.Alphabet().Spell(w), "")
		value, err := strconv.ParseUint(text, 10, 63)
		if err != nil || len(w) > maxDigits || len(at.fit.Class) != 10 {
			return
		}
		values[i], padded = int64(value), padded || len(w) > 1 && text[0] == '0'
	}
	at.low, at.high = slices.Min(values), slices.Max(values)
	at.limits |= lowest | highest
	if !padded {
		at.limits |= unpadded
	}
}

// narrowed returns p with just enough limits to reject the given words, or nil if all of them
// do not. It starts with all, and drops each that is not needed, the unlikeliest first. So
// the language only grows on the way, and a word that the result rejects has played no part.
func (p *pattern) narrowed(b *budget.Budget, unwanted []word.Word) (*pattern, error) {
	unwanted, err := p.sift(b, unwanted, true, len(unwanted))
	if err != nil || unwanted == nil {
		return p, err
	}
	q := p.varied(p.tighten)
	holds := func() bool {
		var accepted []word.Word
		if err == nil {
			accepted, err = q.sift(b, unwanted, true, 1)
		}
		return err == nil && accepted == nil
	}
	if !holds() {
		return nil, err
	}
	for l := listed; l <= longest; l <<= 1 {
		for i := range q.parts {
			at := &q.parts[i]
			if at.limits&^p.parts[i].limits&l == 0 {
				continue
			}
			if at.limits &^= l; !holds() {
				at.limits, q.cost = at.limits|l, q.cost+l.cost(at)
			}
		}
	}
	for i := range q.parts {
		at := &q.parts[i]
		if at.limits&lowest != 0 {
			stretch(&at.low, 0, holds)
		}
		if at.limits&highest != 0 {
			stretch(&at.high, power(len(slices.MaxFunc(at.column.strings, word.Compare)))-1, holds)
		}
	}
	return q, err
}

// stretch moves a bound as far towards a goal as it can go while holds is true.
func stretch(bound *int64, goal int64, holds func() bool) {
	good := *bound
	for good != goal {
		*bound = goal - (goal-good)/2
		switch {
		case holds():
			good = *bound
		case goal > good:
			goal = *bound - 1
		default:
			goal = *bound + 1
		}
	}
	*bound = good
}

// sift returns up to n of the words that p accepts, or of those that it rejects.
func (p *pattern) sift(b *budget.Budget, words []word.Word, accepted bool, n int) (found []word.Word, err error) {
	if len(words) == 0 {
		return nil, nil
	}
	e := ebnf.Of(p.Alphabet(), p.term(0, len(p.parts))).Expression()
	if e == nil {
		return nil, errTooLarge
	}
	if err := b.Spend(60 * len(e.Nodes())); err != nil {
		return nil, err
	}
	test := func(w word.Word) (bool, error) { return e.Accepts(b, w) }
	if min(n, len(words)) > manyWords {
		test = judge.Acceptor(b, e, p.Alphabet())
	}
	for _, w := range words {
		accepts, err := test(w)
		if accepts == accepted {
			found = append(found, w)
		}
		if err != nil || len(found) == n {
			return found, err
		}
	}
	return found, nil
}

// slotTerm returns the fit of a slot under its limits.
func (p *pattern) slotTerm(at *part) *ebnf.Term {
	fit, fillers := at.fit, at.column.strings
	switch {
	case at.limits == 0 || fit.Constants != nil:
		return fit.Term()
	case at.limits&listed != 0:
		return listing(fillers)
	}
	seen := lexical.Widths(fillers)
	if at.limits&shortest != 0 {
		fit.Min = seen[0]
	}
	if at.limits&(longest|highest) != 0 {
		fit.Max = seen[len(seen)-1]
	}
	if at.limits&widths != 0 {
		fit.Widths = seen
	}
	if at.limits&^(shortest|longest|widths) == 0 {
		return fit.Term()
	}
	// Each width is spelled out, up to one that stands for all greater ones.
	spelled := fit.Widths
	if spelled == nil {
		for n := fit.Min; n <= min(fit.Max, p.lastSpelled(at, fit)); n++ {
			spelled = append(spelled, n)
		}
	}
	var choices []*ebnf.Term
	for k, n := range spelled {
		more := 0
		if fit.Widths == nil && k == len(spelled)-1 {
			more = fit.Max - n
		}
		if fit.Max == ebnf.Unbounded && more > 0 {
			more = ebnf.Unbounded
		}
		for _, row := range p.rowsOf(at, n) {
			var terms []*ebnf.Term
			for i, class := range row {
				terms = append(terms, ebnf.Class(class...))
				if i == 0 {
					terms = append(terms, ebnf.Repeat(ebnf.Class(p.classOf(at)...), 0, more))
				}
			}
			choices = append(choices, ebnf.Sequence(terms...))
		}
	}
	return ebnf.Choice(choices...)
}

// lastSpelled returns the width past which a slot's limits treat all widths alike.
func (p *pattern) lastSpelled(at *part, fit lexical.Fit) int {
	switch {
	case at.limits&highest != 0:
		return fit.Max
	case at.limits&lowest != 0:
		return max(fit.Min, len(strconv.FormatInt(at.low, 10))+1)
	case at.limits&(unpadded|lastSymbol) != 0:
		return max(fit.Min, 2)
	}
	return fit.Min
}

// classOf returns the class of a slot under its limits.
func (p *pattern) classOf(at *part) word.Word {
	seen := p.Symbols(at.column.strings...)
	return slices.DeleteFunc(slices.Clone(at.fit.Class), func(s word.Symbol) bool {
		like := slices.DeleteFunc(slices.Clone(seen), func(t word.Symbol) bool { return p.Kind(t) != p.Kind(s) })
		return at.limits&symbols != 0 && !slices.Contains(seen, s) ||
			at.limits&symbolRange != 0 && (len(like) == 0 || s < like[0] || s > like[len(like)-1])
	})
}

// rowsOf returns the strings of one width that a slot allows under its limits, as rows of classes.
func (p *pattern) rowsOf(at *part, width int) [][]word.Word {
	rows := [][]word.Word{slices.Repeat([]word.Word{at.fit.Class}, width)}
	if at.limits&(lowest|highest|unpadded) != 0 {
		rows = numbers(at, width)
	}
	class := p.classOf(at)
	var firsts, lasts word.Word
	for _, w := range at.column.strings {
		firsts, lasts = append(firsts, w[0]), append(lasts, w[len(w)-1])
	}
	for _, row := range rows {
		for i := range row {
			row[i] = slices.DeleteFunc(slices.Clone(row[i]), func(s word.Symbol) bool {
				return !slices.Contains(class, s) || i == 0 && at.fit.Head != nil && !slices.Contains(at.fit.Head, s) ||
					i == 0 && at.limits&firstSymbol != 0 && !slices.Contains(firsts, s) ||
					i == width-1 && at.limits&lastSymbol != 0 && !slices.Contains(lasts, s)
			})
		}
	}
	return rows
}

// numbers returns the numbers of one width that are within the limits of a slot, as rows of classes.
func numbers(at *part, width int) (rows [][]word.Word) {
	digits := at.fit.Class
	if width > maxDigits { // Only a zero in front can matter.
		return [][]word.Word{append([]word.Word{digits[1:]}, slices.Repeat([]word.Word{digits}, width-1)...)}
	}
	low, high := int64(0), power(width)-1
	if at.limits&lowest != 0 {
		low = at.low
	}
	if at.limits&highest != 0 {
		high = min(high, at.high)
	}
	if at.limits&unpadded != 0 && width > 1 {
		low = max(low, power(width-1))
	}
	for low <= high {
		// A row fixes some digits, has a range for the next, and leaves the last few free.
		free := 0
		for free < width-1 && low%power(free+1) == 0 && low+power(free+1)-1 <= high {
			free++
		}
		row, unit := slices.Repeat([]word.Word{digits}, width), power(free)
		first := low / unit % 10
		count := min(10-first, (high-low+1)/unit)
		row[width-1-free] = digits[first : first+count]
		for i := free + 1; i < width; i++ {
			row[width-1-i] = digits[low/power(i)%10:][:1]
		}
		rows, low = append(rows, row), low+count*unit
	}
	return rows
}

func power(n int) int64 {
	p := int64(1)
	for range n {
		p *= 10
	}
	return p
}
