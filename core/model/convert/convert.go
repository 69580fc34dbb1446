// Package convert turns a model into one of another kind, with the same
// language, or refuses with the reason.
//
// It takes the most direct route, so that names survive, and structures too
// where both kinds have them and the rules FA and BA allow. Only where there is
// no such route does it go through Greibach normal form (Tellier 2006,
// Corollary 1), which keeps the strings alone.
package convert

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// Options choose among the forms of a kind. Kinds ignore those of other kinds.
type Options struct {
	Complete bool // a DFA has its dead state
	Full     bool // a recursive automaton is not simplified
	// Backward asks for the rule BA alone in a categorial grammar or a recursive
	// automaton, and for a left-linear grammar of a finite automaton.
	Backward bool
}

func (o Options) rule() word.Node {
	if o.Backward {
		return word.BA
	}
	return word.FA
}

// A Refusal says that a conversion could not keep the language.
type Refusal struct {
	From, To model.Kind
	Reason   string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("cannot convert this %s to %s: %s", r.From, r.To, r.Reason)
}

// A target is a kind that models can be converted to. A kind that is only converted
// from needs no entry, just a capability such as [cfg.Source].
type target struct {
	kind    model.Kind
	convert func(b *budget.Budget, m model.Model, kind model.Kind, o Options) (model.Model, error)
	outputs bool // it holds pairs
}

var targets = []target{
	{model.FSA, toRegular, false},
	{model.DFA, toRegular, false},
	{model.RA, toRecursive, false},
	{model.MRA, toRecursive, false},
	{model.CG, toCategorial, false},
	{model.CFG, toCFG, false},
	{model.MCFG, toMCFG, false},
	{model.Regex, toRegular, false},
	{model.PFA, toProbabilistic, false},
	{model.PCFG, toProbabilistic, false},
	{model.FST, toTransducer, true},
	{model.Mealy, toTransducer, true},
}

// Targets returns the names of the kinds that [As] converts to.
func Targets() (names []string) {
	for _, t := range targets {
		names = append(names, string(t.kind))
	}
	return names
}

// As returns a model of the given kind with the language of m. A DFA is minimal.
// The error is a [*Refusal] unless the budget or a size limit ends the work.
func As(b *budget.Budget, m model.Model, kind model.Kind, o Options) (model.Model, error) {
	if m.Kind() == kind && kind != model.DFA && !o.Backward && !o.Full {
		return m, nil
	}
	i := slices.IndexFunc(targets, func(t target) bool { return t.kind == kind })
	if _, outputs := m.(model.Transduction); outputs && (i < 0 || !targets[i].outputs) {
		return nil, &Refusal{m.Kind(), kind, "its outputs would be lost"}
	}
	if i < 0 {
		var names []string
		for _, t := range targets {
			if !t.outputs {
				names = append(names, string(t.kind))
			}
		}
		return nil, &Refusal{m.Kind(), kind, "the kinds are " + strings.Join(names, ", ")}
	}
	return targets[i].convert(b, m, kind, o)
}

func toCFG(b *budget.Budget, m model.Model, kind model.Kind, o Options) (model.Model, error) {
	return orNil(contextFree(b, m, kind, o.Backward))
}

func toMCFG(b *budget.Budget, m model.Model, kind model.Kind, o Options) (model.Model, error) {
	if g := mcfg.Of(m); g != nil {
		return g, nil
	}
	g, err := contextFree(b, m, kind, o.Backward)
	if err != nil {
		return nil, err
	}
	return mcfg.FromCFG(g), nil
}

func toProbabilistic(_ *budget.Budget, m model.Model, kind model.Kind, _ Options) (model.Model, error) {
	a := stochastic.Of(m)
	switch _, weighted := m.(model.Probabilistic); {
	case m.Kind() == kind:
		return m, nil
	case a != nil && !a.Alphabet().IsOpen():
		return a.Grammar(), nil
	case weighted:
		return nil, &Refusal{m.Kind(), kind, "its probabilities may have no such form"}
	}
	return nil, &Refusal{m.Kind(), kind, "it has no probabilities, which the learner alergia finds in a sample"}
}

func toTransducer(b *budget.Budget, m model.Model, kind model.Kind, _ Options) (model.Model, error) {
	t, err := transducer.Equivalent(b, m)
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, &Refusal{m.Kind(), kind, "it has no outputs"}
	}
	converted, err := t.As(kind)
	if err != nil {
		return nil, &Refusal{m.Kind(), kind, err.Error()}
	}
	return converted, nil
}

