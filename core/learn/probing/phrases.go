package probing

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
)

// A phrasing finds the expressions of the seeds, which no brackets mark. It knows a place where any
// may stand, and takes a span for one if it fits there and a plain expression fits in its own place.
type phrasing struct {
	*learning
	home           context
	operand, probe text
	// What the teacher has said, by the shapes of a window's items and by those of a span's neighbours.
	windows, places map[string]bool
}

// A candidate is an item, or an expression that is made of some.
type candidate struct {
	*item
	within []candidate
}

const (
	// maxWindow is the most items that make one expression: a if b else c has five.
	maxWindow = 5
	// maxHomes and maxProbes bound the search for the place of expressions.
	maxHomes, maxProbes = 6, 6
)

// findPhrases groups the expressions of all seeds, if the language has any.
func (l *learning) findPhrases() {
	p := &phrasing{learning: l, windows: map[string]bool{}, places: map[string]bool{}}
	if !p.findHome() {
		return
	}
	l.expression = l.newState(p.home, p.operand, l.phrase)
	l.label(label{bracket: l.phrase, entry: l.expression})
	for _, s := range slices.Concat(l.seeds, l.weeds) {
		eachGroup(s.root, func(x *item) {
			if x.bracket == l.bare || !x.bracket.isBare() {
				x.parts = p.group(s, x.parts)
			}
		})
	}
}

// findHome looks for the parentheses or square brackets that take the most operators between two operands.
func (p *phrasing) findHome() bool {
	homes, operands, operators := p.samples()
	var best []text
	for _, home := range homes {
		i := slices.IndexFunc(operands, func(operand text) bool { return p.fits(home, operand, p.whetherHome) })
		if i < 0 {
			continue
		}
		var fitting []text
		for k, operator := range operators {
			probe := slices.Concat(operands[i], operator, operands[i])
			if (k < maxProbes || len(fitting) > 0) && p.fits(home, probe, p.whetherHome) {
				fitting = append(fitting, probe)
			}
		}
		if len(fitting) > max(1, len(best)) && !p.holdsRows(home, operands[i]) {
			best, p.home, p.operand = fitting, home, operands[i]
		}
	}
	for _, probe := range best {
		// Arithmetic is what most places take.
		if p.probe == nil || slices.ContainsFunc(probe, func(x piece) bool {
			return strings.ContainsRune("+*", p.lexer.Rune(x.word[0]))
		}) {
			p.probe = probe
		}
	}
	return best != nil
}

// samples returns the insides of some brackets, an operand of each kind, and the commonest signs with their blanks.
func (p *phrasing) samples() (homes []context, operands, operators []text) {
	uses, first := map[string]int{}, map[string]text{}
	var signs []string
	isNew := func(key string) bool {
		uses[key]++
		return uses[key] == 1
	}
	for _, s := range p.seeds {
		eachGroup(s.root, func(x *item) {
			for i, y := range x.parts {
				switch {
				case y.isGroup():
					if slices.Contains(p.brackets[:2], y.bracket) && isNew(p.shapeAt(s, y.from-1, true)+p.shapeAt(s, y.from, false)) {
						homes = append(homes, context{s.text[:y.from+1], s.text[y.to-1:]})
					}
				case y.is(tokens.Sign) && !p.separates(y) && i > 0 && i+1 < len(x.parts) && isNew(p.shape(y)):
					from, to := y.from-count(x.parts[i-1].isBlank()), y.to+count(x.parts[i+1].isBlank())
					signs, first[p.shape(y)] = append(signs, p.shape(y)), s.text[from:to]
				case !y.gap && !y.keyword && !y.glued && y.kind != tokens.Sign && isNew(p.shape(y)):
					first[p.shape(y)] = s.textOf(y)
				}
			}
		})
	}
	for _, kind := range []tokens.Kind{tokens.Name, tokens.Quoted, tokens.Number} {
		if operand := first[shapeOfKind(kind)]; operand != nil {
			operands = append(operands, operand)
		}
	}
	slices.SortStableFunc(signs, func(a, b string) int { return uses[b] - uses[a] })
	for _, sign := range signs[:min(len(signs), 2*maxProbes)] {
		operators = append(operators, first[sign])
	}
	isSquare := func(c context) int { return count(p.lexer.Rune(c.right[0].word[0]) == ']') }
	slices.SortStableFunc(homes, func(a, b context) int { return isSquare(a) - isSquare(b) })
	return homes[:min(len(homes), maxHomes)], operands, operators
}

// holdsRows reports whether operands may stand side by side in some brackets, as they do in a regular expression
// or a shell command. Then every span would be an expression.
func (p *phrasing) holdsRows(home context, operand text) bool {
	next := slices.Concat(plain(p.lexer.Gap(tokens.Space)), operand)
	if p.blank == nil {
		next = slices.Concat(home.left[len(home.left)-1:], operand, home.right[:1], operand)
	}
	return p.fits(home, slices.Concat(operand, next, next), p.whetherHome)
}

const separators = ",;"

// separates reports whether no expression has an item outside its brackets.
func (p *phrasing) separates(x *item) bool {
	return strings.ContainsRune(separators, p.signOf(x)) || x.isGroup() && x.bracket == p.block ||
		x.isGap() && !x.isBlank() && !p.freeLines
}

