package probing

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// Where indentation matters, an indented block is a group, and a line break is followed by as much indentation
// as its depth needs. So all depths share their states. Only the written grammar has rules for each.

// leastDepth is how deep blocks may nest in a written grammar, unless a seed goes as deep.
const leastDepth = 4

// A line is the start of one that no bracket holds.
type line struct {
	at     int       // the place of its line break among the pieces of a seed
	indent word.Word // which is the next piece, unless it is empty
}

func (l *learning) linesOf(s *seed) (lines []line) {
	depth := 0
	for i, x := range s.flat {
		sign := l.signOf(x)
		depth = max(0, depth+count(strings.ContainsRune(opening, sign))-count(strings.ContainsRune(closing, sign)))
		if depth > 0 || !x.isGap() || x.isBlank() {
			continue
		}
		lines = append(lines, line{at: i})
		if i+1 < len(s.flat) && s.flat[i+1].isBlank() {
			lines[len(lines)-1].indent = s.flat[i+1].word
		}
	}
	return lines
}

// findIndentation sets the unit of indentation, if the seeds have one and the teacher refuses ragged lines.
func (l *learning) findIndentation() {
	var unit word.Word
	var indented []*seed
	for _, s := range l.seeds {
		depth := 0
		for _, line := range l.linesOf(s) {
			if unit == nil {
				unit = line.indent
			}
			next := len(line.indent) / max(1, len(unit))
			if next > depth+1 || next > maxDepth || !slices.Equal(line.indent, slices.Repeat(unit, next)) {
				return
			}
			if depth = next; depth > 0 && !slices.Contains(indented, s) {
				indented = append(indented, s)
			}
			l.depth = max(l.depth, depth+1, leastDepth)
		}
	}
	if !slices.ContainsFunc(indented[max(0, len(indented)-3):], func(s *seed) bool {
		ragged := slices.Clone(s.text)
		for n, line := range l.linesOf(s) {
			if line.at+1 < len(ragged) {
				ragged[line.at+1].word = slices.Concat(slices.Repeat(unit[:1], n), ragged[line.at+1].word)
			}
		}
		return !l.ask(l.spell(ragged), l.whetherRagged)
	}) {
		return
	}
	l.unit = unit
	indenting := func(example tokens.Form, forms ...tokens.Form) *label {
		probe := text{{word: l.lexer.Gap(example), indents: true}}
		return l.label(label{token: token{gap: true, indents: true}, forms: setOf(forms), probes: []text{probe}})
	}
	l.newline = indenting(tokens.Lines, l.lexer.LineForms()...)
	if l.lexer.Gap(tokens.Comments) != nil {
		indenting(tokens.Comments, tokens.Comments)
	}
	l.block = &bracket{text{{word: l.lexer.Gap(tokens.Line), indents: true, shift: 1}}, text{{shift: -1}}}
	for _, s := range slices.Concat(l.seeds, l.weeds) {
		l.nestBlocks(s)
	}
}

// nestBlocks takes the indentation out of a seed, and groups its blocks.
func (l *learning) nestBlocks(s *seed) {
	old, lines := *s, l.linesOf(s)
	s.text, s.flat = nil, nil
	rows := [][]*item{nil}
	add := func(p piece, of *spelling) {
		x := &item{from: len(s.text), to: len(s.text) + 1, spelling: of}
		s.text, s.flat, rows[len(rows)-1] = append(s.text, p), append(s.flat, x), append(rows[len(rows)-1], x)
	}
	mark := l.spellingOf(token{gap: true, indents: true}, l.block.open[0].word)
	leave := func(depth int) {
		for len(rows) > depth+1 {
			add(l.block.close[0], mark)
			span := rows[len(rows)-1]
			rows = rows[:len(rows)-1]
			rows[len(rows)-1] = append(rows[len(rows)-1], grouped(l.block, span, span[1:len(span)-1]))
		}
	}
	for i := 0; i < len(old.flat); i++ {
		if len(lines) == 0 || lines[0].at != i {
			add(old.text[i], old.flat[i].spelling)
			continue
		}
		depth := len(lines[0].indent) / len(l.unit)
		if depth >= len(rows) {
			rows = append(rows, nil)
			add(l.block.open[0], mark)
		} else {
			leave(depth)
			add(piece{word: old.text[i].word, indents: true}, l.spellingOf(mark.token, old.text[i].word))
		}
		i, lines = i+min(depth, 1), lines[1:]
	}
	leave(0)
	s.root = &item{to: len(s.text), bracket: l.bare, parts: rows[0]}
}

// indented returns the states whose texts depend on the depth of their block.
func (l *learning) indented() (states bitset.Set) {
	for size := -1; l.unit != nil && size < states.Len(); {
		size = states.Len()
		l.eachEdge(func(e edge) {
			if e.indents || e.bracket == l.block || states.Has(e.to.id) || e.isBare() && states.Has(e.entry.id) {
				states.Add(e.from.id)
			}
		})
	}
	return states
}
