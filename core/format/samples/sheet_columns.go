package samples

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/word"
)

// This file decides which rows of a sheet are data, and what its columns hold.

// A sheet is rows of data, and the columns that matter in them.
type sheet struct {
	rows    []sheetRow
	header  sheetRow // with no cells if there is none
	columns []int
}

// headerRows is how far down a header is looked for.
const headerRows = 12

// newSheet drops the header, and the titles and comments above it.
func newSheet(rows []sheetRow, header string) (*sheet, error) {
	s := &sheet{rows: rows}
	s.findColumns()
	if len(s.columns) > 1 { // Then a lone empty cell is a blank row.
		rows = slices.DeleteFunc(rows, func(r sheetRow) bool { return len(r.cells) == 1 && r.cells[0] == "" })
		s.rows = rows
	}
	titles := 0
	for titles < len(rows)-1 && s.mayBeTitle(titles) {
		titles++
	}
	doubtful := s.firstDoubtful(titles, titles)
	switch named, sure := s.namedHeader(titles); {
	case header == "off":
	case named >= 0 && !sure && header == "":
		return nil, rows[named].ambiguous(word.Excerpt(strings.Join(rows[named].filled(), ", "))+
			" may head the columns, though it is not the first row", "header",
			[2]string{"on", "it is a heading, and so is all above it"}, [2]string{"off", "every row is an example"})
	case named >= 0:
		s.header, s.rows = rows[named], rows[named+1:]
	case header == "on" && doubtful < 0 && len(rows) > 0:
		s.header, s.rows = rows[titles], rows[titles+1:]
	default:
		s.rows = rows[titles:]
		s.findColumns()
		err := s.dropUnknownHeader()
		switch {
		case header == "on" && err != nil:
			s.header, s.rows = s.rows[0], s.rows[1:]
		case header == "" && doubtful >= 0 && s.header.cells == nil:
			return nil, rows[doubtful].mayBeHeading()
		case err != nil:
			return nil, err
		}
	}
	s.findColumns()
	return s, nil
}

// findColumns leaves out empty columns, and one that numbers or names the rows.
func (s *sheet) findColumns() {
	used := map[int]bool{}
	for _, row := range s.rows {
		for column, cell := range row.cells {
			if cell != "" {
				used[column] = true
			}
		}
	}
	if len(used) == 0 && len(s.rows) > 0 {
		used[0] = true
	}
	delete(used, s.headed(idRole))
	s.columns = slices.Sorted(maps.Keys(used))
	if len(s.columns) < 2 || s.headed(stringRole) == s.columns[0] {
		return
	}
	// Under no heading, as pandas writes them, row numbers are plain even beside one column.
	unheaded := s.header.cells != nil && s.header.cell(s.columns[0]) == ""
	if (len(s.columns) > 2 || unheaded) && s.numbersRows(s.columns[0], unheaded) {
		s.columns = s.columns[1:]
	}
}

func (s *sheet) numbersRows(column int, unheaded bool) bool {
	last, err := strconv.Atoi(s.rows[len(s.rows)-1].cell(column))
	for i := 1; i < len(s.rows); i++ {
		if s.rows[i].cell(column) != strconv.Itoa(last-len(s.rows)+1+i) {
			return false
		}
	}
	return err == nil && (last > 1 || unheaded)
}

// isComment reports whether a row is a comment, which a separator may have cut.
func (r sheetRow) isComment() bool {
	filled := r.filled()
	return len(filled) > 0 && word.IsComment(filled[0]) && !strings.HasSuffix(filled[len(filled)-1], "#") &&
		(len(filled) == 1 || filled[0] != "#" && !slices.ContainsFunc(filled, isSheetLabel))
}

// mayBeTitle reports whether a row is a comment, or an odd lone cell above several columns.
func (s *sheet) mayBeTitle(i int) bool {
	filled := s.rows[i].filled()
	return s.rows[i].isComment() ||
		i < headerRows && len(s.columns) > 1 && len(filled) == 1 && !isSheetLabel(filled[0]) &&
			s.standsOut(i, max(i+1, len(s.rows)/2))
}

