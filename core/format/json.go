package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// JSONVersion is the version of the files that [WriteJSON] writes. Every later
// release reads them.
const JSONVersion = 1

// A saved model is a header and then flat lists, whose items refer to symbols,
// states and each other by their place in a list, from 0. Nothing nests, so a
// file is as small as its model however much of it is shared.
type header struct {
	Version  int        `json:"version"`
	Kind     model.Kind `json:"kind"`
	Alphabet []string   `json:"alphabet"`
	// Other is the place of the symbol that stands for every name that is not listed.
	Other    ref           `json:"other,omitempty"`
	Notation word.Notation `json:"notation,omitzero"`
}

func headerOf(m model.Model) header {
	a := m.Alphabet()
	return header{JSONVersion, m.Kind(), append([]string{}, a.Names()...), otherOf(a), a.Notation()}
}

func otherOf(a *word.Alphabet) ref {
	if !a.IsOpen() {
		return nil
	}
	return refTo(a.Other())
}

// A ref is a place in a list. It is a pointer so that a missing one is not 0.
type ref = *int

func refTo[T ~int | ~int32](i T) ref { return new(int(i)) }

// A saved value is what the file of one kind of model decodes to.
type saved interface {
	// restore returns the model, or anything at all if it leaves an error in c.
	restore(c *checker) model.Model
}

// A codec makes the saved value of a kind of model: from a model, or empty to decode into.
type codec struct {
	save  func(m model.Model) saved // nil if m is not of the type of its kind
	blank func() saved
}

// savedBy returns the codec of the models that save takes, and of the values that it gives.
func savedBy[M, S any, P interface {
	*S
	saved
}](save func(header, M) P) *codec {
	return &codec{
		save: func(m model.Model) saved {
			if typed, ok := m.(M); ok {
				return save(headerOf(m), typed)
			}
			return nil
		},
		blank: func() saved { return P(new(S)) },
	}
}

// WriteJSON writes any model whole: names, order and unused parts are kept.
func WriteJSON(m model.Model) (string, error) {
	var file saved
	if c := entryOf(m.Kind()).saved; c != nil {
		file = c.save(m)
	}
	if file == nil {
		return "", fmt.Errorf("a model of kind %s cannot be saved", m.Kind())
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(file)
	return out.String(), err
}

// ReadJSON reads what [WriteJSON] writes. It checks every reference and refuses
// unknown fields, so a model that it returns is whole and well formed.
func ReadJSON(text string) (model.Model, error) {
	data := PlainJSON(text)
	var h struct {
		header
		Packed present `json:"packed"`
	}
	if err := json.Unmarshal(data, &h); err != nil && h.Version <= JSONVersion {
		return nil, JSONError("a saved model", data, err)
	}
	h.Kind = model.Kind(strings.ToLower(strings.TrimSpace(string(h.Kind))))
	file, err := h.blank()
	if err != nil {
		return nil, err
	}
	if h.Packed {
		file = &savedPacked{}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(file); err != nil {
		return nil, JSONError("a saved model", data, err)
	}
	c := h.checker()
	if c.err != nil {
		return nil, c.err
	}
	m := file.restore(c)
	if c.err != nil {
		return nil, c.err
	}
	setNotation(m, h.Notation)
	return m, nil
}

// present notes that a field is there, without decoding it.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

// blank returns the value to decode the rest of the file into.
func (h header) blank() (saved, error) {
	switch {
	case h.Version > JSONVersion:
		return nil, word.Errorf(0, "this model was saved by a newer release of Gramfold (version %d): update to open it",
			h.Version)
	case h.Version < 1:
		return nil, word.Errorf(0, `this is not a saved model: it has no "version"`)
	case h.Kind == "":
		return nil, word.Errorf(0, `this is not a saved model: it has no "kind"`)
	}
	if c := entryOf(h.Kind).saved; c != nil {
		return c.blank(), nil
	}
	return nil, word.Errorf(0, "this is not a saved model: %s is no kind of model", word.Excerpt(string(h.Kind)))
}

// JSONError words a decoder's error in a file that should be what is named.
func JSONError(what string, data []byte, err error) error {
	lineAt := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return word.Errorf(lineAt(e.Offset), "this is not JSON: %v", e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && e.Field != "" {
		return word.Errorf(lineAt(e.Offset), "%q cannot hold this %s", strings.TrimPrefix(e.Field, "header."), e.Value)
	} else if ok {
		return word.Errorf(1, "this is not %s: it is a JSON %s", what, e.Value)
	}
	return word.Errorf(0, "this is not %s: %s", what, strings.TrimPrefix(err.Error(), "json: "))
}

// A checker turns a file's references into indexes, and keeps the first fault.
// Once it has one, its answers must not be used to index anything.
type checker struct {
	kind     model.Kind
	alphabet *word.Alphabet
	symbols  []word.Symbol // by place in the file, which need not be sorted
	err      error
}

// newChecker returns a checker of the given symbols. If one is the other symbol, their alphabet is open.
func newChecker(kind model.Kind, names []string, other ref) *checker {
	c := &checker{kind: kind}
	for i, name := range names {
		names[i] = word.Normalize(name)
	}
	c.distinct("symbol", names)
	c.alphabet = word.NewAlphabet(names...)
	if other != nil {
		if i := c.index("symbol", other, len(names)); c.err == nil {
			c.alphabet = word.NewOpenAlphabet(slices.Concat(names[:i], names[i+1:])...)
		}
	}
	c.symbols = c.alphabet.Word(names...)
	return c
}

// checker returns a checker of the header's alphabet, which may be open.
func (h header) checker() *checker {
	c := newChecker(h.Kind, h.Alphabet, h.Other)
	fields := samples.NotationFields(&h.Notation)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if value := *fields[name]; value != "" && samples.CheckOptions(map[string]string{name: value}) != nil {
			c.fail("its notation has %s for %q, which this release does not know", word.Excerpt(value), name)
		}
	}
	c.alphabet.SetNotation(h.Notation)
	return c
}

func (c *checker) fail(format string, args ...any) {
	if c.err == nil {
		c.err = word.Errorf(0, "the saved model is damaged: "+format, args...)
	}
}

// distinct checks that no name is empty or repeated.
func (c *checker) distinct(what string, names []string) {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		switch {
		case name == "":
			c.fail("a %s has no name", what)
		case seen[name]:
			c.fail("the %s %s is listed twice", what, word.Excerpt(name))
		}
		seen[name] = true
	}
}

// index checks that r is a place in a list of n.
func (c *checker) index(what string, r ref, n int) int {
	switch {
	case r == nil:
		c.fail("a %s's number is missing", what)
	case *r < 0 || *r >= n:
		c.fail("it refers to %s %d, where only %d are defined", what, *r, n)
	default:
		return *r
	}
	return 0
}

func (c *checker) symbol(r ref) word.Symbol {
	i := c.index("symbol", r, len(c.symbols))
	if c.err != nil {
		return word.Unknown
	}
	return c.symbols[i]
}
