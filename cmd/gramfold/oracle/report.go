package oracle

import (
	"fmt"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file words what a check's program did, for the user.

// suspicious is how many answers with no refusal are worth a note.
const suspicious = 10

// A tally counts the answers of a check.
type tally struct {
	answers, accepted int
	crashes, hangs    mishaps
}

// mishaps are the runs that ended in one bad way, with the shortest of their texts.
type mishaps struct {
	count    int
	shortest string
}

func (m *mishaps) add(text string) {
	if m.count++; m.count == 1 || len(text) < len(m.shortest) || len(text) == len(m.shortest) && text < m.shortest {
		m.shortest = text
	}
}

func (m *mishaps) String() string {
	return fmt.Sprintf("%s, taken as refused; the shortest is %s", word.Counted(m.count, "input"),
		word.Excerpt(m.shortest))
}

func (t *tally) add(text, answer string) {
	t.answers++
	switch {
	case answer == accepted:
		t.accepted++
	case answer == crashed:
		t.crashes.add(text)
	case strings.HasPrefix(answer, hung):
		t.hangs.add(text)
	}
}

func (t *tally) notes() (notes []string) {
	if t.answers >= suspicious && t.accepted == t.answers {
		notes = append(notes, fmt.Sprintf("The program accepted all %d inputs that it was given, so it may not be checking "+
			"them. It must read the file at {}, and say no by an exit code other than 0.", t.answers))
	}
	if t.answers >= suspicious && t.accepted == 0 {
		notes = append(notes, fmt.Sprintf("The program refused all %d inputs that it was given. An example that it accepts "+
			"would help.", t.answers))
	}
	if t.crashes.count > 0 {
		notes = append(notes, fmt.Sprintf("The program crashed on %s.", &t.crashes))
	}
	if t.hangs.count > 0 {
		notes = append(notes, fmt.Sprintf("The program ran out of time on %s. --oracle-timeout sets the limit.", &t.hangs))
	}
	return notes
}

// A complaint is the start of a program's output.
type complaint struct{ out, err head }

// A head keeps the first bytes that are written to it.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	const kept = 4096
	*h = append(*h, data[:min(len(data), kept-len(*h))]...)
	return len(data), nil
}

// String returns a colon and some indented lines, or "". They are the first few and the last,
// where a traceback has its message.
func (c *complaint) String() string {
	const first, widest = 3, 200
	output := c.err
	if strings.TrimSpace(string(output)) == "" {
		output = c.out
	}
	lines := strings.FieldsFunc(strings.TrimSpace(string(output)), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ""
	} else if len(lines) > first+2 {
		lines = append(lines[:first], "…", lines[len(lines)-1])
	}
	text := ":"
	for _, line := range lines {
		text += fmt.Sprintf("\n  %.*s", widest, word.Escaped(line))
	}
	return text
}
