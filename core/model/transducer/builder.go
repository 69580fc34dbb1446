package transducer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A Builder collects states and arcs in any order. Repeated arcs count once. It
// keeps the words that it is given, which must not change afterwards.
type Builder struct {
	domain  *automaton.Builder
	outputs *word.Alphabet
	rows    [][]Arc
	endings []word.Word
}

// NewBuilder returns a builder of a transducer with no states yet.
func NewBuilder(inputs, outputs *word.Alphabet) *Builder {
	return &Builder{domain: automaton.NewBuilder(inputs), outputs: outputs}
}

// AddState adds a state, as [automaton.Builder.AddState] does.
func (b *Builder) AddState(name string) State { return b.include(b.domain.AddState(name)) }

// State returns the state with the given name, and adds it if it is new.
func (b *Builder) State(name string) State { return b.include(b.domain.State(name)) }

func (b *Builder) include(q State) State {
	if int(q) == len(b.rows) {
		b.rows, b.endings = append(b.rows, nil), append(b.endings, nil)
	}
	return q
}

// SetStart makes q one of the start states.
func (b *Builder) SetStart(q State) { b.domain.SetStart(q) }

// SetFinal lets the input end in q, which then writes ending.
func (b *Builder) SetFinal(q State, ending word.Word) {
	b.domain.SetFinal(q)
	b.endings[q] = ending
}

// AddArc adds a transition that reads a symbol, or [automaton.Epsilon].
func (b *Builder) AddArc(from State, in word.Symbol, out word.Word, to State) {
	b.domain.AddArc(from, in, to)
	b.rows[from] = append(b.rows[from], Arc{in, to, out})
}

func compareArcs(a, b Arc) int {
	if c := cmp.Or(cmp.Compare(a.In, b.In), cmp.Compare(a.To, b.To)); c != 0 {
		return c
	}
	return word.Compare(a.Out, b.Out)
}

// Transducer returns the result, of kind fst. The builder must not be used again.
func (b *Builder) Transducer() *Transducer {
	t := &Transducer{kind: model.FST, domain: b.domain.NFA(), outputs: b.outputs, endings: b.endings, first: []int32{0}}
	t.arcs = make([]Arc, 0, t.domain.Transitions())
	for _, row := range b.rows {
		slices.SortFunc(row, compareArcs)
		t.arcs = append(t.arcs, slices.CompactFunc(row, func(a, b Arc) bool { return compareArcs(a, b) == 0 })...)
		t.first = append(t.first, int32(len(t.arcs)))
	}
	t.subsequential = t.domain.Deterministic() && len(t.arcs) == t.domain.Transitions()
	return t
}

// Mealy is [Builder.Transducer] for a Mealy machine, which may be partial. It
// makes every state final, and fails unless the machine is deterministic and
// writes one symbol for each that it reads.
func (b *Builder) Mealy() (*Transducer, error) {
	for q := range b.rows {
		b.domain.SetFinal(State(q))
	}
	return b.Transducer().checkedMealy()
}

func (t *Transducer) checkedMealy() (*Transducer, error) {
	if n := len(t.domain.Starts()); n != 1 {
		return nil, fmt.Errorf("a Mealy machine has one start state, not %d", n)
	}
	if t.Copies() {
		return nil, errors.New("a Mealy machine lists all that it writes, so it cannot copy any other symbol")
	}
	for q := range State(t.Len()) {
		for i, arc := range t.Arcs(q) {
			if arc.In == automaton.Epsilon || len(arc.Out) != 1 {
				return nil, fmt.Errorf("each transition of a Mealy machine reads one symbol and writes one, but one from %s "+
					"does not", t.domain.Name(q))
			}
			if i > 0 && t.Arcs(q)[i-1].In == arc.In {
				return nil, fmt.Errorf("a Mealy machine is deterministic, but %s has two transitions on %s", t.domain.Name(q),
					t.Alphabet().Name(arc.In))
			}
		}
		if len(t.endings[q]) > 0 {
			return nil, fmt.Errorf("a Mealy machine writes nothing at the end, but %s does", t.domain.Name(q))
		}
	}
	t.kind = model.Mealy
	return t, nil
}

// As returns t, state for state, as a [model.FST] or a [model.Mealy].
func (t *Transducer) As(kind model.Kind) (*Transducer, error) {
	same := *t
	same.kind = kind
	if kind != model.Mealy {
		return &same, nil
	}
	for q := range State(t.Len()) {
		if !t.domain.IsFinal(q) {
			return nil, fmt.Errorf("every state of a Mealy machine is final, but %s is not", t.domain.Name(q))
		}
	}
	return same.checkedMealy()
}
