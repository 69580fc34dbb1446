package rewriting

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// A table that inflects mostly at the start of its words is learned in a mirror. Its prefixes are then endings,
// and gain all that endings have: a list for each tag set, analogy and harmony.

// inflectsAtStart reports whether the rows have clearly more kinds of edit at the start than at the end.
func (c *corpus) inflectsAtStart(b *budget.Budget) (bool, error) {
	const enough = 200
	a := aligner{isVowel: c.isVowel}
	starts, ends := map[uint64]bool{}, map[uint64]bool{}
	for i := 0; i < len(c.rows); i += 1 + len(c.rows)/enough {
		r := &c.rows[i]
		edits, err := a.edits(b, r.lemma, r.form)
		if err != nil {
			return false, err
		}
		for _, e := range edits {
			if e.to == len(r.lemma) {
				ends[r.key(e)] = true
			} else if e.from <= 2 { // The prefixes of a lemma and its form may begin alike.
				starts[r.key(e)] = true
			}
		}
	}
	return 2*len(starts) > 3*len(ends)+2, nil
}

func reversed[S ~[]E, E any](s S) S {
	s = slices.Clone(s)
	slices.Reverse(s)
	return s
}

// mirror reverses the words of a row and its edits. Its ending becomes the first of those.
func (r *row) mirror() {
	n, written := len(r.lemma), len(r.stem())
	var edits []edit
	for _, e := range r.edits {
		edits = append(edits, edit{n - e.to, n - e.from, reversed(e.out)})
		written += len(e.out) - (e.to - e.from)
	}
	if r.ending.reads > 0 || len(r.ending.out) > 0 || r.ending.double {
		edits = append(edits, edit{0, r.ending.reads, reversed(r.form[written:])})
	}
	r.lemma, r.form, r.edits, r.ending = reversed(r.lemma), reversed(r.form), reversed(edits), outcome{}
}

func mirrored(r rewrite.Rule) rewrite.Rule {
	r.From, r.To = reversed(r.From), reversed(r.To)
	r.Left, r.Right = r.Right, r.Left
	r.Left.Items, r.Right.Items = reversed(r.Left.Items), reversed(r.Right.Items)
	return r
}

// unmirror turns the rows the right way round, and returns the rules for them.
func (l *learner) unmirror(stems, endings []rewrite.Rule) (rules []rewrite.Rule) {
	for i := range l.rows {
		l.rows[i].mirror()
	}
	// Only one of the former endings may apply, so they must all be insertions, or all be changes.
	cuts := slices.ContainsFunc(endings, func(r rewrite.Rule) bool { return len(r.From) > 0 })
	for _, r := range endings {
		if r = mirrored(r); cuts && len(r.From) == 0 {
			rules = l.asChanges(rules, r)
		} else {
			rules = append(rules, r)
		}
	}
	changesEnd := slices.ContainsFunc(stems, func(r rewrite.Rule) bool {
		return len(r.From) > 0 && r.Left.Edge && len(r.Left.Items) == 0
	})
	for _, r := range stems {
		if r = mirrored(r); changesEnd && r.Ending() && len(r.From) == 0 {
			r.Slot = 1 // A suffix follows a change of the last letter.
		}
		rules = append(rules, r)
	}
	return rules
}

// asChanges appends the rules that write a prefix by changing the first letter into the prefix and itself.
func (l *learner) asChanges(rules []rewrite.Rule, r rewrite.Rule) []rewrite.Rule {
	change := func(first rewrite.Item, rest []rewrite.Item) {
		c, same := r, rewrite.Copy
		if first.Star = false; first.Class == nil {
			same = l.outputs.Symbol(l.inputs.Name(first.Symbol))
		}
		c.From, c.To, c.Right.Items = []rewrite.Item{first}, slices.Concat(r.To, word.Word{same}), rest
		rules = append(rules, c)
	}
	items := r.Right.Items
	if len(items) > 0 && items[0].Star {
		change(items[0], items)
		items = items[1:]
	}
	if len(items) > 0 {
		change(items[0], items[1:])
	} else if !r.Right.Edge {
		change(rewrite.Item{Class: l.letters}, nil)
	}
	return rules
}
