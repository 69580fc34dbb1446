package transducer

import (
	"cmp"
	"math"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

const anyLength = math.MaxInt32 - 1

// Accepts reports whether w has an output.
func (t *Transducer) Accepts(b *budget.Budget, w word.Word) (bool, error) {
	return t.domain.Accepts(b, w)
}

// Words yields the inputs that have an output.
func (t *Transducer) Words(b *budget.Budget, maxLength int, yield func(word.Word) bool) error {
	return t.domain.Words(b, maxLength, yield)
}

// Translate returns the first outputs of w, at most limit, shortest first.
func (t *Transducer) Translate(b *budget.Budget, w word.Word, limit int) (outputs []word.Word, err error) {
	err = t.translate(b, w, anyLength, func(v word.Word) bool {
		outputs = append(outputs, v)
		return len(outputs) < limit
	})
	return outputs, err
}

// Pairs yields each input of at most maxLength symbols with each of its outputs.
// Of endlessly many outputs it gives those of at most maxLength symbols.
func (t *Transducer) Pairs(b *budget.Budget, maxLength int, yield func(in, out word.Word) bool) error {
	var failed error
	more := true
	err := t.Words(b, maxLength, func(w word.Word) bool {
		failed = t.translate(b, w, maxLength, func(v word.Word) bool {
			more = yield(w, v)
			return more
		})
		return more && failed == nil
	})
	return cmp.Or(err, failed)
}

// translate yields the outputs of w, up to the length endless if they have no end.
func (t *Transducer) translate(b *budget.Budget, w word.Word, endless int, yield func(word.Word) bool) error {
	if !t.subsequential {
		image, err := t.Image(b, w)
		if err != nil {
			return err
		}
		if endless != anyLength && image.Extent() != automaton.Infinite {
			endless = anyLength
		}
		return image.Words(b, endless, yield)
	}
	q, out := t.domain.Starts()[0], append(make(word.Word, 0, len(w)+1), t.Lead()...)
	for _, s := range w {
		arcs := t.On(q, s)
		if len(arcs) == 0 {
			return nil
		}
		if err := b.Spend(2 + len(arcs[0].Out)); err != nil {
			return err
		}
		q, out = arcs[0].To, append(out, arcs[0].Out...)
	}
	if ending, final := t.Ending(q); final {
		yield(append(out, ending...))
	}
	return nil
}

// Image returns an automaton of the outputs of w. Its states are those of t at
// each place in w, so it is small however many outputs there are.
func (t *Transducer) Image(b *budget.Budget, w word.Word) (*automaton.NFA, error) {
	type place struct {
		state State
		read  int
	}
	image, numbers := automaton.NewBuilder(t.outputs), map[place]State{}
	var queue []place
	number := func(p place) State {
		if _, seen := numbers[p]; !seen {
			numbers[p], queue = image.AddState(""), append(queue, p)
		}
		return numbers[p]
	}
	write := func(from State, out word.Word, to State) {
		for _, s := range out {
			next := image.AddState("")
			image.AddArc(from, s, next)
			from = next
		}
		image.AddArc(from, automaton.Epsilon, to)
	}
	end := image.AddState("")
	image.SetFinal(end)
	for _, q := range t.domain.Starts() {
		image.SetStart(number(place{q, 0}))
	}
	for i := 0; i < len(queue); i++ { //nolint:intrange // The queue grows.
		p, from := queue[i], numbers[queue[i]]
		if err := b.Spend(64 + 16*len(t.Arcs(p.state))); err != nil {
			return nil, err
		}
		for _, arc := range t.On(p.state, automaton.Epsilon) {
			write(from, arc.Out, number(place{arc.To, p.read}))
		}
		if p.read < len(w) {
			for _, arc := range t.On(p.state, w[p.read]) {
				write(from, arc.Out, number(place{arc.To, p.read + 1}))
			}
		} else if ending, final := t.Ending(p.state); final {
			write(from, ending, end)
		}
	}
	return image.NFA(), nil
}

// Explain gives the first outputs of w, and one run with what each move writes.
func (t *Transducer) Explain(b *budget.Budget, w word.Word, maxTrees int) (model.Explanation, error) {
	e, err := t.domain.Explain(b, w, maxTrees)
	if err != nil {
		return e, err
	}
	for i := 1; i < len(e.Path); i++ {
		move, in := &e.Path[i], automaton.Epsilon
		if move.Read > e.Path[i-1].Read {
			in = w[move.Read-1]
		}
		for _, arc := range t.On(State(e.Path[i-1].State), in) {
			if int(arc.To) == move.State && move.Output == "" {
				move.Output = t.outputs.Format(arc.Out)
			}
		}
	}
	if e.Accepted {
		if ending := t.endings[e.Path[len(e.Path)-1].State]; len(ending) > 0 {
			e.Ending = t.outputs.Format(ending)
		}
		e.Output, err = model.Output(b, t, w)
	}
	return e, err
}
