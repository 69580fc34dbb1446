package format

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// savedRewrite holds its rules as varints, since a table of word forms gives thousands. A list
// is its length and then its items.
//
// Rules has the members of each class, the list of rules and the list of exceptions. A rule is its
// From, its left and right contexts, its To, its tags, its slot and its count. A context is a flag for
// the edge and a list of items. An item is twice the number of its symbol, with the classes numbered
// after the symbols, plus one for a star. In a To, the output that is named by "copy" is [rewrite.Copy].
type savedRewrite struct {
	header
	savedOutputs
	Classes []string `json:"classes,omitempty"`
	Rules   varints  `json:"rules"`
}

func saveRewrite(h header, m *rewrite.Rules) *savedRewrite {
	s := &savedRewrite{header: h, savedOutputs: saveOutputs(m)}
	numbers := map[*rewrite.Class]int{}
	for i, class := range m.Classes() {
		s.Classes, numbers[class] = append(s.Classes, class.Name), m.Alphabet().Len()+i
		s.Rules.putWord(class.Members)
	}
	putItems := func(items []rewrite.Item) {
		s.Rules.put(len(items))
		for _, it := range items {
			number := int(it.Symbol)
			if it.Class != nil {
				number = numbers[it.Class]
			}
			s.Rules.put(2*number + flag(it.Star))
		}
	}
	s.Rules.put(len(m.List()))
	for _, r := range m.List() {
		putItems(r.From)
		for _, context := range []rewrite.Context{r.Left, r.Right} {
			s.Rules.put(flag(context.Edge))
			putItems(context.Items)
		}
		s.Rules.putWord(replaced(slices.Clone(r.To), rewrite.Copy, m.Outputs().Other()))
		s.Rules.putWord(r.Tags)
		s.Rules.put(r.Slot, r.Covers)
	}
	s.Rules.put(len(m.Exceptions()))
	for _, e := range m.Exceptions() {
		s.Rules.putWord(e.In)
		s.Rules.putWord(e.Out)
	}
	return s
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// replaced puts one symbol in the place of another, in w itself.
func replaced(w word.Word, from, to word.Symbol) word.Word {
	for i, s := range w {
		if s == from {
			w[i] = to
		}
	}
	return w
}

func (s *savedRewrite) restore(c *checker) model.Model {
	outputs := newChecker(c.kind, s.Outputs, s.Copy)
	switch {
	case outputs.err != nil:
		c.err = outputs.err
	case s.Other == nil || s.Copy == nil || rewrite.OutputsFor(c.alphabet, outputs.alphabet) != outputs.alphabet:
		c.fail("its outputs cannot copy all of its inputs")
	}
	if c.err != nil {
		return nil
	}
	r := rewriteRestorer{c, &s.Rules, outputs, nil}
	for _, name := range s.Classes {
		members := r.takeWord(c, c.symbols)
		slices.Sort(members)
		r.classes = append(r.classes, &rewrite.Class{Name: name, Members: slices.Compact(members)})
	}
	var rules []rewrite.Rule
	for n := r.count(c); n > 0 && c.err == nil; n-- {
		rules = append(rules, r.rule())
	}
	var exceptions []rewrite.Exception
	for n := r.count(c); n > 0 && c.err == nil; n-- {
		e := rewrite.Exception{In: r.takeWord(c, c.symbols), Out: r.takeWord(c, outputs.symbols)}
		if slices.Contains(e.In, c.alphabet.Other()) || slices.Contains(e.Out, outputs.alphabet.Other()) {
			c.fail("an exception has a symbol that is not listed")
		}
		exceptions = append(exceptions, e)
	}
	if c.err != nil {
		return nil
	}
	return rewrite.New(c.alphabet, outputs.alphabet, rules, exceptions)
}

type rewriteRestorer struct {
	c *checker
	*varints
	outputs *checker
	classes []*rewrite.Class
}

func (r rewriteRestorer) rule() rewrite.Rule {
	rule := rewrite.Rule{From: r.items(), Left: r.context(), Right: r.context()}
	rule.To = replaced(r.takeWord(r.c, r.outputs.symbols), r.outputs.alphabet.Other(), rewrite.Copy)
	rule.Tags = r.takeWord(r.c, r.c.symbols)
	rule.Slot, rule.Covers = r.take(r.c, math.MaxInt32), r.take(r.c, math.MaxInt32)
	if err := rule.Check(); err != nil {
		r.c.fail("%v", err)
	}
	if slices.ContainsFunc(rule.Tags, func(s word.Symbol) bool { return !r.c.alphabet.IsTag(s) }) {
		r.c.fail("a rule asks for a symbol that is no tag")
	}
	return rule
}

func (r rewriteRestorer) context() rewrite.Context {
	edge := r.take(r.c, 2) == 1
	return rewrite.Context{Edge: edge, Items: r.items()}
}

func (r rewriteRestorer) items() []rewrite.Item {
	items, symbols := make([]rewrite.Item, r.count(r.c)), r.c.symbols
	for i := range items {
		n := r.take(r.c, 2*(len(symbols)+len(r.classes)))
		items[i].Star = n%2 == 1
		if n/2 < len(symbols) {
			items[i].Symbol = symbols[n/2]
		} else {
			items[i].Class = r.classes[n/2-len(symbols)]
		}
	}
	return items
}
