package samples

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file decides whether a text is a table of lemma, form and tags, and which column is which.

// A formLayout says how a table of word forms is written.
type formLayout struct {
	separator rune
	lemma     int
	form      int   // -1 if there is no such column
	tags      []int // several if each feature has its own
	spills    bool  // the separator also cuts the tags, which fill the rest of the row
	coded     bool  // the tags are in capitals, so a cell that is not is a slip
	header    sheetRow
	start     int // the line of the first row of data
}

// The roles of the columns of a table of word forms.
const (
	lemmaRole = idRole + 1 + iota
	formRole
	tagsRole
)

var formHeadings = byWord(map[role]string{
	lemmaRole: "lemma lemmata lemme lema lexeme stem root base baseform citation citationform headword infinitive",
	formRole: "form forme forma wordform inflected inflectedform inflection surface surfaceform word token target " +
		"targetform output",
	tagsRole: "tag tagset feature feat msd morph morphology morphosyntax unimorph analysi slot cell po upo " +
		"partofspeech tense aspect mood person number case gender",
})

// formRoleOf reads a heading as a whole, or else by its last word, as in "UniMorph tags".
func formRoleOf(heading string) role {
	words := headingWords(heading)
	if len(words) == 0 || len(words) > 3 {
		return noRole
	}
	return cmp.Or(formHeadings[strings.TrimRight(strings.Join(words, ""), "s")],
		formHeadings[strings.TrimRight(words[len(words)-1], "s")])
}

// tagPlaces are the values of the option "tags" that name a column.
var tagPlaces = []string{"first", "second", "third"}

// probed is how many bytes at the top of a text settle its layout.
const probed = 4 << 10

// findForms returns the layout of a table of word forms, or nil for any other text. If known is
// not nil, it has the tags of the model that the rows are for, and rows may lack their forms.
func findForms(text string, options map[string]string, known *word.Alphabet) (*formLayout, error) {
	otherwise := options["symbols"] != "" && options["symbols"] != "chars" || options["columns"] != "" ||
		options["labels"] != "" && options["labels"] != "off" || options["separator"] == "none"
	if options["tags"] == "off" || options["tags"] == "" && otherwise {
		return nil, nil
	}
	if len(text) > probed {
		text = text[:max(0, strings.LastIndexAny(text[:probed], "\r\n"))]
	}
	text, hinted := cutSeparatorHint(word.Clean(text))
	var doubt error
	for _, separator := range []rune{'\t', ',', ';', bySpaces} {
		given := cmp.Or(separators[options["separator"]], hinted, separator)
		if separator != given || !strings.ContainsRune(text, separator) {
			continue
		}
		rows, _ := formRows(text, separator) // The whole text will show a fault.
		if rows == nil && separator != '\t' && separator != bySpaces {
			rows, _ = formRows(strings.ReplaceAll(text, `"`, ""), separator)
		}
		l, err := layoutOf(rows, separator, options, known)
		if l != nil {
			return l, nil
		}
		doubt = cmp.Or(doubt, err)
	}
	return nil, doubt
}

// layoutOf returns nil unless the rows are word forms. It may then ask whether they are.
func layoutOf(rows []sheetRow, separator rune, options map[string]string, known *word.Alphabet) (*formLayout, error) {
	l := &formLayout{separator: separator}
	if options["header"] != "off" && !slices.Contains(tagPlaces, options["tags"]) && l.byHeader(rows) {
		return l, nil
	}
	narrowest := 3
	if known != nil && separator != bySpaces {
		narrowest = 2
	}
	wide := slices.DeleteFunc(slices.Clone(rows), func(r sheetRow) bool { return len(r.cells) < narrowest })
	if len(wide) == 0 || 2*len(wide) < len(rows)-1 {
		return nil, nil
	}
	if separator != '\t' && separator != bySpaces && most(wide, func(r sheetRow) bool {
		_, last, _ := strings.Cut(r.cell(0), " ")
		return lookOf(last, known) >= named
	}) {
		return nil, nil // The sign is inside the tags, as in "walk V;PST".
	}
	look := l.byCells(wide, options["tags"], known)
	if data := l.dropHeadings(rows, options["header"], known); data[0].line > wide[0].line && len(wide) > 1 {
		wide = wide[1:]
	}
	tags := func(r sheetRow) string { return r.cell(l.tags[0]) }
	related := most(wide, func(r sheetRow) bool { return shareStem(r.cell(l.lemma), r.cell(l.form)) })
	words := most(wide, func(r sheetRow) bool {
		lemma := r.cell(l.lemma)
		return !isCoded(lemma) && !strings.ContainsAny(lemma, "0123456789()[]{}") && !isSheetLabel(lemma)
	})
	spaced := separator == bySpaces
	heads := func(r role) bool {
		return slices.ContainsFunc(rows[0].cells, func(cell string) bool { return roleOf(cell) == r })
	}
	switch {
	case options["tags"] != "" && known == nil:
		return l, nil
	case known != nil:
		if look > untagged && (related || !spaced) || separator == '\t' {
			return l, nil
		}
	case heads(stringRole) && (heads(labelRole) || heads(outputRole) && look < listed):
	case look < listed && (!words || most(wide, func(r sheetRow) bool { return isSheetLabel(tags(r)) })):
	case related && (look >= named || look == coded && !spaced),
		look == listed && (!spaced || words && len(wide[0].cells) == 3):
		return l, nil
	case separator == '\t' && (look == named || related && recur(wide, l.tags[0])):
		return nil, wide[0].ambiguous("the columns may be a lemma, its form and their tags", "tags",
			[2]string{"on", "they are, and " + word.Excerpt(tags(wide[0])) + " is a tag"},
			[2]string{"off", "they are something else"})
	}
	return nil, nil
}

