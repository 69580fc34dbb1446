package rewriting

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// A cell is a tag set with the rows that have it, and with endings that analogy suggests for other lemmas.
type cell struct {
	tags  word.Word
	rows  []*row
	loans loans // those of [analogist.foresee]
}

func (l *learner) addEnding(r *row, o outcome, weight float64) {
	end := int32(len(r.lemma))
	l.add(site{r, end, end, l.number(o, nil)}, weight)
}

// sharedEndings learns one list of endings from all the rows.
func (l *learner) sharedEndings(st style) ([]rewrite.Rule, error) {
	st.ending, st.local = true, l.harmony != nil
	l.begin(st)
	for i := range l.rows {
		l.addEnding(&l.rows[i], l.rows[i].ending, 1)
	}
	l.prepare()
	return l.solve()
}

// tableEndings learns a list of endings for each tag set, seen or foreseen, and a last one for all others.
func (l *learner) tableEndings() (rules []rewrite.Rule, err error) {
	cells := make([]*cell, len(l.sets))
	for i, tags := range l.sets {
		cells[i] = &cell{tags: tags}
	}
	for i := range l.rows {
		c := cells[l.rows[i].set]
		c.rows = append(c.rows, &l.rows[i])
	}
	lonely := 0 // The share of the rows that are alone in their cell is the chance of a new one (Good 1953).
	for _, c := range cells {
		if len(c.rows) == 1 {
			lonely++
		}
	}
	expectsNew := lonely*100 > len(l.rows)
	a := analogist{classes: &l.classes, recurs: l.lemmasRecur()}
	if l.analogy {
		a.cells = slices.Clone(cells)
	}
	if expectsNew {
		a.noteRuns(l.rows)
		foreseen, err := a.foresee(l.budget, 8*lonely)
		if cells = append(cells, foreseen...); err != nil {
			return nil, err
		}
	}
	// A tag set's rules also match every larger set, which therefore comes first.
	slices.SortFunc(cells, func(x, y *cell) int {
		return cmp.Or(cmp.Compare(len(y.tags), len(x.tags)), slices.Compare(x.tags, y.tags))
	})
	for _, c := range cells {
		lent, err := a.lend(l.budget, c)
		if err != nil {
			return nil, err
		}
		if rules, err = l.cellEndings(rules, c, lent); err != nil {
			return nil, err
		}
	}
	if !expectsNew {
		return rules, nil
	}
	st := l.style(0.9)
	st.depth = 2
	rest, err := l.sharedEndings(st)
	return append(rules, rest...), err
}

// lemmasRecur reports whether a lemma has two rows or more on average, so that new rows are often of known ones.
func (c *corpus) lemmasRecur() bool {
	lemmas := 1
	for i := 1; i < len(c.rows); i++ {
		if !slices.Equal(c.rows[i-1].lemma, c.rows[i].lemma) {
			lemmas++
		}
	}
	return len(c.rows) >= 2*lemmas
}

// cellEndings appends the endings of one tag set. The last matches every word.
func (l *learner) cellEndings(rules []rewrite.Rule, c *cell, lent *loans) ([]rewrite.Rule, error) {
	l.begin(style{ending: true, local: l.harmony != nil, least: cmp.Or(l.support, 0.3), depth: maxDepth})
	for _, r := range c.rows {
		l.addEnding(r, r.ending, 1)
	}
	for rank, weight := range loanWeights {
		for _, list := range [][]loan{lent[rank], c.loans[rank]} {
			for _, loan := range list {
				l.addEnding(loan.row, loan.ending, weight)
			}
		}
	}
	if len(l.sites) == 0 {
		return rules, nil
	}
	l.prepare()
	usual := l.commonest()
	if plain, ok := l.withoutAlternation(&l.sites[usual.seed]); ok {
		l.addEnding(l.sites[usual.seed].row, plain, 0)
		l.prepare()
		usual.seed = len(l.sites) - 1
	}
	l.stakesOf(usual.seed)
	l.weigh(&usual)
	l.nameEnding(&usual)
	usual.depth[skeleton], usual.depth[literal] = min(max(usual.depth[skeleton], usual.depth[literal]), 1), 0
	l.adopt(&usual, l.newSet())
	last := l.rule(&usual)
	found, err := l.solve()
	if found = l.write(found, &usual, last); len(last.From) > 0 {
		last.From, last.To = nil, slices.Clone(l.outcomes[l.sites[usual.seed].outcome].out)
		found = l.write(found, &usual, last)
	}
	for i := range found {
		found[i].Tags = c.tags
	}
	return append(rules, found...), err
}

// withoutAlternation takes the first step off an ending that puts one consonant for another at the end of the stem,
// if few lemmas end so: from the zar → cen of one verb it makes ar → en for the rest.
func (l *learner) withoutAlternation(s *site) (outcome, bool) {
	o, lemma := l.outcomes[s.outcome], s.row.lemma
	if o.reads == 0 || len(o.out) == 0 || l.isVowel[o.out[0]] || l.isVowel[lemma[len(lemma)-o.reads]] {
		return o, false
	}
	cut := lemma[len(lemma)-o.reads:]
	if float64(l.rhymes(cut)) > 0.2*float64(l.rhymes(cut[1:])) {
		return o, false
	}
	o.reads, o.out = o.reads-1, o.out[1:]
	return o, true
}

// rhymes counts the rows whose lemmas have a given end.
func (c *corpus) rhymes(end word.Word) int {
	first := sort.Search(len(c.rows), func(i int) bool { return compareBackwards(c.rows[i].lemma, end) >= 0 })
	return sort.Search(len(c.rows)-first, func(i int) bool { return sharedEnd(c.rows[first+i].lemma, end) < len(end) })
}

// commonest returns the rule that gives every site the outcome of most weight.
func (in *inducer) commonest() (d draft) {
	most := 0.0
	for number, sites := range in.having {
		weight, first := 0.0, 0
		for k, block := range slices.Backward(sites) {
			if block != 0 {
				weight, first = weight+in.weights[k]*float64(bits.OnesCount64(block)), k*64+bits.TrailingZeros64(block)
			}
		}
		// An ending that cuts less suits more words.
		if weight *= math.Pow(0.8, float64(min(in.outcomes[number].reads, maxDepth))); weight > most {
			most, d.seed = weight, first
		}
	}
	return d
}
