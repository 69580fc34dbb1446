package samples

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// An Option settles how a sample is read. Left unset, the reader decides
// from the text, or stops with the possible readings.
type Option struct {
	Name    string   `json:"name"`
	Help    string   `json:"help"`
	Choices []string `json:"choices"`
}

// Options lists the options of [Read] and [ReadTests].
var Options = []Option{
	{
		"symbols", "a symbol is each character but spaces, each word, each character of the line as it stands, " +
			"or each character with the spaces between words",
		[]string{"chars", "words", "text", "letters"},
	},
	{"output-symbols", "the same for the outputs of pairs alone", []string{"chars", "words", "text", "letters"}},
	{
		"labels", "a label is a leading + or -, one with a space after it, the first or last column, or a heading",
		[]string{"on", "off", "spaced", "first", "last", "sections"},
	},
	{"commas", "cut lines into examples at commas, or keep commas as symbols", []string{"split", "keep"}},
	{"brackets", "read brackets as marking constituents", []string{"on", "off"}},
	{
		"prose", "in sentences, drop the closing mark, and a first capital that the word lacks elsewhere",
		[]string{"on", "off"},
	},
	{"comments", `skip lines that begin with "# "`, []string{"on", "off"}},
	{"counts", `read " ×3", or a tab and 3, at the end of a line as how often it occurs`, []string{"on", "off"}},
	{
		"tags", "read a table of lemma, form and tags, with the tags wherever they seem to be, or in the column named",
		[]string{"on", "off", "first", "second", "third"},
	},
	{
		"events", "read each word as an event, never as prose, and a CSV or TSV file as a row for each event",
		[]string{"on", "off"},
	},
	{
		"traces", "read coin/ok as an input and its output; with moore, a machine's outputs begin with that of its start",
		[]string{"on", "off", "moore"},
	},
}

// CheckOptions refuses a value that its option does not have.
func CheckOptions(options map[string]string) error {
	return cmp.Or(checkOptions(Options, options), checkOptions(LogOptions, options))
}

func checkOptions(known []Option, options map[string]string) error {
	for _, option := range known {
		if value := options[option.Name]; value != "" && option.Choices != nil && !slices.Contains(option.Choices, value) {
			return word.Errorf(0, "%s must be %s, not %q", option.Name, word.Alternatives(option.Choices), value)
		}
	}
	return nil
}

// An entry is one example as written, before it is cut into symbols.
type entry struct {
	text      string
	line      int32
	label     byte // '+', '-', '?' or 0
	apart     bool // in the text of counter-examples
	bracketed bool // its square brackets mark constituents
	counted   bool // from a competition's file or a line of steps, whose symbols are always words
	file      bool // the whole text of a file
}

func (e entry) negative() bool { return e.label == '-' || e.label == 0 && e.apart }

func (e entry) isLabelled() bool { return e.label != 0 }

func (e entry) place() word.Place { return word.Example{Line: e.line, Apart: e.apart}.Place() }

// fault returns an error on the entry's line.
func (e entry) fault(format string, args ...any) *word.Error {
	err := word.Errorf(int(e.line), format, args...)
	err.Source = e.place().Source
	return err
}

// ambiguous is a fault that an option settles. A reading is its value and meaning.
func (e entry) ambiguous(cause, option string, readings ...[2]string) *word.Error {
	err := e.fault("%s", cause)
	for _, reading := range readings {
		err = orElse(err, option, reading[0], reading[1])
	}
	return err
}

// orElse adds a reading to an error.
func orElse(err *word.Error, option, value, meaning string) *word.Error {
	err.Readings = append(err.Readings, word.Reading{Option: option, Value: value, Meaning: meaning})
	return err
}

// A sampleReader reads the texts of one sample.
type sampleReader struct {
	options map[string]string
	// known has the symbols of the model that the lines are for, if there is one.
	// They settle most of what would be ambiguous.
	known *word.Alphabet
	// testing is set if each line is to get one verdict.
	testing bool
	// unstructured is set if square brackets are symbols, unless an option says otherwise.
	unstructured bool
	// paired is set if the entries are the sides of pairs.
	paired bool
	// used notes the ways of reading that a model must remember.
	used word.Notation
	// layout is set if the text is a table of word forms.
	layout *formLayout
	shapes structureReader
}

