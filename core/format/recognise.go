package format

import (
	"errors"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/format/machines"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// Recognise returns the format of a model that was given under a name that may be wrong.
// The symbols are those that the model is expected to use.
//
// The text keeps its name if it reads so, and either looks like that format or has no
// other symbols; nearly any line reads as an expression, if - and > may be symbols.
// Otherwise it takes a format that it looks like and reads in. A text that reads in
// none takes the one that all its lines look like, whose reader best names the fault.
func Recognise(name, text string, symbols []string) string {
	given, err := Named(name)
	if err != nil {
		return name
	}
	families := familiesOf(text)
	isOwn := func(f family) bool { return slices.Contains(f, given.Name) }
	m, reads := readsIn(name, text)
	_, isTransducer := m.(model.Transduction)
	if reads && (isTransducer || slices.ContainsFunc(families, isOwn) || usesOnly(m, symbols)) {
		return name
	}
	for _, other := range slices.Concat(families...) {
		if _, ok := readsIn(other, text); ok {
			return other
		}
	}
	if expression, _ := readsIn("re", text); !reads && usesOnly(expression, symbols) {
		return "re"
	}
	if !reads && len(families) == 1 && !isOwn(families[0]) {
		return families[0][0]
	}
	return name
}

// readsIn reports whether a text has a meaning in a format. With several, there is no model.
func readsIn(name, text string) (model.Model, bool) {
	m, err := Read(name, text, nil)
	question, _ := errors.AsType[*word.Error](err)
	return m, err == nil || question != nil && len(question.Readings) > 0
}

func usesOnly(m model.Model, symbols []string) bool {
	foreign := func(name string) bool { return !slices.Contains(symbols, name) }
	return m != nil && !slices.ContainsFunc(m.Alphabet().Listed(), foreign)
}

// A family lists formats that look alike, the most usual first.
type family []string

// fileOpenings gives the formats that programs write, by how they begin.
var fileOpenings = [][2]string{
	{"<?xml", "jff"}, {"<structure", "jff"}, {"digraph", "dot"}, {"strict digraph", "dot"},
	{`{"`, "json"}, {"{\n", "json"}, {machines.PAutomaCOpening, "pfa"},
}

// familiesOf returns what the lines of a text look like, in order and each once.
func familiesOf(text string) (families []family) {
	for _, opening := range fileOpenings {
		if strings.HasPrefix(strings.TrimSpace(text), opening[0]) {
			return []family{{opening[1]}}
		}
	}
	var lines []string
	for _, line := range word.Lines(text) {
		if !word.IsComment(line) {
			lines = append(lines, line)
		}
	}
	automata := automataFor(lines)
	for _, line := range lines {
		f := familyOfLine(line, automata)
		if f != nil && !slices.ContainsFunc(families, func(g family) bool { return g[0] == f[0] }) {
			families = append(families, f)
		}
	}
	if families == nil && len(lines) == 1 && strings.ContainsAny(lines[0], "|*+?([") {
		return []family{{"re", "regexp"}}
	}
	return families
}

// automataFor returns the formats of automata that have the headings and calls among some lines.
func automataFor(lines []string) family {
	isHeading := func(line string) bool { return strings.EqualFold(strings.TrimSuffix(line, ":"), "BA") }
	hasCall := func(line string) bool {
		at := strings.IndexByte(line, '<')
		return at > 0 && line[at-1] != '"' && grammars.AngledName(line[at:]) != ""
	}
	switch {
	case slices.ContainsFunc(lines, isHeading):
		return family{"mra"}
	case slices.ContainsFunc(lines, hasCall):
		return family{"ra"}
	}
	return family{"fsa", "ra", "pfa"}
}

// familyOfLine returns nil for a line that shows no format.
func familyOfLine(line string, automata family) family {
	has := func(sign string) bool {
		_, _, found := word.Cut(line, sign)
		return found
	}
	_, _, isRule := grammars.CutRule(line)
	switch {
	case has("(") && (has("<-") || has("←") || has(":-")):
		return family{"mcfg"}
	case isRule:
		return family{"cfg", "ebnf", "pcfg"}
	case has("->") || machines.HasKeyword(line):
		return automata
	case has("="):
		return family{"ebnf", "cfg"}
	case has(":"):
		return family{"cg"}
	}
	return nil
}
