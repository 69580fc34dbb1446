package rewriting

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// classes splits the letters into vowels and consonants. A letter that was never seen is a consonant.
type classes struct {
	isVowel                     []bool // by output symbol
	vowels, consonants, letters *rewrite.Class
}

// A contact is a reason for two letters to be of different classes, or of one class if its weight is negative.
type contact struct {
	other  word.Symbol
	weight float64
}

// contacts returns each letter's contacts, and what it gains by being the only vowel.
func (c *corpus) contacts() (contacts [][]contact, gains []float64) {
	n := c.outputs.Len()
	contacts, gains = make([][]contact, n), make([]float64, n)
	var counts hashing.Table[uint64, float64]
	var pairs [][2]word.Symbol
	count := func(w word.Word, from int) {
		for i := max(from, 1); i < len(w); i++ {
			if x, y := min(w[i-1], w[i]), max(w[i-1], w[i]); x != y {
				times, seen := counts.Put(hashing.Pair(x, y))
				if *times++; !seen {
					pairs = append(pairs, [2]word.Symbol{x, y})
				}
			}
		}
	}
	first, last := make([]float64, n), make([]float64, n)
	for _, r := range c.rows {
		if count(r.lemma, 0); len(r.lemma) > 0 {
			first[r.lemma[0]]++
			last[r.lemma[len(r.lemma)-1]]++
		}
		// A table's forms have letters that its lemmas lack.
		if shared := sharedStart(r.lemma, r.form); shared > 0 && c.tagged {
			count(r.form, shared)
		}
	}
	link := func(x, y word.Symbol, weight float64) {
		contacts[x], contacts[y] = append(contacts[x], contact{y, weight}), append(contacts[y], contact{x, weight})
		gains[x] += weight
		gains[y] += weight
	}
	for _, p := range pairs { // Counts go by their root, so that one common affix cannot outweigh the stems.
		times, _ := counts.Get(hashing.Pair(p[0], p[1]))
		link(p[0], p[1], math.Sqrt(times))
	}
	for x, name := range c.outputs.Names() {
		// Vowels are few. Words begin, and less surely end, with consonants. A letter with a mark is like the letter without.
		gains[x] -= 0.6*math.Sqrt(first[x]) + 0.2*math.Sqrt(last[x]) + 0.25
		_, size := utf8.DecodeRuneInString(norm.NFD.String(name))
		if base := norm.NFD.String(name)[:size]; base != name && word.IsGrapheme(name) && c.outputs.Has(base) {
			link(word.Symbol(x), c.outputs.Symbol(base), -1)
		}
	}
	return contacts, gains
}

// findClasses looks for the two sets of letters that alternate most. As Sukhotin (1962) does, it makes a vowel of the
// letter that most often stands beside consonants, again and again. It may also move a letter back, and it tries
// several first vowels.
func (c *corpus) findClasses() {
	const starts, maxMoves = 8, 500
	contacts, alone := c.contacts()
	order := make([]int, len(alone))
	for x := range order {
		order[x] = x
	}
	slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(alone[y], alone[x]) })
	c.isVowel = make([]bool, len(alone))
	best := 0.0
	for _, x := range order[:min(len(order), starts)] {
		isVowel, gains, total := make([]bool, len(alone)), slices.Clone(alone), 0.0
		for moves := 0; moves < maxMoves && gains[x] > 1e-6; moves++ {
			isVowel[x], total, gains[x] = !isVowel[x], total+gains[x], -gains[x]
			for _, k := range contacts[x] {
				if isVowel[k.other] == isVowel[x] { // Two vowels side by side count against it, more than two consonants.
					gains[k.other] += 2.5 * k.weight
				} else {
					gains[k.other] -= 2.5 * k.weight
				}
			}
			x = slices.Index(gains, slices.Max(gains))
		}
		if total > best {
			best, c.isVowel = total, isVowel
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
