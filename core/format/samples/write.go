package samples

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/word"
)

// Formats lists the extensions that [Write] takes.
var Formats = []string{"txt", "csv", "tsv"}

// Write writes a sample as text, or as a table with a header.
func Write(name string, s *word.Sample) (string, error) {
	if !slices.Contains(Formats, name) {
		return "", word.Errorf(0, "a sample is written as %s, not %s", strings.Join(Formats, ", "), word.Excerpt(name))
	}
	if s.Alphabet.Tagged() && s.Outputs != nil {
		return writeForms(name, s)
	}
	if s.Alphabet.Events() && s.Outputs == nil && name == "txt" {
		return logOf(s).Text(), nil
	}
	if s.Alphabet.Notation().Symbols == "letters" {
		if text, err := writeSample(name, s, false); err == nil && readsAs(name, text, s) {
			return text, nil
		}
	}
	// Whether a line is ambiguous depends on all the others, so only reading can tell.
	s = s.Over(s.Alphabet.WithNotation(word.Notation{}))
	if s.Outputs != nil {
		s.Outputs = s.Outputs.WithNotation(word.Notation{})
	}
	text, err := writeSample(name, s, false)
	if err != nil || isPlain(s.Alphabet) && isPlain(s.Outputs) && !s.HasStructures() || readsAs(name, text, s) {
		return text, err
	}
	text, err = writeSample(name, s, true)
	if err != nil || readsAs(name, text, s) {
		return text, err
	}
	for _, n := range []word.Notation{{}, {Labels: "off"}, {Brackets: "on"}} {
		n.Symbols = "words"
		if noted := NotationLine(n) + text; readsAs(name, noted, s) {
			return noted, nil
		}
	}
	return "", word.Errorf(0, "this sample cannot be written as %s so that it reads back", name)
}

// isPlain reports whether an alphabet is single letters and digits, which are never syntax.
func isPlain(a *word.Alphabet) bool {
	isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return a == nil || a.Graphemes() && !strings.ContainsFunc(strings.Join(a.Names(), ""), isSign)
}

// readsAs reports whether a file's text is read as s with no option.
func readsAs(name, text string, s *word.Sample) bool {
	var options map[string]string
	var err error
	if name != "txt" {
		if text, options, err = ReadSheet("."+name, text, nil, s.Outputs != nil); err != nil {
			return false
		}
	}
	back, err := Read(text, "", options)
	if err != nil {
		return false
	}
	same := func(e, f word.Example) bool {
		return slices.Equal(s.Alphabet.Spell(e.Word), back.Alphabet.Spell(f.Word)) &&
			(s.Outputs == nil) == (back.Outputs == nil) &&
			(s.Outputs == nil || slices.Equal(s.Outputs.Spell(e.Output), back.Outputs.Spell(f.Output))) &&
			slices.Equal(e.Shape, f.Shape) && slices.Equal(e.Brackets, f.Brackets)
	}
	return slices.EqualFunc(s.Positive, back.Positive, same) && slices.EqualFunc(s.Negative, back.Negative, same)
}

// writeSample puts every symbol in quotes if quoted is set.
func writeSample(name string, s *word.Sample, quoted bool) (string, error) {
	examples := slices.Concat(s.Positive, s.Negative)
	input := sideWriter(s.Alphabet, examples, quoted, func(e word.Example) word.Word { return e.Word })
	rows := [][]string{{"string"}}
	if s.Outputs != nil {
		rows[0] = []string{"input", "output"}
	} else if len(s.Negative) > 0 {
		rows[0] = []string{"string", "label"}
	}
	var output func(word.Word) string
	if s.Outputs != nil {
		output = sideWriter(s.Outputs, examples, quoted, func(e word.Example) word.Word { return e.Output })
	}
	var text strings.Builder
	for i, e := range examples {
		row, sign := []string{input(e.Word)}, ""
		if quoted && e.Brackets != nil {
			row[0] = quotedBrackets(s.Alphabet.Spell(e.Word), e.Brackets)
		} else if e.Structured() {
			row[0] = s.Format(e)
		}
		switch {
		case output != nil:
			row = append(row, output(e.Output))
		case i >= len(s.Positive):
			row, sign = append(row, "reject"), "- "
		case len(s.Negative) > 0:
			row, sign = append(row, "accept"), "+ "
		}
		switch {
		case name != "txt":
			rows = append(rows, row)
		case output != nil:
			text.WriteString(row[0] + " " + pairArrow + " " + row[1] + "\n")
		default:
			text.WriteString(sign + row[0] + "\n")
		}
	}
	if name == "txt" {
		return text.String(), nil
	}
	return writeRows(name, rows)
}

// writeForms writes a table of word forms. Its header leaves no doubt of what it is.
func writeForms(name string, s *word.Sample) (string, error) {
	rows := [][]string{{"lemma", "form", "tags"}}
	for _, e := range s.Positive {
		lemma, tags := word.LemmaAndTags(s.Alphabet.Spell(e.Word))
		rows = append(rows, []string{lemma, s.Outputs.Format(e.Output), tags})
	}
	return writeRows(name, rows)
}

func writeRows(name string, rows [][]string) (string, error) {
	var text strings.Builder
	table := csv.NewWriter(&text)
	if name != "csv" {
		table.Comma = '\t'
	}
	err := table.WriteAll(rows)
	return text.String(), err
}

// sideWriter spells the words of one side of a sample. It quotes a first symbol
// that would open a spreadsheet's formula, or be cut into characters for want of
// a space in any example.
func sideWriter(
	alphabet *word.Alphabet, examples []word.Example, quoted bool, side func(word.Example) word.Word,
) func(word.Word) string {
	lone := !alphabet.Graphemes() && !slices.ContainsFunc(examples, func(e word.Example) bool { return len(side(e)) > 1 })
	return func(w word.Word) string {
		if quoted && len(w) > 0 {
			return strings.Join(quotedAll(alphabet.Spell(w)), " ")
		}
		line := alphabet.Format(w)
		if len(w) == 0 || line[0] == '"' || !lone && !strings.ContainsAny(line[:1], "=+-@") {
			return line
		}
		name := alphabet.Name(w[0])
		return word.InQuotes(name) + line[len(name):]
	}
}

func quotedAll(names []string) []string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = word.InQuotes(name)
	}
	return quoted
}

func quotedBrackets(names []string, spans []word.Span) string {
	names = quotedAll(names)
	for _, span := range spans {
		names[span.From] = "[" + names[span.From]
		names[span.To-1] += "]"
	}
	return strings.Join(names, " ")
}
