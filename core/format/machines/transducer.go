package machines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

var fstSyntax = machineSyntax{keywords: []string{"end", "outputs", "mealy", "moore"}, punctuation: []string{":", "/"}}

// ReadFST reads a transducer in the form of [ReadFSA], with outputs:
//
//	start q0
//	final q0
//	end q1 t
//	q0 a:bb, t, d:ε -> q1
//
// A label with no output copies its symbol, and so does <same> in the output of a class.
// "end" makes a state final, and gives
// what it writes last. Outputs are cut into characters, unless one has a space in
// it or a line "outputs" lists the symbols. The line "mealy" makes a Mealy machine.
// The line "moore" gives the output of the start state of a Moore machine.
func ReadFST(text string) (*transducer.Transducer, error) {
	lines, err := fstSyntax.read(text)
	if err != nil {
		return nil, err
	}
	has := func(keyword string) bool {
		return slices.ContainsFunc(lines, func(l machineLine) bool { return l.keyword == keyword })
	}
	if !has("start") {
		return nil, word.Errorf(0, `there is no start state: add a line such as "start q0"`)
	}
	if !has("final") && !has("end") && !has("mealy") {
		return nil, word.Errorf(0, `there is no final state: add a line such as "final q0", or "mealy" for a Mealy machine`)
	}
	r := fstReader{words: has("outputs") || has("mealy")}
	if err := r.survey(lines); err != nil {
		return nil, err
	}
	outputs, err := r.outputs(lines)
	states := machineStates(lines)
	if err = cmp.Or(err, checkTwins(lines, states)); err != nil {
		return nil, err
	}
	b := transducer.NewBuilder(r.inputs.alphabet, outputs)
	for _, name := range states {
		b.AddState(name)
	}
	endings := map[string]word.Word{}
	for _, line := range lines {
		var ending word.Word
		if line.keyword == "end" {
			line.keyword, line.names, ending = "final", line.names[:1], outputs.Word(r.spell(line.names[1:])...)
		}
		for _, name := range line.names {
			switch line.keyword {
			case "start":
				b.SetStart(b.State(name.Text))
			case "final":
				if old, final := endings[name.Text]; final && !slices.Equal(old, ending) {
					return nil, word.Errorf(line.number, `%s already ends with another output; name it in one "final" or "end" line`,
						name.Text)
				}
				endings[name.Text] = ending
				b.SetFinal(b.State(name.Text), ending)
			}
			_ = r.arcs(line, func(in word.Symbol, out []string) { // It has succeeded once.
				b.AddArc(b.State(line.from), in, outputs.Word(out...), b.State(name.Text))
			})
		}
	}
	var t *transducer.Transducer
	if !has("mealy") {
		t = b.Transducer()
	} else if t, err = b.Mealy(); err != nil {
		return nil, word.Errorf(0, "%v", err)
	}
	if i := slices.IndexFunc(lines, func(l machineLine) bool { return l.keyword == "moore" }); i >= 0 {
		t = t.AsMoore(cutOutput(lines[i].names, true, r.context))
	}
	return t, nil
}

// An fstReader knows what a file's labels read, and whether its outputs are made of words.
type fstReader struct {
	words   bool
	inputs  inputTable[string]
	context *word.Alphabet // says which outputs are the empty word
}

// survey checks the labels, settles how outputs are cut, and finds the inputs.
func (r *fstReader) survey(lines []machineLine) error {
	isMark := func(t word.Token) bool { return t.Kind == word.Punctuation }
	var declared []string
	var written word.Interner
	for _, line := range lines {
		switch line.keyword {
		case "end":
			if len(line.names) == 0 {
				return word.Errorf(line.number, `"end" needs a state and its last output, as in "end q1 t"`)
			}
			r.words = r.words || len(line.names) > 2
		case "symbols":
			r.inputs.declare(line)
		case "outputs":
			for _, t := range line.names {
				if declares(spellingOf(t)) {
					declared = append(declared, t.Text)
				}
			}
		}
		for _, label := range line.labels {
			if isMark(label[0]) || len(label) > 1 && (!isMark(label[1]) || slices.ContainsFunc(label[2:], isMark)) {
				return word.Errorf(line.number,
					`a label is one input symbol, a colon and an output, as in "q0 a:bb -> q1"; put commas between labels`)
			}
			r.words = r.words || len(label) > 3
			r.inputs.note(line.from, spellingOf(label[0]), line.number)
			for _, t := range label[min(2, len(label)):] {
				written.Intern(t.Text)
			}
		}
	}
	texts, _ := written.Finish()
	if err := r.inputs.resolve(texts.Names()...); err != nil {
		return err
	}
	r.context = emptyContext(declared, slices.Concat(texts.Names(), r.inputs.alphabet.Listed()))
	return nil
}

// outputs finds the symbols that are written.
func (r *fstReader) outputs(lines []machineLine) (*word.Alphabet, error) {
	var written []string
	for _, line := range lines {
		switch line.keyword {
		case "outputs":
			written = append(written, r.spell(line.names)...)
		case "end":
			written = append(written, r.spell(line.names[1:])...)
		}
		if err := r.arcs(line, func(_ word.Symbol, out []string) { written = append(written, out...) }); err != nil {
			return nil, err
		}
	}
	return outputAlphabet(written), nil
}

// arcs visits each symbol that the labels of a line read, with its output.
func (r *fstReader) arcs(line machineLine, visit func(in word.Symbol, out []string)) (err error) {
	for _, label := range line.labels {
		in, copies := spellingOf(label[0]), len(label) == 1
		if len(label) == 3 {
			if copies, err = r.inputs.copies(in, spellingOf(label[2]), line.number); err != nil {
				return err
			}
		}
		output := label[min(2, len(label)):]
		out := r.spell(output)
		if r.inputs.isPattern(in) {
			out = cutCopying(output, r.words, r.context)
		}
		r.inputs.arcs(line.from, in, out, copies, visit)
	}
	return nil
}

func (r *fstReader) spell(tokens []word.Token) []string { return cutOutput(tokens, r.words, r.context) }

// cutOutput returns the symbols of an output: its tokens, or else their characters.
func cutOutput(tokens []word.Token, words bool, context *word.Alphabet) (names []string) {
	for _, t := range tokens {
		switch {
		case t.Kind == word.Bare && context.IsEmptyName(t.Text):
		case words || t.Kind == word.Quoted:
			names = append(names, t.Text)
		default:
			for c := range word.Chars(t.Text) {
				names = append(names, c.Text)
			}
		}
	}
	return names
}

// cutCopying is [cutOutput] for the output of a class, with [Copy] for each [model.Same].
func cutCopying(tokens []word.Token, words bool, context *word.Alphabet) (names []string) {
	for _, t := range tokens {
		pieces := []string{t.Text}
		if t.Kind == word.Bare {
			pieces = strings.Split(t.Text, model.Same)
		}
		for i, piece := range pieces {
			if i > 0 {
				names = append(names, Copy)
			}
			if piece != "" {
				names = append(names, cutOutput([]word.Token{{Text: piece, Kind: t.Kind}}, words, context)...)
			}
		}
	}
	return names
}
