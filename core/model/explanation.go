package model

import "github.com/gramfold/gramfold/core/word"

// An Explanation says why a model accepts or rejects a word.
type Explanation struct {
	Accepted bool
	// Reason is one plain sentence on a rejection.
	Reason string
	// Stop says where a rejected word goes wrong, if the model can tell.
	Stop *Stop
	// Output is what a transducer writes, as [Output] gives it. Ending is the
	// part that the last state of the path writes, if any.
	Output string
	Ending string
	// Changes holds the pieces of the output of rewrite rules, in order.
	Changes []Change
	// Path is an automaton's run: to acceptance, or as far as any run gets.
	Path []Move
	// Trees holds parses of an accepted word. MoreTrees says that there are others.
	Trees     []Tree
	MoreTrees bool
	// Pieces holds, for a rejected word, the largest parts that did parse.
	Pieces []Tree
}

// A Change is what became of one piece of an input. With no rule and no exception, it was copied.
type Change struct {
	Input     string `json:"input"`
	Output    string `json:"output"`
	Rule      string `json:"rule,omitempty"`
	Exception bool   `json:"exception,omitempty"`
	Read      int    `json:"read"` // how many symbols have been read after it
}

// A Stop is the place past which no reading of a word gets.
type Stop struct {
	Read     int           // how many symbols come before it
	Expected []word.Symbol // those that could be read there, in order
	CanEnd   bool          // the word could have ended there
}

// A Move is one step of a run. The first move of a path only enters the start
// state.
type Move struct {
	State  int    // the state entered, by number
	Name   string // and by name
	Symbol string // the symbol read on the way, if any
	Output string // what a transducer wrote on the way
	Read   int    // how many symbols have been read
}

// A Tree is a parse tree in prefix order: a node's parent comes before it, and
// sisters stand left to right. It is flat so that no depth can overflow a stack.
type Tree []Node

// A Node is a node of a [Tree]. Each symbol of the word is a leaf node, below
// the node of its category or rule.
type Node struct {
	Parent int    `json:"parent"`         // -1 at the root
	Label  string `json:"label"`          // a category, a nonterminal or a symbol
	Rule   string `json:"rule,omitempty"` // how it was built, such as "FA"
	Leaf   bool   `json:"leaf,omitempty"` // Label is a symbol of the word, or ε
	From   int    `json:"from"`           // it covers the symbols From to To-1
	To     int    `json:"to"`
}
