package samples

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/format/samples/internal/timestamp"
	"github.com/gramfold/gramfold/core/internal/paged"
	"github.com/gramfold/gramfold/core/word"
)

// This file gathers the events of a log, from whichever kind of file, into cases.

// maxEvents keeps a log's events within 1 GB, and maxNames its activities and the names of its cases.
const (
	maxEvents = 20_000_000
	maxNames  = word.MaxText
)

// An event takes 40 bytes, however long its row is.
type event struct {
	time             timestamp.Stamp
	activity, output int32
	line, next       int32 // next is the following event of the case in the file, or 0
}

// An openCase is a [Case] whose events are still being read.
type openCase struct {
	name        string
	line, count int32
	first, last int32 // its events, numbered from 1
	counted     bool  // the log has given its count
	label       byte
}

// A logBuilder takes a log's events in the order of its file.
type logBuilder struct {
	Log
	options    map[string]string
	events     paged.List[event]
	cases      paged.List[openCase]
	written    map[string]int32 // the activities, as the file spells them
	activities word.Interner
	nameBytes  int
	textBytes  int // of all the events' activities
	times      timeColumn
	stages     []string // the first few of the lifecycle
	incomplete int      // the events that the option "lifecycle" left out
	joined     []byte
}

func newLogBuilder(options map[string]string, stepwise bool) *logBuilder {
	b := &logBuilder{options: options, written: map[string]int32{}, times: newTimeColumn(options["dates"])}
	b.stepwise, b.notation = stepwise, word.Notation{Events: "on"}
	if stepwise {
		b.notation = word.Notation{Symbols: "words", Traces: "on"}
	}
	rememberLog(&b.notation, options)
	return b
}

func (b *logBuilder) event(number int32) *event {
	return b.events.At(number - 1)
}

// addCase returns the number of a new case.
func (b *logBuilder) addCase(name string, line int) (int32, error) {
	if b.cases.Len() == word.MaxExamples {
		return 0, word.Errorf(line, "there are more cases than the limit of %d", word.MaxExamples)
	}
	b.cases.Append(openCase{name: name, line: int32(line), count: 1})
	return b.cases.Len() - 1, b.spendOnName(name, line)
}

func (b *logBuilder) spendOnName(name string, line int) error {
	b.nameBytes += len(name)
	if b.nameBytes > maxNames {
		return word.Errorf(line, "the names of the cases and activities are longer than the limit of %d MB", maxNames>>20)
	}
	return nil
}

// addEvent appends an event to a case. Its stage in the lifecycle may be empty, and so may its
// output unless the log is stepwise.
func (b *logBuilder) addEvent(inCase int32, activity, output, stage []byte, time timestamp.Stamp, line int) error {
	if len(stage) > 0 {
		var kept bool
		if activity, kept = b.inStage(activity, stage); !kept {
			b.incomplete++
			return nil
		}
	}
	e := event{time: time, line: int32(line)}
	var err error
	if e.activity, err = b.symbol(activity, line, "this event has no activity"); err == nil && b.stepwise {
		e.output, err = b.symbol(output, line, "this step has no output; give silence a name, such as none")
	}
	if err != nil {
		return err
	}
	b.textBytes += len(activity) + len(output)
	if b.events.Len() == maxEvents || b.textBytes > 2*maxNames {
		return word.Errorf(line, "a log may have %d events, whose activities take %d MB, and this one has more",
			maxEvents, 2*maxNames>>20)
	}
	b.events.Append(e)
	c := b.cases.At(inCase)
	if c.last == 0 {
		c.first = b.events.Len()
	} else {
		b.event(c.last).next = b.events.Len()
	}
	c.last = b.events.Len()
	return nil
}

// symbol returns the number of an activity or an output, and adds it if it is new.
func (b *logBuilder) symbol(cell []byte, line int, ifBlank string) (int32, error) {
	if number, known := b.written[string(cell)]; known {
		return number, nil
	}
	written := string(cell)
	name := strings.TrimSpace(strings.ReplaceAll(word.Clean(written), "\u00a0", " "))
	if !utf8.ValidString(name) || strings.ContainsAny(name, "\x00\uFFFD") {
		return 0, word.Errorf(line, "this is not Unicode text; save the file as UTF-8")
	} else if name == "" {
		return 0, word.Errorf(line, "%s", ifBlank)
	}
	number := int32(b.activities.Intern(name))
	if int(number) == len(b.Activities) {
		b.Activities = append(b.Activities, name)
	}
	b.written[written] = number
	return number, b.spendOnName(written, line)
}

// inStage returns the name that the option "lifecycle" gives an event, or false to leave it out.
func (b *logBuilder) inStage(activity, stage []byte) (name []byte, kept bool) {
	const named = 4
	isStage := func(s string) bool { return bytes.EqualFold(stage, []byte(s)) }
	if len(b.stages) < named && !slices.ContainsFunc(b.stages, isStage) {
		b.stages = append(b.stages, strings.ToLower(string(stage)))
	}
	switch option := b.options["lifecycle"]; {
	case option == "join" && len(activity) > 0:
		b.joined = append(append(append(b.joined[:0], activity...), '+'), bytes.ToLower(stage)...)
		return b.joined, true
	case option == "complete" && !isStage("complete") && !isStage("completed"):
		return nil, false
	}
	return activity, true
}

