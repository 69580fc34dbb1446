package rewriting

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// solve learns the rules of the problem in hand, and returns them in the order in which they apply.
func (l *learner) solve() ([]rewrite.Rule, error) {
	drafts, err := l.induce()
	rules := make([]rewrite.Rule, 0, len(drafts)+2)
	for _, d := range slices.Backward(drafts) {
		rules = l.write(rules, &d, l.rule(&d))
	}
	return rules, err
}

// stemRules learns the prefixes, the other insertions, and the changes of each letter. Each is a problem of its
// own over all the rows, so tag sets share what they have in common.
func (l *learner) stemRules() (rules []rewrite.Rule, err error) {
	// The places of the problems: the two for insertions, and then one for each letter.
	const prefixes, infixes, letters = 0, 1, 2
	type place struct {
		row  *row
		at   int32
		edit *edit
	}
	problemOf := func(r *row, e *edit) int {
		if e.to > e.from {
			return letters + int(r.lemma[e.from])
		}
		return min(e.from, infixes)
	}
	places, needed := make([][]place, letters+l.outputs.Len()), make([]bool, letters+l.outputs.Len())
	for i := range l.rows {
		for k := range l.rows[i].edits {
			needed[problemOf(&l.rows[i], &l.rows[i].edits[k])] = true
		}
	}
	for i := range l.rows {
		r := &l.rows[i]
		edits, stem := r.edits, len(r.lemma)-r.ending.reads
		visit := func(problem, at int) (e *edit) {
			if len(edits) > 0 && edits[0].from == at && problemOf(r, &edits[0]) == problem {
				e, edits = &edits[0], edits[1:]
			}
			if needed[problem] {
				places[problem] = append(places[problem], place{r, int32(at), e})
			}
			return e
		}
		for at := 0; at <= stem && (at == 0 || at < len(r.lemma)); at++ {
			if visit(min(at, infixes), at); at == stem {
				break
			}
			if e := visit(letters+int(r.lemma[at]), at); e != nil {
				at = e.to - 1
			}
		}
	}
	for problem, list := range places {
		if !needed[problem] {
			continue
		}
		if l.begin(l.style(1.5)); problem == prefixes {
			l.problem.style = l.style(0.9)
		}
		for _, p := range list {
			s := site{row: p.row, left: p.at, right: p.at}
			if problem >= letters {
				s.right++
			}
			if e := p.edit; e != nil {
				s.outcome = l.number(outcome{reads: e.to - e.from, out: e.out}, p.row.lemma[s.right:e.to])
			}
			l.add(s, 1)
		}
		l.prepare()
		found, err := l.solve()
		if err != nil {
			return nil, err
		}
		for i := range found {
			l.confine(&found[i], problem == prefixes, problem == infixes)
		}
		rules = append(rules, found...)
	}
	return append(rules, l.movedRules(rules)...), nil
}

// movedRules returns, for each rule that takes a particle from the start of a word, one that writes it after
// the ending. A rule that applies in its place there gets one that writes nothing.
func (l *learner) movedRules(rules []rewrite.Rule) (endings []rewrite.Rule) {
	var firsts []rewrite.Item // of the particles that the later rules move
	for i := len(rules) - 1; i >= 0 && len(l.particles) > 0; i-- {
		r := &rules[i]
		if len(r.From) == 0 || len(r.Left.Items) > 0 {
			continue
		}
		ending := rewrite.Rule{Right: rewrite.Context{Edge: true}, Tags: r.Tags, Slot: 1}
		star := slices.IndexFunc(r.Right.Items, func(it rewrite.Item) bool { return it.Star })
		at := slices.IndexFunc(l.particles, func(p word.Word) bool { return slices.Equal(r.From, l.items(p[1:])) })
		switch {
		case at >= 0 && len(r.To) == 0:
			ending.To, firsts, r.Left.Edge = l.particles[at], append(firsts, r.From[0]), true
		case !slices.Contains(firsts, r.From[0]) || star >= 0 && !r.Right.Edge:
			continue
		}
		if star >= 0 && !r.Right.Edge { // The ending's context has no room for a second star.
			r.Right.Items = r.Right.Items[:star]
		}
		ending.Left = rewrite.Context{Items: slices.Concat(r.From, r.Right.Items), Edge: true}
		if !r.Right.Edge {
			ending.Left.Items = append(ending.Left.Items, rewrite.Item{Class: l.letters, Star: true})
		}
		endings = append(endings, ending)
	}
	slices.Reverse(endings)
	return endings
}

// confine keeps an insertion to the places that it was learned from: the start of a word, or its inside.
func (l *learner) confine(r *rewrite.Rule, prefix, infix bool) {
	if prefix {
		r.Left = rewrite.Context{Edge: true}
	}
	letter := rewrite.Item{Class: l.letters}
	for _, c := range []*rewrite.Context{&r.Left, &r.Right} {
		switch {
		case !infix:
		case len(c.Items) == 0:
			c.Items = []rewrite.Item{letter}
		case len(c.Items) == 1 && c.Items[0].Star:
			c.Items = append(c.Items, rewrite.Item{Class: c.Items[0].Class})
		}
	}
}
