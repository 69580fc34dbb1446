package judge

// The code for transductions. One that fits its pairs leaves no choice of outputs, so all its bits are in its
// parts: arcs and endings, or rules and exceptions. A part that one example alone needs explains nothing. It is
// that example written down, and is weighted as the sample is.

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// flagBits says whether an arc copies, or whether a context reaches the edge.
const flagBits = 1

// affixLength is the most that a rule takes off a word, if it is to be about more words than one.
const affixLength = 3

// An account is the price of a transduction, as it is added up.
type account struct {
	Score
	read, written float64 // the bits of an input symbol and of an output symbol, or of the end of either
	// recited is the share of the sample that the model has only written down.
	recited float64
}

func (a *account) add(bits float64, examples int) {
	if examples > 1 {
		a.Model += bits
	} else {
		a.Sample += Weight * bits
	}
}

func (a *account) outputBits(w word.Word) float64 { return flagBits + float64(len(w))*a.written }

// A ruled model is rewrite rules with their exceptions.
type ruled interface {
	List() []rewrite.Rule
	Exceptions() []rewrite.Exception
}

// audit prices a transduction that fits the sample. It asks for rules first, whose transducer may be large.
func (j *Judge) audit(b *budget.Budget, m model.Model) (*account, error) {
	a := &account{read: logarithm.Of(j.sample.Alphabet.Len() + 1), written: logarithm.Of(j.sample.Outputs.Len() + 1)}
	if rules, ok := m.(ruled); ok {
		a.addRules(rules, j.sample)
	} else if t := transducer.Of(m); t != nil {
		return a, a.addTransducer(b, t, j.sample)
	} else {
		a.Score = unfit
	}
	return a, nil
}

// addRules counts as recited the output symbols of the exceptions, and of the rules that have one example.
// An affix is not recited if tags select it: a table may show each cell of a paradigm just once.
func (a *account) addRules(m ruled, sample *word.Sample) {
	defined, recited, all := map[*rewrite.Class]bool{}, 0, 0
	for _, r := range m.List() {
		bits := ruleBits + 2*flagBits + a.outputBits(r.To) + float64(len(r.Tags))*a.read
		for _, items := range [][]rewrite.Item{r.From, r.Left.Items, r.Right.Items} {
			for _, item := range items {
				bits += a.read
				if item.Star {
					bits += operatorBits
				}
				if item.Class != nil && !defined[item.Class] {
					defined[item.Class] = true
					bits += min(float64(len(item.Class.Members))*a.read, float64(sample.Alphabet.Len()))
				}
			}
		}
		a.add(bits, r.Covers)
		if r.Covers == 1 && (len(r.Tags) == 0 || len(r.From) > affixLength) {
			recited += len(r.To)
		}
	}
	for _, e := range m.Exceptions() {
		a.add(ruleBits+logarithm.Of(len(sample.Positive))+a.outputBits(e.Out), 1)
		recited += len(e.Out)
	}
	for _, e := range sample.Positive {
		all += len(e.Output)
	}
	a.recited = float64(recited) / float64(max(all, 1))
}

// addTransducer counts as recited the examples that need an arc or an ending of their own. An empty ending
// is not counted, nor an arc that only spells one symbol as another, with one state or a made-up alphabet.
func (a *account) addTransducer(b *budget.Budget, t *transducer.Transducer, sample *word.Sample) error {
	first, users, err := usersOf(b, t, sample)
	if err != nil {
		return err
	}
	copies, recites := t.Alphabet().Mapping(t.Outputs()), map[int32]bool{}
	spells := t.Len() == 1 || t.Alphabet().Len() <= fewSymbols
	add := func(part int, bits float64, plain bool) {
		a.add(bits, int(users[part].count))
		if users[part].count == 1 && !plain {
			recites[users[part].last] = true
		}
	}
	for q := range transducer.State(t.Len()) {
		arcs, each := t.Arcs(q), logarithm.Of(t.Len())+flagBits
		if a.Model += stateBits; len(arcs) != t.Alphabet().Len() {
			a.Model += partialBits + min(float64(len(arcs))*a.read, float64(t.Alphabet().Len()))
		}
		for i, arc := range arcs {
			bits := each
			if len(arc.Out) != 1 || arc.In < 0 || arc.Out[0] != copies[arc.In] {
				bits += a.outputBits(arc.Out)
			}
			add(first[q]+i, bits, spells && len(arc.Out) == 1)
		}
		if ending, final := t.Ending(q); final {
			add(first[q]+len(arcs), a.outputBits(ending), len(ending) == 0)
		} else {
			a.Model += partialBits
		}
	}
	a.recited = float64(len(recites)) / float64(len(sample.Positive))
	return nil
}

// A usage says how many inputs reach a part, and which did so last.
type usage struct{ count, last int32 }

// usersOf runs each input through t. The arcs of a state, and then its ending, are the parts from first[state] on.
func usersOf(b *budget.Budget, t *transducer.Transducer, sample *word.Sample) (first []int, users []usage, err error) {
	first = make([]int, t.Len()+1)
	for q := range transducer.State(t.Len()) {
		first[q+1] = first[q] + len(t.Arcs(q)) + 1
	}
	users = make([]usage, first[t.Len()])
	mapping := sample.Alphabet.Mapping(t.Alphabet())
	var states, next []transducer.State
	for i, e := range word.Sorted(sample.Positive) {
		use := func(part int) {
			if u := users[part]; u.count == 0 || u.last != int32(i) {
				users[part] = usage{u.count + 1, int32(i)}
			}
		}
		states = append(states[:0], t.Domain().Starts()...)
		for _, s := range e.Word {
			next = next[:0]
			for _, q := range states {
				arcs := t.Arcs(q)
				k, _ := slices.BinarySearchFunc(arcs, mapping[s], func(arc transducer.Arc, s word.Symbol) int {
					return int(arc.In - s)
				})
				for ; k < len(arcs) && arcs[k].In == mapping[s]; k++ {
					use(first[q] + k)
					next = append(next, arcs[k].To)
				}
			}
			slices.Sort(next)
			states, next = slices.Compact(next), states
			if err := b.Spend(1 + len(states)); err != nil {
				return nil, nil, err
			}
		}
		for _, q := range states {
			use(first[q+1] - 1)
		}
	}
	return first, users, nil
}

// Memorised returns a doubt if a transduction that fits the pairs has written most of them down, and nil otherwise.
func (j *Judge) Memorised(b *budget.Budget, m model.Model) *learn.Doubt {
	if a, err := j.audit(b, m); err != nil || a.recited <= mostRecited {
		return nil
	}
	return &learn.Doubt{
		Reason: "This model only memorises the pairs: its output for any other input would be a guess.", Memorised: true,
	}
}

// mostRecited is the share of a sample that a model may write down, and still be said to explain it.
const mostRecited = 0.5