// setLabel labels a case from a cell under a heading. An empty cell says nothing.
func (b *logBuilder) setLabel(inCase int32, heading string, cell []byte, line int) error {
	if len(cell) == 0 {
		return nil
	}
	fault := func(cause string) error {
		return orElse(word.Errorf(line, "%s", cause), "case-label", noColumn, word.Excerpt(heading)+" does not label cases")
	}
	label, c := labelOf(string(cell)), b.cases.At(inCase)
	if label.sign == 0 {
		return fault(word.Excerpt(string(cell)) + " is not a label; " + labelAdvice)
	}
	b.labelled = true
	if label.relative {
		role, yes := roleOf(strings.TrimPrefix(heading, "case:")), b.options["yes"]
		if yes == "" && role == faultRole {
			return sheetRow{line: line}.askYes(heading)
		} else if yes == "reject" || yes == "" && role == negativeRole {
			label.sign = '+' + '-' - label.sign
		}
	}
	switch {
	case label.sign == '?':
		return nil
	case label.sign == '-' && b.stepwise:
		return fault("the case " + word.Excerpt(c.name) + " is a counter-example, and traces with outputs take none")
	case c.label != 0 && c.label != label.sign:
		return fault("an earlier row of the case " + word.Excerpt(c.name) + " has the opposite label")
	}
	c.label = label.sign
	return nil
}

// setCount says how often a case occurs, from a cell under a heading. An empty cell says nothing.
func (b *logBuilder) setCount(inCase int32, heading, cell string, line int) error {
	c := b.cases.At(inCase)
	count, whole := countIn(cell)
	count = min(count, word.MaxExamples+1)
	var cause string
	switch {
	case cell == "":
		return nil
	case whole && (!c.counted || c.count == int32(count)):
		c.count, c.counted = int32(count), true
		return nil
	case whole:
		cause = word.Excerpt(cell) + " is not the count that an earlier row gives the case " + word.Excerpt(c.name)
	default:
		cause = whyNoCount(cell)
	}
	return orElse(word.Errorf(line, "%s", cause), "case-count", noColumn,
		word.Excerpt(heading)+" does not say how often a case occurs")
}

// finish puts each case's events in order: that of their times if sorted is set.
func (b *logBuilder) finish(sorted bool, how string) (*Log, error) {
	if b.cases.Len() == 0 {
		return nil, word.Errorf(0, "this log has no events")
	}
	if sorted {
		if err := b.times.numbers.doubt(); err != nil {
			return nil, err
		}
	}
	orders := b.times.orders(&b.events)
	symbols := b.events.Len()
	if b.stepwise {
		symbols *= 2
	}
	arena := make(word.Word, 0, symbols)
	var events []event
	unsorted := 0
	b.Cases = make([]Case, b.cases.Len())
	for i := range b.cases.Len() {
		c := b.cases.At(i)
		events = events[:0]
		for number := c.first; number != 0; number = b.event(number).next {
			events = append(events, *b.event(number))
		}
		if sorted {
			if err := sortEvents(events, orders, c.name); err != nil {
				return nil, err
			}
		} else if goesBack(events, orders[0]) {
			unsorted++
		}
		start := len(arena)
		for _, e := range events {
			arena = append(arena, word.Symbol(e.activity))
			if b.stepwise {
				arena = append(arena, word.Symbol(e.output))
			}
		}
		b.Cases[i] = Case{Name: c.name, Trace: slices.Clip(arena[start:]), Line: c.line, count: c.count, label: c.label}
	}
	b.Summary = fmt.Sprintf("The log has %s in %s, %s.",
		word.Counted(int(b.events.Len()), "event"), word.Counted(len(b.Cases), "case"), how)
	b.addNotes(unsorted)
	if b.options["capitals"] != "keep" {
		b.joinSpellings()
	}
	return new(b.Log), nil // A copy, so that the events are freed.
}

func (b *logBuilder) addNotes(unsorted int) {
	if unsorted > 0 {
		b.Notes = append(b.Notes, "Events keep the order of the file, though their times go back in "+
			word.Counted(unsorted, "case")+". The option time=time:timestamp sorts them.")
	}
	if b.incomplete > 0 {
		b.Notes = append(b.Notes, "Keeping the events that complete an activity leaves out "+
			word.Counted(b.incomplete, "other")+".")
	} else if len(b.stages) > 1 && b.options["lifecycle"] == "" {
		b.Notes = append(b.Notes, "An activity occurs once for each of its stages, such as "+word.Enumerate(b.stages)+
			". The option lifecycle=join tells them apart, and lifecycle=complete keeps the last.")
	}
}
