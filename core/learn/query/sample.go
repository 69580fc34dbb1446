package query

import (
	"slices"

	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/word"
)

// checkedSample returns the words whose outputs the sample gives, shortest first.
// It fails if the teacher denies a line.
func (l *learning) checkedSample() (words []word.Word) {
	s := l.task.Sample
	for i, e := range slices.Concat(s.Positive, s.Negative) {
		denial := l.checkLine(i, e)
		if denial != "" && l.confirm(e.Word) {
			denial = l.checkLine(i, e)
		}
		if s.Outputs == nil {
			words = append(words, e.Word)
		} else if _, seeded := l.algorithm.(seedable); !seeded { // Otherwise every hypothesis fits it.
			for n := range e.Word {
				words = append(words, e.Word[:n+1])
			}
		}
		if denial != "" {
			l.ok(&word.Error{Source: e.Place().Source, Line: int(e.Line), Message: word.Excerpt(s.Format(e)) + " " + denial})
		}
	}
	slices.SortFunc(words, word.Compare)
	return words
}

// checkLine says how the teacher denies the sample's line number i, or returns "".
func (l *learning) checkLine(i int, e word.Example) (denial string) {
	if s := l.task.Sample; s.Outputs == nil {
		return teacher.Denial(i < len(s.Positive), l.ask(teacher.Prefix{}, e.Word) == teacher.Yes)
	}
	return l.checkPair(e, i >= checkedTraces || l.teacher.Assurance() == teacher.Proved)
}

// checkedTraces is how many traces are put to a program, to see that they are its own. The rest cost no query.
const checkedTraces = 8

// A seedable algorithm starts from the sample's traces.
type seedable interface {
	seed(w word.Word, outputs []teacher.Output)
}

// checkPair compares a trace with what the teacher knows. If it is given, the teacher is not asked.
func (l *learning) checkPair(e word.Example, given bool) (denial string) {
	written := l.task.Sample.Outputs.Spell(e.Output)
	if len(written) == len(e.Word)+1 { // A Mealy machine lacks the first output of a Moore machine.
		written = written[1:]
	}
	if given && len(written) == len(e.Word) {
		l.teacher.Give(e.Word, written, e.Line)
	}
	if l.err != nil {
		return ""
	}
	outputs, err := l.teacher.Trace(l.budget, nil, e.Word)
	if !l.ok(err) {
		return ""
	}
	var names []string
	for _, output := range outputs[1:] {
		names = append(names, l.teacher.Name(output))
	}
	if slices.Equal(names, written) {
		if algorithm, ok := l.algorithm.(seedable); ok {
			algorithm.seed(e.Word, outputs)
		}
		return ""
	}
	return "is an example, but the teacher writes " + word.Excerpt(word.FormatNames(names, false))
}

// firstMistake returns the first word of the sample that h gets wrong.
func (l *learning) firstMistake(h *teacher.Machine, sample []word.Word) (word.Word, bool) {
	if i := slices.IndexFunc(sample, func(w word.Word) bool { return l.wrong(h, w) }); i >= 0 {
		return sample[i], true
	}
	return nil, false
}
