package samples

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

const pairArrow = "->"

// namedSides matches a pair that names its sides, as the SCAN data set does.
var namedSides = regexp.MustCompile(`^(?i:in|input):\s(.*?)\s*\b(?i:out|output):(\s.*|)$`)

func hasArrow(line string) bool {
	if !strings.Contains(line, pairArrow) {
		return false
	}
	_, _, found := word.Cut(line, pairArrow)
	return found
}

// hasPairs reports whether some line has an arrow, or the first names its sides.
func hasPairs(text string) bool {
	arrows := strings.Contains(text, pairArrow) || word.HasTypesetSign(text)
	if !arrows && !strings.Contains(text, ":") {
		return false
	}
	for _, line := range word.Lines(text) {
		if word.IsComment(line) {
			continue
		}
		if paired := hasArrow(line) || namedSides.MatchString(line); paired || !arrows {
			return paired
		}
	}
	return false
}

// TabbedPairs reports whether a text is two columns with a tab between them,
// neither of which holds labels or counts.
func TabbedPairs(text string, options map[string]string) bool {
	if !strings.Contains(text, "\t") || options["symbols"] == "text" || isFiles(text) || IsSheet("", text) {
		return false
	}
	var entries []entry
	for _, line := range word.Lines(text) {
		if word.IsComment(line) {
			continue
		}
		if first, _, _ := strings.Cut(line, "\t"); strings.Count(line, "\t") != 1 || first == "+" || first == "-" {
			return false
		}
		entries = append(entries, entry{text: line})
	}
	if options["counts"] != "off" && tabbedCounts(entries) {
		return false
	}
	return options["labels"] == "off" || len(labelColumns(entries)) == 0
}

// ReadPairs is [Read] for a learner that takes pairs: each line must be one,
// and a tab may stand for the arrow. No input has two outputs.
func ReadPairs(examples, counter string, options map[string]string) (*word.Sample, error) {
	if isFiles(examples) {
		return nil, entry{}.fault("each file of a folder is one string, and this learner needs pairs")
	}
	r := sampleReader{paired: true}
	examples, err := r.begin(examples, options)
	if err != nil {
		return nil, err
	}
	if sample, err := r.steps(examples, counter); sample != nil || err != nil {
		return sample, err
	}
	return r.pairs(examples, counter)
}

func checkNoCounter(counter string) error {
	for line, text := range word.Lines(counter) {
		if !word.IsComment(text) {
			return entry{line: int32(line), apart: true}.fault(
				"pairs take no counter-examples: each pair already rules out every other output")
		}
	}
	return nil
}

func (r *sampleReader) pairs(examples, counter string) (*word.Sample, error) {
	r.paired = true
	if err := checkNoCounter(counter); err != nil {
		return nil, err
	}
	if r.layout != nil {
		return r.forms(examples)
	}
	inputs, outputs, err := r.sides(examples)
	if err = cmp.Or(err, checkPaired(inputs, outputs)); err != nil {
		return nil, err
	}
	sample, err := r.joined(inputs, outputs)
	if err != nil {
		return nil, err
	}
	return sample, checkFunction(sample)
}

// joined cuts both sides of some pairs into symbols.
func (r *sampleReader) joined(inputs, outputs []entry) (sample *word.Sample, err error) {
	sample = &word.Sample{}
	in, out := r.options["symbols"], cmp.Or(r.options["output-symbols"], r.options["symbols"])
	if out == "" && (len(inputs) == 0 || !inputs[0].counted) {
		in, out = spelledSides(inputs, outputs)
	}
	if sample.Positive, sample.Alphabet, err = r.cut(inputs, in); err != nil {
		return nil, err
	}
	if in == "letters" && out != in {
		r.used.Symbols = "" // It would speak for the outputs too, and an alphabet with a space needs none.
	}
	sample.Alphabet.SetNotation(r.used)
	if out == "" && matchesInWords(sample.Positive, outputs) {
		out = "words"
	}
	written, alphabet, err := r.cut(outputs, out)
	if fault, ok := errors.AsType[*word.Error](err); ok {
		for i := range fault.Readings {
			fault.Readings[i].Option = "output-symbols"
		}
	}
	if err != nil {
		return nil, err
	}
	sample.Outputs = alphabet
	alphabet.SetNotation(sample.Alphabet.Notation().OfOutputs())
	for i, e := range written {
		sample.Positive[i].Output = e.Word
	}
	return sample, nil
}

