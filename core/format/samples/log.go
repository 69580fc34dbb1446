package samples

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file holds an event log once it is read, and writes it as the text of a sample.

// LogOptions lists the options of [Source.ReadLog]. One with no choices names a column,
// by its heading or its number, or an attribute of an XES file.
var LogOptions = []Option{
	{"case", "the column of an event log that says which case an event belongs to", nil},
	{"activity", "the column of an event log that holds the symbols", nil},
	{"response", `the column of an event log that holds the output of each activity, or "none"`, nil},
	{"time", `the column that orders the events of a case, or "none" for the order of the file`, nil},
	{"dates", "how to read a date such as 03/04/05 in an event log", dateOrders},
	{
		"lifecycle", "where activities start and complete: name each event by its activity, add its stage to the name, " +
			"or keep only those that complete",
		[]string{"ignore", "join", "complete"},
	},
	{"capitals", "whether activities that differ only in capitals are one", []string{"join", "keep"}},
	{"case-label", `the column of an event log that labels each case, or "none"`, nil},
	{"case-count", `the column of an event log that says how often each case occurs, or "none"`, nil},
}

// noColumn is the value of an option that declines a column.
const noColumn = "none"

// A Log is the cases of an event log, in order of first appearance.
type Log struct {
	Cases      []Case
	Activities []string // by the numbers that traces have
	// Summary says what was read, and Notes what the user may not expect.
	Summary string
	Notes   []string

	notation word.Notation
	labelled bool
	stepwise bool // each activity of a trace is followed by its output
}

// A Case is the events of a log that belong together.
type Case struct {
	Name  string
	Trace word.Word
	Line  int32 // of its first row
	count int32 // how often it occurs
	label byte  // '+', '-' or 0
}

// logOf returns a sample of traces as a log.
func logOf(s *word.Sample) *Log {
	l := &Log{Activities: s.Alphabet.Names(), notation: word.Notation{Events: "on"}, labelled: len(s.Negative) > 0}
	for i, examples := range [][]word.Example{s.Positive, s.Negative} {
		for _, e := range examples {
			l.Cases = append(l.Cases, Case{Trace: e.Word, count: 1, label: "+-"[i]})
		}
	}
	return l
}

// Text returns the log as a sample with a line for each case, which is that of its first row.
func (l *Log) Text() string { return l.write(l.Cases, true) }

// Variants returns the log as a sample with each trace once, and its count. The commonest are
// first, below comments with the summary and the notes.
func (l *Log) Variants() string {
	var variants []Case
	index := map[string]int{}
	var key []byte
	for _, c := range l.Cases {
		key = append(key[:0], c.label)
		for _, activity := range c.Trace {
			key = append(strconv.AppendInt(key, int64(activity), 36), ' ')
		}
		if at, seen := index[string(key)]; seen {
			variants[at].count = min(variants[at].count+c.count, word.MaxExamples+1)
		} else {
			index[string(key)], variants = len(variants), append(variants, c)
		}
	}
	slices.SortStableFunc(variants, func(a, b Case) int { return cmp.Compare(b.count, a.count) })
	return l.write(variants, false)
}

func (l *Log) write(cases []Case, inPlace bool) string {
	names := make([]string, len(l.Activities))
	for i, name := range l.Activities {
		names[i] = traceSymbol(name)
	}
	empty := word.NewAlphabet(l.Activities...).Format(nil)
	var text strings.Builder
	text.Grow(l.textSize(cases, names, inPlace))
	text.WriteString(NotationLine(l.notation))
	for _, remark := range append([]string{l.Summary}, l.Notes...) {
		if !inPlace {
			text.WriteString("# " + strings.Join(strings.Fields(remark), " ") + "\n")
		}
	}
	spell := func(trace word.Word, first, stride int) {
		if len(trace) == 0 {
			text.WriteString(empty)
		}
		for i := first; i < len(trace); i += stride {
			if i > first {
				text.WriteByte(' ')
			}
			text.WriteString(names[trace[i]])
		}
	}
	line := int32(2)
	for _, c := range cases {
		for ; inPlace && line < c.Line; line++ {
			text.WriteByte('\n')
		}
		if l.stepwise { // A pair has no label, and counts once.
			spell(c.Trace, 0, 2)
			text.WriteString(" " + pairArrow + " ")
			spell(c.Trace, 1, 2)
		} else {
			if l.labelled {
				text.Write([]byte{cmp.Or(c.label, '?'), ' '})
			}
			spell(c.Trace, 0, 1)
			if c.count != 1 {
				text.WriteString(countMark + strconv.Itoa(int(c.count)))
			}
		}
		text.WriteByte('\n')
		line++
	}
	return text.String()
}

// textSize is about what [Log.write] needs, so that a long text is not copied as it grows.
func (l *Log) textSize(cases []Case, names []string, inPlace bool) int {
	size := len(NotationLine(l.notation))
	for _, c := range cases {
		size += len("+ ×10\n")
		for _, activity := range c.Trace {
			size += len(names[activity]) + 1
		}
	}
	if inPlace && len(cases) > 0 {
		size += int(cases[len(cases)-1].Line)
	}
	return size
}

// traceSymbol writes an activity so that it is one symbol anywhere in a line of traces.
func traceSymbol(name string) string {
	if strings.Trim(name, "+-?–") == "" {
		return word.InQuotes(name)
	}
	return word.Quote(name, pairArrow, "×", "“")
}
