package samples

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file reads a table of lemma, form and tags, as CoNLL-SIGMORPHON and UniMorph have them.

// A wordForm is a row of such a table.
type wordForm struct {
	line              int
	lemma, form, tags string
}

// read returns the rows of data. If known is not nil they are to be tested, and need no form.
func (l *formLayout) read(text string, known *word.Alphabet) ([]wordForm, error) {
	if _, err := countLines(text, false); err != nil {
		return nil, err
	}
	text, _ = cutSeparatorHint(word.Clean(text))
	rows, err := formRows(text, l.separator)
	if err != nil {
		return nil, within(word.Examples, err)
	}
	forms := make([]wordForm, 0, len(rows))
	for _, row := range rows {
		if row.line < l.start || slices.Equal(row.cells, l.header.cells) {
			continue
		}
		form, err := l.formIn(row, known)
		if err != nil {
			return nil, err
		}
		forms = append(forms, form)
	}
	return forms, nil
}

func (l *formLayout) formIn(row sheetRow, known *word.Alphabet) (wordForm, error) {
	at, typed := entry{line: int32(row.line)}, l.separator == bySpaces
	if len(row.cells) == 1 && known != nil {
		return typedForm(row.line, row.cells[0], known), nil
	} else if len(row.cells) == 1 { // A row that is added in the page has no tabs.
		row.cells, typed = spacedCells(row.cells[0]), true
	}
	f := wordForm{row.line, row.cell(l.lemma), row.cell(l.form), row.cell(l.tags[0])}
	last := l.tags[len(l.tags)-1]
	for column := l.tags[0] + 1; column < len(row.cells); column++ {
		if slices.Contains(l.tags, column) || l.spills && column > last {
			f.tags += ";" + row.cells[column]
		}
	}
	if known != nil && len(row.cells) == l.lemma+2 && l.form == l.lemma+1 {
		f.form, f.tags = "", f.form
	}
	isSlip := l.coded && !isCoded(f.tags) && lookOf(f.tags, known) == untagged
	switch {
	case len(f.lemma)+len(f.form)+len(f.tags) > word.MaxLength:
		return f, at.fault("this row is longer than the limit of %d symbols", word.MaxLength)
	case strings.ContainsAny(f.lemma, "\t\n") || strings.ContainsAny(f.form, "\t\n") || strings.Contains(f.tags, "\n"):
		return f, at.fault("a cell holds a tab or a line break, or its quote is never closed")
	case f.lemma == "":
		return f, at.fault("this row has no lemma")
	case known != nil && typed && (isSlip || len(row.cells) > 3 && !l.spills):
		return typedForm(row.line, strings.Join(row.cells, " "), known), nil
	case known != nil:
	case f.form == "" || strings.Trim(f.tags, ";,| ") == "":
		missing := "tags"
		if f.form == "" || lookOf(f.form, nil) == listed {
			missing = "form"
		}
		return f, at.fault("%s has no %s; a row is a lemma, its form and their tags", word.Excerpt(f.lemma), missing)
	case isSlip || l.coded && l.spills && !isCoded(row.cell(l.tags[0])):
		return f, at.fault("%s stands where the other rows have tags; if a cell has a space or a comma, "+
			"put tabs between the cells", word.Excerpt(row.cell(l.tags[0])))
	case typed && !l.spills && l.form > last && l.form < len(row.cells)-1 && l.header.cells == nil:
		f.form = strings.Join(row.cells[l.form:], " ")
	}
	return f, nil
}

// typedForm reads a line with no separator but spaces: a lemma and its tags, and perhaps its form
// between them or after an arrow.
func typedForm(line int, text string, known *word.Alphabet) wordForm {
	text, form, _ := strings.Cut(strings.Replace(text, "→", pairArrow, 1), pairArrow)
	f := wordForm{line: line, form: strings.TrimSpace(form)}
	f.lemma, f.tags = known.CutTags(text)
	words := strings.Fields(f.lemma)
	if n := len(words) - 1; f.tags == "" && n > 0 && isCoded(words[n]) && !isCoded(words[0]) { // an unseen tag
		f.lemma, f.tags, words = strings.Join(words[:n], " "), words[n], words[:n]
	}
	if len(words) == 2 && f.form == "" && shareStem(words[0], words[1]) && words[0] != words[1] {
		f.lemma, f.form = words[0], words[1]
	}
	return f
}

