package samples

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// ReadSheet turns a CSV or TSV file into the text of a sample, in which each row
// keeps its line. It also returns the options, with those added that the columns
// settle for that text. With pairs set, two columns are an input and an output.
// A table of word forms is a sample as it stands.
func ReadSheet(
	file, text string, options map[string]string, pairs bool,
) (sample string, settled map[string]string, err error) {
	if err := checkOptions(SheetOptions, options); err != nil {
		return "", nil, err
	}
	stated, body := CutNotation(text)
	settled = map[string]string{}
	maps.Copy(settled, options)
	assume(settled, stated)
	body = withoutFence(body)
	if layout, err := findForms(body, settled, nil); layout != nil || err != nil {
		return text, settled, err
	}
	rows, err := sheetRows(file, body, options["separator"])
	if err != nil {
		return "", nil, err
	}
	s, err := newSheet(rows, options["header"])
	if err != nil {
		return "", nil, err
	}
	p, err := s.plan(options, pairs)
	if err != nil {
		return "", nil, err
	}
	p.asText = settled["symbols"] == "text"
	p.empty = word.EmptyAbsentFrom(text)
	if !p.asText {
		if err := s.findDamage(p); err != nil {
			return "", nil, err
		}
	}
	if sample, err = p.write(s.rows); err != nil {
		return "", nil, err
	}
	if strings.ContainsAny(sample, ",;") {
		assume(settled, word.Notation{Commas: "keep"})
	}
	if p.label >= 0 || p.lists != nil {
		settled["labels"] = "spaced"
	}
	if p.count >= 0 {
		settled["counts"] = "on"
	}
	return sample, settled, nil
}

// damage matches what a spreadsheet program leaves of a long number or a failed formula.
// oddity matches what it leaves of a shorter number or of 1-2, which a whole column may well mean.
var (
	damage = regexp.MustCompile(
		`^(-?\d([.,]\d+)?E\+(1[1-9]|[2-9]\d|\d{3})|#(NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|NULL!|ERROR!|SPILL!)|Err:\d{3})$`)
	months = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
	oddity = regexp.MustCompile(`^(-?\d([.,]\d+)?E\+\d\d|\d\d?-` + months + `|` + months + `-\d\d)$`)
)

// findDamage refuses a cell that no longer holds what was typed in it.
func (s *sheet) findDamage(p sheetPlan) error {
	for _, column := range append([]int{p.output}, p.inputs...) {
		meant := column < 0 || s.every(column, oddity.MatchString)
		for _, row := range s.rows {
			cell := row.cell(column)
			if strings.ContainsAny(cell, "E#-") && (damage.MatchString(cell) || !meant && oddity.MatchString(cell)) {
				return row.ambiguous(word.Excerpt(cell)+" looks like a spreadsheet's damage: it took the string for a number, "+
					"a formula or a date. Set the column to text there, and enter the strings again",
					"symbols", [2]string{"text", "the cells are right as they stand"})
			}
		}
	}
	return nil
}

// write returns the lines of the rows.
func (p sheetPlan) write(rows []sheetRow) (string, error) {
	var lines strings.Builder
	next := 1
	for _, row := range rows {
		if p.reads(row, "\n") {
			return "", word.Errorf(row.line, "a cell holds a line break, or its quote is never closed")
		}
		examples, err := p.examples(row)
		if err != nil {
			return "", err
		}
		suffix, err := p.countOf(row)
		if err != nil {
			return "", err
		}
		lines.WriteString(strings.Repeat("\n", max(row.line-next, 0)))
		next = max(next, row.line) + len(examples)
		for _, example := range examples {
			lines.WriteString(example + suffix + "\n")
		}
	}
	return lines.String(), nil
}

// reads reports whether a cell that the plan uses has some text in it.
func (p sheetPlan) reads(row sheetRow, text string) bool {
	has := func(column int) bool { return strings.Contains(row.cell(column), text) }
	return has(p.label) || has(p.output) || slices.ContainsFunc(p.inputs, has)
}

// isNote reports whether a row is one cell with a comment.
func (p sheetPlan) isNote(row sheetRow) bool {
	if p.asText || !slices.ContainsFunc(row.cells, word.IsComment) {
		return false
	}
	return len(row.filled()) == 1
}

// examples returns a row's lines of a sample.
func (p sheetPlan) examples(row sheetRow) (lines []string, err error) {
	if p.isNote(row) {
		return row.filled(), nil
	}
	if p.asText && row.exact != nil {
		row.cells = row.exact
	}
	for _, column := range p.inputs {
		if cell := row.cell(column); cell != "" && p.symbols && len(p.inputs) > 1 {
			lines = append(lines, word.Quote(cell, pairArrow))
		} else if cell != "" {
			lines = append(lines, p.lists[column]+cell)
		}
	}
	if !p.symbols && (lines != nil || len(row.cells) > 1) {
		return lines, nil
	}
	line := p.word(strings.Join(lines, " "))
	if p.output >= 0 {
		return []string{line + " " + pairArrow + " " + p.word(row.cell(p.output))}, nil
	}
	if p.label < 0 {
		return []string{line}, nil
	}
	cell := strings.TrimSpace(row.cell(p.label))
	label := labelOf(cmp.Or(cell, "?"))
	if label.sign == 0 {
		return nil, row.ambiguous(word.Excerpt(cell)+" is not a label; "+labelAdvice, "columns", pairsReading)
	}
	if p.inverted && label.relative {
		label.sign = '+' + '-' - label.sign
	}
	return []string{string(label.sign) + " " + line}, nil
}

// countOf returns the end of a row's line, which says how often it occurs.
func (p sheetPlan) countOf(row sheetRow) (string, error) {
	if p.count < 0 || p.isNote(row) {
		return "", nil
	}
	count, whole := countIn(row.cell(p.count))
	if !whole {
		return "", word.Errorf(row.line, "%s", whyNoCount(row.cell(p.count)))
	}
	return countMark + strconv.FormatInt(count, 10), nil
}

// word returns a cell as a word of the sample.
func (p sheetPlan) word(cell string) string {
	switch {
	case cell == "":
		return p.empty
	case p.asText:
		return cell
	}
	return sheetWord(cell)
}

// sheetWord keeps an arrow in a cell from making a pair, and a lone # from making a comment.
func sheetWord(cell string) string {
	if cell == "#" {
		return word.InQuotes(cell)
	}
	if !hasArrow(cell) {
		return cell
	}
	spaced := word.HasSpace(cell)
	var names []string
	for token := range word.Tokens(cell, spaced) {
		names = append(names, token.Text)
	}
	return word.FormatNames(names, !spaced)
}
