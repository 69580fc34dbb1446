package model

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// The kinds of transducer.
const (
	FST   Kind = "fst"   // finite-state transducer, which may be nondeterministic
	Mealy Kind = "mealy" // deterministic, with one output symbol for each input symbol

	Rewrite Kind = "rewrite" // ordered rules A → B / L _ R, and exceptions
)

// A Transduction is a model of a set of pairs. As a [Language] it is its domain:
// the inputs that have an output.
type Transduction interface {
	Language
	// Outputs returns the symbols that the model writes.
	Outputs() *word.Alphabet
	// Translate returns the first outputs of w, at most limit, shortest first.
	Translate(b *budget.Budget, w word.Word, limit int) ([]word.Word, error)
	// Pairs yields each input that Words does with each of its outputs. Of
	// endlessly many outputs it gives those of at most maxLength symbols.
	Pairs(b *budget.Budget, maxLength int, yield func(in, out word.Word) bool) error
}

// Same is how the output of a class or a rule names the symbol that was read.
const Same = "<same>"

// A Copier is a transduction that may copy symbols which it does not list. If it does, both of its
// alphabets are open, and the other symbol in an output is one that was read. Use [Widen] to name those.
type Copier interface {
	Transduction
	// Widen returns a model with the same pairs, whose input alphabet also lists the given names.
	Widen(names []string) Transduction
}

// Widen returns l in a form whose outputs name what it copies from an input with the given symbols.
func Widen(l Language, names []string) Language {
	unlisted := func(name string) bool { return !l.Alphabet().Has(name) }
	if c, ok := l.(Copier); ok && c.Outputs().IsOpen() && slices.ContainsFunc(names, unlisted) {
		return c.Widen(names)
	}
	return l
}

// OutputOf is [Output] for an input that is given by its names, which t need not list.
func OutputOf(b *budget.Budget, t Transduction, names []string) (string, error) {
	return NewTranslator(t).Output(b, names)
}

// A Translator is [OutputOf] for many inputs. It keeps its model widened from one to the next.
type Translator struct{ own, wide Transduction }

// maxWidening is as many symbols as a translator adds before it starts afresh, since each makes the next cost more.
const maxWidening = 256

// NewTranslator returns the translator of t.
func NewTranslator(t Transduction) *Translator { return &Translator{t, t} }

// Output returns the output of an input, which does not depend on those before it.
func (t *Translator) Output(b *budget.Budget, names []string) (string, error) {
	if t.wide.Alphabet().Len() > t.own.Alphabet().Len()+maxWidening {
		t.wide = t.own
	}
	t.wide = Widen(t.wide, names).(Transduction)
	return output(b, t.wide, t.wide.Alphabet().Word(names...), func(v word.Word) string {
		return t.own.Outputs().FormatWith(t.wide.Outputs().Spell(v))
	})
}

// shownOutputs is as many outputs of one input as fit on a line.
const shownOutputs = 4

// Output returns the output of w in sample syntax, or "" if it has none. Several
// have " | " between them, and end in "…" if there are more.
func Output(b *budget.Budget, t Transduction, w word.Word) (string, error) {
	return output(b, t, w, t.Outputs().Format)
}

func output(b *budget.Budget, t Transduction, w word.Word, format func(word.Word) string) (string, error) {
	outputs, err := t.Translate(b, w, shownOutputs+1)
	texts := make([]string, len(outputs))
	for i, v := range outputs {
		texts[i] = format(v)
		if i == shownOutputs {
			texts[i] = "…"
		}
	}
	return strings.Join(texts, " | "), err
}

// Lines yields the members of l as lines of a sample, shortest first: its words,
// or its pairs if it is a transduction.
func Lines(b *budget.Budget, l Language, maxLength int, yield func(string) bool) error {
	if t, ok := l.(Transduction); ok {
		sample := word.Sample{Alphabet: t.Alphabet(), Outputs: t.Outputs()}
		return t.Pairs(b, maxLength, func(in, out word.Word) bool {
			return yield(sample.Format(word.Example{Word: in, Output: out}))
		})
	}
	return l.Words(b, maxLength, func(w word.Word) bool { return yield(l.Alphabet().Format(w)) })
}
