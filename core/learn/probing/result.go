package probing

import (
	"fmt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// parseWork bounds, for each symbol, the parse that checks a written grammar against an example.
const parseWork = 200_000

// result returns the grammar so far. An example that it does not derive is added as it stands.
func (l *learning) result() *learn.Result {
	g := l.write(nil).CFG()
	var missed []word.Word
	for i, e := range word.Sorted(l.task.Sample.Positive) {
		if !accepts(g, e.Word, func() bool { return l.derives(l.seeds[i]) }) {
			missed = append(missed, e.Word)
		}
	}
	if len(missed) > 0 {
		g = l.write(missed).CFG()
	}
	result := learn.Found(g)
	result.Complete = false
	if l.tested > 0 {
		result.Notes = append(result.Notes,
			fmt.Sprintf("The teacher accepted %d of %d random members of the grammar.", l.passed, l.tested))
	}
	if len(missed) > 0 {
		result.Notes = append(result.Notes,
			"The grammar lists "+word.Counted(len(missed), "example")+" whole, with no structure.")
	}
	for _, e := range l.task.Sample.Negative {
		if accepts(g, e.Word, func() bool { return false }) {
			result.Notes = append(result.Notes, "The grammar derives the counter-example "+l.quote(e.Word)+".")
		}
	}
	return result
}

// accepts reports whether g derives w. If g is too ambiguous to say soon, it returns what the automaton does.
func accepts(g *cfg.Grammar, w word.Word, automaton func() bool) bool {
	derived, err := g.Accepts(budget.New(parseWork*int64(1+len(w)), nil), w)
	if err != nil {
		return automaton()
	}
	return derived
}