// byHeader reports whether a row at the top names a column of lemmas and one of tags.
func (l *formLayout) byHeader(rows []sheetRow) bool {
	for _, row := range rows[:min(len(rows), headerRows)] {
		l.lemma, l.form, l.tags = -1, -1, nil
		for column, cell := range row.cells {
			switch r := formRoleOf(cell); {
			case r == lemmaRole && l.lemma < 0:
				l.lemma = column
			case r == formRole && l.form < 0:
				l.form = column
			case r == tagsRole:
				l.tags = append(l.tags, column)
			}
		}
		last := rows[len(rows)-1]
		if l.lemma >= 0 && l.tags != nil && (l.form >= 0 || len(row.cells) == 2) &&
			(l.separator != bySpaces || len(l.tags)+2 >= len(row.cells)) {
			l.header, l.start = row, row.line+1
			l.spills = l.separator != '\t' && l.tags[len(l.tags)-1] == len(row.cells)-1
			l.coded = isCoded(last.cell(l.tags[0])) && most(rows, func(r sheetRow) bool { return isCoded(r.cell(l.tags[0])) })
			return true
		}
	}
	return false
}

// byCells finds the columns, and returns how most rows' tags look. The tags are in the given place, or
// where the cells look most like them. Of the other columns, the lemma's is first and the form's next.
func (l *formLayout) byCells(rows []sheetRow, place string, known *word.Alphabet) (look tagLook) {
	const widest = 8
	var columns []int
	for column := range widest {
		numbers := column == 0 && most(rows, func(r sheetRow) bool { return isCount(r.cell(0)) && len(r.cells) > 3 })
		empty := !slices.ContainsFunc(rows, func(r sheetRow) bool { return r.cell(column) != "" })
		if !numbers && (!empty || columns != nil && known != nil) {
			columns = append(columns, column)
		}
	}
	for column := 0; len(columns) < 3; column++ {
		if !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	at := slices.Index(tagPlaces, place)
	if at < 0 {
		at, look = 2, columnLook(rows, columns[2], known)
		for i, column := range columns {
			// Only a list is taken for tags in a place where no standard has them.
			if other := columnLook(rows, column, known); other > look && (i == 1 || other == listed) {
				at, look = i, other
			}
		}
	}
	tags := columns[at]
	others := slices.Delete(columns, at, at+1)
	l.lemma, l.form = others[0], others[1]
	if known != nil && at == 2 && look == named && columnLook(rows, l.form, known) == named {
		l.form, tags = -1, l.form // The separator cuts the tags, and no form is given.
	}
	l.tags = []int{tags}
	l.coded = place == "" && most(rows, func(r sheetRow) bool { return isCoded(r.cell(tags)) })
	isList := func(r sheetRow) bool { return strings.ContainsAny(r.cell(tags), ";|") }
	if next := tags + 1; tags > l.form && !slices.ContainsFunc(rows, isList) {
		filled := slices.DeleteFunc(slices.Clone(rows), func(r sheetRow) bool { return r.cell(next) == "" })
		l.spills = most(filled, func(r sheetRow) bool {
			return lookOf(r.cell(next), known) > untagged || slices.Contains(features, r.cell(next)) && r.cell(next+1) != ""
		})
	}
	return look
}

// columnLook returns the best look that at least half of a column's cells have.
func columnLook(rows []sheetRow, column int, known *word.Alphabet) tagLook {
	const judged = 24
	looks := make([]tagLook, min(len(rows), judged))
	for i := range looks {
		looks[i] = lookOf(rows[len(rows)-1-i].cell(column), known)
	}
	slices.Sort(looks)
	return looks[len(looks)/2]
}

// dropHeadings returns the rows below the titles and the header, of which there is at least one.
func (l *formLayout) dropHeadings(rows []sheetRow, header string, known *word.Alphabet) []sheetRow {
	for header != "off" && len(rows) > 1 && l.header.cells == nil {
		row := rows[0]
		tags := row.cell(l.tags[0])
		isData := slices.ContainsFunc(row.cells[1:], func(cell string) bool { return lookOf(cell, known) > untagged }) ||
			shareStem(row.cell(l.lemma), row.cell(l.form))
		if lone := len(row.filled()) == 1; lone && l.separator != bySpaces {
			if cells := spacedCells(row.filled()[0]); len(cells) > 1 && lookOf(cells[len(cells)-1], known) == listed {
				break
			}
		} else if header == "on" || formRoleOf(tags) == tagsRole ||
			l.coded && !isData && tags != "" && l.separator != bySpaces {
			l.header = row
		} else if isData || l.separator != bySpaces || known != nil && len(row.cells) == 1 {
			break
		}
		rows = rows[1:]
	}
	l.start = rows[0].line
	return rows
}

func most(rows []sheetRow, holds func(sheetRow) bool) bool {
	count := 0
	for _, row := range rows {
		if holds(row) {
			count++
		}
	}
	return 2*count > len(rows)
}

// recur reports whether a column has at most half as many values as rows, as tags soon do.
func recur(rows []sheetRow, column int) bool {
	values := map[string]bool{}
	for _, row := range rows {
		values[row.cell(column)] = true
	}
	return 2*len(values) <= len(rows) && !most(rows, func(r sheetRow) bool { return isCount(r.cell(column)) })
}
