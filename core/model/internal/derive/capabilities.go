package derive

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// A Chooser is a language that makes its own random members.
type Chooser interface {
	// Choose returns a member of about the given length. pick(n) is a random number below n.
	Choose(b *budget.Budget, length int, pick func(int) int) (word.Word, error)
}

// A Conjunctive language has rules, but none that an MCFG can hold.
type Conjunctive interface {
	// Over returns the same language over another alphabet.
	Over(b *budget.Budget, alphabet *word.Alphabet) (model.Language, error)
	// Skeleton returns a grammar whose words exercise the rules, and need not be members.
	Skeleton(b *budget.Budget) (*cfg.Grammar, error)
}
