package formats

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// A pattern is a plan whose slots and lists are fitted to what they hold.
type pattern struct {
	*lexical.Lexicon
	// parts holds the parts in the order written, each before those within it.
	parts []part
	cost  lexical.Cost
}

// A part is one place of a pattern.
type part struct {
	*plan
	within []int // the places of the plan's parts
	// fit is that of a slot. For a list, Min and Max bound the number of separators.
	fit lexical.Fit
	// limits holds the ways in which the part keeps closer to its strings than its fit does.
	limits limit
	// low and high bound the value of a number, under the limits lowest and highest.
	low, high int64
}

func (p *part) isList() bool { return p.op >= listOp }

func newPattern(l *lexical.Lexicon, root *plan) *pattern {
	p := &pattern{Lexicon: l, cost: root.total}
	var slots []lexical.Slot
	var places []int
	var visit func(at *plan, listed bool) int
	visit = func(at *plan, listed bool) int {
		i := len(p.parts)
		p.parts = append(p.parts, part{plan: at, within: make([]int, len(at.plans))})
		if at.op == slotOp {
			slots = append(slots, lexical.Slot{Fillers: at.column.strings, Peers: at.peers, Listed: listed})
			places = append(places, i)
		}
		isList := p.parts[i].isList()
		if isList {
			p.parts[i].fit.Min, p.parts[i].fit.Max = p.countsOf(at)
		}
		for n := range at.plans {
			k := n
			if at.op == headedOp { // Its parts are written in reverse: head, separator, item.
				k = len(at.plans) - 1 - n
			}
			repeats := isList && k < 2 && slices.Min(at.counts) < slices.Max(at.counts)
			p.parts[i].within[k] = visit(at.plans[k], listed || repeats)
		}
		return i
	}
	visit(root, false)
	for k, fit := range l.FitRow(slots) {
		p.parts[places[k]].fit = fit
	}
	return p
}

// countsOf returns how many separators a person means a list to have. Counts that differ
// mean any count, except in a compound number such as 1.2.3, which has one part more or less.
func (p *pattern) countsOf(list *plan) (least, most int) {
	least, most = slices.Min(list.counts), slices.Max(list.counts)
	if least == most {
		return least, most
	}
	items, separators := list.parts[0].strings, list.parts[1].strings
	enumerates := slices.ContainsFunc(p.Alphabet().Spell(p.Symbols(separators...)), func(name string) bool {
		return name == "," || name == ";" || name == " "
	})
	full := 0
	for _, n := range list.counts {
		if n == most {
			full++
		}
	}
	if p.Kinds(items...) == lexical.Digit && !enumerates && len(p.Symbols(separators...)) == 1 &&
		(most == least+1 || full > 2 && 2*full >= len(list.counts)) {
		return least, most
	}
	return min(least, 1), ebnf.Unbounded
}

// varied returns a copy of p in which change has been applied to each part.
func (p *pattern) varied(change func(*part)) *pattern {
	q := &pattern{Lexicon: p.Lexicon, parts: slices.Clone(p.parts), cost: p.cost}
	for i := range q.parts {
		change(&q.parts[i])
	}
	return q
}

// expression returns the pattern as a model.
func (p *pattern) expression() *regex.Expression { return p.upTo(len(p.parts)) }

// upTo returns the pattern with only its first n parts worked out. The others list their strings.
func (p *pattern) upTo(n int) *regex.Expression {
	return p.Trim(ebnf.Of(p.Alphabet(), p.term(0, n))).Expression()
}

func (p *pattern) term(i, known int) *ebnf.Term {
	at := &p.parts[i]
	if i >= known {
		return listing(at.column.strings)
	}
	terms := make([]*ebnf.Term, len(at.within))
	for k, j := range at.within {
		terms[k] = p.term(j, known)
	}
	switch at.op {
	case slotOp:
		return p.slotTerm(at)
	case rowOp:
		return rowTerm(terms)
	case choiceOp:
		return ebnf.Choice(terms...)
	case optionOp:
		return ebnf.Repeat(terms[0], 0, 1)
	case listOp, headedOp, tailedOp:
	}
	least, most := at.fit.Min, at.fit.Max
	if at.limits&shortest != 0 {
		least = slices.Min(at.counts)
	}
	if at.limits&longest != 0 {
		most = slices.Max(at.counts)
	}
	item, separator, end := terms[0], terms[1], terms[len(terms)-1]
	switch at.op {
	case tailedOp:
		return ebnf.Sequence(ebnf.Repeat(ebnf.Sequence(item, separator), least, most), end)
	case listOp:
		end = item
	default:
	}
	return ebnf.Sequence(end, ebnf.Repeat(ebnf.Sequence(separator, item), least, most))
}

// rowTerm returns terms in a row. No string of a row is empty, so two options are x y? | y.
func rowTerm(terms []*ebnf.Term) *ebnf.Term {
	if len(terms) != 2 || slices.ContainsFunc(terms, func(t *ebnf.Term) bool {
		return t.Op != ebnf.RepeatOp || t.Min > 0
	}) {
		return ebnf.Sequence(terms...)
	}
	once := func(t *ebnf.Term) *ebnf.Term { return ebnf.Repeat(t.Items[0], 1, t.Max) }
	return ebnf.Choice(ebnf.Sequence(once(terms[0]), terms[1]), once(terms[1]))
}

func listing(strings []word.Word) *ebnf.Term {
	distinct, _ := lexical.Tally(strings)
	return lexical.Fit{Constants: distinct}.Term()
}
