package samples

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// The files of two competitions have the header "count alphabet-size", and then
// a line for each string that gives its length.
var competitions = []struct {
	file string
	take func(e *entry) (fault string)
	// proof is how many of the first three lines must be sound, to tell a damaged
	// file from plain numbers.
	proof int
}{
	{"an Abbadingo file", (*entry).takeLabelAndLength, 1},
	{"a PAutomaC file", (*entry).takeLength, 3},
}

// takeCounted reads a competition's file, and leaves any other text alone. A count
// under 2 makes no header, so that a sample of spaced bits is never taken for one.
func (r *sampleReader) takeCounted(entries []entry) ([]entry, error) {
	if labels := r.options["labels"]; len(entries) < 2 || r.asText() || labels == "first" || labels == "last" {
		return entries, nil
	}
	header, body := entries[0], entries[1:]
	count, rest := cutNumber(header.text)
	size, rest := cutNumber(rest)
	if count < 2 || size < 1 || rest != "" {
		return entries, nil
	}
	if r.options["labels"] == "off" {
		r.used.Labels = "off"
		return entries, nil
	}
	var damage error
	for _, c := range competitions {
		sound := 0
		for _, e := range body[:min(len(body), 3)] {
			if c.take(&e) == "" {
				sound++
			}
		}
		if sound < min(c.proof, max(len(body), 2)) {
			continue
		}
		taken := body
		if count != len(body) { // It is damaged, and another reading needs the lines as they are.
			taken = slices.Clone(body)
		}
		at, cause := takeEach(taken, c.take)
		if cause == "" && count == len(body) {
			return taken, nil
		} else if cause == "" {
			at, cause = header, fmt.Sprintf("its header promises %d strings and %d follow", count, len(body))
		}
		if damage == nil || sound == 3 {
			damage = at.ambiguous("this looks like "+c.file+", but "+cause, "labels",
				[2]string{"off", "each line is an example, and its numbers are symbols"})
		}
	}
	if damage == nil || r.testing && r.spellsKnown(header.text) || len(labelColumns(entries)) > 0 {
		return entries, nil
	}
	return entries, damage
}

// takeEach reads the entries in place, or changes none and returns the first that take cannot read.
// All that take leaves of a text is its end.
func takeEach(body []entry, take func(*entry) string) (at entry, fault string) {
	type reading struct {
		rest  int32
		label byte
	}
	readings := make([]reading, len(body))
	var e entry
	for i := range body {
		e = body[i]
		if fault := take(&e); fault != "" {
			return body[i], fault
		}
		readings[i] = reading{int32(len(e.text)), e.label}
	}
	for i, r := range readings {
		e := &body[i]
		e.text, e.label, e.counted = e.text[len(e.text)-int(r.rest):], r.label, true
	}
	return entry{}, ""
}

// takeLabelAndLength reads "label length symbols…", where the label -1 is unknown.
func (e *entry) takeLabelAndLength() (fault string) {
	var label string
	label, e.text = cutField(e.text)
	switch label {
	case "1":
		e.label = '+'
	case "0":
		e.label = '-'
	case "-1", "?":
		e.label = '?'
	default:
		return "the label " + word.Excerpt(label) + " is not 1, 0 or -1"
	}
	if fault = e.takeLength(); fault == noLength {
		return "no length follows this line's label"
	}
	return fault
}

const noLength = "this line does not begin with its length"

// takeLength reads "length symbols…".
func (e *entry) takeLength() (fault string) {
	length, rest := cutNumber(e.text)
	if length < 0 {
		return noLength
	}
	if found := word.CountFields(rest); found != length {
		return fmt.Sprintf("this line gives its length as %d and has %d symbols", length, found)
	}
	e.text, e.counted = rest, true
	return ""
}

func cutField(text string) (field, rest string) {
	for at, r := range text {
		if (r <= ' ' || r >= utf8.RuneSelf) && unicode.IsSpace(r) {
			return text[:at], strings.TrimSpace(text[at:])
		}
	}
	return text, ""
}

// cutNumber returns the first field as a number, or -1 if it is none.
func cutNumber(text string) (n int, rest string) {
	field, rest := cutField(text)
	n, err := strconv.Atoi(field)
	if err != nil || field[0] == '+' {
		return -1, rest
	}
	return n, rest
}
