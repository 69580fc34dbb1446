package word

import (
	"strings"
	"unicode"
)

// This file keeps users' text as text in a terminal and in a spreadsheet.

// Printable returns text on one line, with nothing that a terminal would obey.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Cell returns text that no spreadsheet takes for a formula, not even one that
// splits rows at semicolons.
func Cell(text string) string {
	pieces := strings.Split(Printable(text), ";")
	for i, piece := range pieces {
		if strings.IndexAny(strings.TrimLeft(piece, ` "`), "=+-@＝＋－＠") == 0 {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}
