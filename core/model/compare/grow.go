package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/model/mcfg"
)

// grow expands open nodes by random rules until there are enough terminals, and keeps
// one open that can grow. Half of its derivations tend to repeat a rule, which gives
// deep nests and long runs. The rest of the nodes get their shortest trees.
func grow(b *budget.Budget, d *derive.Deriver, random *rand.Rand, root int32, length int) *derive.Tree {
	grows := func(nonterminal int32) bool { return d.Grows[nonterminal] }
	draft, growing := derive.NewDraft(d.Least[root]), 0
	if grows(root) {
		growing++
	}
	habits, habitual := map[int32]*derive.Tree{}, random.IntN(2) == 0
	for tries := 32 * length; tries > 0 && length > 0 && len(draft.Open) > 0 && b.Spend(48) == nil; tries-- {
		pick := random.IntN(len(draft.Open))
		old := *draft.Open[pick]
		left := old.Rule.Left
		choice, known := habits[left]
		if !known || !habitual || random.IntN(8) == 0 {
			choice = derive.OneOf(random, d.Choices[left])
		}
		if grows(left) {
			if growing == 1 && !slices.ContainsFunc(choice.Rule.Children, grows) {
				continue
			}
			growing--
		}
		draft.Expand(pick, choice)
		length -= choice.Length - old.Length
		habits[left] = choice
		for _, child := range choice.Rule.Children {
			if grows(child) {
				growing++
			}
		}
	}
	// A nonterminal that cannot grow, such as a part of speech, still has a choice.
	for _, slot := range draft.Open {
		if left := (*slot).Rule.Left; !grows(left) {
			*slot = derive.OneOf(random, d.Choices[left])
		}
	}
	return draft.Finish()
}

// vary returns t with random trees, of up to so many more symbols, for some of its children.
func vary(b *budget.Budget, d *derive.Deriver, random *rand.Rand, t *derive.Tree, length int) *derive.Tree {
	children := slices.Clone(t.Children)
	for i, child := range t.Rule.Children {
		switch random.IntN(3) {
		case 0:
			children[i] = grow(b, d, random, child, 1+random.IntN(length))
		case 1:
			children[i] = derive.OneOf(random, d.Choices[child])
		}
	}
	return derive.NewTree(t.Rule, children)
}

func name(d *derive.Deriver, a int32) string { return d.Nonterminals()[a].Name }

// rulesBeyond returns the plain trees of the rules that another grammar lacks, going by
// the names of nonterminals. If the starts match too, every witness uses one of them.
func rulesBeyond(d, other *derive.Deriver) []*derive.Tree {
	key := func(d *derive.Deriver, r *mcfg.Rule) string {
		names := []string{name(d, r.Left)}
		for _, child := range r.Children {
			names = append(names, name(d, child))
		}
		return fmt.Sprintf("%q%d", names, r.Parts)
	}
	shared := map[string]bool{}
	for _, t := range other.Plain {
		shared[key(other, t.Rule)] = true
	}
	return slices.DeleteFunc(slices.Clone(d.Plain), func(t *derive.Tree) bool { return shared[key(d, t.Rule)] })
}
