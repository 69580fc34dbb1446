package rewriting

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// A harmony says how the vowels of an ending follow the vowel before them, so that -lar and -ler can be learned as
// one ending. A state is the last vowel that counts, by its place in triggers, or len(triggers) if there is none.
type harmony struct {
	triggers []word.Symbol
	state    []int           // by symbol: the state after it, or -1 if it leaves the state as it is
	becomes  [][]word.Symbol // by state and vowel
	usual    int             // the state in whose form endings are learned
}

// maxVowels is more than any script with harmony has.
const maxVowels = 32

func (h *harmony) after(stem word.Word) int {
	for _, s := range slices.Backward(stem) {
		if h.state[s] >= 0 {
			return h.state[s]
		}
	}
	return len(h.triggers)
}

// agree returns an ending as it is in a state.
func (h *harmony) agree(ending word.Word, state int) word.Word {
	w := make(word.Word, len(ending))
	for i, s := range ending {
		if w[i] = h.becomes[state][s]; h.state[w[i]] >= 0 {
			state = h.state[w[i]]
		}
	}
	return w
}

func (r *row) stem() word.Word { return r.lemma[:len(r.lemma)-r.ending.reads] }

// estimateHarmony finds the vowels that endings avoid in each state, and puts for each the allowed vowel that
// stands between the same letters most often. It also returns the triggers that avoid nothing. Unless chained
// is set it counts only what follows the stem's own vowel, since within an ending vowels also go together by chance.
func (c *corpus) estimateHarmony(vowels, triggers []word.Symbol, chained bool) (h *harmony, neutral []word.Symbol) {
	n := c.outputs.Len()
	h = &harmony{triggers: triggers, state: slices.Repeat([]int{-1}, n)}
	for i, s := range triggers {
		h.state[s] = i
	}
	var (
		counts       [maxVowels + 1][maxVowels]float64
		states       [maxVowels + 1]float64
		uses         [maxVowels]float64
		total        float64
		frames       [][maxVowels]float64
		frameNumbers hashing.Table[uint64, int]
	)
	for i := range c.rows {
		state, out := h.after(c.rows[i].stem()), c.rows[i].ending.out
		counted := true
		for k, s := range out {
			if x := slices.Index(vowels, s); x >= 0 {
				if counted {
					counts[state][x]++
					states[state]++
					uses[x]++
					total++
				}
				before, next := hashing.Of(out[max(k-1, 0):k]), hashing.Of(out[k+1:min(k+2, len(out))])
				frame, seen := frameNumbers.Put(uint64(before)<<32 | uint64(next))
				if !seen {
					*frame, frames = len(frames), append(frames, [maxVowels]float64{})
				}
				frames[*frame][x]++
			}
			if h.state[s] >= 0 {
				state, counted = h.state[s], chained
			}
		}
	}
	for state := range len(triggers) + 1 {
		expected := func(x int) float64 { return states[state] * uses[x] / total }
		avoided := func(x int) bool { return counts[state][x] < 0.25*expected(x) }
		becomes, choosy := make([]word.Symbol, n), false
		for s := range becomes {
			becomes[s] = word.Symbol(s)
		}
		for x, vowel := range vowels {
			best := 0.0
			for y := 0; y < len(vowels) && avoided(x); y++ {
				alike := 0.0
				for i := 0; i < len(frames) && !avoided(y) && counts[state][y] > 0; i++ {
					alike += math.Sqrt(frames[i][x] * frames[i][y] / uses[y])
				}
				// The vowel that stands in for another is commoner here than elsewhere.
				if alike > best && counts[state][y] > expected(y) {
					best, becomes[vowel] = alike, vowels[y]
				}
			}
			choosy = choosy || avoided(x) && expected(x) >= max(1, states[state]/20)
		}
		if h.becomes = append(h.becomes, becomes); states[state] > states[h.usual] {
			h.usual = state
		}
		if state < len(triggers) && !choosy && states[state] >= 8 {
			neutral = append(neutral, triggers[state])
		}
	}
	return h, neutral
}

