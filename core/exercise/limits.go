package exercise

import (
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/word"
)

// forms gives each form's name in a sentence, and its kinds of model.
var forms = map[Form]struct {
	name  string
	kinds []model.Kind
}{
	"": {
		"an automaton, an expression or a grammar", []model.Kind{
			model.FSA, model.DFA, model.Regex, model.RA, model.MRA, model.CG, model.CFG, model.PCFG, model.MCFG,
		},
	},
	Automaton:  {"a finite automaton", []model.Kind{model.FSA, model.DFA}},
	Expression: {"a regular expression", []model.Kind{model.Regex}},
	Recursive:  {"a recursive automaton", []model.Kind{model.RA, model.MRA}},
	Categorial: {"a categorial grammar", []model.Kind{model.CG}},
	Grammar:    {"a context-free grammar", []model.Kind{model.CFG, model.PCFG}},
}

// form returns the form that the limits name, or else the one that they imply.
func (l Limits) form() Form {
	switch {
	case l.Form != "":
		return l.Form
	case l.Deterministic || l.States > 0:
		return Automaton
	case l.k() > 0:
		return Categorial
	}
	return ""
}

// k returns how many categories a word may have, or 0 for any number.
func (l Limits) k() int {
	if l.Rigid {
		return 1
	}
	return l.K
}

func (l Limits) check() error {
	form := l.form()
	switch _, known := forms[form]; {
	case !known:
		return word.Errorf(0, "%s is not a form; they are automaton, expression, recursive, categorial and grammar",
			word.Excerpt(string(form)))
	case min(l.States, l.K, l.Examples, l.Symbols, l.Queries) < 0:
		return word.Errorf(0, "a limit cannot be negative")
	case l.Deterministic && form != Automaton:
		return word.Errorf(0, "only a finite automaton can be asked to be deterministic, not %s", forms[form].name)
	case l.States > 0 && form != Automaton && form != Recursive:
		return word.Errorf(0, "%s has no states to limit", forms[form].name)
	case l.k() > 0 && form != Categorial:
		return word.Errorf(0, "%s has no categories to limit", forms[form].name)
	}
	return nil
}

// formats returns those in which an answer can be typed.
func (l Limits) formats() (names []string) {
	for _, kind := range forms[l.form()].kinds {
		names = append(names, format.Own(kind))
	}
	return slices.Compact(names)
}

// sentences puts the limits on a model into words.
func (l Limits) sentences() (all []string) {
	if form := l.form(); form != "" {
		all = append(all, "Give "+forms[form].name+".")
	}
	if l.Deterministic {
		all = append(all, "It must be deterministic.")
	}
	if l.States > 0 {
		all = append(all, "It may have at most "+word.Counted(l.States, "state")+".")
	}
	if k := l.k(); k == 1 {
		all = append(all, "It must be rigid: one category for each word.")
	} else if k > 1 {
		all = append(all, fmt.Sprintf("It may give each word at most %d categories.", k))
	}
	return all
}

func (l Limits) allows(kind model.Kind) bool { return slices.Contains(forms[l.form()].kinds, kind) }

// broken returns a sentence for each limit that a model of the right form breaks.
func (l Limits) broken(m model.Model) (all []string) {
	if g, ok := categorial.Of(m); ok && l.k() > 0 {
		for s, name := range g.Alphabet().Names() {
			if n := len(g.Categories(word.Symbol(s))); n > l.k() {
				return []string{fmt.Sprintf("The word %s has %d categories, and the limit is %d.", word.Excerpt(name), n, l.k())}
			}
		}
	}
	if g, ok := m.(automaton.Graph); ok && l.Deterministic && !g.Deterministic() {
		all = append(all, "It must be deterministic, but "+choiceIn(g.Graph())+".")
	}
	// Only the forms with states can have this limit, and their Len counts states.
	if states, ok := m.(interface{ Len() int }); ok && l.States > 0 && states.Len() > l.States {
		all = append(all, fmt.Sprintf("It has %d states, and the limit is %d.", states.Len(), l.States))
	}
	return all
}

// choiceIn says where an automaton is not deterministic.
func choiceIn(n *automaton.NFA) string {
	for q := range automaton.State(n.Len()) {
		arcs := n.Arcs(q)
		for i, arc := range arcs {
			if arc.Symbol == automaton.Epsilon {
				return "the state " + word.Excerpt(n.Name(q)) + " has an empty move"
			}
			if i > 0 && arcs[i-1].Symbol == arc.Symbol {
				return "the state " + word.Excerpt(n.Name(q)) + " has two moves on " + word.Excerpt(n.Alphabet().Name(arc.Symbol))
			}
		}
	}
	return "it has " + word.Counted(len(n.Starts()), "start state")
}
