package rewriting

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

const (
	toldRules     = 40 // the rules that get steps of their own
	toldWidenings = 3  // the examples that are seen to widen one rule
)

// A use is a rule at work in a row, on the letters from to to-1 of its lemma.
type use struct {
	row      *row
	from, to int
}

// A teller gives the steps from the aligned rows to the finished rules.
type teller struct {
	*corpus
	task    learn.Task
	final   *rewrite.Rules
	speller *rewrite.Speller
	told    []bool // by rule
}

func (c *corpus) tell(task learn.Task, m *rewrite.Rules) {
	t := teller{c, task, m, m.Speller(), make([]bool, len(m.List()))}
	t.say("Each pair is aligned. Letters in brackets change, and the others are copied.", t.alignments)
	if len(c.vowels.Members) > 0 {
		t.say(fmt.Sprintf("These letters alternate most with the rest, and are taken for vowels: %s. "+
			"Any other is a consonant.", strings.Join(c.inputs.Spell(c.vowels.Members), " ")), nil)
	}
	uses := make([][]use, len(m.List()))
	for i := range c.rows {
		r := &c.rows[i]
		m.Apply(c.input(r), func(f rewrite.Firing) {
			if f.Rule >= 0 {
				uses[f.Rule] = append(uses[f.Rule], use{r, f.From - len(r.tags), f.To - len(r.tags)})
			}
		})
	}
	order := make([]int, len(uses))
	for i := range order {
		order[i] = len(order) - 1 - i
	}
	slices.SortStableFunc(order, func(x, y int) int { return len(uses[y]) - len(uses[x]) })
	for _, i := range order[:min(len(order), toldRules)] {
		if len(uses[i]) > 0 {
			t.widen(i, uses[i])
		}
	}
	reason := "The rules fit every pair."
	if exceptions := m.Exceptions(); len(exceptions) > 0 {
		reason = fmt.Sprintf("What the rules get wrong is listed: %d of %d pairs, such as %s.",
			len(exceptions), len(c.rows), t.speller.Exception(exceptions[0]))
	}
	task.Listen(step.Step{Reason: reason, Model: func() (model.Model, error) { return m, nil }})
}

// say gives a step whose hypothesis is the rules told so far.
func (t *teller) say(reason string, table func() *step.Table) {
	t.task.Listen(step.Step{Reason: reason, Table: table, Model: func() (model.Model, error) {
		var rules []rewrite.Rule
		for i, r := range t.final.List() {
			if t.told[i] {
				rules = append(rules, r)
			}
		}
		return rewrite.New(t.inputs, t.outputs, rules, nil), nil
	}})
}

// widen goes from the rule for one word, through what that word shares with the next ones, to rule i.
func (t *teller) widen(i int, uses []use) {
	final, first := t.final.List()[i], uses[0]
	narrow := final
	left, right := first.row.lemma[:first.from], first.row.lemma[first.to:]
	narrow.Left = rewrite.Context{Items: t.items(left), Edge: true}
	narrow.Right = rewrite.Context{Items: t.items(right), Edge: true}
	t.say(fmt.Sprintf("%s alone gives the rule %s.", t.pair(first.row), t.speller.Rule(narrow)), nil)
	for k, shown := 1, 0; k < len(uses) && shown < toldWidenings; k++ {
		u, before := uses[k], t.speller.Rule(narrow)
		otherLeft, otherRight := u.row.lemma[:u.from], u.row.lemma[u.to:]
		narrow.Left.Edge = narrow.Left.Edge && slices.Equal(left, otherLeft)
		narrow.Right.Edge = narrow.Right.Edge && slices.Equal(right, otherRight)
		left, right = left[len(left)-sharedEnd(left, otherLeft):], right[:sharedStart(right, otherRight)]
		narrow.Left.Items, narrow.Right.Items = t.items(left), t.items(right)
		if after := t.speller.Rule(narrow); after.String() != before.String() {
			t.say(fmt.Sprintf("%s widens it to what they share: %s.", t.pair(u.row), after), nil)
			shown++
		}
	}
	t.told[i] = true
	t.say(fmt.Sprintf("With the least context that tells its examples from the others, the rule is %s. It covers %d.",
		t.speller.Rule(final), final.Covers), nil)
}

func (t *teller) pair(r *row) string { return "“" + t.task.Sample.Format(*r.example) + "”" }

// text spells a part of a word.
func (t *teller) text(w word.Word) string {
	switch {
	case len(w) == 0:
		return "∅"
	case t.outputs.Graphemes() || t.tagged:
		return strings.Join(t.outputs.Spell(w), "")
	}
	return strings.Join(t.outputs.Spell(w), " ")
}

func (t *teller) alignments() *step.Table {
	table, rows, _ := t.task.Window.NewTable(step.Grown(len(t.rows), len(t.rows)), step.Grown(1, 1))
	table.RowsAre, table.ColumnsAre, table.Columns[0] = "pairs", "alignments", "alignment"
	for k, i := range rows {
		r := &t.rows[i]
		var pieces []string
		read, written := 0, 0
		copyTo := func(end int) {
			if end > read {
				pieces, written = append(pieces, t.text(r.lemma[read:end])), written+end-read
			}
		}
		change := func(from, to int, out word.Word) {
			pieces = append(pieces, "["+t.text(r.lemma[from:to])+" → "+t.text(out)+"]")
			read, written = to, written+len(out)
		}
		for _, e := range r.edits {
			copyTo(e.from)
			change(e.from, e.to, e.out)
		}
		if copyTo(len(r.stem())); r.ending.reads > 0 || written < len(r.form) {
			change(len(r.stem()), len(r.lemma), r.form[written:])
		}
		table.Rows[k].Label, table.Rows[k].Cells[0] = t.task.Sample.Format(*r.example), strings.Join(pieces, " ")
	}
	return table
}
