package catalog

import (
	"slices"
	"unicode"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A Teacher is a kind of teacher.
type Teacher uint8

// The kinds of teacher.
const (
	NoTeacher        Teacher = iota
	Person                   // the user
	Program                  // answers yes or no
	Machine                  // a program or target that is a Mealy machine
	RegularTarget            // an automaton or an expression
	GrammarTarget            // any other language
	TransducerTarget         // one that is not a Mealy machine
)

// An Input is what there is to learn from. With a target and no examples, the
// sample holds the target's first members.
type Input struct {
	Sample  *word.Sample
	Teacher Teacher
	Target  model.Language // the teacher, if it is a model
	Lexicon string         // the known categories, as typed
	// Reader holds the options that auto added to read the sample, and Reading says so in a sentence.
	Reader  map[string]string
	Reading string
	// errors is the value of [learn.Errors], and written the sample with its disputed lines. See [Input.Allowing].
	errors  string
	written *word.Sample
}

func (in Input) pairs() bool {
	return in.Sample.Outputs != nil || in.Teacher == Machine || in.Teacher == TransducerTarget
}

func (in Input) hasEmptyWord() bool {
	return slices.ContainsFunc(in.Sample.Positive, func(e word.Example) bool { return len(e.Word) == 0 })
}

func (in Input) longest() (n int) {
	for _, e := range in.Sample.Positive {
		n = max(n, len(e.Word))
	}
	return n
}

// FewSymbols reports whether an alphabet is as small as a textbook's. Up to this size, Clark's learners need only
// some thousands of queries, and find nesting that no bracket marks. With more, the strings are a parser's input.
func FewSymbols(a *word.Alphabet) bool { return a.Len() <= 6 }

// parserTarget reports whether the teacher is a grammar of many characters.
func (in Input) parserTarget() bool {
	return in.Teacher == GrammarTarget && !FewSymbols(in.Sample.Alphabet) && !in.Sample.Alphabet.Spaced()
}

// lacksSymbols reports whether the alphabet has a symbol that no example has.
func (in Input) lacksSymbols() bool {
	used := make([]bool, in.Sample.Alphabet.Len())
	for _, e := range in.Sample.Positive {
		for _, s := range e.Word {
			used[s] = true
		}
	}
	return slices.Contains(used, false)
}

// sentences reports whether most symbols are spelled like the words of a natural language.
func (in Input) sentences() bool {
	words := 0
	for _, name := range in.Sample.Alphabet.Names() {
		if !word.IsGrapheme(name) && slices.ContainsFunc([]rune(name), unicode.IsLetter) {
			words++
		}
	}
	return 2*words > in.Sample.Alphabet.Len() && !in.Sample.Alphabet.Events()
}

// Unsuited says in a few words, which follow the learner's name, why it does
// not suit the input. It returns "" if it does.
func Unsuited(l learn.Learner, in Input) string {
	switch {
	case l.Needs.Any, l.Needs.Equivalence && in.Teacher == Machine:
		return ""
	case in.pairs() && !l.Needs.Pairs:
		return "does not take pairs"
	case !in.pairs() && l.Needs.Pairs:
		return "needs pairs"
	case l.Needs.Membership && in.Teacher == NoTeacher:
		return "needs a teacher"
	case l.Needs.Examples && len(in.Sample.Positive) == 0:
		return "needs examples"
	case l.Needs.Structures && !in.Sample.HasStructures():
		return "needs structures"
	case l.Gives.Categorial() && in.hasEmptyWord():
		return "cannot derive the empty word"
	case l.Needs.CounterExamples && len(in.Sample.Negative) == 0:
		return "needs counter-examples"
	}
	return ""
}
