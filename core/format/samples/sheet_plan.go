package samples

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file decides what the columns of a sheet hold.

// A sheetPlan says how a row becomes examples. A column that is absent is -1.
type sheetPlan struct {
	inputs               []int
	label, output, count int
	lists                map[int]string // the label of all that an input column holds
	symbols              bool           // the inputs are the symbols of one example
	inverted             bool           // "yes" marks a counter-example
	asText               bool           // cells are taken as they stand
	empty                string         // how to write an empty cell
}

var pairsReading = [2]string{"pairs", "a row is an input and its output"}

func (s *sheet) plan(options map[string]string, pairs bool) (p sheetPlan, err error) {
	p = sheetPlan{inputs: s.columns, label: -1, output: -1, count: -1}
	choice := options["columns"]
	if len(s.columns) > 0 && (choice != "" || !s.planByHeader(&p, pairs)) {
		err = s.planByCells(&p, choice, pairs)
	}
	if err == nil && p.count >= 0 {
		s.dropTotal(p)
	}
	if err == nil && p.label >= 0 {
		p.inverted, err = s.isInverted(p.label, options["yes"])
	}
	return p, err
}

// planByHeader reports whether the headings say enough.
func (s *sheet) planByHeader(p *sheetPlan, pairs bool) bool {
	input, output, label := s.headed(stringRole), s.headed(outputRole), s.headed(labelRole)
	positive, negative := s.headed(positiveRole), s.headed(negativeRole)
	if negative >= 0 && positive < 0 { // as in "examples, counter-examples" or "accept, reject"
		positive = max(input, label)
	}
	if positive >= 0 && negative >= 0 && !s.allLabels(negative) {
		p.inputs, p.lists = []int{positive, negative}, map[int]string{positive: "+ ", negative: "- "}
		return true
	}
	if output < 0 {
		output = label
	}
	for _, column := range []int{output, s.headed(positiveRole), negative, s.headed(faultRole)} {
		if label < 0 && s.allLabels(column) {
			label = column
		}
	}
	count := s.headed(countRole)
	if count < 0 || !s.has(count, isCount) || pairs || output >= 0 && label < 0 {
		count = -1
	}
	switch {
	case input < 0:
		return false
	case output >= 0 && (pairs || label < 0):
		p.output = output
	case label >= 0:
		p.label = label
	case count < 0:
		return false
	}
	p.inputs, p.symbols, p.count = []int{input}, true, count
	return true
}

// planByCells follows the option "columns", or the cells if that is "".
func (s *sheet) planByCells(p *sheetPlan, choice string, pairs bool) (err error) {
	first, last := s.columns[0], s.columns[len(s.columns)-1]
	if choice == "" {
		if choice, err = s.chooseColumns(first, last, pairs); err != nil {
			return err
		}
	}
	p.symbols = choice != "examples"
	switch choice {
	case "label-first":
		p.label, p.inputs = first, s.columns[1:]
	case "label-last":
		p.label, p.inputs = last, s.columns[:len(s.columns)-1]
	case "counts":
		p.count, p.inputs = last, s.columns[:len(s.columns)-1]
	case "pairs":
		if len(s.columns) > 2 {
			return word.Errorf(s.rows[0].line, `there are more than two columns; head the two of a pair "input" and "output"`)
		}
		p.inputs, p.output = []int{first}, max(last, first+1)
	}
	return nil
}

// chooseColumns returns the value of the option "columns" that the cells leave no doubt of.
func (s *sheet) chooseColumns(first, last int, pairs bool) (string, error) {
	atFirst, atLast := s.labels(first), s.labels(last)
	if input := s.headed(stringRole); input == first && first != last {
		atFirst = 0
	} else if input == last && first != last {
		atLast = 0
	}
	mostly := func(labels int) bool { return 2*labels > len(s.rows) }
	ask := func(cause string, readings ...[2]string) (string, error) {
		return "", s.rows[0].ambiguous(cause, "columns", readings...)
	}
	symbols, counts := [2]string{"symbols", "each cell is a symbol"}, [2]string{"counts", "the last column holds counts"}
	labelLast := [2]string{"label-last", "the last column holds labels"}
	counted := len(s.columns) == 2 && s.every(last, isCount) && !s.every(first, isCount)
	switch ragged := slices.ContainsFunc(s.rows, func(r sheetRow) bool { return len(r.cells) <= last }); {
	case first == last:
		return "examples", nil
	case len(s.columns) > 2 && (mostly(atFirst) || mostly(atLast)):
		return ask(`there are more than two columns; head the two that matter "string" and "label", or choose`,
			[2]string{"label-first", "a label, then a symbol in each cell"},
			[2]string{"label-last", "a symbol in each cell, then a label"}, symbols)
	case len(s.columns) == 2 && pairs:
		return "pairs", nil
	case atFirst == atLast && mostly(atFirst):
		return ask("either column may hold the labels", [2]string{"label-first", "the first column holds labels"}, labelLast)
	case atFirst > atLast && mostly(atFirst):
		return "label-first", nil
	case mostly(atLast):
		return "label-last", nil
	case len(s.columns) == 2 && s.allLabels(last):
		return ask("the last column may hold labels, or outputs", labelLast, pairsReading)
	case counted:
		return ask("the numbers may say how often each string occurs, or be its output", counts, pairsReading)
	case len(s.columns) == 2 && !ragged && atFirst+atLast == 0:
		return "pairs", nil
	}
	readings := [][2]string{{"examples", "each cell is an example"}, symbols}
	if len(s.columns) == 2 {
		readings = append(readings, pairsReading)
	}
	fault := s.rows[0].ambiguous("no column holds only labels, and no header says what the columns are", "columns",
		readings...)
	if len(s.columns) > 2 && !slices.ContainsFunc(s.rows, func(r sheetRow) bool { return len(r.cells) <= last }) {
		fault = orElse(fault, "events", "on", "each row is an event of a log")
	}
	return "", orElse(fault, "separator", "none", "each line is one example")
}

// dropTotal drops a last row that sums the counts above it, and says so.
func (s *sheet) dropTotal(p sheetPlan) {
	if len(s.rows) < 2 {
		return
	}
	rows, last := s.rows[:len(s.rows)-1], s.rows[len(s.rows)-1]
	left, _ := countIn(last.cell(p.count))
	for _, row := range rows {
		count, _ := countIn(row.cell(p.count))
		left -= count
	}
	if left == 0 && slices.ContainsFunc(last.cells, isTotal) {
		s.rows = rows
	}
}

func isTotal(cell string) bool {
	return strings.Contains(strings.ToLower(cell), "total") || strings.EqualFold(cell, "sum")
}

// isInverted reports whether "yes" marks a counter-example in a column of labels.
func (s *sheet) isInverted(column int, option string) (bool, error) {
	is := func(label string) func(string) bool { return func(cell string) bool { return cell == label } }
	if s.has(column, is("-1")) && s.has(column, is("0")) {
		return false, word.Errorf(s.rows[0].line, "%s", threeLabels)
	}
	heading := s.header.cell(column)
	switch role := roleOf(heading); {
	case option != "" || !s.has(column, isRelative):
		return option == "reject", nil
	case role == faultRole, role == negativeRole && (s.has(column, is("+")) || s.has(column, is("-"))):
		return false, s.header.askYes(heading)
	default:
		return role == negativeRole, nil
	}
}

func (r sheetRow) askYes(heading string) error {
	return r.ambiguous("under "+word.Excerpt(heading)+", 1 or yes may mark a string to reject or one to accept", "yes",
		[2]string{"reject", "it marks a counter-example"}, [2]string{"accept", "it marks an example"})
}