// firstDoubtful returns the first of n top rows that could be an example, or -1.
// A comment cannot, nor can words with spaces between them if the data have no spaces.
func (s *sheet) firstDoubtful(n, data int) int {
	spaced := func(r sheetRow) bool { return !r.isComment() && slices.ContainsFunc(r.cells, word.HasSpace) }
	sentences := n > 0 && slices.ContainsFunc(s.rows[data:], spaced)
	return slices.IndexFunc(s.rows[:n], func(r sheetRow) bool { return !r.isComment() && (sentences || !spaced(r)) })
}

func (r sheetRow) mayBeHeading() error {
	return r.ambiguous(word.Excerpt(strings.Join(r.filled(), ", "))+" is unlike the rows below it, so it may be a heading",
		"header",
		[2]string{"on", "it is a heading"}, [2]string{"off", "it is an example"})
}

// namedHeader returns the first row with known headings, or -1. It is sure if what stands above
// is titles, or is set apart from the data. Failing that, all its cells must be known headings.
func (s *sheet) namedHeader(titles int) (at int, sure bool) {
	at = -1
	for i, row := range s.rows[:min(len(s.rows), titles+headerRows)] {
		filled, known := row.filled(), map[role]bool{}
		for _, cell := range filled {
			if r := roleOf(cell); r != noRole && (!isSheetLabel(cell) ||
				len(s.rows) > i+1 && !slices.Contains(s.rows[i+1].cells, cell)) {
				known[r] = true
			}
		}
		labelled := slices.ContainsFunc(filled, isSheetLabel) && !slices.ContainsFunc(filled, func(c string) bool {
			return roleOf(c) != noRole && !isSheetLabel(c)
		})
		switch above := max(i-1, 0); {
		case labelled && !known[negativeRole]: // such as "yes,accept"
		case len(known) > 1 && (i <= titles || s.rows[above].line < row.line-1 || s.standsOut(above, i+1)):
			return i, true
		case len(known) == 1 && len(s.columns) == 1 && known[stringRole] && (i <= titles || s.titled(i)):
			return i, true
		case i == 0 && len(filled) == 1 && known[stringRole] && row.cells[0] == "" && len(s.rows) > 1 &&
			(&sheet{rows: s.rows[1:]}).numbersRows(0, true):
			return i, true
		case len(known) > 1 && len(known) == len(filled) && at < 0:
			at = i
		}
	}
	return at, false
}

// titled reports whether the rows above the heading of a single column are all titles.
func (s *sheet) titled(heading int) bool {
	apart := s.rows[heading-1].line < s.rows[heading].line-1 && // by the only blank rows
		s.rows[len(s.rows)-1].line-s.rows[heading].line == len(s.rows)-1-heading
	phrases := !slices.ContainsFunc(s.rows[:heading], func(r sheetRow) bool {
		return !slices.ContainsFunc(r.cells, word.HasSpace)
	})
	return apart && phrases && heading+1 < len(s.rows) || s.standsOut(heading, heading+1) && s.firstDoubtful(heading,
		heading+1) < 0
}

