package word

import (
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Decode turns a file into text: UTF-8, or UTF-16 with its byte-order mark.
// Anything else is refused, since a guess would garble symbols.
func Decode(data []byte) (string, error) {
	if len(data) > MaxText {
		return "", TooLarge()
	}
	return DecodeString(string(data))
}

// DecodeString is [Decode] for a file that is held as a string. It seldom needs to copy it.
func DecodeString(text string) (_ string, err error) {
	if len(text) > MaxText {
		return "", TooLarge()
	}
	if strings.HasPrefix(text, "PK\x03\x04") {
		return "", Errorf(0, "this is a workbook or an archive, not text; save the sheet as CSV")
	}
	if text != "" && text[0] >= utf8.RuneSelf { // It may have a byte-order mark.
		if text, _, err = transform.String(unicode.BOMOverride(transform.Nop), text); err != nil {
			return "", err
		}
	}
	// Decoders leave U+FFFD for what they cannot read. NUL is a sign of UTF-16
	// with no mark, or of a binary file.
	if !utf8.ValidString(text) || strings.IndexByte(text, 0) >= 0 || strings.Contains(text, "\uFFFD") {
		at := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
		return "", Errorf(1+strings.Count(Clean(text[:at]), "\n"), "this is not Unicode text; save the file as UTF-8")
	}
	return text, nil
}

// Normalize returns the composed form of a name, in which equal letters are
// equal bytes. [Lines] does this for the formats that are read by line.
func Normalize(name string) string { return norm.NFC.String(name) }

// Invisible holds the marks that [Clean] drops: the byte-order mark, which joined
// files have in their middle, and the spaces of no width that come with copied text.
const Invisible = "\uFEFF\u200B\u2060"

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Clean returns text composed, with no [Invisible] mark, and with \n ending its lines.
func Clean(text string) string {
	if !isASCII(text) {
		for _, mark := range Invisible {
			text = strings.ReplaceAll(text, string(mark), "")
		}
		text = Normalize(text)
	}
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return text
}

func isASCII(text string) bool {
	for ; len(text) >= 8; text = text[8:] {
		if text[0]|text[1]|text[2]|text[3]|text[4]|text[5]|text[6]|text[7] >= utf8.RuneSelf {
			return false
		}
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Lines yields each line of text that is not blank, with its number. Lines are
// composed and trimmed, and outside quotes "−" is "-" and "→" and "⟶" are "->".
func Lines(text string) iter.Seq2[int, string] {
	return lines(text, HasTypesetSign(text))
}

// HasTypesetSign reports whether a text has a sign that [Lines] makes plain.
func HasTypesetSign(text string) bool {
	return strings.Contains(text, "−") || strings.Contains(text, "→") || strings.Contains(text, "⟶")
}

// RawLines is [Lines] for another tool's format, in which signs are themselves.
func RawLines(text string) iter.Seq2[int, string] { return lines(text, false) }

// ExactLines yields each line of text that is not empty, with its number, and
// changes nothing in it but to compose it.
func ExactLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(lineEnds.Replace(Normalize(strings.TrimPrefix(text, "\uFEFF"))), "\n") {
			number++
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}

func lines(text string, typeset bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		rest := Clean(text)
		for number := 1; rest != ""; number++ {
			var line string
			line, rest, _ = strings.Cut(rest, "\n")
			line = strings.TrimSpace(line)
			if typeset {
				line = plainSigns(line)
			}
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// IsComment reports whether a line from [Lines] is a comment.
func IsComment(line string) bool { return strings.HasPrefix(line, "#") && StartsWithSpace(line[1:]) }

var signs = strings.NewReplacer("−", "-", "→", "->", "⟶", "->")

func plainSigns(line string) string {
	var plain strings.Builder
	for run, quoted := range runs(line) {
		if !quoted {
			run = signs.Replace(run)
		}
		plain.WriteString(run)
	}
	return plain.String()
}
