package samples

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/gramfold/gramfold/core/word"
)

// maxRow bounds a row of a log, or a tag of XES, so that a quote that is never closed is soon found.
const maxRow = 16 << 20

// A rowScanner cuts a stream of CSV into rows, and allocates nothing for them. Unlike
// encoding/csv it takes a quote inside a bare cell, as in 5" disk, and yet refuses a
// quoted cell that ends badly, which would swallow the rows after it.
type rowScanner struct {
	lines     *bufio.Scanner
	separator byte
	read      int      // lines so far
	line      int      // where the row begins
	cells     [][]byte // valid until the next row
	unquoted  []byte
	err       error
}

func newRowScanner(r io.Reader, separator byte) *rowScanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, headSize), maxRow)
	return &rowScanner{lines: lines, separator: separator}
}

// cell returns a cell without the spaces around it, or nil if there is no such column.
func (s *rowScanner) cell(column int) []byte {
	if column < 0 || column >= len(s.cells) {
		return nil
	}
	return bytes.TrimSpace(s.cells[column])
}

// filledFrom reports whether some cell from a column on is not blank.
func (s *rowScanner) filledFrom(column int) bool {
	for ; column < len(s.cells); column++ {
		if len(s.cell(column)) > 0 {
			return true
		}
	}
	return false
}

// scan moves to the next row that is not blank. After the last, err says if one was bad.
func (s *rowScanner) scan() bool {
	for s.err == nil && s.nextLine() {
		s.line, s.cells = s.read, s.cells[:0]
		if line := s.lines.Bytes(); bytes.IndexByte(line, '"') < 0 {
			s.cutPlain(line)
		} else if !s.cutQuoted(line) && s.err == nil {
			s.err = badQuote(s.line)
		}
		if s.err == nil && s.filledFrom(0) {
			return true
		}
	}
	return false
}

func (s *rowScanner) nextLine() bool {
	s.read++
	if s.lines.Scan() {
		return true
	}
	if s.err = s.lines.Err(); errors.Is(s.err, bufio.ErrTooLong) {
		s.err = word.Errorf(s.read, "this row is longer than the limit of %d MB", maxRow>>20)
	}
	return false
}

func (s *rowScanner) cutPlain(line []byte) {
	for at := bytes.IndexByte(line, s.separator); at >= 0; at = bytes.IndexByte(line, s.separator) {
		s.cells, line = append(s.cells, line[:at]), line[at+1:]
	}
	s.cells = append(s.cells, line)
}

// cutQuoted copies the cells, since a row may go on over several lines.
func (s *rowScanner) cutQuoted(line []byte) bool {
	s.unquoted = s.unquoted[:0]
	for more := true; more; {
		start, quoted := len(s.unquoted), false
		if rest := bytes.TrimLeft(line, " "); len(rest) > 0 && rest[0] == '"' {
			if line, quoted = s.unquote(rest[1:]); !quoted {
				return false
			}
		}
		var bare []byte
		bare, line, more = bytes.Cut(line, []byte{s.separator})
		if quoted && len(bytes.TrimSpace(bare)) > 0 {
			return false
		}
		s.unquoted = append(s.unquoted, bare...)
		s.cells = append(s.cells, s.unquoted[start:])
	}
	return true
}

// unquote copies a cell up to its closing quote, and returns what follows that.
func (s *rowScanner) unquote(line []byte) (rest []byte, closed bool) {
	for {
		switch at := bytes.IndexByte(line, '"'); {
		case at < 0:
			s.unquoted = append(append(s.unquoted, line...), '\n')
			if len(s.unquoted) > maxRow || !s.nextLine() {
				return nil, false
			}
			line = s.lines.Bytes()
		case at+1 < len(line) && line[at+1] == '"':
			s.unquoted, line = append(s.unquoted, line[:at+1]...), line[at+2:]
		default:
			s.unquoted = append(s.unquoted, line[:at]...)
			return line[at+1:], true
		}
	}
}
