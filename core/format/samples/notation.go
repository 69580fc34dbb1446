package samples

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// A text's first line may say how lines are read, in the words of the sample
// reader's options: "# read: symbols=text". To other tools it is a comment.
const notationMark = "# read:"

// NotationFields gives each field of n by the name of its option.
func NotationFields(n *word.Notation) map[string]*string {
	return map[string]*string{
		"symbols": &n.Symbols, "labels": &n.Labels, "commas": &n.Commas,
		"brackets": &n.Brackets, "prose": &n.Prose, "comments": &n.Comments, "tags": &n.Tags,
		"events": &n.Events, "case": &n.Case, "activity": &n.Activity, "time": &n.Time, "lifecycle": &n.Lifecycle,
		"response": &n.Response, "capitals": &n.Capitals, "traces": &n.Traces,
	}
}

// assume gives the options that are not yet set their value in a notation.
func assume(options map[string]string, n word.Notation) {
	for name, value := range NotationFields(&n) {
		if options[name] == "" && *value != "" {
			options[name] = *value
		}
	}
}

// CutNotation returns the notation that a text opens with, and the text with that
// line left blank. A comment that is not a list of known options is left alone.
func CutNotation(text string) (word.Notation, string) {
	rest, marked := strings.CutPrefix(strings.TrimPrefix(text, "\uFEFF"), notationMark)
	if !marked {
		return word.Notation{}, text
	}
	end := strings.IndexAny(rest+"\n", "\r\n")
	var n word.Notation
	fields := NotationFields(&n)
	for settings := strings.TrimSpace(rest[:end]); settings != ""; {
		var name, value string
		name, value, settings = cutSetting(settings)
		if fields[name] == nil || value == "" || CheckOptions(map[string]string{name: value}) != nil {
			return word.Notation{}, text
		}
		*fields[name] = value
	}
	return n, rest[end:]
}

// cutSetting reads name=value, where the heading of a column may be in quotes.
func cutSetting(settings string) (name, value, rest string) {
	name, rest, _ = strings.Cut(settings, "=")
	if word.StartsWithSpace(rest) {
		return name, "", ""
	} else if value, size := word.Unquote(rest); size > 0 {
		return name, value, strings.TrimSpace(rest[size:])
	}
	value, rest = cutField(rest)
	return name, value, rest
}

// NotationLine returns the line that [CutNotation] reads, or "" if n says nothing.
func NotationLine(n word.Notation) string {
	if n == (word.Notation{}) {
		return ""
	}
	line, fields := notationMark, NotationFields(&n)
	for _, option := range slices.Concat(Options, LogOptions) {
		if value := fields[option.Name]; value != nil && *value != "" {
			line += " " + option.Name + "=" + word.Quote(*value)
		}
	}
	return line + "\n"
}
