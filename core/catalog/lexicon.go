package catalog

import (
	"math"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/word"
)

func (in Input) wantsLexicon() bool {
	return !in.pairs() && in.sentences() && in.searchable() && !in.traces()
}

// lexiconLead returns the lead of the search for a lexicon, which knows how parts of speech behave. The
// less often words recur, the less the sample says, and the more that knowledge counts.
func (in Input) lexiconLead() float64 {
	const least, slope, recurring = 5, 60, 0.2
	var uses word.Word
	for _, e := range word.Distinct(in.Sample.Positive) {
		uses = append(uses, e.Word...)
	}
	slices.Sort(uses)
	all := float64(len(uses))
	return max(least, math.Round(slope*(float64(len(slices.Compact(uses)))/all-recurring)))
}

// fragmentBits is how far behind a model starts if it takes a fragment for a sentence.
const fragmentBits = 12

// hasFragment reports whether m has a sentence that is shorter than every example. Whoever
// lists sentences gives one of the shortest kind.
func (c *contest) hasFragment(m model.Model) (found bool) {
	language, _ := m.(model.Language)
	shortest := slices.MinFunc(c.judge.Examples(), word.Compare)
	_ = language.Words(c.Budget(judgeWork), max(len(shortest)-1, 0), func(word.Word) bool { // Out of work, it has none.
		found = true
		return false
	})
	return found
}

// mostCategories is how many categories a word may have, on average, in a lexicon that is worth reading.
const mostCategories = 4

// asLexicon returns a categorial grammar of the language of m, with its basic categories numbered as a learner
// numbers them. It returns m if that is one already, or has none that is short.
func asLexicon(b *budget.Budget, m model.Model) model.Model {
	if _, ok := categorial.Of(m); ok {
		return m
	}
	converted, err := convert.As(b, m, model.CG, convert.Options{})
	if err != nil {
		return m
	}
	g, _ := categorial.Of(converted)
	if g.Size() > mostCategories*g.Alphabet().Len() {
		return m
	}
	number := 0
	for _, name := range g.Basics() {
		if renamed, err := g.Rename(name, "x"+strconv.Itoa(number+1)); err == nil { // S keeps its name.
			g, number = renamed, number+1
		}
	}
	return g
}
