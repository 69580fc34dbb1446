package catalog

import (
	"maps"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/discrete"
	"github.com/gramfold/gramfold/core/learn/distributional"
	"github.com/gramfold/gramfold/core/learn/probing"
	"github.com/gramfold/gramfold/core/learn/query"
	"github.com/gramfold/gramfold/core/learn/unification"
	"github.com/gramfold/gramfold/core/word"
)

// An Attempt is a learner for auto to try.
type Attempt struct {
	Learner  learn.Learner
	Settings learn.Settings
	Why      string // one sentence
	// Entry is set if the learner does not run alone, but in the contest.
	Entry *Entry
}

// Plan lists the learners to try on an input. Those that use a teacher, structures or known categories
// come first, and run in turn until one has a result. The rest compete, and one of them fits any sample of strings.
func Plan(in Input) []Attempt {
	if in.errors != "" {
		return append([]Attempt{in.overruling()}, entries(in)...)
	}
	if strings.TrimSpace(in.Lexicon) == "" {
		return unseeded(in)
	}
	if in.Teacher == NoTeacher && !in.pairs() && !in.hasEmptyWord() {
		return seeded(in)
	}
	plan := unseeded(in)
	for i, attempt := range plan {
		if !attempt.takesLexicon() {
			plan[i].Why += " It has no use for the known categories."
		}
	}
	return plan
}

func (a Attempt) takesLexicon() bool { return a.Learner.Takes(unification.Lexicon) }

// settingsFor returns the attempt's settings, with the input's known categories if its learner takes any.
func (a Attempt) settingsFor(in Input) learn.Settings {
	if in.Lexicon == "" || !a.takesLexicon() {
		return a.Settings
	}
	settings := learn.Settings{unification.Lexicon.Name: in.Lexicon}
	maps.Copy(settings, a.Settings)
	return settings
}

// seeded lists only learners that start from known categories, so that no result goes against them.
func seeded(in Input) []Attempt {
	const why = "Some categories are known, "
	search := Attempt{Learner: unification.Categorial, Why: why + "so it looks for the rest of the lexicon."}
	switch {
	case in.structures():
		return []Attempt{
			{Learner: unification.Rigid, Why: why + "and one category for each word fits the structures."},
			{Learner: unification.BP, Why: why + "and some word needs more than one."},
		}
	case in.Sample.HasStructures():
		return []Attempt{search}
	case in.sentences():
		search.Settings = learn.Settings{"prefer": "natural"}
		return []Attempt{search}
	}
	return []Attempt{{Learner: unification.Flat, Why: why + "and this finds nesting as well as loops."}, search}
}

// structures reports whether every example has one.
func (in Input) structures() bool {
	return !slices.ContainsFunc(in.Sample.Positive, func(e word.Example) bool { return e.Shape == nil })
}

func unseeded(in Input) []Attempt {
	switch {
	case in.Teacher == Machine:
		return []Attempt{
			{Learner: query.LSharp, Why: "The teacher is a Mealy machine, and this learns one with the fewest questions."},
		}
	case in.pairs():
		return pairEntries(in)
	case in.Teacher == RegularTarget:
		return []Attempt{{Learner: query.LSharp, Why: "The target is regular, so questions will find its automaton exactly."}}
	case in.Teacher == Person, in.Teacher == Program && len(in.Sample.Positive) == 0:
		return []Attempt{{Learner: query.LSharp, Why: "There is a teacher, and this asks the fewest questions."}}
	case in.Teacher == Program && !FewSymbols(in.Sample.Alphabet), in.parserTarget() && in.lacksSymbols():
		// It has a grammar whenever it is stopped, and no other learner could do better with symbols that it never saw.
		return []Attempt{probe}
	case in.parserTarget():
		return slices.Concat([]Attempt{probe}, taught(in), structured(in), entries(in))
	}
	return slices.Concat(taught(in), structured(in), entries(in))
}

var probe = Attempt{
	Learner: probing.Learner,
	Why:     "There is a teacher, and the examples look like a parser's input, so it looks for tokens and what nests.",
}

func taught(in Input) []Attempt {
	const why = "There are examples and a teacher, "
	plan := []Attempt{
		{Learner: distributional.Congruential, Why: why + "so it looks for a context-free grammar."},
		{Learner: distributional.EvenLinear, Why: why + "and the strings grow at both ends."},
		{Learner: distributional.Dual, Why: why + "and contexts define the nonterminals better than strings do."},
		{Learner: distributional.MCFG, Why: why + "and distant parts of the strings grow together."},
		{Learner: distributional.Lattice, Why: why + "and a lattice of contexts reaches beyond context-free grammars."},
	}
	switch in.Teacher {
	case GrammarTarget:
		return plan
	case Program: // It is started once, and no target could show that another learner does better.
		return plan[:1]
	default:
		return nil
	}
}

// structured lists the learners that use the structures of a sample, if it has any that they can.
func structured(in Input) []Attempt {
	switch {
	case in.hasEmptyWord():
		return nil
	case in.structures():
		return []Attempt{
			{Learner: unification.Rigid, Why: "The examples are structures, and one category for each word fits them."},
			{Learner: unification.BP, Why: "The examples are structures, and some word needs more than one category."},
			{Learner: discrete.Reversible, Why: "The examples are structures, and this allows a word any number of categories."},
		}
	case in.Sample.HasStructures() && in.longest() <= searchLength:
		return []Attempt{{Learner: unification.Categorial, Why: "Some of the structure is given, and this finds the rest."}}
	}
	return nil
}