// checkPaired refuses a line with no output.
func checkPaired(inputs, outputs []entry) error {
	i := slices.IndexFunc(outputs, func(e entry) bool { return e.line == 0 })
	if i < 0 {
		return nil
	}
	lone := word.Excerpt(inputs[i].text)
	if j := slices.IndexFunc(outputs, func(e entry) bool { return e.line != 0 }); j >= 0 {
		return inputs[i].fault(`%s has no output, but line %d is a pair; `+
			`write "input -> output", or put -> in double quotes where it is a symbol`, lone, inputs[j].line)
	}
	return inputs[i].fault(`this learner takes pairs, and %s is not one; `+
		`write "input -> output", or put a tab between them`, lone)
}

// checkFunction refuses an input with two outputs.
func checkFunction(sample *word.Sample) error {
	index := word.NewIndex(sample.Positive)
	for _, e := range sample.Positive {
		for earliest := range index.Find(e.Word) {
			if !slices.Equal(earliest.Output, e.Output) {
				step := ""
				if len(e.Word) > 1 && len(e.Output) == len(e.Word) && len(earliest.Output) == len(e.Word) {
					step = fmt.Sprintf("; they differ at step %d", 1+word.CommonPrefix(earliest.Output, e.Output))
				}
				return entry{line: e.Line}.fault("%s has two outputs: %s on line %d, and %s on line %d%s",
					sample.Alphabet.Excerpt(e.Word), sample.Outputs.Excerpt(earliest.Output), earliest.Line,
					sample.Outputs.Excerpt(e.Output), e.Line, step)
			}
			break
		}
	}
	return nil
}

// sides cuts each line in two. One that is no pair has the zero entry as output.
func (r *sampleReader) sides(text string) (inputs, outputs []entry, err error) {
	if inputs, err = r.lines(text, false); err != nil {
		return nil, nil, err
	}
	if inputs, err = r.dropComments(inputs); err != nil {
		return nil, nil, err
	}
	if r.options["commas"] == "split" {
		inputs, _ = r.splitCommas(inputs) // Only a doubt is an error.
	}
	raw := strings.Split(word.Clean(text), "\n")
	outputs = make([]entry, len(inputs))
	for i, e := range inputs {
		in, out, found, err := r.cutPair(e, raw[e.line-1])
		if err != nil {
			return nil, nil, err
		} else if found {
			inputs[i].text, outputs[i] = in, entry{text: out, line: e.line}
		}
	}
	return inputs, outputs, nil
}

// cutPair cuts an entry at its arrow or tab. Its raw line has the tab of an empty side.
func (r *sampleReader) cutPair(e entry, raw string) (in, out string, found bool, err error) {
	if r.asText() {
		in, out, found = strings.Cut(e.text, "\t")
		if !found {
			in, out, found = strings.Cut(e.text, " "+pairArrow+" ")
		}
		return in, out, found, nil
	}
	separator := "\t"
	if hasArrow(e.text) {
		separator = pairArrow
	} else if e.text[0]|' ' == 'i' {
		if sides := namedSides.FindStringSubmatch(e.text); sides != nil {
			return strings.TrimSpace(sides[1]), strings.TrimSpace(sides[2]), true, nil
		}
	}
	in, out, found = word.Cut(e.text, separator)
	switch {
	case found, strings.HasSuffix(strings.TrimRight(raw, " "), "\t"):
	case strings.HasPrefix(raw, "\t"):
		in, out = "", in
	default:
		return "", "", false, nil
	}
	in, out = strings.TrimSpace(in), strings.TrimSpace(out)
	if _, _, again := word.Cut(out, separator); again && separator == pairArrow {
		err = e.fault(`this line has two arrows; write one pair a line, and put -> in double quotes where it is a symbol`)
	} else if again {
		err = e.fault("this line has more than two columns; a pair is an input, a tab and an output")
	}
	return in, out, true, err
}
