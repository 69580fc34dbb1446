package format

import (
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

type savedTransducer struct {
	header
	savedMoore
	savedOutputs
	States      []string      `json:"states,omitempty"`
	Start       []ref         `json:"start,omitempty"`
	Final       []savedEnding `json:"final,omitempty"`
	Transitions []savedArc    `json:"transitions,omitempty"`
}

// savedOutputs holds the symbols that a model writes.
type savedOutputs struct {
	Outputs []string `json:"outputs,omitempty"`
	// Copy is the place of the output that stands for the unlisted symbol that was read.
	Copy ref `json:"copy,omitempty"`
}

func saveOutputs(t model.Transduction) savedOutputs {
	return savedOutputs{t.Outputs().Names(), otherOf(t.Outputs())}
}

// checkCopies checks that t copies an unlisted symbol only where it reads one.
func checkCopies(c *checker, t *transducer.Transducer) *transducer.Transducer {
	if !t.Copies() {
		return t
	}
	stray := func(a transducer.Arc) bool {
		return a.In != t.Alphabet().Other() && slices.Contains(a.Out, t.Outputs().Other())
	}
	for q := range transducer.State(t.Len()) {
		ending, _ := t.Ending(q)
		if !t.Alphabet().IsOpen() || slices.Contains(ending, t.Outputs().Other()) || slices.ContainsFunc(t.Arcs(q), stray) {
			c.fail("state %d copies an unlisted symbol where it reads none", q)
		}
	}
	return t
}

// savedMoore holds the output of a Moore machine's start state, which may be empty.
type savedMoore struct {
	StartOutput *[]string `json:"startOutput,omitempty"`
}

func saveMoore(t *transducer.Transducer) savedMoore {
	if names, moore := t.StartOutput(); moore {
		return savedMoore{new(append([]string{}, names...))}
	}
	return savedMoore{}
}

func (s savedMoore) mark(c *checker, t *transducer.Transducer) *transducer.Transducer {
	if s.StartOutput == nil {
		return t
	}
	if slices.Contains(*s.StartOutput, "") {
		c.fail("a symbol has no name")
	}
	return t.AsMoore(*s.StartOutput)
}

type savedEnding struct {
	State  ref   `json:"state"`
	Output []ref `json:"output,omitempty"`
}

type savedArc struct {
	From   ref   `json:"from"`
	Symbol ref   `json:"symbol,omitempty"`
	Output []ref `json:"output,omitempty"`
	To     ref   `json:"to"`
}

func saveTransducer(h header, t *transducer.Transducer) *savedTransducer {
	s := &savedTransducer{header: h, savedMoore: saveMoore(t), savedOutputs: saveOutputs(t)}
	output := func(w word.Word) (refs []ref) {
		for _, symbol := range w {
			refs = append(refs, refTo(symbol))
		}
		return refs
	}
	for q := range transducer.State(t.Len()) {
		s.States = append(s.States, t.Domain().Name(q))
		if t.Domain().IsStart(q) {
			s.Start = append(s.Start, refTo(q))
		}
		if ending, final := t.Ending(q); final && t.Kind() != model.Mealy {
			s.Final = append(s.Final, savedEnding{refTo(q), output(ending)})
		}
		for _, arc := range t.Arcs(q) {
			a := savedArc{From: refTo(q), Output: output(arc.Out), To: refTo(arc.To)}
			if arc.In != automaton.Epsilon {
				a.Symbol = refTo(arc.In)
			}
			s.Transitions = append(s.Transitions, a)
		}
	}
	return s
}

func (s *savedTransducer) restore(c *checker) model.Model {
	c.distinct("state", s.States)
	outputs := newChecker(c.kind, s.Outputs, s.Copy)
	sound := func() bool {
		if c.err == nil {
			c.err = outputs.err
		}
		return c.err == nil
	}
	if !sound() {
		return nil
	}
	state := func(r ref) transducer.State { return transducer.State(c.index("state", r, len(s.States))) }
	output := func(refs []ref) (w word.Word) {
		for _, r := range refs {
			w = append(w, outputs.symbol(r))
		}
		return w
	}
	b := transducer.NewBuilder(c.alphabet, outputs.alphabet)
	for _, name := range s.States {
		b.AddState(name)
	}
	for _, r := range s.Start {
		b.SetStart(state(r))
	}
	ended := make([]bool, len(s.States))
	for _, e := range s.Final {
		if q, ending := state(e.State), output(e.Output); sound() {
			b.SetFinal(q, ending)
			if ended[q] {
				c.fail("the final state %d is listed twice", q)
			}
			ended[q] = true
		}
	}
	for _, a := range s.Transitions {
		in := automaton.Epsilon
		if a.Symbol != nil {
			in = c.symbol(a.Symbol)
		}
		if from, out, to := state(a.From), output(a.Output), state(a.To); sound() {
			b.AddArc(from, in, out, to)
		}
	}
	if !sound() {
		return nil
	}
	if c.kind == model.FST {
		return s.mark(c, checkCopies(c, b.Transducer()))
	}
	t, err := b.Mealy()
	if err != nil {
		c.fail("%v", err)
		return nil
	}
	return s.mark(c, t)
}
