// Package rewriting learns rewrite rules from pairs of words, and from tables of lemmas, forms and tags.
//
// It aligns each pair, which splits it into copied letters, edits in the stem and an ending. Each kind of edit is
// then predicted by a decision list whose rules name as little context as they can (after Gildea and Jurafsky 1996,
// and Albright and Hayes 2002). In a table, tag sets lend each other their lemmas by analogy. What the rules
// get wrong is listed as an exception, so the result fits its sample.
package rewriting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// Learner learns ordered rewrite rules.
var Learner = learn.Learner{
	ID:      "rewrite",
	Title:   "Word forms and spelling (rewrite rules)",
	Summary: "Aligns each pair, copies by default, and learns the changes with the least context that predicts them.",
	Paper:   "After Albright and Hayes (2002), Modeling English past tense intuitions with minimal generalization",
	Needs:   learn.Pairs,
	Gives:   learn.Transducer,
	Options: []learn.Option{
		{
			Name: "support", Label: "Examples for a rule", Type: learn.Number, Min: 1, Max: 1000,
			Help: "keep a change as an exception unless its rule mends this many examples",
		},
		{
			Name: "analogy", Label: "Analogy", Type: learn.Switch, Default: "true",
			Help: "let the tag sets of a table borrow endings from each other",
		},
	},
	Run: run,
}

// A reading is a way to align the pairs.
type reading int

const (
	inPlace   reading = iota // each difference is an edit where it stands
	asEndings                // all from the first difference after the start is the ending
	spelt                    // each letter is spelt by some symbols
)

// enoughToChoose is how many pairs it takes to choose a reading.
const enoughToChoose = 300

// A learner holds the state of one run.
type learner struct {
	inducer
	support     float64
	analogy     bool
	named       []*rewrite.Class
	harmony     *harmony       // nil if there is none
	transparent *rewrite.Class // the letters that harmony passes over
}

func run(task learn.Task) (*learn.Result, error) {
	c, err := newCorpus(task.Sample)
	if err == nil && c.tagged {
		err = c.orient(task.Budget)
	}
	if err != nil {
		return nil, err
	}
	// The reading that gives the smallest model wins. A part of a large sample is enough to tell.
	var best *rewrite.Rules
	var winner *learner
	var chosen reading
	readings, part := c.readings(), c.rows
	if stride := len(c.rows) / enoughToChoose; stride > 1 && len(readings) > 1 {
		part = nil
		for i := 0; i < len(c.rows); i += stride {
			part = append(part, c.rows[i])
		}
	}
	for _, how := range readings {
		l := newLearner(c, slices.Clone(part), task)
		m, err := l.learn(how)
		if err != nil {
			return nil, err
		}
		if best == nil || size(m) < size(best) {
			best, winner, chosen = m, l, how
		}
	}
	if len(part) < len(c.rows) {
		winner = newLearner(c, slices.Clone(c.rows), task)
		if best, err = winner.learn(chosen); err != nil {
			return nil, err
		}
	}
	if task.Listen != nil {
		winner.tell(task, best)
	}
	result := learn.Found(best)
	result.Complete = !winner.cutShort
	if !c.tagged && len(c.rows) > 1 {
		right, tried, err := c.crossValidate(task, chosen)
		if err != nil {
			return nil, err
		}
		result.Stats = []model.Property{{Key: "predicted", Value: fmt.Sprintf("%d of %d", right, tried)}}
	}
	return result, nil
}

// crossValidate counts the pairs that rules learned without them get right. A large sample tries only some.
func (c *corpus) crossValidate(task learn.Task, how reading) (right, tried int, err error) {
	const folds, effort = 10, 200
	for fold := range min(folds, len(c.rows), 1+effort/len(c.rows)) {
		var kept, held []row
		for i, r := range c.rows {
			if i%folds == fold {
				held = append(held, r)
			} else {
				kept = append(kept, r)
			}
		}
		m, err := newLearner(c, kept, task).learn(how)
		if err != nil {
			return 0, 0, err
		}
		for _, r := range held {
			if tried++; slices.Equal(m.Apply(c.input(&r), nil), r.form) {
				right++
			}
		}
	}
	return right, tried, nil
}

// newLearner returns a learner of some rows of a corpus, which it will change.
func newLearner(whole *corpus, rows []row, task learn.Task) *learner {
	c := *whole
	c.rows = rows
	l := &learner{support: float64(task.Settings.Int("support")), analogy: task.Settings.Bool("analogy")}
	l.corpus, l.budget, l.named = &c, task.Budget, []*rewrite.Class{c.vowels, c.consonants, c.letters}
	return l
}