// begin settles the options. It returns the examples without the line that states
// their notation, and as a sample if they are a table. The given options overrule
// that line, and the line overrules the notation of the model.
func (r *sampleReader) begin(text string, options map[string]string) (string, error) {
	if err := CheckOptions(options); err != nil {
		return "", err
	}
	r.options = map[string]string{}
	maps.Copy(r.options, options)
	if isFiles(text) {
		r.beginFiles()
		return text, nil
	}
	text, err := r.withoutLog(text, options)
	if err != nil {
		return "", err
	}
	stated, text := CutNotation(text)
	assume(r.options, stated)
	if stated.Traces == "on" {
		rememberLog(&r.used, r.options)
	}
	if r.beginEvents() {
		return text, nil
	}
	if !r.asText() {
		text = withoutFence(text)
	}
	if r.known == nil || r.known.Tagged() {
		var err error
		if r.layout, err = findForms(text, r.options, r.known); r.layout != nil || r.known != nil || err != nil {
			return text, err
		} else if tags := r.options["tags"]; tags != "" && tags != "off" && strings.TrimSpace(text) != "" {
			return "", entry{}.fault("these lines are not rows of a lemma, its form and their tags")
		}
	}
	if !r.asText() && r.options["labels"] != "off" && IsSheet("", text) {
		var err error
		if text, r.options, err = ReadSheet("", text, r.options, r.paired); err != nil {
			return "", err
		}
	}
	if r.known != nil {
		assume(r.options, r.known.Notation())
		r.beginEvents()
		r.known = r.known.WithNotation(word.Notation{Symbols: r.options["symbols"]})
	}
	return text, nil
}

func (r *sampleReader) asText() bool { return r.options["symbols"] == "text" }

// Read reads the examples, one a line, and a second text of
// counter-examples. The options are those of [Options]. An arrow outside
// quotes makes it a sample of pairs, and so does a table of lemma, form and tags.
func Read(examples, counter string, options map[string]string) (*word.Sample, error) {
	var r sampleReader
	examples, err := r.begin(examples, options)
	if err != nil {
		return nil, err
	}
	if !isFiles(examples) {
		if sample, err := r.steps(examples, counter); sample != nil || err != nil {
			return sample, err
		}
		if r.layout != nil || !r.asText() && hasPairs(examples) {
			return r.pairs(examples, counter)
		}
	}
	entries, err := r.both(examples, counter)
	if err != nil {
		return nil, err
	}
	sample, err := r.tokenise(entries)
	if err != nil {
		return nil, err
	}
	if r.options["prose"] == "on" {
		sample = inProse(sample, plainNames(sample, quotedNames(examples, counter)))
	}
	return sample, r.checkLabels(sample)
}

// both returns the entries of the examples, and then of the counter-examples.
func (r *sampleReader) both(examples, counter string) ([]entry, error) {
	entries, err := r.entries(examples, false)
	if err != nil {
		return nil, err
	}
	apart, err := r.entries(counter, true)
	if err != nil {
		return nil, err
	}
	entries = append(entries, apart...)
	return entries, r.findBrackets(entries)
}

// lines returns an entry for each line that is not blank.
func (r *sampleReader) lines(text string, apart bool) ([]entry, error) {
	count, err := countLines(text, apart)
	if err != nil {
		return nil, err
	}
	lines := word.Lines
	if r.asText() {
		lines = word.ExactLines
	}
	entries := make([]entry, 0, min(count, len(text)/2))
	for line, content := range lines(text) {
		entries = append(entries, entry{text: content, line: int32(line), apart: apart})
	}
	return entries, nil
}

// entries finds the examples of one text, and their labels.
func (r *sampleReader) entries(text string, apart bool) ([]entry, error) {
	if isFiles(text) {
		return composedFiles(text, apart)
	}
	entries, err := r.lines(text, apart)
	if err != nil {
		return nil, err
	}
	stages := []func([]entry) ([]entry, error){
		r.plainDashes, r.takeSections, r.dropComments, r.takeCounted, r.repeat,
		r.takeLabelColumn, r.splitCommas, r.takeSigns, r.takeTrees,
	}
	if r.asEvents() {
		stages = r.eventStages()
	}
	for _, stage := range stages {
		entries, err = stage(entries)
		if err != nil || len(entries) == 0 || entries[0].counted {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	// Counting words now spares cutting a huge line later. Characters can only be more.
	return entries, checkLengths(entries, "words")
}

// Disputes is an option that users do not set. If it is "keep", a string may have both labels.
const Disputes = "disputes"

func (r *sampleReader) checkLabels(sample *word.Sample) error {
	if r.options[Disputes] == "keep" {
		return nil
	}
	return checkLabels(sample)
}

// checkLabels refuses a sample with an example that is also a counter-example.
// A counter-example that is a structure rules out that structure only.
func checkLabels(sample *word.Sample) error {
	if len(sample.Negative) == 0 {
		return nil
	}
	positive := word.NewIndex(sample.Positive)
	for _, negative := range sample.Negative {
		for e := range positive.Find(negative.Word) {
			if !negative.Structured() || slices.Equal(negative.Shape, e.Shape) && slices.Equal(negative.Brackets, e.Brackets) {
				where := fmt.Sprintf("on line %d of the %s", e.Line, e.Place().Source)
				if e.File {
					where = "in the folder"
				}
				return entry{line: negative.Line, apart: negative.Apart}.fault(
					"%s is a counter-example here, and an example %s", word.Excerpt(sample.Format(negative)), where)
			}
		}
	}
	return nil
}
