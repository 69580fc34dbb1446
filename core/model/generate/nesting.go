package generate

import (
	"slices"

	"github.com/gramfold/gramfold/core/model/internal/derive"
)

// This file draws from a grammar that has both structure and tokens, as that of a program's input
// has. Were all loops alike, the many for letters and spaces would use up a member's length
// before anything had nested. So structure and tokens each have a length of their own.

// findNesting returns which nonterminals lead to a cycle other than a plain loop, such as
// A → A x. It returns nil unless the grammar is more than an automaton and has such a loop too.
func findNesting(d *derive.Deriver) []bool {
	nests, waiting := slices.Repeat([]bool{true}, len(d.Least)), make([]int, len(d.Least))
	for _, t := range d.Plain {
		waiting[t.Rule.Left] += len(t.Children)
		if isLoop(t) {
			waiting[t.Rule.Left]--
		}
	}
	var flat []int32
	for a, n := range waiting {
		if n == 0 {
			flat = append(flat, int32(a))
		}
	}
	hasTokens := false
	for ; len(flat) > 0; flat = flat[1:] {
		nests[flat[0]], hasTokens = false, hasTokens || d.Grows[flat[0]]
		for _, u := range d.Uses[flat[0]] {
			left := u.Parent.Rule.Left
			if waiting[left]--; waiting[left] == 0 {
				flat = append(flat, left)
			}
		}
	}
	if !hasTokens || !slices.ContainsFunc(d.Plain, func(t *derive.Tree) bool { return embeds(t, nests) }) {
		return nil
	}
	return nests
}

// isLoop reports whether a rule has its own nonterminal once, and at one end.
func isLoop(t *derive.Tree) bool {
	r := t.Rule
	own := slices.Index(r.Children, r.Left)
	if own < 0 || slices.Contains(r.Children[own+1:], r.Left) || len(r.Parts) > 1 {
		return false
	}
	first, last := r.Parts[0][0], r.Parts[0][len(r.Parts[0])-1]
	return !first.IsTerminal() && first.Child() == own || !last.IsTerminal() && last.Child() == own
}

// embeds reports whether a rule goes on after a nonterminal that nests, as none of an automaton does.
func embeds(t *derive.Tree, nests []bool) bool {
	for _, part := range t.Rule.Parts {
		for i, item := range part {
			if i+1 < len(part) && !item.IsTerminal() && nests[t.Rule.Children[item.Child()]] {
				return true
			}
		}
	}
	return false
}

// nestingChildren counts the children of t that nest.
func (w *walker) nestingChildren(t *derive.Tree) (n int) {
	for _, child := range t.Rule.Children {
		if w.nests[child] {
			n++
		}
	}
	return n
}

// A pace says how much one draw has yet to grow.
type pace struct {
	spare, run int // for structure: the symbols to add, and the mean number of turns of a loop
	tokenSpare int
	tokenOdds  int // in 4, that a token's loop goes on
	open       int // nodes that nest
}

func (w *walker) newPace(draft *derive.Draft, spare int) *pace {
	p := &pace{spare: spare, run: 2 + spare/4}
	if w.nests == nil {
		return p
	}
	p.tokenSpare, p.tokenOdds = firstReach+2*spare, 1+w.random.IntN(3)
	for _, t := range draft.Open {
		if w.nests[(*t).Rule.Left] {
			p.open++
		}
	}
	return p
}

// inToken chooses for a nonterminal that grows but does not nest.
func (w *walker) inToken(o *options, p *pace) *group {
	if p.tokenSpare <= 0 || len(o.extending) == 0 || w.random.IntN(4) >= p.tokenOdds {
		return w.choose(o.settling)
	}
	g := w.choose(o.extending)
	p.tokenSpare -= max(1, g.extra)
	return g
}

// inStructure chooses for a nonterminal that nests. The last such node is the likeliest to go on.
func (w *walker) inStructure(o *options, p *pace) (g *group) {
	switch {
	case p.spare > 0 && w.random.IntN(p.run) > 0 && (p.open <= 1 || w.random.IntN(3) > 0):
		g = w.choose(o.nesting)
		if !g.settles {
			p.spare -= max(1, g.extra)
		}
	case len(o.leaves) > 0:
		g = w.choose(o.leaves)
	default:
		g = w.choose(o.settling)
	}
	p.open += w.nestingChildren(g.rules[0]) - 1
	return g
}