// shape says what an item has in common with those that behave like it.
func (p *phrasing) shape(x *item) string {
	switch {
	case x.isGroup() && x.bracket.isBare():
		return "group" + p.shape(x.parts[0])
	case x.isGroup():
		return "(" + x.bracket.open[0].word.Key() + strconv.Itoa(min(len(x.parts),
			2)+count(slices.ContainsFunc(x.parts, p.separates)))
	case x.isGap():
		return "gap" + strconv.FormatBool(x.isBlank())
	case x.keyword || x.kind == tokens.Sign:
		return "'" + x.key
	}
	return shapeOfKind(x.kind)
}

func shapeOfKind(kind tokens.Kind) string { return "kind" + strconv.Itoa(int(kind)) }

// shapeAt returns the shape of the first token of a seed at a place or after it, or else before it.
func (p *phrasing) shapeAt(s *seed, at int, before bool) string {
	for at >= 0 && at < len(s.flat) {
		if x := s.flat[at]; !x.isGap() || p.separates(x) {
			return p.shape(x) + " "
		}
		if at++; before {
			at -= 2
		}
	}
	return " "
}

// group returns a row with its expressions as groups.
func (p *phrasing) group(s *seed, row []*item) (out []*item) {
	var found []candidate
	for _, x := range row {
		if !x.isGap() || p.separates(x) {
			found = append(found, candidate{item: x})
		}
	}
	for i, c := range found {
		if c.isGroup() || !c.isGap() && !c.keyword && c.kind != tokens.Sign {
			if p.isExpression(s, found[i:i+1]) {
				found[i] = candidate{&item{from: c.from, to: c.to}, []candidate{c}}
			}
		}
	}
	for n := 1; n <= maxWindow && p.err == nil; n++ {
		var reduced []candidate
		for i := range found {
			reduced = append(reduced, found[i])
			for len(reduced) >= n && standsClear(reduced, n, found[i+1:]) && p.isExpression(s, reduced[len(reduced)-n:]) {
				window := reduced[len(reduced)-n:]
				whole := candidate{&item{from: window[0].from, to: window[n-1].to}, slices.Clone(window)}
				reduced = append(reduced[:len(reduced)-n], whole)
			}
		}
		if len(reduced) < len(found) {
			n = 1
		}
		found = reduced
	}
	for _, span := range p.placed(s, found) {
		i := slices.IndexFunc(row, func(x *item) bool { return x.from == span.from })
		j := i + slices.IndexFunc(row[i:], func(x *item) bool { return x.to == span.to }) + 1
		out, row = append(append(out, row[:i]...), grouped(p.phrase, row[i:j], row[i:j])), row[j:]
	}
	return append(out, row...)
}

// standsClear reports whether the last n of a row take no operator from a neighbour, as -b does in a-b.
func standsClear(row []candidate, n int, rest []candidate) bool {
	first, last := row[len(row)-n], row[len(row)-1]
	return (n > 1 || first.is(tokens.Name)) && (first.within != nil || len(row) == n || row[len(row)-n-1].within == nil) &&
		(last.within != nil || last.isGroup() || len(rest) == 0 || rest[0].within == nil)
}

// asItIs returns the group that a candidate is, or else the candidate. A group may be more than an operand, as in f(x).
func (c candidate) asItIs() candidate {
	if len(c.within) == 1 && c.within[0].isGroup() {
		return c.within[0]
	}
	return c
}

// isExpression asks whether some items make an expression, with the plain operand for each that is one already.
func (p *phrasing) isExpression(s *seed, window []candidate) bool {
	key := ""
	if len(window) > 1 {
		window = slices.Clone(window)
		for i, c := range window {
			window[i] = c.asItIs()
		}
	}
	for _, c := range window {
		switch {
		case c.within != nil:
			key += "operand "
		case p.separates(c.item):
			return false
		default:
			key += p.shape(c.item) + " "
		}
	}
	if p.spend(50); key == "operand " || len(window) > 3 && !slices.ContainsFunc(window, func(c candidate) bool {
		return c.within != nil || c.isGroup()
	}) {
		return false
	}
	if _, asked := p.windows[key]; !asked {
		var t text
		for i, c := range window {
			if i > 0 {
				t = append(t, s.text[window[i-1].to:c.from]...)
			}
			if c.within != nil {
				t = append(t, p.operand...)
			} else {
				t = append(t, s.textOf(c.item)...)
			}
		}
		p.windows[key] = p.fits(p.home, t, p.whetherExpression(t))
	}
	return p.windows[key]
}

// placed returns the largest expressions in whose place any other may stand.
func (p *phrasing) placed(s *seed, found []candidate) (spans []*item) {
	for _, c := range found {
		if c.within == nil {
			continue
		}
		key := p.shapeAt(s, c.from-2, true) + p.shapeAt(s, c.from-1, true) + p.shapeAt(s, c.to, false)
		if _, asked := p.places[key]; !asked {
			p.places[key] = p.fits(s.around(c.item), p.probe, p.whetherPlace(s.textOf(c.item)))
		}
		if p.places[key] {
			spans = append(spans, c.item)
		} else {
			spans = append(spans, p.placed(s, c.within)...)
		}
	}
	return spans
}