// dropUnknownHeader drops a first row that has no label where all others have one
// and does not look like them. Without labels, only the user can tell.
func (s *sheet) dropUnknownHeader() error {
	if len(s.rows) < 2 {
		return nil
	}
	top, rest := s.rows[0], &sheet{rows: s.rows[1:]}
	labelled := false
	for _, column := range s.columns {
		if len(s.columns) > 1 && rest.allLabels(column) && (rest.has(column, isSheetLabel) || s.hasBothLabels(column)) {
			// Above 1 and 0, "valid" is a heading, and so may "no" be.
			cell := top.cell(column)
			if strings.EqualFold(cell, "no") && rest.every(column, isCount) {
				return top.mayBeHeading()
			}
			if cell == "" || isRelative(cell) || labelOf(cell).sign != 0 && !rest.has(column, isRelative) {
				return nil
			}
			labelled = true
		}
	}
	named := slices.ContainsFunc(top.cells, func(cell string) bool { return roleOf(cell) != noRole })
	odd := s.standsOut(0, 1)
	unlikeHeading := func(cell string) bool { return rest.spells(cell) || !strings.ContainsFunc(cell, unicode.IsLetter) }
	switch {
	case labelled && (named || odd && len(top.filled()) > 1 && !slices.ContainsFunc(top.filled(), unlikeHeading)):
		s.header, s.rows = top, rest.rows
	case labelled || named && (odd || len(s.columns) > 1) || odd && len(s.rows) > 2:
		return top.mayBeHeading()
	}
	return nil
}

// standsOut reports whether row i is unlike the rows from another on: half of its
// letters are new to them, or it is a lone cell that is set apart and reads as prose.
func (s *sheet) standsOut(i, from int) bool {
	text := strings.Join(s.rows[i].cells, "")
	seen, letters, foreign := (&sheet{rows: s.rows[from:]}).characters(), 0, 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
			if !seen[r] {
				foreign++
			}
		}
	}
	apart := i+1 < len(s.rows) && (s.rows[i+1].line > s.rows[i].line+1 && i < from && len(s.columns) > 1 ||
		len(s.rows[i].cells) < len(s.rows[i+1].cells))
	return letters > 2 && 2*foreign >= letters || letters > 0 && apart && len(s.rows[i].filled()) == 1 && (foreign > 0 ||
		word.HasSpace(text))
}

// sampledRows is how many rows show which characters a sheet's data has.
const sampledRows = 2000

func (s *sheet) characters() map[rune]bool {
	seen := map[rune]bool{}
	for _, row := range s.rows[:min(len(s.rows), sampledRows)] {
		for _, cell := range row.cells {
			if len(cell) == 1 || !isSheetLabel(cell) {
				for _, r := range cell {
					seen[r] = true
				}
			}
		}
	}
	return seen
}

func (s *sheet) spells(cell string) bool {
	seen := s.characters()
	return !strings.ContainsFunc(cell, func(r rune) bool { return !seen[r] })
}

// labels counts the labels in a column. Words such as "t" and "good" count only if
// they make most of it labels, and are not all alike.
func (s *sheet) labels(column int) int {
	strong, weak := 0, 0
	for _, row := range s.rows {
		if label := labelOf(row.cell(column)); label.weak {
			weak++
		} else if label.sign != 0 {
			strong++
		}
	}
	if weak > 0 && 2*(strong+weak) > len(s.rows) && (strong > 0 || s.hasBothLabels(column)) {
		return strong + weak
	}
	return strong
}

// every reports whether a column has cells that are not blank, and all of them pass a test.
func (s *sheet) every(column int, test func(cell string) bool) bool {
	some := false
	for _, row := range s.rows {
		if cell := row.cell(column); cell != "" && !test(cell) {
			return false
		} else if cell != "" {
			some = true
		}
	}
	return some
}

func (s *sheet) allLabels(column int) bool {
	return s.every(column, func(cell string) bool { return labelOf(cell).sign != 0 })
}

func (s *sheet) hasBothLabels(column int) bool {
	means := func(sign byte) func(string) bool { return func(cell string) bool { return labelOf(cell).sign == sign } }
	return s.has(column, means('+')) && s.has(column, means('-'))
}

// has reports whether some cell of a column passes a test.
func (s *sheet) has(column int, test func(cell string) bool) bool {
	return slices.ContainsFunc(s.rows, func(row sheetRow) bool { return test(row.cell(column)) })
}

// headed returns the column whose heading has a role, or -1.
func (s *sheet) headed(r role) int {
	return slices.IndexFunc(s.header.cells, func(cell string) bool { return roleOf(cell) == r })
}
