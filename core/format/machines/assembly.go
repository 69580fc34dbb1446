package machines

import (
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// An Assembly gathers a machine from a file that declares no alphabet. Its
// symbols are the provisional numbers of its interners.
type Assembly struct {
	inputs, outputs word.Interner
	States          []AssemblyState
	Arcs            []AssemblyArc
}

// An AssemblyState is a state of an [Assembly].
type AssemblyState struct {
	Name         string
	Start, Final bool
	Ending       word.Word
	Weight       float64 // of ending, if the file has counts or probabilities
}

// An AssemblyArc is a transition of an [Assembly].
type AssemblyArc struct {
	From, To automaton.State
	In       word.Symbol // or automaton.Epsilon
	Out      word.Word
	Weight   float64
}

// Copy is, among the names of an output, the symbol that the arc reads. It is not UTF-8, so no symbol has it.
const Copy = "\xff"

// outputAlphabet returns the alphabet of the given outputs, which is open if [Copy] is among them.
func outputAlphabet(names []string) *word.Alphabet {
	if !slices.Contains(names, Copy) {
		return word.NewAlphabet(names...)
	}
	return word.NewOpenAlphabet(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == Copy })...)
}

// outputNames spells an output, with [Copy] for the other symbol.
func outputNames(outputs *word.Alphabet, w word.Word) []string {
	names := outputs.Spell(w)
	for i, s := range w {
		if s == outputs.Other() {
			names[i] = Copy
		}
	}
	return names
}

// Written returns the output with the given symbols.
func (a *Assembly) Written(names ...string) word.Word {
	w := make(word.Word, len(names))
	for i, name := range names {
		w[i] = a.outputs.Intern(name)
	}
	return w
}

func (arc AssemblyArc) input(symbols []word.Symbol) word.Symbol {
	if arc.In == automaton.Epsilon || symbols == nil {
		return arc.In
	}
	return symbols[arc.In]
}

// acceptor leaves the outputs out, and gives a DFA if the automaton is one.
func (a *Assembly) acceptor() model.Model { return a.AcceptorOver(a.inputs.Finish()) }

// AcceptorOver is for arcs whose inputs are places among the given symbols or, if
// those are nil, symbols of the alphabet.
func (a *Assembly) AcceptorOver(alphabet *word.Alphabet, symbols []word.Symbol) model.Model {
	b := automaton.NewBuilder(alphabet)
	for _, state := range a.States {
		q := b.AddState(state.Name)
		if state.Start {
			b.SetStart(q)
		}
		if state.Final {
			b.SetFinal(q)
		}
	}
	for _, arc := range a.Arcs {
		b.AddArc(arc.From, arc.input(symbols), arc.To)
	}
	return narrowest(b.NFA())
}

// transducer gives a Mealy machine if mealy allows it and the transducer is one.
func (a *Assembly) transducer(mealy bool) *transducer.Transducer {
	inputs, read := a.inputs.Finish()
	return a.TransducerOver(inputs, read, mealy)
}

// TransducerOver builds the transducer over the given inputs. The arcs read places in read
// or, if that is nil, symbols of inputs.
func (a *Assembly) TransducerOver(inputs *word.Alphabet, read []word.Symbol, mealy bool) *transducer.Transducer {
	met, places := a.outputs.Finish()
	outputs := outputAlphabet(met.Names())
	written := outputs.Word(met.Spell(places)...)
	b := transducer.NewBuilder(inputs, outputs)
	for _, state := range a.States {
		q := b.AddState(state.Name)
		if state.Start {
			b.SetStart(q)
		}
		if state.Final {
			b.SetFinal(q, state.Ending.Map(written))
		}
	}
	for _, arc := range a.Arcs {
		b.AddArc(arc.From, arc.input(read), arc.Out.Map(written), arc.To)
	}
	t := b.Transducer()
	if machine, err := t.As(model.Mealy); mealy && err == nil {
		return machine
	}
	return t
}

// narrowest gives a DFA if the automaton is one.
func narrowest(n *automaton.NFA) model.Model {
	if d, ok := n.AsDFA(); ok {
		return d
	}
	return n
}

// A Listing shows an automaton or a transducer to a writer in one way.
type Listing struct {
	*automaton.NFA
	Transducer *transducer.Transducer // nil for an automaton
	weights    *stochastic.Automaton  // nil without probabilities
}

// ListingOf lists m, which must be an [automaton.Graph].
func ListingOf(m model.Model) Listing {
	return Listing{m.(automaton.Graph).Graph(), transducer.Of(m), stochastic.Of(m)}
}

// arcs calls visit for each arc that leaves q. An empty move reads "".
func (l Listing) arcs(q automaton.State, visit func(in string, out []string, to automaton.State)) {
	name := func(s word.Symbol) string {
		if s == automaton.Epsilon {
			return ""
		}
		return l.Alphabet().Name(s)
	}
	if l.Transducer == nil {
		for _, arc := range l.Arcs(q) {
			visit(name(arc.Symbol), nil, arc.To)
		}
		return
	}
	for _, arc := range l.Transducer.Arcs(q) {
		visit(name(arc.In), outputNames(l.Transducer.Outputs(), arc.Out), arc.To)
	}
}

// weight returns that of reading a symbol in q, or of ending there if the symbol is "".
func (l Listing) weight(q automaton.State, symbol string) word.Weight {
	w := word.Weight{Value: l.weights.End(q), Whole: l.weights.Counted()}
	if symbol != "" {
		w.Value = l.weights.Weight(q, l.Alphabet().Symbol(symbol))
	}
	return w
}

// ending returns what is written when the input ends in q.
func (l Listing) ending(q automaton.State) []string {
	if l.Transducer == nil {
		return nil
	}
	w, _ := l.Transducer.Ending(q)
	return l.Transducer.Outputs().Spell(w)
}

// startOutput returns the output of a Moore machine's start state.
func (l Listing) startOutput() (names []string, moore bool) {
	if l.Transducer == nil {
		return nil, false
	}
	return l.Transducer.StartOutput()
}

// refuseOpen refuses an open alphabet for a format that has no other symbol.
func refuseOpen(extension string, alphabet *word.Alphabet) error {
	if !alphabet.IsOpen() {
		return nil
	}
	return word.Errorf(0, `a .%s file cannot hold "any other symbol", as in [^a] or a dot: `+
		`list the symbols, or write .json`, extension)
}

// renamed returns some names with one in the place of another.
func renamed(names []string, from, to string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if name == from {
			names[i] = to
		}
	}
	return names
}
