package samples

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/word"
)

// This file reads lines of steps, such as "coin/ok button/tea", and tells them from fractions, dates and paths.

var (
	number   = regexp.MustCompile(`^[-+]?[\d.,]+$`)
	fileName = regexp.MustCompile(`\.[a-z][a-z\d]{0,3}$`)
)

// cutSteps returns the inputs and the outputs of a line of steps, each as a line of words. Spaces may stand
// around a slash, and a comma or a semicolon after a step.
func cutSteps(line string) (in, out string, found bool) {
	if word.SpellsEmpty(line) {
		return "", "", true
	}
	var sides [2]strings.Builder
	for line = withStraightQuotes(line); line != ""; {
		var names [2]string
		names[0], line = cutStepName(line)
		if line, found = strings.CutPrefix(line, "/"); !found || names[0] == "" {
			return "", "", false
		}
		if names[1], line = cutStepName(strings.TrimLeftFunc(line, unicode.IsSpace)); names[1] == "" {
			return "", "", false
		}
		if line != "" && (line[0] == ',' || line[0] == ';') {
			line = strings.TrimLeftFunc(line[1:], unicode.IsSpace)
		}
		for i, name := range names {
			if sides[i].Len() > 0 {
				sides[i].WriteByte(' ')
			}
			sides[i].WriteString(name)
		}
	}
	return sides[0].String(), sides[1].String(), found
}

// cutStepName returns the name that a text begins with, as it is written, and what follows it and its spaces.
func cutStepName(text string) (name, rest string) {
	size, depth := 0, 0
	if text != "" {
		_, size = word.Unquote(text)
	}
	if size == 0 {
		size = strings.IndexFunc(text, func(r rune) bool {
			switch r {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth--
			case '/', ',', ';':
				return depth <= 0
			}
			return unicode.IsSpace(r)
		})
	}
	if size < 0 {
		return text, ""
	}
	return text[:size], strings.TrimLeftFunc(text[size:], unicode.IsSpace)
}

// steps reads a sample of traces whose lines are steps. It returns neither a sample nor an error if the text is
// something else. A pair may stand among such lines.
func (r *sampleReader) steps(examples, counter string) (*word.Sample, error) {
	option := r.options["traces"]
	plain := r.options["symbols"] != "" || r.options["events"] == "on" || strings.TrimSpace(counter) != ""
	if option != "on" && (option == "off" || r.layout != nil || r.asText() || plain && !r.paired ||
		!opensWithSteps(examples) || TabbedPairs(examples, r.options)) {
		return nil, nil //nolint:nilnil // The other readers have their turn.
	}
	own := *r
	own.paired = true
	lines, err := own.lines(examples, false)
	if err != nil {
		return nil, err
	}
	var inputs, outputs, strays []entry
	for _, e := range lines {
		in, out, found := cutSteps(e.text)
		if hasArrow(e.text) {
			in, out, found = word.Cut(e.text, pairArrow)
		}
		if found && !word.IsComment(e.text) {
			inputs = append(inputs, entry{text: strings.TrimSpace(in), line: e.line, counted: true})
			outputs = append(outputs, entry{text: strings.TrimSpace(out), line: e.line, counted: true})
		} else if !word.IsComment(e.text) {
			strays = append(strays, e)
		}
	}
	sure := option == "on" || r.paired
	if !sure && 3*len(strays) > len(inputs) {
		return nil, nil //nolint:nilnil // The other readers have their turn.
	}
	sample, err := own.joined(inputs, outputs)
	if err != nil {
		return nil, err
	}
	traces, err := sample.Traces()
	if err != nil {
		return nil, err
	}
	fault := traces.Contradiction
	if len(strays) > 0 {
		fault = strays[0].fault("%s is not a line of steps such as coin/ok; put a name in double quotes if it has a "+
			"space, a slash or a comma", word.Excerpt(strays[0].text))
	}
	if !sure {
		switch likelihoodOfSteps(sample, traces) {
		case unlikely:
			return nil, nil //nolint:nilnil // The other readers have their turn.
		case possible:
			return nil, inputs[0].ambiguous("a slash may stand between an input and its output", "traces",
				[2]string{"on", "each word is a step of a machine"}, [2]string{"off", "a slash is part of its word"})
		case likely:
		}
		if fault != nil {
			fault = orElse(fault, "traces", "off", "a slash is part of its word")
		}
	}
	if fault != nil {
		return nil, fault
	}
	sample.Stepwise = true
	return sample, checkNoCounter(counter)
}

