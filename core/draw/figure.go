// Package draw turns models into figures, and figures into Graphviz's DOT.
//
// A [Figure] says what is shown and nothing of where: the same value gives the
// picture and its equivalent as a table. Whatever text it holds is drawn as
// itself, never read as markup, and fits the shape around it.
package draw

import "strconv"

// Labels says what the states of a figure show.
type Labels string

// The labellings. Any other value means ByCategory.
const (
	ByCategory Labels = "category" // the state's category, or its name
	ByShortest Labels = "shortest" // the state's shortest string
)

// Options chooses among the pictures of a model. The zero value is the default.
type Options struct {
	Labels Labels `json:"labels,omitempty"`
	// Full draws every state, where the default simplifies a lexicon's automata, and
	// folds the counts and keywords of a context-free grammar or a long expression.
	Full bool `json:"full,omitempty"`
	// Stacked sets one automaton above another, for a narrow screen.
	Stacked bool `json:"stacked,omitempty"`
	// Hide is the least traffic of an edge of a probabilistic automaton, from 0 to 1: see
	// [Traffic]. If it is nil, a large machine has just its busiest edges.
	Hide *float64 `json:"hide,omitempty"`
}

// OptionsOf reads the options among those of a link's view. It leaves out a value that it cannot read.
func OptionsOf(view map[string]string) Options {
	options := Options{Labels: Labels(view["labels"]), Full: view["full"] == "true"}
	if hide, err := strconv.ParseFloat(view["hide"], 64); err == nil && hide >= 0 && hide <= 1 {
		options.Hide = &hide
	}
	return options
}

// A Figure is one or more automata, or a box of rules. Each ID in it is the id
// of an element of the SVG.
type Figure struct {
	// Title says what is drawn, such as "Recursive automaton".
	Title  string  `json:"title"`
	Groups []Group `json:"groups,omitempty"`
	Nodes  []Node  `json:"nodes,omitempty"`
	Edges  []Edge  `json:"edges,omitempty"`
	Rules  []Rule  `json:"rules,omitempty"`
	// Stacked is set if the groups stand one above the other, not side by side.
	Stacked bool `json:"stacked,omitempty"`
	// Downward is set if edges run from top to bottom, not from left to right.
	Downward bool `json:"downward,omitempty"`
	// Frames is set if the groups are a grammar's nonterminals. The first node of each
	// bears its name, and is where a call of it starts.
	Frames bool `json:"frames,omitempty"`
	// Folded is set if an edge may stand for a chain of states: a count, or keywords.
	Folded bool `json:"folded,omitempty"`
	// Traffic is set for a whole probabilistic automaton.
	Traffic *Traffic `json:"traffic,omitempty"`
	// Note is drawn under the figure, and says what it hides.
	Note string `json:"note,omitempty"`
}

// A Group is one automaton of several, in a frame. Its class is "group".
type Group struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// A Node is a state. Its classes are "state" and, if they apply, "start" and
// "final", and "head" for the first of a grammar's frame. The arrow into a start state has the class "entry".
type Node struct {
	ID    string `json:"id"`
	Group string `json:"group,omitempty"` // the ID of its group
	// State is its number in its automaton.
	State int `json:"state"`
	// Label is the text drawn: Name or Shortest, as the options ask.
	Label string `json:"label"`
	// Under is drawn below the label: the contexts of a concept, or how often strings end in a state.
	Under string `json:"under,omitempty"`
	Name  string `json:"name"` // its category, or its name
	// Shortest is the shortest string that leads to the state of a finite automaton or a frame,
	// or that has a recursive automaton's category. It is "∅" if none does, and
	// ends in "…" if it is very long.
	Shortest string `json:"shortest"`
	Start    bool   `json:"start,omitempty"`
	Final    bool   `json:"final,omitempty"`
	// Here marks the state at the centre of a [Neighbourhood], and is a class too.
	Here bool `json:"here,omitempty"`
}

// An EdgeKind says what an edge reads. It is also the edge's class.
type EdgeKind string

// The kinds of edge.
const (
	Word     EdgeKind = "word"     // one of its symbols or strings; solid
	Call     EdgeKind = "call"     // a string of the state that it calls; dashed
	Handover EdgeKind = "handover" // passes to the other automaton of a pair; dotted
	Includes EdgeKind = "includes" // joins a concept to one just below it; a plain line
)

// An Edge stands for all the word transitions from one node to another, or for
// one transition of another kind.
type Edge struct {
	ID    string   `json:"id"`
	Kind  EdgeKind `json:"kind"`
	From  string   `json:"from"` // node IDs
	To    string   `json:"to"`
	Label string   `json:"label"` // the text drawn
	// Symbols holds a word edge's symbols, with "" for an ε-transition and a
	// negated class for the other symbol of an open alphabet. Folded strings are not among them.
	Symbols []string `json:"symbols,omitempty"`
	// Calls is the ID of the node whose language the edge reads, if any.
	Calls string `json:"calls,omitempty"`
	// Shares are the rows of the label of a probabilistic automaton's edge, and Traffic
	// is how many times a string takes it, on average.
	Shares  []Share `json:"shares,omitempty"`
	Traffic float64 `json:"traffic,omitempty"`
}

// A Rule is a nonterminal with all its right sides. The rules of a figure are
// drawn in one box, whose id and class are "rules".
type Rule struct {
	Left   string   `json:"left"`
	Rights []string `json:"rights"`
}
