package distributional

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// maxOccurrences bounds the spans of all the words in an index. Each can cost
// 60 bytes, and a browser tab should stay near half a gigabyte.
const maxOccurrences = 1 << 23

var errTooManySubstrings = budget.Exhausted(fmt.Sprintf(
	"the examples have more than %d substrings (n symbols have about n²/2); use fewer or shorter ones", maxOccurrences))

// A substring is the number of a distinct string in an [index].
type substring int32

// empty is the empty string.
const empty substring = 0

// A context is what stands before and after a substring. Equal contexts are
// equal values, so a context can key a map.
type context struct{ left, right substring }

// An occurrence is the symbols from to to-1 of one of an index's texts.
type occurrence struct{ text, from, to int32 }

// A text is a word with the number of each of its spans.
type text struct {
	word  word.Word
	spans []substring // by start, then by end
}

// startingAt returns the substrings that start at from, by their lengths.
func (t text) startingAt(from int) []substring {
	n := len(t.word) + 1
	return t.spans[from*n-from*(from-1)/2:][:n-from]
}

func (t text) substring(from, to int) substring { return t.startingAt(from)[to-from] }

func (t text) context(from, to int) context {
	return context{t.substring(0, from), t.substring(to, len(t.word))}
}

// An index numbers the substrings of some words, in the order met, by a trie of
// their suffixes. Adding a word changes no number.
type index struct {
	texts []text
	first []occurrence // by substring
	// Most nodes have one child, which their first occurrence gives. The table
	// holds only the others. A trie.Trie, which holds all, takes twice as long on
	// 1,000 words of 50 symbols.
	branches    hashing.Table[uint64, substring]
	occurrences int
}

func newIndex() *index { return &index{first: []occurrence{empty: {}}} }

// add indexes w, in time quadratic in its length, and appends it to the texts.
func (x *index) add(b *budget.Budget, w word.Word) error {
	size := (len(w) + 1) * (len(w) + 2) / 2
	x.occurrences += size
	if x.occurrences > maxOccurrences {
		return errTooManySubstrings
	}
	number, t := int32(len(x.texts)), text{w, make([]substring, size)}
	x.texts = append(x.texts, t)
	if cap(x.first)-len(x.first) < size { // Doubling copies less than append would.
		x.first = slices.Grow(x.first, max(size, len(x.first)))
	}
	for from := range w {
		row, fresh := t.startingAt(from), false
		for i, s := range w[from:] {
			next := empty
			if !fresh {
				next = x.child(row[i], s)
			}
			if next == empty {
				next = substring(len(x.first))
				if !fresh {
					branch, _ := x.branches.Put(hashing.Pair(row[i], s))
					*branch = next
				}
				x.first, fresh = append(x.first, occurrence{number, int32(from), int32(from + i + 1)}), true
			}
			row[i+1] = next
		}
		if err := b.Spend(4 * len(row)); err != nil {
			return err
		}
	}
	return nil
}

// child returns u followed by s, or empty if the index lacks that.
func (x *index) child(u substring, s word.Symbol) substring {
	o := x.first[u]
	if w := x.texts[o.text].word; u != empty && int(o.to) < len(w) && w[o.to] == s {
		return u + 1
	}
	child, _ := x.branches.Get(hashing.Pair(u, s))
	return child
}

// spell returns the symbols of u. The caller must not change them.
func (x *index) spell(u substring) word.Word {
	o := x.first[u]
	return x.texts[o.text].word[o.from:o.to]
}

// whole returns the text in which u was first met, and its span there.
func (x *index) whole(u substring) (t text, from, to int) {
	o := x.first[u]
	return x.texts[o.text], int(o.from), int(o.to)
}

// clip returns a substring that is not empty without its first or its last symbol, and that symbol.
func (x *index) clip(u substring, first bool) (substring, word.Symbol) {
	t, from, to := x.whole(u)
	if first {
		return t.substring(from+1, to), t.word[from]
	}
	return t.substring(from, to-1), t.word[to-1]
}

// formatContext writes a context for people.
func (x *index) formatContext(alphabet *word.Alphabet, c context) string {
	return tupleText(alphabet.Format(x.spell(c.left)), alphabet.Format(x.spell(c.right)))
}

// tupleText writes the parts of a context.
func tupleText(parts ...string) string {
	for i, part := range parts {
		parts[i] = word.SetApart(part)
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
