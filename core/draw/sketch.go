package draw

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A sketch collects the nodes and edges of a figure.
type sketch struct {
	Figure
	alphabet *word.Alphabet
	options  Options
	parallel map[[2]string]int // the word edge between two nodes
	reads    map[int]word.Word // the symbols of each word edge
	strings  map[int][]string  // and the texts of its counts and keywords
	// symbolText shows a symbol on an edge.
	symbolText func(name string) string
}

func newSketch(title string, alphabet *word.Alphabet, options Options) *sketch {
	return &sketch{
		Figure{Title: title}, alphabet, options, map[[2]string]int{}, map[int]word.Word{}, map[int][]string{}, symbolText,
	}
}

// titleIfFinite says so of a recursive automaton that calls nothing.
func (s *sketch) titleIfFinite() {
	if !slices.ContainsFunc(s.Edges, func(e Edge) bool { return e.Kind != Word }) {
		s.Title = "Finite automaton"
	}
}

func (s *sketch) addNode(n Node) {
	n.Label = n.Name
	if s.options.Labels == ByShortest {
		n.Label = n.Shortest
	}
	s.Nodes = append(s.Nodes, n)
}

// maxSpelled is more symbols than a label shows.
const maxSpelled = 100

// spell shows w, or ∅ if there is no such word.
func (s *sketch) spell(w word.Word, exists bool) string {
	if !exists {
		return "∅"
	}
	if len(w) == 0 {
		return symbolText("")
	}
	names := s.alphabet.Spell(w[:min(len(w), maxSpelled)])
	for i, name := range names {
		names[i] = nameText(s.alphabet, name)
	}
	if len(w) > maxSpelled {
		names = append(names, "…")
	}
	if s.alphabet.Graphemes() {
		return strings.Join(names, "")
	}
	return strings.Join(names, " ")
}

// spellingWork bounds the search for one state's shortest string, which can be
// exponentially long. The figure is drawn all the same.
const spellingWork = 100 * maxSpelled

// spellShortest shows what such a search gave.
func (s *sketch) spellShortest(w word.Word, exists bool, err error) string {
	if err != nil {
		return "…"
	}
	return s.spell(w, exists)
}

// symbolText shows a symbol as itself, and "" as ε. It adds quotation marks only
// to one that would pass for the empty word or the empty set, or for several or a class.
func symbolText(name string) string {
	switch {
	case name == "":
		return "ε"
	case name == "ε" || name == "λ" || name == "∅" || name == "," || strings.ContainsFunc(name, unicode.IsSpace),
		len(name) > 2 && name[0] == '[' && strings.ContainsAny(name, "-^"):
		return quoted(name)
	}
	return name
}

func quoted(name string) string { return "“" + name + "”" }

func (s *sketch) addEdge(e Edge) {
	e.ID = "e" + strconv.Itoa(len(s.Edges))
	s.Edges = append(s.Edges, e)
}

// wordEdge returns the index of the word edge between two nodes, which it adds if it is new.
func (s *sketch) wordEdge(from, to string) int {
	i, ok := s.parallel[[2]string{from, to}]
	if !ok {
		i = len(s.Edges)
		s.parallel[[2]string{from, to}] = i
		s.addEdge(Edge{Kind: Word, From: from, To: to})
	}
	return i
}

// addWord adds a symbol to the word edge between two nodes.
func (s *sketch) addWord(from string, symbol word.Symbol, to string) {
	i, name := s.wordEdge(from, to), ""
	if symbol == s.alphabet.Other() {
		name = nameText(s.alphabet, s.alphabet.Name(symbol))
	} else if symbol != automaton.Epsilon {
		name = s.alphabet.Name(symbol)
	}
	s.Edges[i].Symbols, s.reads[i] = append(s.Edges[i].Symbols, name), append(s.reads[i], symbol)
}

func (s *sketch) finish() (*Figure, error) {
	if err := within("edges", len(s.Edges), MaxEdges); err != nil {
		return nil, err
	}
	for i, e := range s.Edges {
		if e.Kind == Word {
			slices.Sort(s.reads[i])
			slices.Sort(s.strings[i])
			s.Edges[i].Label = strings.Join(append(Abridge(s.alphabet, s.reads[i], s.symbolText), s.strings[i]...), ", ")
		}
	}
	return &s.Figure, nil
}
