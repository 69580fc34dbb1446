// Package trace shows how a model reads one string: its parses, the steps of each
// on the figure that package draw gives, or where a rejected string stops.
package trace

import (
	"errors"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// Options says which readings of a string are wanted.
type Options struct {
	Draw  draw.Options // of the figure that the steps point into
	First int          // the first parse, from 0; past the last, the last
	Count int          // how many parses; at least one is given
	// MaxSteps, if not 0, cuts a longer reading short.
	MaxSteps int
	// Unseen is for a reader who has no figure, to whom its numbered states would mean nothing. The steps
	// of a context-free parse are then the rules of a derivation, and an expression's automaton is not folded.
	Unseen bool
}

// A Report is all there is to show of one string.
type Report struct {
	Symbols  []string `json:"symbols"`
	Accepted bool     `json:"accepted"`
	Output   string   `json:"output,omitempty"`
	// Changes holds what rewrite rules make of each piece of the string.
	Changes []model.Change `json:"changes,omitempty"`
	// Reason says why the string is rejected, and what would have been right.
	Reason string `json:"reason,omitempty"`
	// Stop is the index of the symbol at which a rejected string goes wrong, or
	// its length if it ends too soon. Not every model can tell.
	Stop   *int         `json:"stop,omitempty"`
	Pieces []model.Tree `json:"pieces,omitempty"`
	// Surprise is set if the model has probabilities.
	Surprise *Surprise `json:"surprise,omitempty"`
	// Total is the number of parses in words, if there are several: "2",
	// "about 1.4e21", "infinitely many". Listed of them can be asked for.
	Total    string    `json:"total,omitempty"`
	Listed   int       `json:"listed,omitempty"`
	Readings []Reading `json:"readings,omitempty"`
}

// A Reading is a parse, a run of an automaton, or both.
type Reading struct {
	Number int        `json:"number"` // among the parses, from 0
	Tree   model.Tree `json:"tree,omitempty"`
	Steps  []Step     `json:"steps,omitempty"`
	// Omitted counts the steps past [Options.MaxSteps].
	Omitted int `json:"omitted,omitempty"`
}

// MaxListed is as many parses of one string as anyone pages through. A long
// string has fewer listed, so that they cover about listedSymbols in all.
const (
	MaxListed     = 100
	listedSymbols = 4000
)

// sideWork bounds what a report can do without: its figure, and a count.
const sideWork = 1 << 24

// Explain reports on a string, given by its symbols. If shape is not nil and the
// model has structures, only parses of that shape count.
func Explain(
	b *budget.Budget, language model.Language, symbols []string, shape word.Shape, options Options,
) (Report, error) {
	if _, ok := language.(model.Structured); !ok {
		shape = nil
	}
	p, err := newParser(b, language, options)
	if err != nil {
		return Report{}, err
	}
	p.Language = model.Widen(p.Language, symbols) // Its states stay those of the figure.
	if p.own != nil {
		p.own = model.Widen(p.own, symbols)
	}
	w := p.Alphabet().Word(symbols...)
	e, err := p.explain(b, w, shape)
	if err != nil {
		return Report{}, err
	}
	respell(&e, p.Alphabet(), symbols)
	nameUnknown(&e, language.Alphabet(), w, symbols)
	report := Report{
		Symbols: symbols, Accepted: e.Accepted, Output: e.Output, Reason: e.Reason, Pieces: e.Pieces, Listed: len(e.Trees),
		Changes: e.Changes,
	}
	if e.Stop != nil {
		report.Stop, report.Reason = &e.Stop.Read, e.Reason+expectation(p.Alphabet(), *e.Stop)
	}
	if report.Surprise, err = surprise(b, language, symbols, report.Stop); err != nil {
		return Report{}, err
	}
	if shape != nil {
		report.Total = listedTotal(e)
	} else if len(e.Trees) > 0 {
		report.Total = total(b.Within(sideWork), p.Language, w, e)
	}
	switch {
	case len(e.Path) > 0:
		report.Readings = []Reading{{Steps: pathSteps(p.figure, e)}}
	case len(e.Changes) > 0:
		report.Readings = []Reading{{Steps: changeSteps(e.Changes)}}
	case e.Stop != nil:
		report.Readings = p.furthest(b.Within(sideWork), symbols[:e.Stop.Read])
	default:
		report.Readings, err = p.readings(b, symbols, e.Trees, options)
	}
	if err != nil {
		return Report{}, err
	}
	for i, r := range report.Readings {
		if limit := options.MaxSteps; limit > 0 && len(r.Steps) > limit {
			report.Readings[i].Steps, report.Readings[i].Omitted = r.Steps[:limit], len(r.Steps)-limit
		}
	}
	return report, b.Err()
}

// searchedTrees is how many parses of a structure's words are looked through
// for those that give it categories: five words have at most 224.
const searchedTrees = 256

func explain(b *budget.Budget, language model.Language, w word.Word, shape word.Shape) (model.Explanation, error) {
	structured, ok := language.(model.Structured)
	if !ok || shape == nil {
		return language.Explain(b, w, min(MaxListed, 2+listedSymbols/(1+len(w))))
	}
	accepted, err := structured.AcceptsStructure(b, w, shape)
	if err != nil {
		return model.Explanation{}, err
	}
	if !accepted {
		words, err := language.Explain(b, w, 0)
		if words.Accepted {
			words = model.Explanation{Reason: "These words are a sentence, but not with this structure."}
		}
		return words, err
	}
	words, err := language.Explain(b.Within(sideWork), w, searchedTrees)
	if errors.Is(err, budget.ErrExhausted) {
		err = nil // The structure is accepted even if no tree is found.
	}
	trees := slices.DeleteFunc(words.Trees, func(t model.Tree) bool { return !slices.Equal(shapeOf(t), shape) })
	return model.Explanation{
		Accepted: true, Trees: trees[:min(len(trees), MaxListed)], MoreTrees: len(trees) > MaxListed,
	}, err
}

// shapeOf returns the structure of a parse. Both are in prefix order.
func shapeOf(tree model.Tree) (shape word.Shape) {
	for _, node := range tree {
		switch {
		case node.Leaf:
			shape = append(shape, word.Leaf)
		case node.Rule == word.FA.String():
			shape = append(shape, word.FA)
		case node.Rule == word.BA.String():
			shape = append(shape, word.BA)
		}
	}
	return shape
}
