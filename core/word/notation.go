package word

import "strings"

// A Notation is how the lines of a sample were read, where its symbols alone do
// not say. Each field is the value of the reader's option of that name, or "".
// A model has the alphabet of its sample, and so reads tested lines the same way.
type Notation struct {
	Symbols  string `json:"symbols,omitempty"`
	Labels   string `json:"labels,omitempty"`
	Commas   string `json:"commas,omitempty"`
	Brackets string `json:"brackets,omitempty"`
	Prose    string `json:"prose,omitempty"`
	Comments string `json:"comments,omitempty"`
	Tags     string `json:"tags,omitempty"`
	// Events is "on" if the symbols are the activities of an event log, and the rest say how that was read.
	Events    string `json:"events,omitempty"`
	Case      string `json:"case,omitempty"`
	Activity  string `json:"activity,omitempty"`
	Response  string `json:"response,omitempty"`
	Time      string `json:"time,omitempty"`
	Lifecycle string `json:"lifecycle,omitempty"`
	Capitals  string `json:"capitals,omitempty"`
	// Traces is "moore" if the outputs of a trace begin with that of the start state.
	Traces string `json:"traces,omitempty"`
}

// OfOutputs returns the notation of the outputs of pairs whose inputs have this one.
func (n Notation) OfOutputs() Notation {
	switch {
	case n.Tags != "":
		return Notation{Symbols: "text"}
	case n.Symbols == "letters":
		return Notation{Symbols: n.Symbols}
	}
	return Notation{}
}

// Notation returns how lines are read into these symbols.
func (a *Alphabet) Notation() Notation { return a.notation }

// Events reports whether words are the traces of a log's cases, and so no sentences.
func (a *Alphabet) Events() bool { return a.notation.Events == "on" }

// Spaced reports whether a plain text has a space between its symbols.
func (a *Alphabet) Spaced() bool {
	return a.notation.Symbols == "words" || a.notation.Symbols != "text" && !a.graphemes
}

// Plain writes w with no quotes and no sign for the empty word, as another program would read it.
func (a *Alphabet) Plain(w Word) string {
	if a.Spaced() {
		return strings.Join(a.Spell(w), " ")
	}
	return strings.Join(a.Spell(w), "")
}

// SetNotation is for whoever made the alphabet, before it is shared.
func (a *Alphabet) SetNotation(n Notation) { a.notation = n }

// WithNotation returns the same symbols in another notation.
func (a *Alphabet) WithNotation(n Notation) *Alphabet {
	other := *a
	other.notation = n
	return &other
}
