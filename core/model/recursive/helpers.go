package recursive

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/word"
)

// Helpers holds the names of the nonterminals that stand for a class, an option, a
// repetition or a group. They have no frame in a [Network], and no node in its trees.
type Helpers map[string]bool

// HelpersOf returns the helpers of g. A person may choose a name such as S_1 too, so
// those named after one rule are helpers only if all of them are as EBNF leaves them:
// each has a choice, is used, and only by that rule and its other helpers, and
// recurses on nothing but itself, at the left.
func HelpersOf(g *cfg.Grammar) Helpers {
	named := ebnf.Helpers(g)
	family := func(a cfg.Symbol) string {
		if name := g.Name(a); named[a] && !strings.HasSuffix(name, "]") {
			return name[:max(0, strings.LastIndexByte(name, '_'))]
		}
		return g.Name(a)
	}
	isClass := func(a cfg.Symbol) bool { return named[a] && family(a) == g.Name(a) }
	own, users := map[string]bool{}, make([]int, g.Len()) // own holds the families that a person wrote
	uses := make([][]cfg.Symbol, g.Len())
	for _, r := range g.Rules() {
		for i, x := range r.Right {
			if x.IsTerminal() || !named[x] || x == r.Left && i == 0 {
				continue
			}
			uses[r.Left], users[x] = append(uses[r.Left], x), users[x]+1
			own[family(x)] = own[family(x)] || !isClass(x) && family(x) != family(r.Left)
		}
	}
	var free []cfg.Symbol
	for a := range cfg.Symbol(g.Len()) {
		if !named[a] {
			free = append(free, a)
		} else if users[a] == 0 || len(g.RulesOf(a)) < 2 && !isClass(a) || isClass(a) && !namesClass(g, a) {
			own[family(a)] = true
		}
	}
	for ; len(free) > 0; free = free[1:] { // This leaves users only to those on or below a cycle.
		for _, x := range uses[free[0]] {
			users[x]--
			if users[x] == 0 {
				free = append(free, x)
			}
		}
	}
	for a := range cfg.Symbol(g.Len()) {
		own[family(a)] = own[family(a)] || users[a] > 0 && !isClass(a)
	}
	helpers := Helpers{}
	for a := range cfg.Symbol(g.Len()) {
		if named[a] && !own[family(a)] {
			helpers[g.Name(a)] = true
		}
	}
	return helpers
}

// namesClass reports whether the name of a could be the class of its rules: it has a range or
// an escape, or it lists them all. Clark's learners name a set of strings after one, as [cat].
func namesClass(g *cfg.Grammar, a cfg.Symbol) bool {
	name := g.Name(a)
	return len(name) > len("[-]") && strings.ContainsAny(name, `-^\#`) || name == "[^]" ||
		!slices.ContainsFunc(g.RulesOf(a), func(r cfg.Rule) bool { return !strings.Contains(name, g.Name(r.Right[0])) })
}

// Hide returns a tree without the nodes of helpers, whose daughters take their place.
// That makes several trees of one whose root is a helper, or none if it has only words.
func (h Helpers) Hide(tree model.Tree) (trees []model.Tree) {
	at := make([]int, len(tree)) // by node: the index of the nearest shown node at or above it, or -1
	for n, node := range tree {
		if node.Parent >= 0 {
			node.Parent = at[node.Parent]
		}
		at[n] = node.Parent
		if isEmptyWord(node) || node.Leaf && node.Parent < 0 || !node.Leaf && h[node.Label] {
			continue
		}
		if node.Parent < 0 {
			trees = append(trees, nil)
		}
		shown := trees[len(trees)-1]
		if node.Parent >= 0 && node.Parent == len(shown)-2 && isEmptyWord(shown[node.Parent+1]) {
			shown = shown[:node.Parent+1]
		}
		at[n], shown = len(shown), append(shown, node)
		if !node.Leaf { // It has the empty word below it until it gets a daughter.
			shown = append(shown, model.Node{Parent: at[n], Label: word.Empty, Leaf: true, From: node.From, To: node.From})
		}
		trees[len(trees)-1] = shown
	}
	return trees
}

func isEmptyWord(n model.Node) bool { return n.Leaf && n.From == n.To }