// harmonise looks for vowel harmony. If that makes the endings of the tag sets fewer, it rewrites each ending
// that agrees with its stem in the usual form, and returns the harmony. Otherwise it returns nil.
func (c *corpus) harmonise() (best *harmony) {
	var vowels []word.Symbol
	for s, is := range c.isVowel {
		if is {
			vowels = append(vowels, word.Symbol(s))
		}
	}
	variants := c.variants()
	if len(vowels) > maxVowels || len(variants) == 0 {
		return nil
	}
	highest := 2.0
	for _, chained := range []bool{true, false} {
		h, neutral := c.estimateHarmony(vowels, vowels, chained)
		if len(neutral) > 0 {
			isNeutral := func(s word.Symbol) bool { return slices.Contains(neutral, s) }
			h, _ = c.estimateHarmony(vowels, slices.DeleteFunc(slices.Clone(vowels), isNeutral), chained)
		}
		score := 0.0
		for _, pair := range variants {
			switch alike := slices.Equal(h.usualForm(pair[0]).out, h.usualForm(pair[1]).out); {
			case slices.Equal(pair[0].ending.out, pair[1].ending.out):
				if !alike {
					score--
				}
			case alike:
				score++
			default:
				score -= 0.25
			}
		}
		if score > highest {
			best, highest = h, score
		}
	}
	for i := 0; i < len(c.rows) && best != nil; i++ {
		c.rows[i].ending = best.usualForm(&c.rows[i])
	}
	return best
}

// usualForm returns a row's ending as it is in the usual state, or as it stands if it does not agree with its stem.
func (h *harmony) usualForm(r *row) outcome {
	o := r.ending
	if usual := h.agree(o.out, h.usual); slices.Equal(h.agree(usual, h.after(r.stem())), o.out) {
		o.out, o.agrees = usual, true
	}
	return o
}

// variants returns pairs of rows of one tag set whose endings are the same but for their vowels. It returns
// none if so few of them differ that harmony has nothing to explain.
func (c *corpus) variants() (pairs [][2]*row) {
	var firsts hashing.Table[uint64, *row]
	differ := 0
	for i := range c.rows {
		r := &c.rows[i]
		frame := hashing.Mix(hashing.Pair(int32(r.set), int32(r.ending.reads)))
		for _, s := range r.ending.out {
			if c.isVowel[s] {
				s = word.Unknown
			}
			frame = hashing.Extend(frame, uint64(s+2))
		}
		first, seen := firsts.Put(frame)
		if !seen {
			*first = r
			continue
		}
		if pairs = append(pairs, [2]*row{*first, r}); !slices.Equal((*first).ending.out, r.ending.out) {
			differ++
		}
	}
	if differ*10 < len(pairs) {
		return nil
	}
	return pairs
}

// agreeing appends a rule for each form that an ending takes. The ending's context must have no star.
func (l *learner) agreeing(rules []rewrite.Rule, r rewrite.Rule) []rewrite.Rule {
	h, copies := l.harmony, 0
	for copies < len(r.To) && r.To[copies] == rewrite.Copy {
		copies++
	}
	in := func(state int) word.Word { return append(r.To[:copies:copies], h.agree(r.To[copies:], state)...) }
	// forms holds those that differ from the form after no vowel, and groups the vowels that call for each.
	var forms, groups []word.Word
	plain := in(len(h.triggers))
	for state, vowel := range h.triggers {
		if form := in(state); l.read[vowel] != word.Unknown && !slices.Equal(form, plain) {
			at := slices.IndexFunc(forms, func(w word.Word) bool { return slices.Equal(w, form) })
			if at < 0 {
				at, forms, groups = len(forms), append(forms, form), append(groups, nil)
			}
			groups[at] = append(groups[at], l.read[vowel])
		}
	}
	variant := func(form word.Word, items ...[]rewrite.Item) {
		v := r
		v.To, v.Left.Items = form, slices.Concat(items...)
		rules = append(rules, v)
	}
	// The vowel that counts is one of the context's places, or lies before them all.
	items, passed := slices.Clone(r.Left.Items), true
	for k := len(items) - 1; k >= 0 && passed && len(forms) > 0; k-- {
		for i, group := range groups {
			if item, ok := l.among(items[k], group); ok {
				variant(forms[i], items[:k], []rewrite.Item{item}, items[k+1:])
			}
		}
		items[k], passed = l.among(items[k], l.transparent.Members)
	}
	for i := 0; i < len(groups) && passed && !r.Left.Edge; i++ {
		variant(forms[i], []rewrite.Item{l.oneOf(groups[i]), {Class: l.transparent, Star: true}}, items)
	}
	r.To = plain
	return append(rules, r)
}

// among returns the item for the symbols of a sorted list that it has, if there are any.
func (l *learner) among(it rewrite.Item, symbols []word.Symbol) (_ rewrite.Item, ok bool) {
	if it.Class == nil {
		return it, slices.Contains(symbols, it.Symbol)
	}
	shared := slices.DeleteFunc(slices.Clone(symbols), func(s word.Symbol) bool { return !it.Has(s) })
	return l.oneOf(shared), len(shared) > 0
}
