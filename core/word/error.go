package word

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// An Error is a fault in text that a user wrote.
type Error struct {
	// Source names the text when a job reads several: "examples",
	// "counter-examples", or the option that holds it.
	Source string `json:"source,omitempty"`
	// Line and Column count from 1, the column in characters. 0 is unknown.
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
	// Readings is set when the text is ambiguous, and lists what it may mean.
	Readings []Reading `json:"readings,omitempty"`
}

// A Reading is one meaning of an ambiguous text, and the reader's option that
// selects it. On the command line that is the flag --Option Value.
type Reading struct {
	Meaning string `json:"meaning"`
	Option  string `json:"option"`
	Value   string `json:"value"`
}

// Errorf returns an error on the given line.
func Errorf(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Excerpt returns text in typographic quotes for a message, cut short if long.
func Excerpt(text string) string {
	const longest = 60
	count := 0
	for at := range text {
		count++
		if count > longest {
			return "“" + Escaped(text[:at]) + "…”"
		}
	}
	return "“" + Escaped(text) + "”"
}

// Escaped returns text for display on one line: each control character but the tab is an escape, such as \n.
func Escaped(text string) string {
	isHidden := func(r rune) bool { return unicode.IsControl(r) && r != '\t' }
	if !strings.ContainsFunc(text, isHidden) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if isHidden(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return e.Message
	case e.Column == 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Message)
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}
