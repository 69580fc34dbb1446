package samples

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// This file reads a folder, each of whose files is one example. The folder travels as the
// text of a sample: a line that says so, and then each file on a line, as a string in quotes.

const filesMark = notationMark + " files\n"

// FirstFileLine is the line of [JoinFiles] that holds the first file.
const FirstFileLine = 2

const byteOrderMark = "\uFEFF"

// A Purpose says what the files of a folder are read for.
type Purpose int

// The purposes of [DecodeFile].
const (
	ForLearner Purpose = iota // with no byte-order mark, like any sample
	ForModel                  // with that mark, which the model may have as a symbol
	ForProgram                // byte for byte, so in UTF-8 alone
)

// DecodeFile returns the text of a file in a folder.
func DecodeFile(data []byte, purpose Purpose) (string, error) {
	text := string(data)
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		var err error
		if text, err = word.Decode(data); err != nil || purpose == ForProgram {
			return "", word.Errorf(0, "this is not UTF-8 text; save it as UTF-8, or move it out of the folder")
		}
	}
	if purpose == ForLearner {
		text = strings.TrimPrefix(text, byteOrderMark)
	}
	return text, nil
}

// JoinFiles returns the text of a sample whose examples are these texts, as they stand.
func JoinFiles(texts []string) string {
	joined := []byte(filesMark)
	for _, text := range texts {
		joined = append(strconv.AppendQuoteToASCII(joined, text), '\n')
	}
	return string(joined)
}

func isFiles(text string) bool { return strings.HasPrefix(text, filesMark) }

// beginFiles settles the options of a folder. It is text, unless it is for a model of words.
func (r *sampleReader) beginFiles() {
	symbols := "text"
	if r.known != nil && r.known.Spaced() {
		symbols = "words"
	}
	r.options["symbols"], r.options["brackets"] = cmp.Or(r.options["symbols"], symbols), "off"
	if r.known != nil {
		r.known = r.known.WithNotation(word.Notation{Symbols: r.options["symbols"]})
	}
}

// fileEntries returns an entry for each file of [JoinFiles].
func fileEntries(text string, apart bool) ([]entry, error) {
	if _, err := countLines(text, apart); err != nil {
		return nil, err
	}
	var entries []entry
	e := entry{line: FirstFileLine - 1, apart: apart, file: true}
	for line := range strings.Lines(text[len(filesMark):]) {
		e.line++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		var err error
		if e.text, err = strconv.Unquote(line); err != nil || !utf8.ValidString(e.text) {
			return nil, e.fault("under %s, each line is the text of a file in double quotes",
				word.Excerpt(strings.TrimSpace(filesMark)))
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// composedFiles is [fileEntries] with its letters composed, as those of every alphabet are.
func composedFiles(text string, apart bool) ([]entry, error) {
	entries, err := fileEntries(text, apart)
	for i, e := range entries {
		entries[i].text = word.Normalize(e.text)
	}
	return entries, err
}

// Originals returns the files of a sample, or else its lines, before their letters are composed.
func Originals(text string) (texts []string) {
	if !isFiles(text) {
		return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	}
	entries, _ := fileEntries(text, false)
	for _, e := range entries {
		texts = append(texts, e.text)
	}
	return texts
}

// fileSymbols cuts a file as the option "symbols" says. Nothing in it is syntax.
func fileSymbols(text, symbols string) iter.Seq[string] {
	switch symbols {
	case "words":
		return strings.FieldsSeq(text)
	case "chars":
		return word.Graphemes(strings.Join(strings.Fields(text), ""))
	case "letters":
		return word.Graphemes(strings.Join(strings.Fields(text), " "))
	}
	return word.Graphemes(text)
}

// testedFile cuts a file for a model. A byte-order mark is a symbol only if the model has it.
func (r *sampleReader) testedFile(text string) []string {
	if r.testing && !r.known.Has(byteOrderMark) {
		text = strings.TrimPrefix(text, byteOrderMark)
	}
	return slices.Collect(fileSymbols(text, r.options["symbols"]))
}
