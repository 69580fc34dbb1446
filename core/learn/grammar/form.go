package grammar

// A grammar of the search, written as a person would write it.

import (
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/model/ebnf"
)

// A writer turns one tidy grammar into terms.
type writer struct {
	*level
	g      *grammar
	named  []bool   // by nonterminal, whether it keeps a rule of its own
	order  []symbol // the named ones in the order met, after 0 if the empty word needs a start of its own
	hollow bool     // the start derives the empty word, so that its calls need no option
}

func (l *level) writer(g *grammar) *writer {
	w := &writer{level: l, g: g, named: make([]bool, g.heads), order: []symbol{start}, hollow: l.empty}
	for a, n := range g.uses(nil) {
		w.named[a] = a == 0 || n > 1
	}
	for _, r := range g.rules {
		for _, it := range r.body {
			if it.symbol < 0 && it.separator != 0 { // A list shows its item twice.
				w.named[it.symbol.index()] = true
			}
			if it.separator == start || it.symbol == start && (!it.optional || it.loop) {
				w.hollow = false
			}
		}
	}
	for a := 1; a < g.heads; a++ {
		if !g.isPhrase(nonterminal(a)) && l.lexicon.Alphabet().Graphemes() && w.choice(nonterminal(a)).Op == ebnf.ClassOp {
			w.named[a] = false
		}
	}
	if l.empty && !w.hollow {
		w.order = []symbol{0, start}
	}
	return w
}

// form returns the grammar over the symbols of the sample and of its classes.
func (w *writer) form() *ebnf.Grammar {
	form := &ebnf.Grammar{Alphabet: w.lexicon.Alphabet()}
	for i := 0; i < len(w.order); i++ { //nolint:intrange // Each rule may name more.
		var body *ebnf.Term
		if head := w.order[i]; head == 0 {
			body = ebnf.Call(1)
		} else {
			body = w.choice(head)
		}
		if i == 0 && w.empty {
			body = ebnf.Repeat(body, 0, 1)
		}
		form.Rules = append(form.Rules, ebnf.Rule{Name: w.ruleName(i), Body: body})
	}
	// Recursion at the ends of rules is only repetition.
	if simple, err := form.Simplified(nil); err == nil && len(form.Rules) == 1 && !simple.Rules[0].Body.HasCalls() {
		form = simple
	}
	return w.lexicon.Trim(form)
}

// ruleName returns S for the start and capitals for the rest, passing over those that are symbols of the examples.
func (w *writer) ruleName(i int) string {
	const capitals = "SABCDEFGHJKLMNPQRTUVWXYZ"
	for k := 0; ; k++ {
		name := string(capitals[k%len(capitals)])
		if k >= len(capitals) {
			name += strconv.Itoa(k / len(capitals))
		}
		if k > 0 && w.constant(name) != 0 {
			continue
		}
		if i == 0 {
			return name
		}
		i--
	}
}

// choice returns the bodies of a nonterminal as one term.
func (w *writer) choice(head symbol) *ebnf.Term {
	var terms []*ebnf.Term
	for _, r := range w.g.of(head) {
		for _, body := range w.cases(r) {
			terms = append(terms, w.sequence(body))
		}
	}
	return w.widened(ebnf.Choice(terms...))
}

// cases returns the body of a rule, or its two cases if it is short and may or may not call itself. People write
// ab | aSb and not a S? b, and acb | aSb and not a (c | S) b.
func (w *writer) cases(r rule) [][]item {
	for at, it := range r.body {
		var other []item
		switch {
		case len(r.body) > maxSpelled || generality(r.body) > 2 || it.symbol > 0 || it.loop:
			continue
		case it.symbol == r.head && it.optional && (r.head != start || !w.hollow):
		case it.optional || w.named[it.symbol.index()]:
			continue
		default:
			group := w.g.of(it.symbol)
			k := slices.IndexFunc(group, func(inner rule) bool { return inner.unit() == r.head })
			if len(group) != 2 || k < 0 {
				continue
			}
			other = group[1-k].body
		}
		before, after := r.body[:at], r.body[at+1:]
		return [][]item{slices.Concat(before, other, after), slices.Concat(before, sequence(r.head), after)}
	}
	return [][]item{r.body}
}

// maxSpelled is the longest body that is written twice to spare an option.
const maxSpelled = 4

// widened returns a choice with any letter in place of several, if the sample has signs. There letters are names,
// and nobody lists all the names that they mean.
func (w *writer) widened(choice *ebnf.Term) *ebnf.Term {
	if w.code == &textbook || !slices.ContainsFunc(w.tokens, func(t token) bool { return t.sign }) {
		return choice
	}
	terms := slices.Clone(choice.Alternatives())
	for i, t := range terms {
		if t.Op == ebnf.ClassOp && len(t.Symbols) > 1 && w.lexicon.Kinds(t.Symbols)&^lexical.Letter == 0 {
			class, _ := w.lexicon.Widen(t.Symbols)
			terms[i] = ebnf.Class(class...)
		}
	}
	return ebnf.Choice(terms...)
}

func (w *writer) sequence(body []item) *ebnf.Term {
	terms := make([]*ebnf.Term, len(body))
	for i, it := range body {
		t := w.symbol(it.symbol)
		if it.separator != 0 {
			t = ebnf.List(t, w.symbol(it.separator))
		} else if it.loop {
			t = ebnf.Repeat(t, 1, ebnf.Unbounded)
		}
		if it.optional && (it.symbol != start || !w.hollow) {
			t = ebnf.Repeat(t, 0, 1)
		}
		terms[i] = t
	}
	return ebnf.Sequence(terms...)
}

func (w *writer) symbol(s symbol) *ebnf.Term {
	switch {
	case s > 0:
		return w.tokens[s].term
	case !w.named[s.index()]:
		return w.choice(s)
	}
	w.order = including(w.order, s)
	return ebnf.Call(slices.Index(w.order, s))
}
