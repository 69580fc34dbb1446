// Package export writes a model as a file for another tool. It converts the
// model if the format needs that, and has it laid out if the format holds places.
package export

import (
	"errors"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/format/machines"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/model/transducer"
)

// The formats that are written and never read.
const (
	CCG  = "ccg" // NLTK's lexicon
	GV   = "gv"  // a figure's DOT, which "dot" is only for a model that it cannot hold
	TikZ = "tex"
)

// Names lists the formats that [Text] takes.
func Names() []string { return append(format.Names(), CCG, GV, TikZ) }

// Options holds what a shell supplies.
type Options struct {
	Convert convert.Options
	// Figure returns the figure that the user wants of the model. If it is nil, the
	// figure is the default one.
	Figure func() (*draw.Figure, error)
	// SVG runs Graphviz. If it is nil, a .jff file has its states in a grid, and TikZ
	// of a figure with states is refused.
	SVG func(dot string) (string, error)
}

// Text returns m in the named format, or in its own if the name is "".
func Text(b *budget.Budget, m model.Model, name string, o Options) (string, error) {
	if m == nil {
		return "", errors.New("there is no model to export")
	}
	if name == "" {
		name = format.Own(m.Kind())
	}
	if name == TikZ || name == GV || name == "dot" && IsPicture(m) {
		if o.Figure == nil {
			o.Figure = func() (*draw.Figure, error) { return draw.Model(b, m, draw.Options{}) }
		}
		return o.figure(name)
	}
	kind, err := kindFor(name, m)
	if err == nil && kind != m.Kind() {
		m, err = convert.As(b, m, kind, o.Convert)
	}
	if err != nil {
		return "", err
	}
	if g, ok := categorial.Of(m); ok && name == CCG {
		return grammars.WriteCCG(g)
	}
	if g, ok := m.(cfg.Source); ok && (name == "cfg" || name == "pcfg") {
		return format.Noted(name, m, grammars.WritePortableCFG(g)), nil
	}
	if machine, ok := draw.AsMachine(m); ok && name == "jff" && machine.Layered() && o.SVG != nil {
		return o.jff(b, m)
	}
	return format.Write(name, m)
}

// IsPicture reports whether "dot" is the figure of m, which cannot be read back. An
// acceptor that the format does not hold is written as its minimal DFA, and rewrite rules
// as their transducer, which can.
func IsPicture(m model.Model) bool {
	_, finite := m.(automaton.Acceptor)
	_, compiles := m.(transducer.Compiler)
	return !finite && !compiles && !holds("dot", m.Kind())
}

func holds(name string, kind model.Kind) bool {
	f, err := format.Named(name)
	return err == nil && f.Holds(kind)
}

// kindFor returns the kind that a model must become to be written in a format.
func kindFor(name string, m model.Model) (model.Kind, error) {
	_, outputs := m.(model.Transduction)
	switch {
	case name == CCG:
		return model.CG, nil
	case holds(name, m.Kind()):
		return m.Kind(), nil
	case outputs && holds(name, model.FST):
		return model.FST, nil
	case name == "dot", name == "jff" && stochastic.Of(m) != nil:
		return model.DFA, nil
	case name == "jff" && outputs:
		return model.Mealy, nil
	case name == "jff":
		return model.CFG, nil
	}
	f, err := format.Named(name)
	if err != nil {
		return "", err
	}
	return f.Kinds[0], nil
}

// Suits reports whether m can be written in a format as one of the given kinds,
// which are those that it converts to. Its symbols may still be refused.
func Suits(name string, m model.Model, kinds []model.Kind) bool {
	kind, err := kindFor(name, m)
	return err == nil && (slices.Contains(kinds, kind) || kind == model.FSA && slices.Contains(kinds, model.DFA))
}

func (o Options) figure(name string) (string, error) {
	figure, err := o.Figure()
	if err != nil {
		return "", err
	}
	if name != TikZ {
		return figure.DOT(), nil
	}
	layout, err := o.layout(figure)
	if err != nil {
		return "", err
	}
	return figure.TikZ(layout)
}

func (o Options) layout(figure *draw.Figure) (draw.Layout, error) {
	if len(figure.Nodes) == 0 {
		return draw.Layout{}, nil
	}
	if o.SVG == nil {
		return draw.Layout{}, errors.New("TikZ takes its places from Graphviz: set Options.SVG to a function that runs it")
	}
	svg, err := o.SVG(figure.DOT())
	if err != nil {
		return draw.Layout{}, err
	}
	return figure.Layout(svg)
}

// JFLAP's states are larger than a figure's, and its canvas has no margin.
const jffScale, jffMargin = 1.5, 90

func (o Options) jff(b *budget.Budget, m model.Model) (string, error) {
	if _, err := machines.WriteJFF(m, nil); err != nil { // A refusal need not wait for the layout.
		return "", err
	}
	figure, err := draw.Model(b, m, draw.Options{})
	if err != nil {
		return "", err
	}
	layout, err := o.layout(figure)
	if err != nil {
		return "", err
	}
	positions := make([]machines.Position, len(figure.Nodes))
	for _, n := range figure.Nodes {
		at := layout.Centres[n.ID]
		positions[n.State] = machines.Position{X: jffMargin + jffScale*at.X, Y: jffMargin + jffScale*at.Y}
	}
	return machines.WriteJFF(m, positions)
}
