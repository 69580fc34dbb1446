package catalog

import (
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/convert"
)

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
