package rewriting

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/word"
)

// gapCost is the cost of a difference that reads and writes so many letters, and has a copy after it.
func gapCost(leading bool, reads, writes int) int {
	switch {
	case reads+writes == 0:
		return 0
	case leading: // A long prefix costs no more than a short one.
		return min(leadingCost+writes*skipCost, insideCost+skipCost) + reads*skipCost
	}
	return insideCost + (reads+writes)*skipCost
}

// plainScore returns the best score of any alignment, by trying each choice of the next letter to copy.
func plainScore(u, v word.Word, leading bool) int {
	if len(u)+len(v) == 0 {
		return 0
	}
	best := -leadingCost // All the rest is one ending.
	for i := range u {
		for j := range v {
			if u[i] == v[j] {
				best = max(best, copyScore-gapCost(leading, i, j)+plainScore(u[i+1:], v[j+1:], false))
			}
		}
	}
	return best
}

// replay returns the form that a row's edits make of its lemma, and their score.
func replay(r row) (form word.Word, score int) {
	read := 0
	for _, e := range r.edits {
		form, score = slices.Concat(form, r.lemma[read:e.from], e.out), score+copyScore*(e.from-read)
		if read = e.to; read == len(r.lemma) {
			score -= leadingCost
		} else {
			score -= gapCost(e.from == 0, e.to-e.from, len(e.out))
		}
	}
	return append(form, r.lemma[read:]...), score + copyScore*(len(r.lemma)-read)
}

func TestAnAlignmentIsTheBestOfAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := sure(newCorpus(read(drawPairs(t))))
		clear(c.isVowel) // Every copy then scores the same.
		if err := c.alignCopies(nil); err != nil {
			t.Fatal(err)
		}
		for _, r := range c.rows {
			form, score := replay(r)
			if !slices.Equal(form, r.form) {
				t.Fatalf("%v makes %q, want %q", r.edits, c.outputs.Spell(form), c.outputs.Spell(r.form))
			}
			// A long shared start, or one that is a whole word, is taken as copied without a search.
			if shared := sharedStart(r.lemma, r.form); shared > 3 || shared == min(len(r.lemma), len(r.form)) {
				continue
			}
			if best := plainScore(r.lemma, r.form, true); score != best {
				t.Fatalf("%v, %v: %v scores %d, want %d", r.lemma, r.form, r.edits, score, best)
			}
		}
	})
}

// meets reads a draft's condition on one site, with no sets.
func meets(c *corpus, d draft, seed, s *site) bool {
	for ch := range chains {
		for k := range int(d.depth[ch]) {
			value := c.value(s, ch, k)
			listed := ch == d.widened && k == int(d.depth[ch])-1 && slices.Contains(d.others, value)
			if value != c.value(seed, ch, k) && !listed {
				return false
			}
		}
	}
	for k, tag := range seed.row.tags {
		if d.tags>>k&1 == 1 && !slices.Contains(s.row.tags, tag) {
			return false
		}
	}
	return true
}

func TestEachRuleMendsAndSpoilsWhatItClaims(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := sure(newCorpus(read(drawSample(t))))
		in := inducer{problem: problem{corpus: c}}
		in.begin(style{useTags: c.tagged, widens: !c.tagged, least: 1, depth: maxDepth})
		for i := range c.rows {
			weight := rapid.SampledFrom([]float64{1, 1, 1, 0.5}).Draw(t, "weight") // A change of weight starts a block.
			for at := range int32(len(c.rows[i].lemma)) {
				out := make(word.Word, rapid.IntRange(0, 2).Draw(t, "outcome"))
				in.add(site{row: &c.rows[i], left: at, right: at, outcome: in.number(outcome{out: out}, nil)}, weight)
			}
		}
		in.prepare()
		predicted := make([]int32, len(in.sites))
		for _, d := range sure(in.induce()) {
			seed, mended, spoilt := &in.sites[d.seed], 0.0, 0.0
			for i, s := range in.sites {
				if s.row == nil || !meets(c, d, seed, &s) || predicted[i] == seed.outcome {
					continue
				}
				if s.outcome == seed.outcome {
					mended += in.weights[i/64]
				} else if s.outcome == predicted[i] {
					spoilt += in.weights[i/64]
				}
				predicted[i] = seed.outcome
			}
			if math.Abs(mended-d.mended)+math.Abs(spoilt-d.spoilt) > 1e-9 || mended <= spoilt {
				t.Fatalf("%+v mends %v and spoils %v", d, mended, spoilt)
			}
		}
	})
}

// A suffixRule adds an ending to the words that end in its context.
type suffixRule struct{ context, ending string }

func plainApply(list []suffixRule, lemma string) string {
	for _, r := range list {
		if strings.HasSuffix(lemma, r.context) {
			return lemma + r.ending
		}
	}
	return lemma
}

// plainList learns a decision list of suffixes. It puts in front the rule that leaves the fewest errors,
// and of those the one with the least context, until there is no error.
func plainList(lemmas []string, form func(string) string) (list []suffixRule) {
	errors := func(list []suffixRule) (n int) {
		for _, lemma := range lemmas {
			if plainApply(list, lemma) != form(lemma) {
				n++
			}
		}
		return n
	}
	for fewest := errors(nil); fewest > 0; {
		var best []suffixRule
		for length := range len(lemmas[0]) + 1 {
			for _, lemma := range lemmas {
				trial := append([]suffixRule{{lemma[len(lemma)-length:], form(lemma)[len(lemma):]}}, list...)
				if n := errors(trial); n < fewest {
					fewest, best = n, trial
				}
			}
		}
		list = best
	}
	return list
}

// product returns each way to take one item from each list of items.
func product(lists ...string) []string {
	all := []string{""}
	for _, list := range lists {
		var longer []string
		for _, start := range all {
			for _, item := range strings.Fields(list) {
				longer = append(longer, start+item)
			}
		}
		all = longer
	}
	return all
}

// The sample shows each pair of last letters, and those letters elsewhere too, so every list that names only
// what it needs is the same function.
func TestEndingsAgreeWithAPlainDecisionList(t *testing.T) {
	const letters = "a i k t"
	lemmas, fresh := product("bodo kati mikl tado", letters, letters), product("bu stre o", letters, letters)
	rapid.Check(t, func(t *rapid.T) {
		var planted []suffixRule
		for _, context := range append(rapid.SliceOfN(words("aikt", 1, 2), 0, 3).Draw(t, "contexts"), "") {
			planted = append(planted, suffixRule{context, rapid.SampledFrom([]string{"", "s", "en", "ur"}).Draw(t, "ending")})
		}
		form := func(lemma string) string { return plainApply(planted, lemma) }
		plain := plainList(lemmas, form)
		expect(t, learned(pairsOf(lemmas, form), nil), pairsOf(fresh, func(w string) string { return plainApply(plain, w) }))
	})
}

func pairsOf(lemmas []string, form func(string) string) (lines []string) {
	for _, lemma := range lemmas {
		lines = append(lines, pairLine(lemma, form(lemma)))
	}
	return lines
}
