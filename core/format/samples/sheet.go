package samples

import (
	"encoding/csv"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file cuts a spreadsheet's CSV or TSV file into rows and cells.

// SheetOptions lists the options of [ReadSheet].
var SheetOptions = []Option{
	{"separator", "what separates the cells of a CSV or TSV file", []string{"comma", "semicolon", "tab", "none"}},
	{"header", "skip the first row of a CSV or TSV file, or read it", []string{"on", "off"}},
	{
		"columns", "what the columns of a CSV or TSV file hold",
		[]string{"label-first", "label-last", "pairs", "examples", "symbols", "counts"},
	},
	{"yes", "what 1, yes and true mean in a column of labels", []string{"accept", "reject"}},
}

// No text holds the last of these, which Unicode keeps for a program's own use.
var separators = map[string]rune{"comma": ',', "semicolon": ';', "tab": '\t', "none": '\uFDD0'}

// IsSheet reports whether a file's name says that it is a spreadsheet's, or its
// first line does by heading its columns, as "string,label" does.
func IsSheet(file, text string) bool {
	if isSheetFile(file) {
		return true
	}
	const longestHeader = 200
	first, _, more := strings.Cut(strings.TrimSpace(word.Clean(text[:min(len(text), longestHeader)])), "\n")
	cells := strings.FieldsFunc(first, func(r rune) bool { return strings.ContainsRune("\t,;", r) })
	if !more || strings.ContainsAny(first, "#+>") || slices.ContainsFunc(cells, isRelative) {
		return false
	}
	known := map[role]bool{}
	for _, cell := range cells {
		known[roleOf(cell)] = true
	}
	delete(known, noRole)
	return len(known) > 1 && known[stringRole] && 2*len(known) > len(cells)
}

type sheetRow struct {
	line  int
	cells []string
	// exact has the cells with the spaces around them, if any has some.
	exact []string
}

func (r sheetRow) cell(column int) string {
	if column >= 0 && column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (r sheetRow) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func (r sheetRow) ambiguous(cause, option string, readings ...[2]string) *word.Error {
	return entry{line: int32(r.line)}.ambiguous(cause, option, readings...)
}

// sheetRows returns the rows that are not blank. Unless a separator is named, it
// is the one that cuts the most rows.
func sheetRows(file, text, separator string) ([]sheetRow, error) {
	text = word.Clean(text)
	if _, err := countLines(text, false); err != nil {
		return nil, within("", err)
	}
	if rest, hinted := cutSeparatorHint(text); hinted != 0 {
		return cutRows(rest, hinted)
	}
	if separator == "" && !strings.EqualFold(path.Ext(file), ".csv") && strings.Contains(text, "\t") {
		separator = "tab"
	} else if separator == "" && strings.EqualFold(path.Ext(file), ".tsv") && !strings.ContainsAny(text, ",;") {
		separator = "none"
	}
	if separator != "" {
		return cutRows(text, separators[separator])
	}
	var best []sheetRow
	var fault error
	most, tied := 0, false
	for _, sign := range "\t;," {
		if !strings.ContainsRune(text, sign) {
			continue
		}
		rows, err := cutRows(text, sign)
		if err != nil {
			fault = err
		}
		score := 0
		for _, row := range rows {
			if len(row.cells) > 1 && (!word.StartsStructure(row.cells[0]) || strings.HasSuffix(row.cells[0], ")")) {
				score++
				if slices.ContainsFunc(row.cells, isSheetLabel) {
					score++
				}
			}
		}
		if score > most {
			best, most, tied = rows, score, false
		} else if score == most && score > 0 && !strings.Contains(text, "\t") {
			tied = true
		}
	}
	switch {
	case tied:
		return nil, best[0].ambiguous("the cells may be separated by commas or by semicolons", "separator",
			[2]string{"comma", "commas separate cells"}, [2]string{"semicolon", "semicolons separate cells"})
	case best != nil:
		return best, nil
	case fault != nil:
		return nil, fault
	}
	return cutRows(text, separators["none"])
}

// cutSeparatorHint blanks a first line such as Excel's "sep=;", and returns its separator, or 0.
func cutSeparatorHint(text string) (rest string, separator rune) {
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		return text[len(first):], rune(first[4])
	}
	return text, 0
}

func cutRows(text string, separator rune) ([]sheetRow, error) {
	rows, err := readRecords(text, separator, false)
	if errors.Is(err, csv.ErrBareQuote) { // A quote inside a cell, as typed by hand.
		rows, err = readRecords(text, separator, true)
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, badQuote(fault.StartLine)
	}
	return rows, err
}

func badQuote(line int) error {
	return word.Errorf(line, `a cell opens with a quote and does not end with one; inside quotes, write " as ""`)
}

func readRecords(text string, separator rune, lazy bool) (rows []sheetRow, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazy
	reader.TrimLeadingSpace = separator != '\t' && strings.Contains(text, ` "`) // as in a, "b"
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		// A row that is just "" is how a program writes one empty cell.
		blank := len(cells) > 1 || strings.TrimSpace(text[start:reader.InputOffset()]) != `""`
		var exact []string
		for i, cell := range cells {
			if len(strings.TrimSpace(cell)) < len(cell) && exact == nil {
				exact = slices.Clone(cells)
			}
			cells[i] = strings.TrimSpace(cell)
			blank = blank && cells[i] == ""
		}
		if line, _ := reader.FieldPos(0); !blank {
			rows = append(rows, sheetRow{line, cells, exact})
		}
	}
}
