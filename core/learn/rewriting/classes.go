package rewriting

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// classes splits the letters into vowels and consonants. A letter that was never seen is a consonant.
type classes struct {
	isVowel                     []bool // by output symbol
	vowels, consonants, letters *rewrite.Class
}

// findClasses looks for the two sets of letters that alternate most. It starts as Sukhotin (1962) does, by making
// a vowel of the letter that most often stands beside consonants, and may also move a letter back.
func (c *corpus) findClasses() {
	n := c.outputs.Len()
	beside, uses := make([][]word.Symbol, n), make([]int, n)
	var contacts hashing.Table[uint64, int]
	count := func(w word.Word, from int) {
		for i := from; i < len(w); i++ {
			if uses[w[i]]++; i == 0 || w[i-1] == w[i] {
				continue
			}
			times, seen := contacts.Put(hashing.Pair(min(w[i-1], w[i]), max(w[i-1], w[i])))
			if *times++; !seen {
				beside[w[i]], beside[w[i-1]] = append(beside[w[i]], w[i-1]), append(beside[w[i-1]], w[i])
			}
		}
	}
	for _, r := range c.rows {
		count(r.lemma, 0)
		if shared := sharedStart(r.lemma, r.form); shared > 0 {
			count(r.form, shared)
		}
	}
	// Contacts count by their root, so that one common affix cannot outweigh the stems.
	weight := func(x, y word.Symbol) float64 {
		times, _ := contacts.Get(hashing.Pair(min(x, y), max(x, y)))
		return math.Sqrt(float64(times))
	}
	gains := make([]float64, n) // what moving a letter to the other side adds to the contacts between the sides
	for x := range word.Symbol(n) {
		for _, y := range beside[x] {
			gains[x] += weight(x, y)
		}
	}
	c.isVowel = make([]bool, n)
	for range 2 * n {
		best := word.Symbol(0)
		for x := range word.Symbol(n) {
			if gains[x] > gains[best] {
				best = x
			}
		}
		if gains[best] < 1e-6 {
			break
		}
		c.isVowel[best], gains[best] = !c.isVowel[best], -gains[best]
		for _, y := range beside[best] {
			if c.isVowel[y] == c.isVowel[best] {
				gains[y] += 2 * weight(best, y)
			} else {
				gains[y] -= 2 * weight(best, y)
			}
		}
	}
	c.vowels = c.class("vowel", func(s word.Symbol) bool { return c.isVowel[s] })
	c.consonants = c.class("consonant", func(s word.Symbol) bool { return !c.isVowel[s] })
	c.letters = c.class("any", func(word.Symbol) bool { return true })
}

// class returns the letters of the inputs that pass a test.
func (c *corpus) class(name string, has func(word.Symbol) bool) *rewrite.Class {
	class := &rewrite.Class{Name: name}
	for s, in := range c.read {
		if in != word.Unknown && has(word.Symbol(s)) {
			class.Members = append(class.Members, in)
		}
	}
	slices.Sort(class.Members)
	return class
}

func (c *classes) classOf(s word.Symbol) *rewrite.Class {
	if c.isVowel[s] {
		return c.vowels
	}
	return c.consonants
}
