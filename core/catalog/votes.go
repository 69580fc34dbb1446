package catalog

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A vote is the lines that label one string, and the label that it is to have.
type vote struct {
	positive, negative []word.Example
	accepted           bool
}

// sides returns the lines that the vote's label keeps, and those that it overrules.
func (v vote) sides() (kept, overruled []word.Example) {
	if v.accepted {
		return v.positive, v.negative
	}
	return v.negative, v.positive
}

func (v vote) word() word.Word {
	if len(v.positive) > 0 {
		return v.positive[0].Word
	}
	return v.negative[0].Word
}

// A poll has a vote for each string of a sample, shortest first.
type poll []vote

// pollOf gives each string the commoner of its labels.
func pollOf(sample *word.Sample) poll {
	positive, negative := word.ByWord(sample.Positive), word.ByWord(sample.Negative)
	p := make(poll, 0, len(positive)+len(negative))
	take := func(examples *[]word.Example, w word.Word) (taken []word.Example) {
		n := 0
		for n < len(*examples) && slices.Equal((*examples)[n].Word, w) {
			n++
		}
		taken, *examples = (*examples)[:n], (*examples)[n:]
		return taken
	}
	for len(positive)+len(negative) > 0 {
		first := positive
		if len(positive) == 0 || len(negative) > 0 && word.Compare(negative[0].Word, positive[0].Word) < 0 {
			first = negative
		}
		v := vote{positive: take(&positive, first[0].Word), negative: take(&negative, first[0].Word)}
		v.accepted = len(v.positive) >= len(v.negative)
		p = append(p, v)
	}
	return p
}

// following returns a poll of majorities with its labels changed to those of a language, for as long as that
// overrules at most so many lines more. A tie costs none.
func (p poll) following(b *budget.Budget, language model.Language, more int) (_ poll, err error) {
	p = slices.Clone(p)
	for i, v := range p {
		kept, overruled := v.sides()
		if extra := len(kept) - len(overruled); extra <= more {
			if p[i].accepted, err = language.Accepts(b, v.word()); err != nil {
				return nil, err
			}
			if p[i].accepted != v.accepted {
				more -= extra
			}
		}
	}
	return p, nil
}

// overruled counts the lines that the poll's labels go against.
func (p poll) overruled() (n int) {
	for _, v := range p {
		_, lines := v.sides()
		n += len(lines)
	}
	return n
}

// list returns those lines, in the order of the texts.
func (p poll) list(sample *word.Sample) (list []learn.Overruled) {
	for _, v := range p {
		_, lines := v.sides()
		for _, e := range lines {
			list = append(list, learn.Overruled{Place: e.Place(), Text: sample.Format(e), Positive: !v.accepted})
		}
	}
	slices.SortStableFunc(list, func(x, y learn.Overruled) int {
		return cmp.Or(cmp.Compare(y.Source, x.Source), cmp.Compare(x.Line, y.Line))
	})
	return list
}

// relabel returns a sample in which every line has the poll's label, and no other strings.
func (p poll) relabel(sample *word.Sample) *word.Sample {
	relabelled := new(*sample)
	relabelled.Positive, relabelled.Negative = nil, nil
	for _, v := range p {
		side := &relabelled.Negative
		if v.accepted {
			side = &relabelled.Positive
		}
		*side = append(append(*side, v.positive...), v.negative...)
	}
	return relabelled
}
