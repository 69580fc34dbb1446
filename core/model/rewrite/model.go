// Package rewrite holds ordered rules A → B / L _ R with a list of exceptions, as a linguist
// describes word forms. What no rule changes is copied, even a symbol that the rules never name.
//
// The rules are applied directly. The equivalent transducer, which can be far larger, is built
// only for one who asks for it with [Rules.Compile].
package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// Kind returns [model.Rewrite].
func (m *Rules) Kind() model.Kind { return model.Rewrite }

// Properties returns the sizes of m.
func (m *Rules) Properties(*budget.Budget) []model.Property {
	return []model.Property{
		{Key: "rules", Value: strconv.Itoa(len(m.rules))},
		{Key: "exceptions", Value: strconv.Itoa(len(m.exceptions))},
		{Key: "symbols", Value: strconv.Itoa(len(m.inputs.Listed()))},
		{Key: "output symbols", Value: strconv.Itoa(len(m.outputs.Listed()))},
	}
}

// follows reports whether a symbol may come next after another: tags come first, in order and each once.
func (m *Rules) follows(before, s word.Symbol) bool {
	return !m.isTag[s] || m.isTag[before] && before < s
}

// Accepts reports whether w is an input, as any word is whose tags are in their place.
func (m *Rules) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	for i, s := range w {
		if s == word.Unknown || i > 0 && !m.follows(w[i-1], s) {
			return false, nil
		}
	}
	return true, b.Spend((1 + len(w)) * (8 + len(m.rules)/16))
}

// Words yields the inputs.
func (m *Rules) Words(b *budget.Budget, maxLength int, yield func(word.Word) bool) error {
	domain := automaton.NewBuilder(m.inputs)
	start, letters := domain.AddState(""), domain.AddState("")
	domain.SetStart(start)
	domain.SetFinal(start)
	domain.SetFinal(letters)
	states := []automaton.State{start} // and then one after each tag so far
	for s, isTag := range m.isTag {
		if isTag {
			next := domain.AddState("")
			domain.SetFinal(next)
			for _, q := range states {
				domain.AddArc(q, word.Symbol(s), next)
			}
			states = append(states, next)
		}
	}
	for _, q := range append(states, letters) {
		for _, s := range m.letters() {
			domain.AddArc(q, s, letters)
		}
	}
	return domain.NFA().Words(b, maxLength, yield)
}

// letters returns the input symbols that are not tags.
func (m *Rules) letters() (letters word.Word) {
	for s, isTag := range m.isTag {
		if !isTag {
			letters = append(letters, word.Symbol(s))
		}
	}
	return letters
}

// Translate returns the one output of w.
func (m *Rules) Translate(b *budget.Budget, w word.Word, _ int) ([]word.Word, error) {
	if accepted, err := m.Accepts(b, w); !accepted || err != nil {
		return nil, err
	}
	return []word.Word{m.Apply(w, nil)}, nil
}

// Pairs yields each input of at most maxLength symbols with its output.
func (m *Rules) Pairs(b *budget.Budget, maxLength int, yield func(in, out word.Word) bool) error {
	return m.Words(b, maxLength, func(w word.Word) bool { return yield(w, m.Apply(w, nil)) })
}

// Explain gives the output of w, and the rule that wrote each piece of it.
func (m *Rules) Explain(b *budget.Budget, w word.Word, _ int) (model.Explanation, error) {
	if accepted, err := m.Accepts(b, w); !accepted || err != nil {
		return model.Explanation{Reason: "Tags come before the letters, in order and each once."}, err
	}
	var pieces []Firing
	out := m.Apply(w, func(f Firing) {
		if last := len(pieces) - 1; last >= 0 && f.Rule == Copied && pieces[last].Rule == Copied {
			pieces[last].To, pieces[last].Out = f.To, append(pieces[last].Out, f.Out...)
		} else {
			pieces = append(pieces, f)
		}
	})
	e, speller := model.Explanation{Accepted: true, Output: m.outputs.Format(out)}, m.Speller()
	for _, f := range pieces {
		change := model.Change{
			Input:  m.piece(m.inputs, w[max(f.From, len(m.leadingTags(w))):f.To]),
			Output: m.piece(m.outputs, f.Out), Read: f.To, Exception: f.Rule == Excepted,
		}
		if f.Rule >= 0 {
			change.Rule = speller.Rule(m.rules[f.Rule]).String()
		}
		e.Changes = append(e.Changes, change)
	}
	return e, nil
}

// piece shows a part of a word as plain text.
func (m *Rules) piece(alphabet *word.Alphabet, w word.Word) string {
	if alphabet.Graphemes() || m.inputs.Tagged() {
		return strings.Join(alphabet.Spell(w), "")
	}
	return strings.Join(alphabet.Spell(w), " ")
}

// Widen implements [model.Copier].
func (m *Rules) Widen(names []string) model.Transduction {
	inputs := m.inputs.With(names...)
	outputs := OutputsFor(inputs, m.outputs)
	read, written, covers := m.inputs.Mapping(inputs), m.outputs.Mapping(outputs), m.inputs.Covers(inputs)
	classes := map[*Class]*Class{}
	widen := func(items []Item) []Item {
		items = slices.Clone(items)
		for i, it := range items {
			if it.Class == nil && it.Symbol != m.inputs.Other() {
				items[i].Symbol = read[it.Symbol]
				continue
			}
			if classes[it.Class] == nil {
				class := it.class()
				classes[it.Class] = &Class{class.Name, covered(class.Members, covers)}
			}
			items[i].Class = classes[it.Class]
		}
		return items
	}
	rules, exceptions := slices.Clone(m.rules), slices.Clone(m.exceptions)
	for i := range rules {
		r := &rules[i]
		r.From, r.Left.Items, r.Right.Items = widen(r.From), widen(r.Left.Items), widen(r.Right.Items)
		r.Tags, r.To = word.Word(r.Tags).Map(read), slices.Clone(r.To)
		for k, s := range r.To {
			if s != Copy {
				r.To[k] = written[s]
			}
		}
	}
	for i, e := range exceptions {
		exceptions[i] = Exception{e.In.Map(read), e.Out.Map(written)}
	}
	return New(inputs, outputs, rules, exceptions)
}

// class returns the item's class, or one of its symbol alone.
func (it Item) class() *Class {
	if it.Class != nil {
		return it.Class
	}
	return &Class{Members: []word.Symbol{it.Symbol}}
}

func covered(symbols []word.Symbol, covers [][]word.Symbol) (all []word.Symbol) {
	for _, s := range symbols {
		all = append(all, covers[s]...)
	}
	slices.Sort(all)
	return all
}

// OutputsFor returns an open alphabet of outputs with each letter of the inputs added, as [New] needs.
func OutputsFor(inputs, outputs *word.Alphabet) *word.Alphabet {
	isTag := func(name string) bool { return inputs.IsTag(inputs.Symbol(name)) }
	return outputs.With(slices.DeleteFunc(slices.Clone(inputs.Listed()), isTag)...)
}
