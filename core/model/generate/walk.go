package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/word"
)

// maxNodes bounds the choices in one derivation, since rules that add no symbol can
// branch without end. Nodes that are still open then keep their shortest trees.
const maxNodes = 4 * derive.MaxLength

// A group holds the rules of a nonterminal that differ only in which terminals they have.
// It is one choice, so that a loop on 26 letters is no likelier than the way out of it.
type group struct {
	rules   []*derive.Tree // the first of them are the unused ones
	unused  int
	extra   int // how much longer its shortest word is than its nonterminal's
	settles bool
}

// The options of a nonterminal. A derivation by groups that settle ends, in a shortest word.
type options struct {
	all, settling, extending []*group
	nesting, leaves          []*group // those with a child that nests, and the others
}

// A walker draws derivations at random, and prefers rules that it has not used.
type walker struct {
	*derive.Deriver
	random    *rand.Rand
	maxLength int

	options []options // by nonterminal
	nests   []bool    // by nonterminal, or nil: see [findNesting]
	groupOf map[*mcfg.Rule]*group
	groups  []*group // those that a word of maxLength can use
	pending []*group // includes those of them that have unused rules
	unused  int      // rules, in all groups
}

func newWalker(d *derive.Deriver, random *rand.Rand, maxLength int) *walker {
	w := &walker{
		Deriver: d, random: random, maxLength: maxLength, unused: len(d.Plain),
		options: make([]options, len(d.Least)), groupOf: map[*mcfg.Rule]*group{}, nests: findNesting(d),
	}
	for a, choices := range d.Choices {
		byShape := map[string]*group{}
		for _, t := range choices {
			key := shape(t.Rule)
			if byShape[key] == nil {
				byShape[key] = w.addGroup(&w.options[a], t)
			}
			g := byShape[key]
			g.rules, g.unused, w.groupOf[t.Rule] = append(g.rules, t), g.unused+1, g
		}
	}
	w.pending = slices.Clone(w.groups)
	random.Shuffle(len(w.pending), func(i, j int) { w.pending[i], w.pending[j] = w.pending[j], w.pending[i] })
	return w
}

// shape returns a key for a rule without the names of its terminals.
func shape(r *mcfg.Rule) string {
	key := fmt.Append(nil, r.Children)
	for _, part := range r.Parts {
		for _, item := range part {
			if item.IsTerminal() {
				item = mcfg.Terminal(0)
			}
			key = fmt.Append(key, item, " ")
		}
		key = append(key, ',')
	}
	return string(key)
}

// addGroup adds an empty group for the rule of t.
func (w *walker) addGroup(o *options, t *derive.Tree) *group {
	least := w.Least[t.Rule.Left]
	g := &group{extra: t.Length - least.Length}
	// A child as long as its parent may lead back to it, unless that is the shortest tree's own way.
	mayCycle := !slices.Equal(t.Children, least.Children) &&
		slices.ContainsFunc(t.Children, func(child *derive.Tree) bool { return child.Length == t.Length })
	o.all = append(o.all, g)
	if g.settles = g.extra == 0 && !mayCycle; g.settles {
		o.settling = append(o.settling, g)
	} else {
		o.extending = append(o.extending, g)
	}
	if w.nests != nil && w.nestingChildren(t) > 0 {
		o.nesting = append(o.nesting, g)
	} else if w.nests != nil {
		o.leaves = append(o.leaves, g)
	}
	if t.Length+w.Around[t.Rule.Left] <= w.maxLength {
		w.groups = append(w.groups, g)
	}
	return g
}

// target returns a group that has an unused rule, or nil.
func (w *walker) target() *group {
	for ; len(w.pending) > 0; w.pending = w.pending[1:] {
		if w.pending[0].unused > 0 {
			return w.pending[0]
		}
	}
	return nil
}

// take returns a rule of g, an unused one if it can, and counts it as used.
func (w *walker) take(g *group) *derive.Tree {
	if g.unused == 0 {
		return derive.OneOf(w.random, g.rules)
	}
	i := w.random.IntN(g.unused)
	g.unused, w.unused = g.unused-1, w.unused-1
	g.rules[i], g.rules[g.unused] = g.rules[g.unused], g.rules[i]
	return g.rules[g.unused]
}

// choose returns one of the groups, and prefers one that has an unused rule.
func (w *walker) choose(groups []*group) *group {
	const looks = 8
	g := derive.OneOf(w.random, groups)
	for i := 0; i < looks && g.unused == 0 && w.unused > 0; i++ {
		g = derive.OneOf(w.random, groups)
	}
	return g
}

// through returns a draft that uses a rule of g in its shortest context, and its length.
func (w *walker) through(b *budget.Budget, g *group) (draft *derive.Draft, length int) {
	left := g.rules[0].Rule.Left
	var path []derive.Use
	for u := w.FromStart[left]; u.Parent != nil; u = w.FromStart[u.Parent.Rule.Left] {
		path = append(path, u)
	}
	_ = b.Spend(48 * len(path)) // Spelling the tree fails if the budget has ended.
	draft, open := derive.NewDraft(w.Least[w.Start()]), 0
	for _, u := range slices.Backward(path) {
		draft.Expand(open, w.take(w.groupOf[u.Parent.Rule]))
		open = len(draft.Open) - len(u.Parent.Children) + u.Child
	}
	draft.Expand(open, w.take(g))
	return draft, w.Around[left] + g.rules[0].Length
}

// draw returns a random word, which uses a rule of g unless that is nil. Its loops add up
// to about spare symbols. Each goes on with the same chance, so they share those evenly.
func (w *walker) draw(b *budget.Budget, g *group, spare int) (word.Word, bool) {
	draft, length := derive.NewDraft(w.Least[w.Start()]), w.Least[w.Start()].Length
	if g != nil {
		draft, length = w.through(b, g)
	}
	p := w.newPace(draft, spare)
	for n := 0; n < maxNodes && len(draft.Open) > 0 && b.Spend(48) == nil; n++ {
		open := w.random.IntN(len(draft.Open))
		left := (*draft.Open[open]).Rule.Left
		o := &w.options[left]
		switch {
		case !w.Grows[left]:
			g = w.choose(o.all)
		case w.nests != nil && w.nests[left]:
			g = w.inStructure(o, p)
		case w.nests != nil:
			g = w.inToken(o, p)
		case p.spare > 0 && len(o.extending) > 0 && w.random.IntN(p.run) > 0:
			g = w.choose(o.extending)
			p.spare -= max(1, g.extra)
		default:
			g = w.choose(o.settling)
		}
		if length+g.extra > w.maxLength {
			g = w.choose(o.settling)
		}
		length += g.extra
		draft.Expand(open, w.take(g))
	}
	return draft.Finish().Spell(b)
}
