package samples

import (
	"slices"
	"strings"
	"unicode"
)

// A role is what a heading says of its column.
type role uint8

const (
	noRole role = iota
	stringRole
	labelRole
	outputRole
	positiveRole
	negativeRole // its strings are counter-examples, or its "yes" makes one
	faultRole    // its "yes" may mark the members or the others
	countRole
	idRole
)

// headings is in lower case, with no signs and no s at the end: "cla" is "class".
var headings = byWord(map[role]string{
	stringRole: "string word example sentence text input sequence trace sample structure source inputstring inputword " +
		"variant",
	labelRole: "label cla verdict result valid member membership grammatical accept accepted acceptable inlanguage " +
		"legal correct ok normal match matche",
	outputRole:   "output target translation outputstring outputword",
	positiveRole: "positive positiveexample",
	negativeRole: "negative negativeexample counterexample reject rejected bad wrong refused denied",
	faultRole: "error err fault faulty fail failed failure anomaly anomalou outlier attack maliciou fraud spam crash " +
		"crashed violation malformed bug broken",
	countRole: "count frequency freq occurrence tally",
	idRole:    "id index idx nr row rownumber uuid caseid",
})

// roleOf reads a heading. "is_valid" is "valid", and "not valid" and "invalid" are its opposite.
func roleOf(heading string) role {
	words := headingWords(heading)
	name := strings.TrimRight(strings.Join(words, ""), "s")
	for _, verb := range []string{"", "is", "has", "was", "should", "shouldbe"} {
		rest, found := strings.CutPrefix(name, verb)
		if r := headings[rest]; found && r != noRole && (verb == "" || r.holdsLabels()) {
			return r
		}
		for _, not := range []string{"not", "non", "un", "in", "il", "ab", "mis", "no"} {
			if opposite, negated := strings.CutPrefix(rest, not); found && negated && headings[opposite] == labelRole {
				return negativeRole
			}
		}
	}
	for _, w := range words { // as in "parse error" and "not_prime"
		if r := headings[strings.TrimRight(w, "s")]; len(words) == 2 && (r == faultRole || r == negativeRole || w == "not") {
			return faultRole
		}
	}
	return noRole
}

func headingWords(heading string) []string {
	notInWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(heading), notInWord)
}

// holdsLabels reports whether a column of this role may hold labels.
func (r role) holdsLabels() bool {
	return slices.Contains([]role{labelRole, positiveRole, negativeRole, faultRole}, r)
}

// isSheetLabel reports whether a cell is a label even with no others like it.
func isSheetLabel(cell string) bool {
	label := labelOf(cell)
	return label.sign != 0 && !label.weak
}

func isRelative(cell string) bool { return labelOf(cell).relative }
