package rewriting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

// A row is one distinct example. Its lemma and its form are both over the model's outputs.
type row struct {
	example     *word.Example
	tags        word.Word
	lemma, form word.Word
	set         int // the number of its tag set
	// edits are the differences in the stem, from left to right, and ending is the one that reaches the end.
	edits  []edit
	ending outcome
	moved  int // how many letters at the end of the form are a space and what began the lemma
}

// An edit puts out in place of the letters from to to-1 of a lemma.
type edit struct {
	from, to int
	out      word.Word
}

// An outcome is what a rule does: it reads some letters and writes out.
type outcome struct {
	reads  int
	out    word.Word
	double bool // an ending that first repeats the last letter
	agrees bool // an ending whose vowels follow the stem's: see [harmony]
}

// A corpus is a sample made ready for learning.
type corpus struct {
	inputs, outputs *word.Alphabet
	read            []word.Symbol // the input symbol for each of outputs, or word.Unknown
	// rows are in the order of their lemmas read backwards, so that rhymes are neighbours.
	rows      []row
	sets      []word.Word // the distinct tag sets
	tagged    bool
	mirrored  bool        // the words of the rows are reversed: see [corpus.inflectsAtStart]
	particles []word.Word // each thing that some row moves, with its space
	classes
}

// newCorpus fails if an input has two outputs, unless it is a table's: there a cell may list variants.
func newCorpus(s *word.Sample) (*corpus, error) {
	c := &corpus{inputs: word.NewOpenAlphabet(s.Alphabet.Listed()...).WithNotation(s.Alphabet.Notation())}
	written := slices.Clone(s.Outputs.Listed())
	for _, name := range s.Alphabet.Listed() {
		if !s.Alphabet.IsTag(s.Alphabet.Symbol(name)) {
			written = append(written, name)
		}
	}
	c.outputs = word.NewOpenAlphabet(written...).WithNotation(s.Outputs.Notation())
	for _, name := range c.outputs.Names() {
		if c.read = append(c.read, word.Unknown); c.inputs.Has(name) {
			c.read[len(c.read)-1] = c.inputs.Symbol(name)
		}
	}
	c.read[c.outputs.Other()] = c.inputs.Other()
	toInputs, toLetters := s.Alphabet.Mapping(c.inputs), s.Alphabet.Mapping(c.outputs)
	toOutputs := s.Outputs.Mapping(c.outputs)
	isTag := make([]bool, s.Alphabet.Len())
	for symbol := range isTag {
		isTag[symbol] = s.Alphabet.IsTag(word.Symbol(symbol))
	}
	rows := make([]*row, len(s.Positive))
	for i := range s.Positive {
		e, start := &s.Positive[i], 0
		for start < len(e.Word) && isTag[e.Word[start]] {
			start++
		}
		c.tagged = c.tagged || start > 0
		rows[i] = &row{
			example: e, tags: e.Word[:start].Map(toInputs), lemma: e.Word[start:].Map(toLetters), form: e.Output.Map(toOutputs),
		}
	}
	slices.SortFunc(rows, func(x, y *row) int {
		if order := compareInputs(x, y); order != 0 {
			return order
		}
		return cmp.Or(word.Compare(x.form, y.form), cmp.Compare(x.example.Line, y.example.Line))
	})
	numbers := map[string]int{}
	c.rows = make([]row, 0, len(rows))
	for i, r := range rows {
		if i > 0 && compareInputs(rows[i-1], r) == 0 {
			if !c.tagged && !slices.Equal(rows[i-1].form, r.form) {
				return nil, twoOutputs(s, *rows[i-1].example, *r.example)
			}
			continue
		}
		set, seen := numbers[r.tags.Key()]
		if !seen {
			set = len(c.sets)
			numbers[r.tags.Key()], c.sets = set, append(c.sets, r.tags)
		}
		r.set = set
		c.rows = append(c.rows, *r)
	}
	c.findClasses()
	return c, nil
}

// orient mirrors the rows of a table that inflects at the start.
func (c *corpus) orient(b *budget.Budget) (err error) {
	if c.mirrored, err = c.inflectsAtStart(b); !c.mirrored {
		return err
	}
	for i := range c.rows {
		c.rows[i].mirror()
	}
	slices.SortFunc(c.rows, func(x, y row) int { return compareInputs(&x, &y) })
	c.findClasses()
	return nil
}

func twoOutputs(s *word.Sample, x, y word.Example) error {
	if y.Line < x.Line {
		x, y = y, x
	}
	return &learn.Failure{
		Message: fmt.Sprintf("%s has two outputs, %s%s and %s%s, and rules give each input one", s.Alphabet.Format(x.Word),
			s.Outputs.Format(x.Output), learn.Where(x), s.Outputs.Format(y.Output), learn.Where(y)),
		Places: []word.Place{x.Place(), y.Place()},
	}
}

func compareInputs(x, y *row) int {
	if order := compareBackwards(x.lemma, y.lemma); order != 0 {
		return order
	}
	return slices.Compare(x.tags, y.tags)
}

func compareBackwards(u, v word.Word) int {
	if k := sharedEnd(u, v); k < len(u) && k < len(v) {
		return cmp.Compare(u[len(u)-1-k], v[len(v)-1-k])
	}
	return cmp.Compare(len(u), len(v))
}

func sharedStart(u, v word.Word) (k int) {
	for k < len(u) && k < len(v) && u[k] == v[k] {
		k++
	}
	return k
}

func sharedEnd(u, v word.Word) (k int) {
	for k < len(u) && k < len(v) && u[len(u)-1-k] == v[len(v)-1-k] {
		k++
	}
	return k
}
