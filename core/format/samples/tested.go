package samples

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// This file reads lines in the symbols and the notation of a model.

// A Test is a line to be tried against a model.
type Test struct {
	Line   int
	Case   string     // its name in an event log or a folder, if the caller has set it
	Names  []string   // its symbols, which the model may lack
	Shape  word.Shape // nil for a plain string
	Label  string     // the verdict that the line expects: "+", "-" or ""
	Output string     // the output that a pair expects, in sample syntax, or ""
	// Brackets matter only to a learner: a test is of the words alone.
	Brackets []word.Span
}

// ReadTests reads a sample whose lines are cut into the symbols of a model, as its
// notation says unless an option overrules that.
func ReadTests(text string, alphabet *word.Alphabet, options map[string]string) ([]Test, error) {
	r := sampleReader{known: alphabet, testing: true, unstructured: true}
	return collected(r.tests(text, options))
}

// ReadTestsOf is [ReadTests] for any model. A transducer's lines are inputs, or
// pairs that give the output to expect.
func ReadTestsOf(m model.Model, text string, options map[string]string) ([]Test, error) {
	return collected(ScanTestsOf(m, text, options))
}

// ScanTestsOf is [ReadTestsOf] for a long text: it finds every fault at once, but
// holds the symbols of one line at a time.
func ScanTestsOf(m model.Model, text string, options map[string]string) (iter.Seq[Test], error) {
	r := sampleReader{known: m.Alphabet(), testing: true, unstructured: !ExpectsBrackets(m)}
	if t, ok := m.(model.Transduction); ok {
		tests, err := r.testedPairs(t, text, options)
		return tests, within("", err)
	}
	return r.tests(text, options)
}

func collected(tests iter.Seq[Test], err error) ([]Test, error) {
	if err != nil {
		return nil, err
	}
	return slices.Collect(tests), nil
}

func (r *sampleReader) tests(text string, options map[string]string) (iter.Seq[Test], error) {
	text, err := r.begin(text, options)
	if err != nil {
		return nil, within("", err)
	}
	entries, err := r.both(text, "")
	if err != nil {
		return nil, within("", err)
	}
	tests, err := r.split(entries)
	return tests, within("", err)
}

// knownSymbols returns the value of the option "symbols" that bounds a line's length.
func (r *sampleReader) knownSymbols() string {
	if r.known.Graphemes() {
		return r.options["symbols"]
	}
	return "words"
}

// split yields a test for each entry.
func (r *sampleReader) split(entries []entry) (iter.Seq[Test], error) {
	if err := checkLengths(entries, r.knownSymbols()); err != nil {
		return nil, err
	}
	structured := make([]*Test, len(entries))
	for i, e := range entries {
		names, shape, brackets, err := r.structure(e)
		if err != nil {
			return nil, err
		} else if names != nil {
			structured[i] = &Test{Names: slices.Clone(names), Shape: shape, Brackets: brackets}
		}
	}
	prose, words := r.options["prose"] == "on", r.known.WithNotation(word.Notation{Symbols: "words"})
	return func(yield func(Test) bool) {
		for i, e := range entries {
			var test Test
			switch {
			case structured[i] != nil:
				test = *structured[i]
			case e.file:
				test.Names = r.testedFile(e.text)
			case e.counted:
				test.Names = words.Split(e.text)
			default:
				test.Names = r.known.Split(e.text)
			}
			if prose {
				proseIn(r.known, test.Names, quotedNames(e.text))
			}
			test.Line = int(e.line)
			if e.label == '+' || e.label == '-' {
				test.Label = string(e.label)
			}
			if !yield(test) {
				return
			}
		}
	}, nil
}

func (r *sampleReader) testedPairs(
	t model.Transduction, text string, options map[string]string,
) (iter.Seq[Test], error) {
	written := t.Outputs()
	if isFiles(text) {
		return r.tests(text, options)
	}
	r.paired = true
	text, err := r.begin(text, options)
	if err != nil {
		return nil, err
	}
	if r.known.Tagged() {
		return r.testedForms(text)
	}
	inputs, outputs, err := r.sides(text)
	if err = cmp.Or(err, checkLengths(inputs, r.knownSymbols())); err != nil {
		return nil, err
	}
	reading := written.WithNotation(word.Notation{Symbols: cmp.Or(options["output-symbols"], written.Notation().Symbols)})
	return func(yield func(Test) bool) {
		for i, e := range inputs {
			test := Test{Line: int(e.line), Names: r.known.Split(e.text)}
			if outputs[i].line != 0 {
				test.Output = written.FormatWith(asWritten(t, len(test.Names), reading.Split(outputs[i].text)))
			} else if in, out, found := r.testedSteps(e.text); found {
				test.Names, test.Output = in, written.FormatWith(asWritten(t, len(in), out))
			}
			if !yield(test) {
				return
			}
		}
	}, nil
}

// asWritten returns the outputs of a trace as a Moore machine shows them: with that of its start, or without.
func asWritten(t model.Transduction, steps int, outputs []string) []string {
	machine := transducer.Of(t)
	if machine == nil || !machine.IsMealy() {
		return outputs
	}
	start, _ := machine.StartOutput()
	switch shown := machine.Lead() != nil; {
	case shown && len(outputs) == steps:
		return slices.Concat(start, outputs)
	case !shown && len(outputs) == steps+1 && slices.Equal(start, outputs[:1]):
		return outputs[1:]
	}
	return outputs
}

// ReadIn reads a sample in the given symbols, and adds any others that it has.
func ReadIn(
	alphabet *word.Alphabet, examplesText, counterText string, options map[string]string,
) (*word.Sample, error) {
	r := sampleReader{known: alphabet}
	examplesText, err := r.begin(examplesText, options)
	if err != nil {
		return nil, err
	}
	entries, err := r.both(examplesText, counterText)
	if err != nil {
		return nil, err
	}
	sample := &word.Sample{}
	entries = takeUnlabelled(entries, sample)
	tests, err := r.split(entries)
	if err != nil {
		return nil, err
	}
	var names word.Interner
	examples := make([]word.Example, 0, len(entries))
	for test := range tests {
		e := entries[len(examples)]
		w := names.Append(make(word.Word, 0, len(test.Names)), slices.Values(test.Names))
		examples = append(examples, word.Example{
			Word: w, Shape: test.Shape, Brackets: test.Brackets, Line: e.line, Apart: e.apart, File: e.file,
		})
	}
	own, final := names.Finish()
	sample.Alphabet = alphabet.Union(own)
	final = word.Word(final).Map(own.Mapping(sample.Alphabet))
	for _, e := range examples {
		renumber(e.Word, final)
	}
	for i, place := range placeByLabel(entries, sample) {
		*place = examples[i]
	}
	return sample, r.checkLabels(sample)
}

// within names the text that a reader's error is in.
func within(source string, err error) error {
	if e, ok := errors.AsType[*word.Error](err); ok {
		e.Source = source
	}
	return err
}
