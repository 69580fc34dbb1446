package samples

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// opensStructure reports whether a line is to be read as a structure. With a
// space before its bracket, "FA (" is one only if the line ends as one does.
func opensStructure(line string) bool {
	if len(line) < 3 || line[1]|' ' != 'a' {
		return false
	}
	return word.StartsStructure(line) ||
		strings.HasSuffix(line, ")") && strings.Contains(line, ",") &&
			word.StartsStructure(line[:2]+strings.TrimSpace(line[2:]))
}

// A structureReader reads one structure after another, in the same room.
type structureReader struct {
	entry
	all     []word.Token
	tokens  []word.Token // those of all that are still to be read
	onRight []bool       // for each open node: is its left daughter read?
	leaves  []string
	shape   word.Shape
}

// structure returns the leaves and shape of an entry that opens as a structure. The
// leaves are valid until the next call.
func (r *structureReader) structure(e entry) ([]string, word.Shape, error) {
	if word.NestsTooDeep(e.text) {
		return nil, nil, e.tooDeep()
	}
	r.entry, r.all, r.onRight, r.leaves, r.shape = e, r.all[:0], r.onRight[:0], r.leaves[:0], r.shape[:0]
	for token := range word.Fields(e.text, word.StructurePunctuation...) {
		r.all = append(r.all, token)
	}
	r.tokens = r.all
	err := r.read()
	return r.leaves, slices.Clone(r.shape), err
}

// read reads tree := FA(tree, tree) | BA(tree, tree) | word.
func (r *structureReader) read() error {
	for {
		if len(r.tokens) == 0 || r.tokens[0].Kind == word.Punctuation {
			return r.expected("a word, FA( or BA(")
		}
		token := r.tokens[0]
		if len(r.tokens) > 1 && r.tokens[1].Is("(") {
			if token.Kind != word.Bare || !word.StartsStructure(token.Text+"(") {
				return r.expected("FA or BA before the bracket")
			}
			r.onRight = append(r.onRight, false)
			r.shape = append(r.shape, word.FA)
			if token.Text[0]|' ' == 'b' {
				r.shape[len(r.shape)-1] = word.BA
			}
			r.tokens = r.tokens[2:]
			continue
		}
		if token.IsEmptyWord() {
			return r.fault("a structure cannot hold the empty word; put %s in quotes if it is a symbol", token.Text)
		}
		r.leaves, r.shape, r.tokens = append(r.leaves, token.Text), append(r.shape, word.Leaf), r.tokens[1:]
		for len(r.onRight) > 0 && r.onRight[len(r.onRight)-1] {
			if !r.take(")") {
				return r.expected("a closing bracket")
			}
			r.onRight = r.onRight[:len(r.onRight)-1]
		}
		if len(r.onRight) == 0 && len(r.tokens) == 0 {
			return nil
		}
		if len(r.onRight) == 0 {
			return r.expected("the end of the line")
		}
		if !r.take(",") {
			return r.expected("a comma and a second part")
		}
		r.onRight[len(r.onRight)-1] = true
	}
}

func (r *structureReader) take(punctuation string) bool {
	found := len(r.tokens) > 0 && r.tokens[0].Is(punctuation)
	if found {
		r.tokens = r.tokens[1:]
	}
	return found
}

func (r *structureReader) expected(what string) error {
	if len(r.tokens) == 0 {
		return r.fault("the structure ends early: expected %s", what)
	}
	err := r.fault("expected %s, found %s", what, word.Excerpt(r.tokens[0].Text))
	if r.label == 0 {
		err.Column = r.tokens[0].Column(r.text)
	}
	return err
}
