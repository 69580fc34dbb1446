package draw

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// asciiWidths holds the advance of each printable ASCII character in Helvetica
// and Arial, which share their metrics, in hundredths of an em, rounded.
var asciiWidths = [...]int{
	28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, // space to /
	56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58, 58, 58, 56, // 0 to ?
	102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, // @ to O
	67, 78, 72, 67, 61, 72, 67, 94, 67, 67, 61, 28, 28, 28, 47, 56, // P to _
	33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, // ` to o
	56, 56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58, // p to ~
}

// width estimates the width of a line of text in points. Graphviz knows the
// widths of ASCII alone, and gives eight Ж little over half the room they need.
// The font of other scripts is the reader's, so their estimates err on the wide
// side. The sums are in integers, to be the same on every machine.
func width(line string, fontSize int) int {
	total, state := 0, -1
	for line != "" {
		var grapheme string
		var cells int
		grapheme, line, cells, state = uniseg.FirstGraphemeClusterInString(line, state)
		total += advance([]rune(grapheme), cells)
	}
	return (total*fontSize + 99) / 100
}

// advance is the width, in hundredths of an em, of a grapheme that takes the
// given number of cells in a terminal.
func advance(grapheme []rune, cells int) int {
	first := grapheme[0]
	switch {
	case len(grapheme) == 1 && first >= ' ' && first <= '~':
		return asciiWidths[first-' ']
	case cells > 1 && unicode.IsLetter(first):
		return 52 * cells
	case cells > 1:
		return 64 * cells // emoji
	case strings.ContainsRune("жмфшщыюæœω", first):
		return 84
	case unicode.IsLower(first):
		return 60
	case unicode.Is(unicode.Mc, grapheme[len(grapheme)-1]):
		return 130 // a letter and its vowel sign, side by side
	}
	return 100
}

// visible spells out the characters that XML forbids, or that would show
// nothing or reorder the text around them.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

const (
	// lineWidth is where a label wraps, in ems: wider ones stretch the whole
	// figure.
	lineWidth = 16
	// maxLines and maxRun bound a label, since a category can be of any size and
	// Graphviz reads no string over 16 kB. The Figure keeps the whole text.
	maxLines = 12
	maxRun   = 60 // characters with no space between them
)

// wrap breaks text at spaces into visible lines of about the given ems.
func wrap(text string, ems int) []string {
	var lines []string
	for run := range strings.SplitSeq(visible(text), " ") {
		if runes := []rune(run); len(runes) > maxRun {
			run = string(runes[:maxRun-1]) + "…"
		}
		last := len(lines) - 1
		switch {
		case last >= 0 && width(lines[last]+" "+run, 1) <= ems:
			lines[last] += " " + run
		case len(lines) == maxLines:
			lines[last] += " …"
			return lines
		default:
			lines = append(lines, run)
		}
	}
	return lines
}

func widest(lines []string, fontSize int) int {
	most := 0
	for _, line := range lines {
		most = max(most, width(line, fontSize))
	}
	return most
}

// Graphviz expands backslash escapes such as \N, and entities, in both kinds of
// label.
var (
	plainEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)
	htmlEscaper  = strings.NewReplacer(`\`, `\\`, `"`, "&quot;", "&", "&amp;", "<", "&lt;", ">", "&gt;", "]", "&#93;")
)

// quote returns a DOT string that draws as the given visible lines.
func quote(lines ...string) string {
	return `"` + plainEscaper.Replace(strings.Join(lines, "\n")) + `"`
}

// cell returns a cell of an HTML-like label that is wide enough for its line.
func cell(line string, fontSize int) string {
	return fmt.Sprintf(`<td align="left" width="%d">%s</td>`, width(line, fontSize), htmlEscaper.Replace(line))
}

// sizedLabel returns a label for which Graphviz leaves enough room. Nodes need
// none, as their size can be set.
func sizedLabel(lines []string, fontSize int) string {
	text := strings.Join(lines, " ")
	// Graphviz's error on one narrow character, such as ε, is within the margin.
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) || widest(lines, 100) <= 60 {
		return quote(lines...)
	}
	return paddedLabel(lines, fontSize)
}

// paddedLabel returns a label of the right width with a margin, which keeps
// brackets clear of the line below them.
func paddedLabel(lines []string, fontSize int) string {
	var rows strings.Builder
	for _, line := range lines {
		rows.WriteString("<tr>" + cell(line, fontSize) + "</tr>")
	}
	return `<<table border="0" cellspacing="0" cellpadding="2">` + rows.String() + "</table>>"
}
