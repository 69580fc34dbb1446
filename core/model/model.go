// Package model says what every learned or typed model can do. The models
// themselves are in the packages below it.
//
// Beyond that, a model says what it can do by the small interfaces that it
// implements, and other code asks for those and not for its kind. [Transduction],
// [Structured], [Probabilistic], [RuleSet] and [Lattice] are here. One that gives a model
// in another form is in that form's package: automaton.Acceptor and automaton.Graph,
// and the Source of cfg, mcfg, categorial, recursive and transducer.
//
// Models are immutable once built. A method that takes a budget returns the
// budget's error in place of an answer that it could not finish.
package model

import (
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// A Kind names a kind of model, as "convert --as" and saved files do.
type Kind string

// The kinds of model.
const (
	FSA   Kind = "fsa"   // finite automaton, which may be nondeterministic
	DFA   Kind = "dfa"   // deterministic finite automaton
	PFA   Kind = "pfa"   // probabilistic deterministic finite automaton
	Regex Kind = "regex" // regular expression
	RA    Kind = "ra"    // recursive automaton
	MRA   Kind = "mra"   // pair of mutually recursive automata
	CG    Kind = "cg"    // AB categorial grammar
	CFG   Kind = "cfg"   // context-free grammar
	PCFG  Kind = "pcfg"  // probabilistic context-free grammar
	MCFG  Kind = "mcfg"  // multiple context-free grammar
	CBFG  Kind = "cbfg"  // contextual binary feature grammar
	DLG   Kind = "dlg"   // distributional lattice grammar

	Pattern Kind = "pattern" // counts and copies, such as aⁿbⁿcⁿ and ww
	Builtin Kind = "builtin" // a language that is defined by code
)

// A Model is an automaton, an expression or a grammar.
type Model interface {
	Kind() Kind
	// Alphabet returns the symbols that the model reads.
	Alphabet() *word.Alphabet
	// Properties returns sizes and classes, in the order to show them. One
	// that the budget cannot settle has the value "unknown".
	Properties(b *budget.Budget) []Property
}

// A Property is one "key: value" fact about a model.
type Property struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// YesNo is the value of a property that holds or does not.
func YesNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}

// A Language is a model of a set of words. Words are over the model's own
// alphabet, and may hold [word.Unknown].
type Language interface {
	Model
	Accepts(b *budget.Budget, w word.Word) (bool, error)
	// Words calls yield with each member of at most maxLength symbols, once, in
	// the order of [word.Compare], until yield returns false. yield may keep w.
	Words(b *budget.Budget, maxLength int, yield func(w word.Word) bool) error
	// Explain says why w is or is not a member, with at most maxTrees parses.
	Explain(b *budget.Budget, w word.Word, maxTrees int) (Explanation, error)
}

// A Structured language also has a set of functor-argument structures: FL in
// Tellier's Definition 4.
type Structured interface {
	Language
	AcceptsStructure(b *budget.Budget, w word.Word, shape word.Shape) (bool, error)
}
