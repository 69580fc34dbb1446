package samples

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples/internal/timestamp"
	"github.com/gramfold/gramfold/core/word"
)

// This file reads XES (IEEE 1849), in which a log holds traces, a trace holds events, and
// each has attributes by key. A trace lists its events in order, so times sort them only on request.

// opensXES matches a declaration or comments before <log>, or else a log that names the standard or has a trace.
var opensXES = regexp.MustCompile(
	`^\x{FEFF}?\s*((<\?[^>]*>\s*|<!--(?s:.*?)-->\s*|<!DOCTYPE[^>]*>\s*)+<(\w+:)?log[\s>/]|` +
		`<log[^>]*xes|<log[\s>](?s:.*)<trace[\s>])`)

func (s *Source) isXES(options map[string]string) bool {
	return strings.EqualFold(path.Ext(s.Name), ".xes") ||
		options["events"] != "off" && options["symbols"] != "text" && opensXES.Match(s.head)
}

// The keys of the standard extensions.
const (
	nameKey  = "concept:name"
	timeKey  = "time:timestamp"
	stageKey = "lifecycle:transition"
)

// The depth of each element.
const (
	inLog = iota + 1
	inTrace
	inEvent
)

type xesReader struct {
	*logBuilder
	tags                 *tagScanner
	activityKey, timeKey string
	sorted               bool
	open                 []string // the elements that hold the tag, down to an event
	skipped              int      // the open elements below those
	current              int32    // the case
	event                xesEvent
	keys                 []string // those of the first event
}

// An xesEvent holds attributes until its closing tag.
type xesEvent struct {
	activity, output, stage, time []byte
	line                          int
}

func readXES(s *Source, options map[string]string, n word.Notation) (*Log, error) {
	// A model may have been learned from a table, whose headings are no keys.
	for _, key := range []*string{&n.Case, &n.Activity, &n.Response, &n.Time} {
		if !bytes.Contains(s.head, []byte(`key="`+*key+`"`)) {
			*key = ""
		}
	}
	options = withRemembered(options, n)
	stepwise := options["response"] != "" && options["response"] != noColumn
	r := xesReader{
		logBuilder: newLogBuilder(options, stepwise), tags: newTagScanner(s.rest()),
		activityKey: cmp.Or(options["activity"], nameKey), timeKey: cmp.Or(options["time"], timeKey),
		sorted: options["time"] != "" && options["time"] != noColumn,
	}
	for r.tags.scan() {
		if err := r.takeTag(); err != nil {
			return nil, cmp.Or(r.tags.err, err)
		}
	}
	if len(r.open) > 0 {
		r.tags.fail("the file is cut short: <%s> is not closed", r.open[len(r.open)-1])
	}
	if r.tags.err != nil {
		return nil, r.tags.err
	}
	return r.finish(r.sorted, "with the activity in "+word.Excerpt(r.activityKey))
}

func (r *xesReader) takeTag() (err error) {
	if r.tags.opens {
		err = r.enter()
	}
	if r.tags.closes && err == nil {
		err = r.leave()
	}
	return err
}

func (r *xesReader) enter() (err error) {
	tags, depth := r.tags, len(r.open)
	structure := [...]string{"log", "trace", "event"}
	switch level := slices.Index(structure[:], string(tags.name)); {
	case level == depth && r.skipped == 0:
		r.open = append(r.open, structure[level])
	case depth == 0:
		return word.Errorf(tags.line, "an XES file holds a <log>, not %s", word.Excerpt(string(tags.name)))
	case level > 0:
		return word.Errorf(tags.line, "this <%s> is not directly within a <%s>", tags.name, structure[level-1])
	default:
		if r.skipped++; r.skipped > 1 || depth == inLog { // An attribute's own attributes are not the event's.
			return nil
		} else if depth == inTrace {
			return r.takeTraceAttribute(string(tags.attribute("key")))
		}
		r.takeEventAttribute(tags.attribute("key"))
		return nil
	}
	if e := &r.event; len(r.open) == inEvent {
		*e = xesEvent{e.activity[:0], e.output[:0], e.stage[:0], e.time[:0], tags.line}
	} else if len(r.open) == inTrace {
		r.current, err = r.addCase(strconv.Itoa(int(r.cases.Len())+1), tags.line)
	}
	return err
}

func (r *xesReader) leave() error {
	name, depth := string(r.tags.name), len(r.open)
	switch {
	case r.skipped > 0 && name != "event" && name != "trace":
		r.skipped--
		return nil
	case r.skipped > 0 || depth == 0 || r.open[depth-1] != name:
		return word.Errorf(r.tags.line, "</%s> does not match the tag that is open", r.tags.name)
	}
	if r.open = r.open[:depth-1]; depth == inEvent {
		return r.endEvent()
	}
	return nil
}

func (r *xesReader) takeTraceAttribute(key string) error {
	names := func(option string, usual []string, test func(string) bool) bool {
		return key == r.options[option] && key != "" ||
			r.options[option] == "" && slices.Contains(usual, plainHeading(key)) && test(string(r.tags.attribute("value")))
	}
	switch {
	case key == cmp.Or(r.options["case"], nameKey):
		r.cases.At(r.current).name = string(r.tags.attribute("value"))
		return r.spendOnName(r.cases.At(r.current).name, r.tags.line)
	case names("case-label", labelHeadings, isLabel):
		return r.setLabel(r.current, key, r.tags.attribute("value"), r.tags.line)
	case names("case-count", countHeadings, isCount):
		return r.setCount(r.current, key, string(r.tags.attribute("value")), r.tags.line)
	}
	return nil
}

func (r *xesReader) takeEventAttribute(key []byte) {
	const offered = 30
	if int(r.events.Len())+r.incomplete == 0 && len(key) > 0 && len(r.keys) < offered {
		r.keys = append(r.keys, string(key))
	}
	switch e := &r.event; string(key) {
	case r.activityKey:
		e.activity = append(e.activity[:0], r.tags.attribute("value")...)
	case r.options["response"]:
		e.output = append(e.output[:0], r.tags.attribute("value")...)
	case r.timeKey:
		e.time = append(e.time[:0], r.tags.attribute("value")...)
	case stageKey:
		e.stage = append(e.stage[:0], r.tags.attribute("value")...)
	}
}

func (r *xesReader) endEvent() (err error) {
	e := &r.event
	if len(e.activity) == 0 {
		fault := word.Errorf(e.line, "this event has no %s to name its activity", word.Excerpt(r.activityKey))
		for _, key := range r.keys {
			if key != r.activityKey && r.events.Len() == 0 {
				fault = orElse(fault, "activity", key, "the activity is in "+word.Excerpt(key))
			}
		}
		return fault
	}
	var time timestamp.Stamp
	if r.sorted {
		if time, err = r.times.read(bytes.TrimSpace(e.time), e.line); err != nil {
			return err
		}
	} else if stamp, ok := timestamp.Parse(e.time); ok {
		time = stamp
	}
	return r.addEvent(r.current, e.activity, e.output, e.stage, time, e.line)
}
