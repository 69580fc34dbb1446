package samples

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// This file reads the labelled trees of a treebank, (S (NP John) (VP runs)), and of
// a textbook, [S [NP John] [VP runs]]. It keeps their words and constituents.

// takeTrees rewrites each tree with plain brackets, as [John runs]. A tree may go on
// over several lines.
func (r *sampleReader) takeTrees(entries []entry) ([]entry, error) {
	if r.asText() || r.options["brackets"] == "off" {
		return entries, nil
	}
	taken := entries[:0]
	for len(entries) > 0 {
		e, lines := entries[0], 1
		if pair := treeBrackets(e.text); pair != nil && (r.known == nil || !r.spellsKnown(e.text)) {
			if text, n := readTree(entries, pair); n == unclosedTree && !r.testing {
				return nil, e.ambiguous("this looks like a labelled tree, but a bracket is never closed", "brackets",
					[2]string{"off", "brackets are parts of words"})
			} else if n > 0 {
				e.text, e.bracketed, lines = text, true, n
			}
		}
		taken, entries = append(taken, e), entries[lines:]
	}
	return taken, nil
}

var treePairs = [][]string{{"(", ")"}, word.BracketPunctuation}

// treeBrackets returns the brackets of a line that opens as a tree does, or nil.
func treeBrackets(line string) []string {
	for _, pair := range treePairs {
		if rest, opens := strings.CutPrefix(line, pair[0]); opens {
			root, _ := cutField(strings.TrimLeft(rest, pair[0]+" "))
			if isCategory(root) && (root == strings.ToUpper(root) || pair[0] == "(") {
				return pair
			}
		}
	}
	return nil
}

// isCategory reports whether a name begins with a capital, as NP, Det and -NONE- do.
func isCategory(name string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(name, "-"))
	return unicode.IsUpper(first)
}

// A treeReader gathers the words and constituents of a tree, a token at a time.
type treeReader struct {
	names  []string
	spans  []word.Span
	open   []int32 // where each open constituent begins
	label  string  // of the innermost one
	fresh  bool    // the last token opened it
	nested bool
	small  bool // some word is not all capitals, as an operand of (AND A (OR B C)) is
}

// readTree returns the tree that the entries begin with, and how many it takes. That
// is 0 if they are not one, or [unclosedTree].
func readTree(entries []entry, pair []string) (text string, lines int) {
	var t treeReader
	for i, e := range entries {
		if i > 0 && e.isLabelled() || i == maxTreeLines {
			break
		}
		ended := false
		for token := range word.Fields(e.text, pair...) {
			if ended || !t.take(token, pair) {
				return "", 0
			}
			ended = len(t.open) == 0
		}
		if ended && t.nested && t.small {
			alphabet := word.NewAlphabet(t.names...)
			return alphabet.FormatBrackets(alphabet.Word(t.names...), t.spans), i + 1
		} else if ended {
			return "", 0
		}
	}
	if t.nested && t.small {
		return "", unclosedTree
	}
	return "", 0
}

const unclosedTree = -1

// maxTreeLines keeps a text of unclosed brackets from taking quadratic time.
const maxTreeLines = 1000

// take reports whether a tree can go on with a token.
func (t *treeReader) take(token word.Token, pair []string) bool {
	fresh, here := t.fresh, int32(len(t.names))
	t.fresh = token.Is(pair[0])
	switch {
	case t.fresh:
		t.open = append(t.open, here)
		t.nested = t.nested || len(t.open) > 1 && !fresh
		return len(t.open) <= word.MaxNesting && (!fresh || len(t.open) == 2) // Only the root may lack a label.
	case token.Is(pair[1]):
		span := word.Span{From: t.open[len(t.open)-1], To: here}
		t.open, t.label = t.open[:len(t.open)-1], ""
		whole := len(t.open) == 0 && here > 0
		if (span.To-span.From > 1 || whole) && !slices.Contains(t.spans[max(len(t.spans)-1, 0):], span) {
			t.spans = append(t.spans, span)
		}
		return !fresh
	case fresh:
		t.label = token.Text
		return isCategory(token.Text) || !strings.ContainsFunc(token.Text, unicode.IsLetter)
	case t.label != "-NONE-": // That marks a word that is not spoken.
		t.names = append(t.names, token.Text)
		t.small = t.small || strings.ToUpper(token.Text) != token.Text || !strings.ContainsFunc(token.Text, unicode.IsUpper)
	}
	return true
}
