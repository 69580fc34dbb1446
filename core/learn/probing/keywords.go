package probing

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// nameTrials is the number of words that are tried, to find the class of names.
	nameTrials = 8
	// maxAlone is the most words that are replaced one by one.
	maxAlone = 100
)

// findKeywords asks which words of the seeds a fresh name can replace. It tries the commonest alone, since if and fi
// can be replaced together. Then it tries all those of a seed at once, and halves any set that fails. Where all can be
// replaced together, they are from then on.
func (l *learning) findKeywords() {
	sites := l.firstSites()
	names := l.nameClass(sites)
	for _, at := range sites[max(0, len(sites)-maxAlone):] {
		if names != nil && at.seeds > 1 && names.Has(at.item.word) {
			l.rename(at.seed, []*item{at.item}, names)
		}
	}
	isName := func(x *item) bool { return x.is(tokens.Name) && !x.keyword }
	for _, s := range l.seeds {
		var plain []*item
		for _, x := range s.flat {
			switch {
			case !isName(x):
			case names != nil && !x.glued && names.Has(x.word):
				plain = append(plain, x)
			default:
				l.judgeWord(s, x)
			}
		}
		l.rename(s, plain, names)
	}
	for _, s := range l.seeds {
		renamed := slices.Clone(s.text)
		for i, x := range s.flat {
			if isName(x) && names != nil && !x.glued && names.Has(x.word) {
				renamed[i].class = names
			}
		}
		if l.ask(l.spell(renamed), l.whetherNames) {
			s.text = renamed
		}
	}
}

// A site is a token of a seed.
type site struct {
	*seed
	*item
}

// firstSites returns the first site of each word, those that the fewest seeds have first.
func (l *learning) firstSites() (sites []site) {
	seen := map[*spelling]bool{}
	for _, s := range l.seeds {
		for _, x := range s.flat {
			if x.is(tokens.Name) && !x.glued && !seen[x.spelling] {
				seen[x.spelling], sites = true, append(sites, site{s, x})
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.seeds, b.seeds) })
	return sites
}

// nameClass widens the rarest words, which are the least likely to be keywords, until one has a class.
func (l *learning) nameClass(sites []site) *tokens.Class {
	for _, at := range sites[:min(len(sites), nameTrials)] {
		if class := l.widen(at.spelling, at.around(at.item)); !isKeyword(class) {
			return class
		}
	}
	return nil
}

func (l *learning) rename(s *seed, words []*item, names *tokens.Class) {
	words = slices.DeleteFunc(slices.Clone(words), func(x *item) bool { return x.widened })
	renamed := slices.Clone(s.text)
	for _, x := range words {
		renamed[x.from].class = names
	}
	switch half := len(words) / 2; {
	case len(words) == 0 || l.ask(l.spell(renamed), l.whetherNames):
	case half > 0:
		l.rename(s, words[:half], names)
		l.rename(s, words[half:], names)
	default:
		l.judgeWord(s, words[0])
	}
}

// judgeWord asks, once for each spelling, whether a word that is no plain name is a keyword or of a class of its own.
func (l *learning) judgeWord(s *seed, x *item) {
	if !x.widened {
		x.widened, x.keyword = true, isKeyword(l.widen(x.spelling, s.around(x)))
	}
}

func isKeyword(class *tokens.Class) bool { return class == nil || class.Keyword }

// widen returns the class that a token has in a context, or nil.
func (l *learning) widen(s *spelling, c context) *tokens.Class {
	return l.lexer.Widen(s.kind, s.word, func(w word.Word) bool {
		return l.fits(c, text{{word: w, glued: s.glued, apart: true}}, l.whetherToken(s.word, w))
	})
}
