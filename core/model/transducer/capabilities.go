package transducer

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
)

// A Source is a model whose pairs are those of a finite-state transducer.
type Source interface {
	Transducer() *Transducer
}

// Of returns the transducer of m, or nil if m is not a [Source].
func Of(m model.Model) *Transducer {
	if s, ok := m.(Source); ok {
		return s.Transducer()
	}
	return nil
}

// A Compiler is a model that can build the transducer with its pairs, which may be far larger than itself.
type Compiler interface {
	// Compile gives an error that matches [budget.ErrExhausted] if the transducer would be too large.
	Compile(b *budget.Budget) (*Transducer, error)
}

// Equivalent returns the transducer of a [Source] or a [Compiler], and nil for any other model.
func Equivalent(b *budget.Budget, m model.Model) (*Transducer, error) {
	if c, ok := m.(Compiler); ok {
		return c.Compile(b)
	}
	return Of(m), nil
}

// Transducer implements [Source].
func (t *Transducer) Transducer() *Transducer { return t }

// Graph implements [automaton.Graph].
func (t *Transducer) Graph() *automaton.NFA { return t.Domain() }

// Deterministic implements [automaton.Graph].
func (t *Transducer) Deterministic() bool { return t.Subsequential() }

// Heading implements [automaton.Graph].
func (t *Transducer) Heading() string {
	switch {
	case t.IsMealy():
		return "Mealy machine"
	case t.Subsequential():
		return "Subsequential transducer"
	}
	return "Transducer"
}

// IsMealy reports whether t is a Mealy machine, all of whose states are final.
func (t *Transducer) IsMealy() bool { return t.Kind() == model.Mealy }