// orNil keeps a nil pointer from becoming a model that is not nil.
func orNil[M model.Model](m M, err error) (model.Model, error) {
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Automaton returns an automaton of the language of m, if that is evidently
// regular: m is an automaton, an expression, or a grammar or recursive automaton
// that does not embed itself. The automaton may have empty moves.
func Automaton(b *budget.Budget, m model.Model) (*automaton.NFA, bool, error) {
	if n, ok := ownAutomaton(m); ok {
		return n, true, nil
	}
	g, err := Grammar(b, m)
	if g == nil {
		return nil, false, err
	}
	return g.NFA(b)
}

// ownAutomaton returns the automaton that m is, state for state.
func ownAutomaton(m model.Model) (*automaton.NFA, bool) {
	if a, ok := m.(automaton.Acceptor); ok {
		return a.NFA(), true
	}
	if g, ok := categorial.Of(m); ok {
		n, err := g.NFA()
		return n, err == nil
	}
	return nil, false
}

// Grammar is [cfg.Of], without the useless rules of a grammar that is derived from
// structures. One that was written as rules keeps them all.
func Grammar(b *budget.Budget, m model.Model) (*cfg.Grammar, error) {
	g, err := cfg.Of(b, m)
	if _, derived := m.(model.Structured); derived && g != nil {
		g = g.Trim()
	}
	return g, err
}

// toRegular converts m to one of the kinds that hold only regular languages.
func toRegular(b *budget.Budget, m model.Model, kind model.Kind, o Options) (model.Model, error) {
	n, ok, err := Automaton(b, m)
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, whyNotRegular(b, m, kind)
	case kind == model.DFA:
		d, err := n.Minimal(b)
		if err == nil && o.Complete {
			d, err = d.Complete()
		}
		return orNil(d, err)
	case m.Kind() == kind:
		return m, nil
	case kind == model.Regex:
		return orNil(regex.FromAutomaton(b, n))
	}
	_, compiled := automaton.Compiled(m)
	if _, own := ownAutomaton(m); own && !compiled {
		return n, nil
	}
	return orNil(n.RemoveEmptyMoves(b))
}

func whyNotRegular(b *budget.Budget, m model.Model, kind model.Kind) error {
	g, err := contextFree(b, m, kind, false)
	if err != nil {
		return err
	}
	name, _ := g.SelfEmbedding()
	return &Refusal{
		m.Kind(), kind, name + " can derive itself with symbols on both sides, so the language may not be regular",
	}
}

// contextFree returns a grammar of m, on the way to the given kind.
func contextFree(b *budget.Budget, m model.Model, kind model.Kind, backward bool) (*cfg.Grammar, error) {
	if a, ok := m.(automaton.Acceptor); ok {
		n, err := a.NFA(), error(nil)
		if _, compiled := automaton.Compiled(m); compiled {
			n, err = n.RemoveEmptyMoves(b)
		}
		if err != nil {
			return nil, err
		}
		return cfg.FromAutomaton(n, backward), nil
	}
	g, err := Grammar(b, m)
	if g == nil && err == nil {
		reason := "it does not describe a context-free language"
		if beyond, ok := m.(interface{ WhyNotContextFree() string }); ok {
			reason = beyond.WhyNotContextFree()
		}
		err = &Refusal{m.Kind(), kind, reason}
	}
	return g, err
}

// kindsWork bounds the look that [Kinds] takes to a few milliseconds' work
// beyond what is linear, since a page takes it for every model it shows.
const kindsWork = 1 << 22

// Kinds returns the forms of m that are worth offering, its own first. It leaves
// out those that [As] would refuse, a pair unless both rules are in use, a single
// recursive automaton if they are, and an FSA that is just the DFA.
func Kinds(m model.Model) []model.Kind {
	kinds := []model.Kind{m.Kind()}
	offer := func(kind model.Kind, worthwhile bool) {
		if worthwhile && kind != m.Kind() {
			kinds = append(kinds, kind)
		}
	}
	if _, compiles := m.(transducer.Compiler); compiles {
		return append(kinds, model.FST)
	}
	g, err := contextFree(budget.New(kindsWork, nil), m, model.CFG, false)
	if err != nil {
		offer(model.MCFG, mcfg.Of(m) != nil)
		return kinds
	}
	_, embeds := g.SelfEmbedding()
	_, isFinite := m.(automaton.Acceptor)
	directed, ok := m.(interface{ Bidirectional() bool })
	bothRules := ok && directed.Bidirectional()
	offer(model.FSA, !embeds && m.Kind() != model.DFA && stochastic.Of(m) == nil)
	offer(model.DFA, !embeds)
	offer(model.Regex, !embeds)
	offer(model.RA, !bothRules && !isFinite)
	offer(model.MRA, bothRules)
	offer(model.CG, !g.Nullable(g.Start()))
	offer(model.CFG, true)
	return kinds
}
