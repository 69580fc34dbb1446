package probing

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// reading is what is found out before there is an automaton: how texts are cut and grouped.
type reading struct {
	lexer     *tokens.Lexer
	spellings map[token]*spelling
	// The examples, shortest first, and the counter-examples.
	seeds, weeds []*seed

	// The kinds of group.
	brackets                               [len(opening)]*bracket
	bare, phrase                           *bracket
	element, interior, attributes, content *bracket
	// expression is the entry state that is tried first for expressions, or nil if the language has none.
	expression *state

	// If indentation matters: one step of it, the deepest in a written grammar, and its group and label.
	unit    word.Word
	depth   int
	block   *bracket
	newline *label

	// The white space that the seeds have. freeLines is set if a line break is as good as a blank.
	anyGap, blank *label
	freeLines     bool
}

func newReading() reading {
	return reading{
		spellings: map[token]*spelling{}, bare: &bracket{}, phrase: &bracket{},
		element: &bracket{}, interior: &bracket{}, attributes: &bracket{}, content: &bracket{},
	}
}

// begin cuts and groups the sample, and makes the start state.
func (l *learning) begin() error {
	var words []word.Word
	examples := word.Sorted(l.task.Sample.Positive)
	for _, e := range examples {
		words = append(words, e.Word)
	}
	l.doing = "finding the tokens"
	l.lexer = tokens.New(l.teacher.Alphabet(), words, func(w word.Word) bool { return l.ask(w, l.whetherEnclosure) })
	for _, w := range words {
		l.seeds = append(l.seeds, l.read(w))
		l.noteSpellings(l.seeds[len(l.seeds)-1])
	}
	for _, e := range l.task.Sample.Negative {
		l.weeds = append(l.weeds, l.read(e.Word))
	}
	l.findIndentation()
	l.findKeywords()
	l.findSpacing()
	l.doing = "finding what nests"
	for _, s := range slices.Concat(l.seeds, l.weeds) {
		eachGroup(s.root, l.nestMarkup)
		eachGroup(s.root, l.nestBrackets)
	}
	for i, s := range l.seeds {
		if e := examples[i]; depthOf(s.root) > maxDepth {
			message := fmt.Sprintf("this example nests more than %d brackets deep: shorten it", maxDepth)
			return &word.Error{Source: e.Place().Source, Line: int(e.Line), Message: message}
		}
	}
	l.nestKeywords()
	l.newState(context{}, l.seeds[0].text, cmp.Or(l.block, l.bare))
	l.findPhrases()
	return nil
}

// findSpacing makes the labels of white space.
func (l *learning) findSpacing() {
	blank, lines := l.lexer.Gap(tokens.Blanks), l.lexer.Gap(tokens.Lines)
	if lines != nil {
		l.anyGap = l.gapLabel([]word.Word{slices.Concat(lines, blank), blank, l.lexer.Gap(tokens.Line)},
			append(l.lexer.LineForms(), tokens.Space, tokens.Blanks, tokens.Indent)...)
		l.gapLabel([]word.Word{lines}, l.lexer.LineForms()...)
		if comments := l.lexer.Gap(tokens.Comments); comments != nil {
			l.gapLabel([]word.Word{comments}, tokens.Comments)
		}
		middle := l.seeds[len(l.seeds)/2:]
		l.freeLines = l.unit == nil && !slices.ContainsFunc(middle[:min(3, len(middle))], func(s *seed) bool {
			return !l.ask(l.spell(l.broken(s)), l.whetherLines)
		})
	}
	if blank != nil {
		l.blank = l.gapLabel([]word.Word{blank}, tokens.Space, tokens.Blanks)
	}
}

// broken returns a seed with a line break before each blank. If it has none, they go before its signs.
func (l *learning) broken(s *seed) (t text) {
	spaced := slices.ContainsFunc(s.flat, (*item).isBlank)
	for i, x := range s.flat {
		if x.isBlank() || !spaced && i > 0 && x.is(tokens.Sign) {
			t = append(t, piece{word: l.lexer.Gap(tokens.Line)})
		}
		t = append(t, s.text[i])
	}
	return t
}
