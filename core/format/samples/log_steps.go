package samples

import (
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file tells a log whose rows are the steps of traces, each an input and its output, from a table of pairs.

var (
	inputHeadings  = strings.Fields("input inputs inputsymbol in stimulus request command")
	outputHeadings = strings.Fields("output outputs outputsymbol out response reply")
)

const unrelatedPairs = "each row is a pair of its own"

// headsSteps reports whether a row names an input and an output, and no activity that they could be details of.
func headsSteps(r sheetRow) bool {
	return columnHeaded(r.cells, inputHeadings) >= 0 && columnHeaded(r.cells, outputHeadings) >= 0 &&
		columnHeaded(r.cells, activityHeadings) < 0
}

// distinct counts the different cells of a column.
func (t *logTable) distinct(column int) int {
	seen := map[string]bool{}
	for _, row := range t.rows {
		seen[row.cell(column)] = true
	}
	return len(seen)
}

// inputsRecur reports whether inputs come twice on average. A table of pairs has no need to repeat one.
func (t *logTable) inputsRecur() bool { return 2*t.distinct(t.headedAs(inputHeadings)) <= len(t.rows) }

// groupsSteps reports whether a column of cases joins inputs and outputs into traces, and does not just number
// pairs. Where cases are interleaved, the first rows may all be of different ones.
func (t *logTable) groupsSteps() bool {
	inCase := t.headedAs(caseHeadings)
	return headsSteps(t.header) && inCase >= 0 && (t.repeats(inCase) || t.inputsRecur() || t.headed(stringRole) == inCase)
}

// checkSteps asks about rows that may be unrelated pairs under a category, as nouns are under their grammatical
// case. Nothing orders those, and unlike a machine's their outputs seldom recur.
func (t *logTable) checkSteps(p logPlan) error {
	const fewRows = 8
	chosen := t.options["case"] != "" || t.options["response"] != "" || t.options["events"] == "on"
	if p.response < 0 || p.time >= 0 || chosen || !t.repeats(p.inCase) || 4*t.distinct(p.response) <= 3*len(t.rows) {
		return nil
	}
	numbered := t.every(p.inCase, func(cell string) bool { return strings.ContainsAny(cell, "0123456789") })
	if numbered && len(t.rows) < fewRows {
		return nil
	}
	name := t.name(p.inCase)
	fault := word.Errorf(t.header.line, "rows with the same %s may be the steps of one trace, but their outputs "+
		"seldom recur", word.Excerpt(name))
	return orElse(orElse(fault, "case", name, "they are steps, in the order of the file"), "events", "off", unrelatedPairs)
}

// unreadOutputs returns a note if a plan of plain events passes over a column that seems to hold outputs.
func (t *logTable) unreadOutputs(p logPlan) []string {
	column := t.headedAs(outputHeadings)
	if column < 0 || p.response >= 0 || t.options["response"] != "" || column == p.activity || column == p.label {
		return nil
	}
	return []string{"The column " + word.Excerpt(t.name(column)) + " is not read. The option response=" +
		word.Quote(t.name(column)) + " makes it the output of each activity."}
}
