package format

import (
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// readNoted reads a model, and gives its alphabet the notation that the text states.
func (f Format) readNoted(text string, options map[string]string) (model.Model, error) {
	var n word.Notation
	if f.noted {
		n, text = samples.CutNotation(text)
	}
	m, err := f.read(text, options)
	if err == nil && m.Alphabet().Tagged() {
		n.Tags = word.Tagged.Tags
	}
	if err == nil && n != (word.Notation{}) {
		setNotation(m, n)
	}
	return m, err
}

// setNotation gives a model that is not yet shared its notation, and its outputs theirs.
func setNotation(m model.Model, n word.Notation) {
	m.Alphabet().SetNotation(n)
	if t, ok := m.(model.Transduction); ok && n.OfOutputs() != (word.Notation{}) && t.Outputs() != t.Alphabet() {
		t.Outputs().SetNotation(n.OfOutputs())
	}
}

// Noted puts the notation of m above its text, if the named format has a place for it.
func Noted(name string, m model.Model, text string) string {
	if f, _ := Named(name); !f.noted {
		return text
	}
	n := m.Alphabet().Notation()
	if n.Brackets == "on" && samples.ExpectsBrackets(m) {
		n.Brackets = ""
	}
	return samples.NotationLine(n) + text
}
