package trace

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/recursive"
	"github.com/gramfold/gramfold/core/word"
)

// A parser gives the parses of a language as they are shown, and their steps on its figure.
type parser struct {
	// Language is the model as it is drawn: an expression is an automaton, and a grammar has
	// one parse for each run through its frames. By its own helpers, two parses could look alike.
	model.Language
	figure
	helpers recursive.Helpers // of Language
	// own is the model, if Language is not, and ownHelpers are its helpers.
	own        model.Language
	ownHelpers recursive.Helpers
	// steps returns those of a parse of a string. It is nil if a parse has none.
	steps func(b *budget.Budget, names []string, tree model.Tree) ([]Step, error)
	// runs is set if the steps are moves on the figure, and not just rules.
	runs bool
}

func newParser(b *budget.Budget, language model.Language, options Options) (*parser, error) {
	p := &parser{Language: language, figure: noFigure()}
	if _, finite := language.(automaton.Graph); finite {
		p.figure = indexFigure(b, language, options.Draw)
		return p, nil
	}
	if !options.Unseen {
		if t := draw.Compiled(b, language); t != nil {
			p.own, p.Language, p.figure = language, t, indexFigure(b, t, options.Draw)
			return p, nil
		}
	}
	if n, ok := automaton.Compiled(language); ok {
		options.Draw.Full = options.Draw.Full || options.Unseen
		p.useExpression(b, n, options.Draw)
		return p, nil
	}
	runner, err := recursive.RunnerOf(b, language, options.Draw.Form())
	if err != nil {
		return nil, err
	}
	if runner != nil {
		p.useRunner(b, runner, options.Draw)
		return p, nil
	}
	g, err := cfg.Of(b, language)
	if g != nil {
		p.useGrammar(b, g, options)
	}
	return p, err
}

func (p *parser) useExpression(b *budget.Budget, compiled *automaton.NFA, options draw.Options) {
	p.figure = indexFigure(b, p.Language, options)
	if p.Folded {
		p.own = p.Language
	}
	if p.Automaton != nil {
		p.Language = p.Automaton
	} else if d, err := compiled.Minimal(b.Within(sideWork)); err == nil {
		p.Language = d
	}
}

func (p *parser) useRunner(b *budget.Budget, runner *recursive.Runner, options draw.Options) {
	p.figure, p.runs = indexFigure(b, runner.Automaton, options), true
	p.steps = func(b *budget.Budget, names []string, tree model.Tree) ([]Step, error) {
		moves, err := runner.Run(b, p.Alphabet().Word(names...), tree)
		return moveSteps(p.figure, runner.Automaton, moves, names), err
	}
}

func (p *parser) useGrammar(b *budget.Budget, g *cfg.Grammar, options Options) {
	p.figure, p.ownHelpers = indexFigure(b, p.Language, options.Draw), recursive.HelpersOf(g)
	p.helpers, p.runs = p.ownHelpers, p.Network != nil && !options.Unseen
	switch {
	case p.Network == nil:
	case len(p.helpers) > 0:
		p.own = p.Language
		p.Language, p.helpers = p.Network.Grammar()
	case p.Language != model.Language(g):
		p.own, p.Language = p.Language, g
	}
	p.steps = func(b *budget.Budget, names []string, tree model.Tree) ([]Step, error) {
		if !p.runs {
			return derivationSteps(tree), nil
		}
		moves, err := p.Network.Run(b, p.Alphabet().Word(names...), tree)
		if err != nil {
			return nil, err
		}
		return frameSteps(p.figure, moves, names), nil
	}
}

// explain gives trees and pieces with no helper in them.
func (p *parser) explain(b *budget.Budget, w word.Word, shape word.Shape) (model.Explanation, error) {
	e, err := explain(b, p.Language, w, shape)
	if _, rules := p.own.(model.Ordered); err == nil && rules {
		var own model.Explanation // The path is the transducer's, and all that is said is of the rules.
		own, err = explain(b, p.own, w, shape)
		if e.Accepted {
			own.Path, own.Ending = e.Path, e.Ending
		}
		return own, err
	}
	if err == nil && !e.Accepted && p.own != nil {
		var own model.Explanation // Its words name no state that is hidden.
		own, err = explain(b, p.own, w, shape)
		e.Reason, e.Pieces = own.Reason, own.Pieces
	}
	e.Trees, e.Pieces = hide(p.helpers, e.Trees), hide(p.ownHelpers, e.Pieces)
	return e, err
}

func hide(helpers recursive.Helpers, trees []model.Tree) (shown []model.Tree) {
	if len(helpers) == 0 {
		return trees
	}
	for _, tree := range trees {
		shown = append(shown, helpers.Hide(tree)...)
	}
	return shown
}

// readings returns the parses that the options ask for, each with its steps.
func (p *parser) readings(b *budget.Budget, names []string, trees []model.Tree, options Options) ([]Reading, error) {
	var all []Reading
	for i := max(min(options.First, len(trees)-1), 0); i < len(trees) && len(all) < max(options.Count, 1); i++ {
		r := Reading{Number: i, Tree: trees[i]}
		if p.steps != nil {
			var err error
			if r.Steps, err = p.steps(b, names, r.Tree); err != nil {
				return nil, err
			}
		}
		all = append(all, r)
	}
	return all, nil
}

// furthest returns the run on the start of a sentence, up to the first move that
// needs more. A report can do without it, so errors drop it.
func (p *parser) furthest(b *budget.Budget, prefix []string) []Reading {
	g, _ := cfg.Of(b, p.Language)
	if !p.runs || g == nil {
		return nil
	}
	w, found, _ := g.Complete(b, p.Alphabet().Word(prefix...))
	if !found {
		return nil
	}
	e, err := p.Explain(b, w, 1)
	if err != nil {
		return nil
	}
	all, err := p.steps(b, slices.Concat(prefix, p.Alphabet().Spell(w[len(prefix):])), hide(p.helpers, e.Trees)[0])
	if err != nil {
		return nil
	}
	var steps []Step
	for _, s := range all {
		if s.Read > len(prefix) || s.Read == len(prefix) && s.Call != nil {
			break
		}
		s.Node = -1
		steps = append(steps, s)
	}
	return []Reading{{Steps: steps}}
}
