package unification

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/word"
)

// A problem is a sample, and what is asked of a grammar for it.
type problem struct {
	alphabet           *word.Alphabet
	positive, negative []*example // distinct, shortest first
	vocabulary         int        // the number of words in the examples
	seed               hypothesis // where every search starts
	constants          []string   // the names of its basic categories
	least              bool       // prefer the least language to the compact grammar
	natural            bool       // add naturalPenalty to the compact score
	regular            bool       // keep to regular grammars
	// flat gives strings their flat structure, or postpones them until others make them derivable.
	flat    bool
	classes []slashes // the applications that a string may use, in each class of grammars
}

// An example is a string, with as much of its structure as is known.
type example struct {
	*word.Example
	listable bool // the list of the members of its length shows whether it is derived
	layouts  []layout
}

// A layout is a shape with the number of leaves below each node, from which the
// place of a right daughter follows.
type layout struct {
	shape  word.Shape
	leaves []int32
}

func (e *example) layout(shape word.Shape) layout {
	for _, l := range e.layouts {
		if l.shape[0] == shape[0] {
			return l
		}
	}
	e.layouts = append(e.layouts, layoutOf(shape, nil))
	return e.layouts[len(e.layouts)-1]
}

// layoutOf lays a shape out, in the room of an older layout's leaves if that is enough.
func layoutOf(shape word.Shape, room []int32) layout {
	leaves := slices.Grow(room[:0], len(shape))[:len(shape)]
	for i, node := range slices.Backward(shape) {
		leaves[i] = 1
		if node != word.Leaf {
			leaves[i] = leaves[i+1] + leaves[i+2*int(leaves[i+1])]
		}
	}
	return layout{shape, leaves}
}

// flatShape returns the flat structure of e for a rule.
func (e *example) flatShape(rule word.Node) word.Shape {
	for _, l := range e.layouts {
		if l.shape[0] == rule {
			return l.shape
		}
	}
	return e.layout(word.Flat(len(e.Word), rule)).shape
}

func wrap(examples []*word.Example) []*example {
	all, wrapped := make([]example, len(examples)), make([]*example, len(examples))
	for i, e := range examples {
		all[i].Example, wrapped[i] = e, &all[i]
	}
	return wrapped
}

// longest returns the length of the longest example.
func (p *problem) longest() int {
	if len(p.positive) == 0 {
		return 0
	}
	return len(p.positive[len(p.positive)-1].Word)
}

// with returns the same problem on other examples.
func (p *problem) with(positive, negative []*example) *problem {
	q := *p
	q.positive, q.negative = positive, negative
	return &q
}

// newDeriver returns a deriver for the problem's vocabulary.
func (p *problem) newDeriver() deriver {
	return deriver{store: store{
		slots: make([][]term, p.alphabet.Len()), constants: term(len(p.constants)), regular: p.regular,
	}}
}

// grammar returns h as a model. Its variables become distinct basic categories
// x1, x2 and so on, which is how they act in parsing.
func (p *problem) grammar(h *hypothesis) *categorial.Grammar {
	table := categorial.NewTable()
	categories := make([]categorial.Category, len(h.terms))
	for t, f := range h.terms {
		switch {
		case t < len(p.constants):
			categories[t] = table.Basic(p.constants[t])
		case f.slash == categorial.Basic:
			categories[t] = table.NewVariable()
		default:
			categories[t] = table.Functor(f.slash, categories[f.result], categories[f.argument])
		}
	}
	lexicon := make([][]categorial.Category, p.alphabet.Len())
	for w := range lexicon {
		for _, t := range h.of(word.Symbol(w)) {
			lexicon[w] = append(lexicon[w], categories[t])
		}
	}
	return categorial.New(p.alphabet, table, lexicon)
}
