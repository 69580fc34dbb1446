package generate

import (
	"fmt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// maxRedraws is how many draws in a row may be too long.
const maxRedraws = 10_000

// sample yields n independent draws by the probabilities of p, so likely members repeat.
func (g *generator) sample(p model.Probabilistic, n int, yield func(Member) bool) (report Report, err error) {
	symbols := p.Alphabet().Mapping(g.symbols.Alphabet)
	others := p.Alphabet().Covers(g.symbols.Alphabet)
	for failures := 0; n > 0; {
		w, ok, err := p.Sample(g.b, g.random.Float64, g.maxLength)
		switch {
		case err != nil:
			return Report{}, err
		case !ok && failures == maxRedraws:
			return Report{}, budget.Exhausted(fmt.Sprintf("%d draws in a row were longer than %s", maxRedraws,
				word.Counted(g.maxLength, "symbol")))
		case !ok:
			failures, report.Redrawn = failures+1, report.Redrawn+1
			continue
		}
		for i, s := range w {
			if w[i] = symbols[s]; len(others[s]) > 1 {
				w[i] = others[s][g.random.IntN(len(others[s]))]
			}
		}
		if failures, n = 0, n-1; !yield(Member{symbols: g.symbols, input: w}) {
			break
		}
	}
	return report, nil
}
