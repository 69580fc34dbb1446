package engine

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// prepareQueries readies a learner that needs a teacher and no sample.
func (j *Job) prepareQueries(request LearnRequest, oracle Oracle) (err error) {
	given := cmp.Or(request.Teacher, &link.Teacher{})
	alphabet, mealy := word.NewAlphabet(oracle.Symbols...), oracle.Writer != nil
	if given.Target != nil {
		if j.Target, err = readTarget(*given.Target, request.Reader); err != nil {
			return err
		}
		_, mealy = j.Target.(model.Transduction)
		if oracle.Mealy && !mealy {
			return &word.Error{
				Source: TeacherText, Message: "this target has no outputs, so it is no Mealy machine: leave out --mealy",
			}
		}
		alphabet = alphabet.Union(j.Target.Alphabet())
	} else {
		alphabet = alphabet.Union(word.NewAlphabet(samples.ReadAlphabet(given.Symbols)...))
	}
	if symbols := request.Reader["symbols"]; oracle.Text && symbols != "" {
		alphabet = alphabet.WithNotation(word.Notation{Symbols: symbols})
	}
	switch {
	case mealy:
		j.Sample, err = readTraces(alphabet, request)
	case alphabet.Len() > 0 || strings.TrimSpace(request.Examples+request.CounterExamples) == "":
		j.Sample, err = readIn(alphabet, request)
	default:
		j.Sample, err = ReadSample(request)
	}
	if err != nil {
		return err
	}
	if j.Sample.Outputs != nil && !mealy {
		return &word.Error{Source: word.Examples, Message: "the examples are pairs, but the teacher is not a Mealy machine"}
	}
	alphabet = j.Sample.Alphabet
	switch {
	case j.Target != nil:
		j.Adequate, err = teacher.Knowing(j.Budget, j.Target, alphabet)
		return about(TeacherText, err)
	case alphabet.Len() == 0 && oracle.Source != nil:
		return errors.New("there are no symbols to ask about: give --alphabet SYMBOLS, or a SAMPLE")
	case oracle.Writer != nil:
		writer, err := oracle.Writer(alphabet)
		j.Adequate = teacher.Running(alphabet, writer)
		return err
	case oracle.Source != nil:
		source, err := oracle.Source(alphabet)
		j.Adequate = teacher.Asking(alphabet, source)
		return err
	case request.Teacher != nil && alphabet.Len() == 0:
		return &word.Error{Source: TeacherText, Message: "there are no symbols to ask about: list them, or give an example"}
	case request.Teacher != nil:
		j.person = newPerson(j.Sample, given.Answers)
		j.Adequate = teacher.Asking(alphabet, j.person)
	}
	return nil
}

// readTraces reads pairs that a Mealy machine is to fit.
func readTraces(alphabet *word.Alphabet, request LearnRequest) (*word.Sample, error) {
	if strings.TrimSpace(request.Examples+request.CounterExamples) == "" {
		return &word.Sample{Alphabet: alphabet}, nil
	}
	s, err := samples.ReadPairs(request.Examples, request.CounterExamples, request.Reader)
	if err != nil {
		return nil, err
	}
	// Alone, "open -> ok" reads as letters. The machine's symbols say otherwise.
	var inputs, outputs word.Interner
	for _, name := range alphabet.Names() {
		inputs.Intern(name)
	}
	intern := func(in *word.Interner, names []string) (w word.Word) {
		for _, name := range names {
			w = append(w, in.Intern(name))
		}
		return w
	}
	for i, e := range s.Positive {
		read, written := s.Alphabet.Spell(e.Word), s.Outputs.Spell(e.Output)
		if alphabet.Len() > 0 {
			read = alphabet.Split(s.Alphabet.Format(e.Word))
		}
		if len(written) != len(read) && (len(written) != len(read)+1 || s.Outputs.Graphemes() && len(read) == 1) {
			written = samples.ReadOutputs(s.Outputs.Format(e.Output), len(read))
		}
		s.Positive[i].Word, s.Positive[i].Output = intern(&inputs, read), intern(&outputs, written)
	}
	var ins, outs []word.Symbol
	s.Alphabet, ins = inputs.Finish()
	s.Outputs, outs = outputs.Finish()
	for i, e := range s.Positive {
		s.Positive[i].Word, s.Positive[i].Output = e.Word.Map(ins), e.Output.Map(outs)
	}
	if traces, err := s.Traces(); err == nil && traces.Contradiction != nil {
		return nil, traces.Contradiction
	}
	return s, nil
}
