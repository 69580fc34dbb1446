package samples

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// This file reads how often an example occurs, in a cell or at the end of its line.

var thousands = regexp.MustCompile(`^[1-9]\d{0,2}([.,'’\p{Zs}]\d{3})+$`)

// inThousands reports whether a number's digits may be grouped, as in 1,200 or 12.000.
func inThousands(text string) bool {
	return len(text) >= len("1,000") && thousands.MatchString(text)
}

// countIn reads a whole number as a spreadsheet may write it: 2, 2.0 or 2E+00, but not 2.000.
func countIn(cell string) (count int64, whole bool) {
	n, err := strconv.ParseFloat(cell, 64)
	if err != nil || n != math.Trunc(n) || n < 0 || n > 1<<53 || inThousands(cell) {
		return 0, false
	}
	return int64(n), true
}

// isCount reports whether a cell seems meant as a count, even if [countIn] refuses it.
func isCount(cell string) bool {
	_, whole := countIn(cell)
	return whole || inThousands(cell)
}

// whyNoCount says why [countIn] refuses a cell.
func whyNoCount(cell string) string {
	if inThousands(cell) {
		return word.Excerpt(cell) + " may have a separator of thousands; write the count in digits alone"
	}
	return word.Excerpt(cell) + " is not a count; write a whole number"
}

// takeCount removes the count that follows a space and a ×, or a tab if tabbed is set. It is 1 if there is none.
func (e *entry) takeCount(tabbed bool) (int, error) {
	mark := strings.TrimSpace(countMark)
	if tabbed {
		mark = "\t"
	}
	at := strings.LastIndex(e.text, mark)
	if at <= 0 {
		return 1, nil
	}
	text, cell := e.text[:at], strings.TrimSpace(e.text[at+len(mark):])
	if !tabbed {
		last, size := utf8.DecodeLastRuneInString(text)
		if text = text[:at-size]; text == "" || !unicode.IsSpace(last) {
			return 1, nil
		}
	}
	if inThousands(cell) {
		return 0, e.fault("%s", whyNoCount(cell))
	}
	count, whole := countIn(cell)
	if !whole && (cell == "" || strings.Trim(cell, "0123456789") != "") {
		return 1, nil
	} else if !whole {
		count = math.MaxInt64
	}
	e.text = text
	return int(min(count, word.MaxExamples+1)), nil
}