// formSample makes pairs of the rows.
func formSample(forms []wordForm) *word.Sample {
	var inputs, outputs word.Interner
	room := 0
	for _, f := range forms {
		room += len(f.lemma) + len(f.form) + len(f.tags)/2 + 1
	}
	arena, tagSets := make(word.Word, 0, room), map[string]word.Word{}
	examples, tagNames := make([]word.Example, len(forms)), usualTags(forms)
	for i, f := range forms {
		tags, seen := tagSets[f.tags]
		if !seen {
			tags = inputs.Append(nil, slices.Values(tagNames[f.tags]))
			tagSets[f.tags] = tags
		}
		start := len(arena)
		arena = inputs.Append(append(arena, tags...), word.CodePoints(f.lemma))
		middle := len(arena)
		arena = outputs.Append(arena, word.CodePoints(f.form))
		examples[i] = word.Example{Word: arena[start:middle:middle], Output: slices.Clip(arena[middle:]), Line: int32(f.line)}
	}
	read, readAs := inputs.Finish()
	written, writtenAs := outputs.Finish()
	read.SetNotation(word.Tagged)
	written.SetNotation(word.Tagged.OfOutputs())
	for _, e := range examples {
		renumber(e.Word, readAs)
		renumber(e.Output, writtenAs)
	}
	sample := &word.Sample{Alphabet: read, Outputs: written, Positive: examples}
	takeVariants(sample)
	return sample
}

// takeVariants leaves each lemma and set of tags one form: that of the most rows, then the
// shortest, then the first in the alphabet. The other rows become the sample's variants.
func takeVariants(sample *word.Sample) {
	index, kept := word.NewIndex(sample.Positive), map[int32]word.Word{} // by the line of a variant
	for _, e := range sample.Positive {
		var rivals []word.Example
		for rival := range index.Find(e.Word) {
			if rivals == nil && rival.Line != e.Line {
				break // The first of them has done this.
			}
			rivals = append(rivals, rival)
		}
		if len(rivals) < 2 {
			continue
		}
		counts := map[string]int{}
		for _, rival := range rivals {
			counts[rival.Output.Key()]++
		}
		best := slices.MinFunc(rivals, func(x, y word.Example) int {
			return cmp.Or(counts[y.Output.Key()]-counts[x.Output.Key()], word.Compare(x.Output, y.Output))
		})
		for _, rival := range rivals {
			if !slices.Equal(rival.Output, best.Output) {
				kept[rival.Line] = best.Output
			}
		}
	}
	sample.Positive = slices.DeleteFunc(sample.Positive, func(e word.Example) bool {
		form, isVariant := kept[e.Line]
		if isVariant {
			sample.Variants = append(sample.Variants, word.Variant{Example: e, Kept: form})
		}
		return isVariant
	})
}

// forms reads the table that [sampleReader.begin] found.
func (r *sampleReader) forms(examples string) (*word.Sample, error) {
	forms, err := r.layout.read(examples, nil)
	if err != nil {
		return nil, err
	}
	return formSample(forms), nil
}

// testedForms reads rows for a model of word forms. Lines that are no table are typed one by one.
func (r *sampleReader) testedForms(text string) (iter.Seq[Test], error) {
	forms, err := cmp.Or(r.layout, &formLayout{separator: '\t', form: 1, tags: []int{2}}).read(text, r.known)
	return func(yield func(Test) bool) {
		tagSets := map[string][]string{}
		for _, f := range forms {
			if _, seen := tagSets[f.tags]; !seen {
				tagSets[f.tags] = knownTags(f.tags, r.known)
			}
			names := make([]string, 0, len(tagSets[f.tags])+len(f.lemma))
			names = slices.AppendSeq(append(names, tagSets[f.tags]...), word.CodePoints(f.lemma))
			if !yield(Test{Line: f.line, Names: names, Output: f.form}) {
				return
			}
		}
	}, err
}

// knownTags is [word.TagNames], in which a tag that a model has only in another case is that tag.
func knownTags(cell string, known *word.Alphabet) []string {
	names := word.TagNames(cell)
	for i, name := range names {
		if known.Has(name) {
			continue
		}
		if at := slices.IndexFunc(known.Names(), func(n string) bool { return strings.EqualFold(n, name) }); at >= 0 {
			names[i] = known.Names()[at]
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