// style returns the style of a problem. In a table a rule must gain the given weight, unless the user says otherwise.
func (l *learner) style(inTable float64) style {
	if l.tagged {
		return style{useTags: true, least: cmp.Or(l.support, inTable), depth: maxDepth}
	}
	return style{widens: true, lenient: l.support == 0, least: cmp.Or(l.support, 2), depth: maxDepth}
}

// readings returns the alignments that are worth trying.
func (c *corpus) readings() []reading {
	copied, onlyAppends := 0, true
	for _, r := range c.rows {
		onlyAppends = onlyAppends && sharedStart(r.lemma, r.form) == len(r.lemma)
		for _, s := range r.lemma[:min(len(r.lemma), 64)] {
			if slices.Contains(r.form, s) {
				copied++
			}
		}
	}
	switch {
	case c.tagged, onlyAppends: // Spelt, a suffix would pass for a way to write the last letter, wherever that stands.
		return []reading{inPlace}
	case copied == 0:
		return []reading{spelt, inPlace}
	}
	return []reading{inPlace, asEndings, spelt}
}

func (l *learner) align(how reading) error {
	if how == spelt {
		return l.alignSpellings(l.budget)
	}
	if err := l.alignCopies(l.budget); err != nil {
		return err
	}
	if l.tagged {
		l.cutEndings(l.boundToEndings())
		l.peel()
		l.cutEndings(l.boundToEndings())
	} else {
		l.cutEndings(func(*row, edit, int) bool { return how == asEndings })
	}
	l.splitPrefixes()
	l.findDoubling()
	if l.tagged {
		l.harmony = l.harmonise()
	}
	if l.harmony != nil {
		passed := l.class("", func(s word.Symbol) bool { return l.harmony.state[s] < 0 })
		if l.transparent = l.consonants; len(passed.Members) > len(l.consonants.Members) {
			passed.Name, l.transparent, l.named = "neutral", passed, append(l.named, passed)
		}
	}
	return nil
}

func (l *learner) learn(how reading) (*rewrite.Rules, error) {
	if err := l.align(how); err != nil {
		return nil, err
	}
	rules, err := l.stemRules()
	if err != nil {
		return nil, err
	}
	var endings []rewrite.Rule
	if l.tagged {
		endings, err = l.tableEndings()
	} else {
		endings, err = l.sharedEndings(l.style(0))
	}
	if err != nil {
		return nil, err
	}
	if l.mirrored {
		return l.finish(l.unmirror(rules, endings)), nil
	}
	return l.finish(append(rules, endings...)), nil
}

// input returns a row's tags and lemma as the model reads them.
func (c *corpus) input(r *row) word.Word {
	w := append(make(word.Word, 0, len(r.tags)+len(r.lemma)), r.tags...)
	for _, s := range r.lemma {
		w = append(w, c.read[s])
	}
	return w
}

// finish runs the rules on the sample, counts what each covers, and lists what they get wrong.
func (l *learner) finish(rules []rewrite.Rule) *rewrite.Rules {
	m := rewrite.New(l.inputs, l.outputs, rules, nil)
	var exceptions []rewrite.Exception
	var used []int
	note := func(f rewrite.Firing) {
		if f.Rule >= 0 && !slices.Contains(used, f.Rule) {
			used = append(used, f.Rule)
		}
	}
	for i := range l.rows {
		r := &l.rows[i]
		used = used[:0]
		if in := l.input(r); !slices.Equal(m.Apply(in, note), r.form) {
			exceptions = append(exceptions, rewrite.Exception{In: in, Out: r.form})
			continue
		}
		for _, k := range used {
			rules[k].Covers++
		}
	}
	slices.SortFunc(exceptions, func(x, y rewrite.Exception) int { return slices.Compare(x.In, y.In) })
	return rewrite.New(l.inputs, l.outputs, rules, exceptions)
}

// size is about the number of symbols that it takes to write a model down.
func size(m *rewrite.Rules) (n int) {
	for _, r := range m.List() {
		n += 2 + len(r.To)
		for _, it := range slices.Concat(r.From, r.Left.Items, r.Right.Items) {
			if n++; it.Class != nil && it.Class.Name[0] == '[' {
				n += len(it.Class.Members) - 1
			}
		}
	}
	for _, e := range m.Exceptions() {
		n += 2 + len(e.In) + len(e.Out)
	}
	return n
}
