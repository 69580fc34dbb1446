package grammar

// The steps are the moves that led to the answer, without the search around them.

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// tell gives a listener a step for each grammar from the first to c.
func (l *level) tell(listen step.Listener, c *candidate) {
	var path []*candidate
	for ; c != nil; c = c.parent {
		path = append(path, c)
	}
	for _, c := range slices.Backward(path) {
		listen(step.Step{
			Reason: l.reason(c),
			Model:  func() (model.Model, error) { return l.writer(c.grammar).form().CFG(), nil },
		})
	}
}

func (l *level) reason(c *candidate) string {
	if c.parent == nil && c.move.kind == bracketed {
		return "Start with a rule for each kind of bracket, which may hold whatever it holds in any example" + l.kinds()
	}
	if c.parent == nil {
		return "Start with a rule for each example" + l.kinds()
	}
	w := l.writer(c.parent.grammar)
	w.form() // This settles the names.
	m := c.move
	head, span, with := w.quote(sequence(m.head)), w.quote(m.span), w.quote(m.with)
	separated := ""
	if len(m.with) > 0 {
		separated = ", separated by " + with
	}
	switch m.kind {
	case repaired:
		return "Add a rule for each of the shortest examples that are not derived yet, such as " + span + "."
	case reduced:
		if m.head == 0 {
			return "Wherever a right side stands within another, write its name, and drop the rules that this makes needless."
		}
		return "Since " + head + " derives " + span + ", let anything that it derives stand there."
	case adopted:
		return "Let " + span + " be a case of " + head + ", so that any other case may stand where it does."
	case united:
		return "Let " + span + " and " + with + " stand for each other."
	case clustered:
		return "Put the symbols that have the same neighbours in one class."
	case named:
		return "Give " + span + " a name, since it recurs."
	case looped:
		return "Let " + span + " repeat" + separated + "."
	case optional:
		return "Let " + span + " be left out."
	case nested:
		return "Let " + span + " nest within itself."
	case factored:
		return "Write once what the rules of " + head + " have in common at their ends."
	case split:
		return "Read " + head + " as a list of parts in any order" + separated + "."
	case parted:
		return "Give " + span + " and " + with + " a rule each, since they never keep the same company."
	case isolated:
		return "Let each rule of " + head + " nest only within itself, since the examples never mix them."
	case listed, bracketed, narrowed:
	}
	if len(m.with) == 0 {
		return "Drop the rule " + span + ", which the examples do not need."
	}
	return "Where " + span + " stood, the examples need only " + with + "."
}

// kinds ends the first step by saying which tokens stand for many texts.
func (l *level) kinds() string {
	var kinds []string
	for _, t := range l.tokens[1:] {
		if t.isOpen() {
			kinds = including(kinds, "any "+t.noun())
		}
	}
	if kinds == nil {
		return "."
	}
	return ", taking " + word.Enumerate(kinds) + " as one token."
}

// isOpen reports whether a token stands for more than one text.
func (t token) isOpen() bool { return t.quote != nil || t.slot.Constants == nil }

func (t token) noun() string {
	switch {
	case t.quote != nil:
		return "quotation"
	case t.class == lexical.Digit:
		return "number"
	case t.class == lexical.Digit|single:
		return "digit"
	case t.slot.Max == 1:
		return "letter"
	}
	return "name"
}

// quote shows some items in a sentence.
func (w *writer) quote(span []item) string { return word.Excerpt(w.show(span)) }

func (w *writer) show(span []item) string {
	parts := make([]string, len(span))
	for i, it := range span {
		parts[i] = w.showSymbol(it.symbol)
		switch {
		case it.separator != 0:
			parts[i] += " " + w.showSymbol(it.separator) + " …"
		case it.loop && it.optional:
			parts[i] += "*"
		case it.loop:
			parts[i] += "+"
		case it.optional:
			parts[i] += "?"
		}
	}
	return strings.Join(parts, " ")
}

func (w *writer) showSymbol(s symbol) string {
	switch {
	case s > 0 && w.tokens[s].isOpen():
		return "⟨" + w.tokens[s].noun() + "⟩"
	case s > 0:
		return strings.ReplaceAll(strings.Join(w.lexicon.Alphabet().Spell(w.tokens[s].text), ""), " ", "␣")
	case w.named[s.index()]:
		return w.ruleName(slices.Index(w.order, s))
	}
	var bodies []string
	for _, r := range w.g.of(s) {
		bodies = append(bodies, w.show(r.body))
	}
	return "(" + strings.Join(bodies, " | ") + ")"
}