// opensWithSteps reports whether most of the first few lines are steps.
func opensWithSteps(text string) bool {
	const few = 8
	if !strings.Contains(text, "/") {
		return false
	}
	steps, all := 0, 0
	for _, line := range word.Lines(text) {
		if word.IsComment(line) || word.SpellsEmpty(line) {
			continue
		}
		if _, _, found := cutSteps(line); found && !hasArrow(line) {
			steps++
		}
		if all++; all == few {
			break
		}
	}
	return steps > 0 && 2*steps >= all
}

type likelihood uint8

const (
	unlikely likelihood = iota
	possible
	likely
)

// likelihoodOfSteps says whether lines that could be traces are meant so. A machine has a few inputs, which
// recur, and it seldom contradicts itself.
func likelihoodOfSteps(sample *word.Sample, traces *word.Traces) likelihood {
	const fewInputs, manyLines = 3, 20
	steps, longest, kinds := 0, 0, map[[2]word.Symbol]bool{}
	for _, e := range traces.Sorted {
		steps, longest = steps+len(e.Word), max(longest, len(e.Word))
		for i, s := range e.Word {
			kinds[[2]word.Symbol{s, e.Output[i]}] = true
		}
	}
	inputs, outputs, lines := sample.Alphabet.Names(), sample.Outputs.Names(), len(sample.Positive)
	other := func(pattern *regexp.Regexp, names []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return !pattern.MatchString(name) })
	}
	rare := traces.Contradictions <= max(1, lines/10)
	switch {
	case longest < 2, !other(fileName, outputs), !rare && steps < 4*len(kinds):
		return unlikely
	case !other(number, inputs) && !other(number, outputs):
		// No fraction or date ends in 0, and many would contradict each other.
		if rare && steps >= 2*len(inputs) && sample.Outputs.Has("0") ||
			traces.Contradictions == 0 && lines >= manyLines && steps >= manyLines*len(inputs) {
			return likely
		}
		return unlikely
	case len(inputs) > max(2*len(outputs), manyLines) && steps < manyLines*len(inputs): // Such are words with their tags.
		return min(possible, likelihood(steps/len(inputs)/2))
	case len(inputs) <= fewInputs, 2*steps >= 3*len(inputs):
		return likely
	case steps > len(inputs):
		return possible
	}
	return unlikely
}

// matchesInWords reports whether each output has a word for each symbol of its input, or each has one more, and
// some have several. Then a lone word among them is not to be cut into letters.
func matchesInWords(inputs []word.Example, outputs []entry) bool {
	lead, several := 0, false
	for i, e := range outputs {
		n := word.CountFields(e.text)
		if word.SpellsEmpty(e.text) {
			n = 0
		}
		if i == 0 && n > len(inputs[i].Word) {
			lead = 1
		}
		if several = several || n > 1; n != len(inputs[i].Word)+lead {
			return false
		}
	}
	return several
}

// testedSteps returns the inputs and outputs of a tested line of steps. A line of the model's own symbols is not one.
func (r *sampleReader) testedSteps(line string) (inputs, outputs []string, found bool) {
	if r.options["traces"] == "off" || r.asText() || !strings.Contains(line, "/") {
		return nil, nil, false
	}
	in, out, found := cutSteps(line)
	words := r.known.WithNotation(word.Notation{Symbols: "words"})
	inputs = words.Split(in)
	if !found || !slices.Contains(r.known.Read(line), word.Unknown) || !slices.ContainsFunc(inputs, r.known.Has) {
		return nil, nil, false
	}
	return inputs, words.Split(out), true
}
