package samples

import (
	"maps"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file reads lines that are known to be traces: words, of which none is syntax
// but a label before them and a count after.

func (r *sampleReader) asEvents() bool { return r.options["events"] == "on" }

// withoutLog returns a text as it is, or with a line for each case if it is an event log.
func (r *sampleReader) withoutLog(text string, options map[string]string) (string, error) {
	var n word.Notation
	if r.known != nil {
		n = r.known.Notation()
	}
	log, err := logIn("", text, options, n)
	if log == nil {
		return text, err
	}
	return log.Text(), nil
}

// beginEvents reports whether the lines are traces, and settles the options that this leaves no doubt of.
func (r *sampleReader) beginEvents() bool {
	if !r.asEvents() {
		return false
	}
	r.used.Events = "on"
	rememberLog(&r.used, r.options)
	assume(r.options, word.Notation{Symbols: "words", Labels: "spaced", Commas: "keep", Brackets: "off", Comments: "on"})
	if r.options["counts"] == "" {
		r.options["counts"] = "on"
	}
	if r.known != nil {
		r.known = r.known.WithNotation(word.Notation{Symbols: r.options["symbols"]})
	}
	return true
}

// eventStages are those of [sampleReader.entries] for traces.
func (r *sampleReader) eventStages() []func([]entry) ([]entry, error) {
	stages := []func([]entry) ([]entry, error){r.dropComments, straightenQuotes, r.repeat}
	if labels := r.options["labels"]; labels == "first" || labels == "last" {
		stages = append(stages, r.takeLabelColumn)
	} else if labels == "sections" {
		stages = slices.Insert(stages, 0, r.takeSections)
	}
	return append(stages, r.splitCommas, r.takeSigns)
}

func straightenQuotes(entries []entry) ([]entry, error) {
	for i, e := range entries {
		entries[i].text = withStraightQuotes(e.text)
	}
	return entries, nil
}

// withStraightQuotes replaces a word processor's quotes around a name with spaces, which would
// otherwise be cut in two. Around a single word they may be part of it.
func withStraightQuotes(line string) string {
	if !strings.Contains(line, "“") {
		return line
	}
	var text strings.Builder
	copied, open := 0, -1
	for t := range word.Fields(line, "“", "”", "/") {
		if t.Is("“") {
			open = t.Offset
		} else if t.Is("”") && open >= 0 {
			if name := line[open+len("“") : t.Offset]; word.HasSpace(name) {
				text.WriteString(line[copied:open] + word.InQuotes(name))
				copied = t.Offset + len("”")
			}
			open = -1
		}
	}
	return text.String() + line[copied:]
}

// rememberLog notes in n how a log was read, so that the next one is read alike.
func rememberLog(n *word.Notation, options map[string]string) {
	fields := NotationFields(n)
	for _, option := range LogOptions {
		if field := fields[option.Name]; field != nil {
			*field = options[option.Name]
		}
	}
}

// withRemembered returns the options, with those added that a model's log was read with.
func withRemembered(options map[string]string, n word.Notation) map[string]string {
	all := map[string]string{}
	maps.Copy(all, options)
	assume(all, n)
	return all
}
