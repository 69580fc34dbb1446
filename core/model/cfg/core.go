package cfg

// The core of a grammar is a subset of its rules with the same language.
//
// It starts with one rule for each nonterminal: the first of a shortest
// derivation. While a nonterminal has only that rule it is a macro, and can be
// replaced by the right side. Every other rule is tried, shortest first, and is
// taken in only if the core cannot derive its right side with the macros
// expanded. Taking one in ends a macro, so first a more general rule is sought
// to stand for the macro. Passes repeat until no macro has changed.
// The languages of the core then satisfy every rule of the grammar, whose own
// languages are the least that do: the two are equal.

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
)

// maxMacro bounds the nodes of a macro's expansion, which could be exponential.
// It lets a sentence of two thousand symbols be one rule.
const maxMacro = 1 << 12

type core struct {
	*Grammar
	*yields
	budget   *budget.Budget
	proofs   *budget.Budget
	kept     []bool  // by rule
	replaced []bool  // by rule: it was a macro's once
	named    []bool  // by nonterminal: it is no macro
	base     []int32 // by nonterminal: its first rule

	version    int         // counts the changes of macros, from 1
	expansions []expansion // by nonterminal

	// These belong to one pass.
	prover   *prover
	folder   *folder
	proved   [][]Symbol // by nonterminal, its latest form: rules often differ only in their brackets
	users    [][]int32  // by macro: the rules that the prover holds with it expanded
	recorded []bool     // by rule: it is among the users of its macros
	stale    []int32    // rules to give the prover, anew if one of their macros changed

	stack, form []Symbol
}

// An expansion is what a macro stood for in some version.
type expansion struct {
	form    []Symbol
	version int
}

// core returns the core of a trimmed grammar, with its macros expanded.
func (g *Grammar) core(b, proofs *budget.Budget) (*Grammar, error) {
	c := &core{
		Grammar: g, yields: g.yields(), budget: b, proofs: proofs, kept: make([]bool, len(g.rules)),
		named: make([]bool, g.Len()), base: slices.Clone(g.yields().rule), replaced: make([]bool, len(g.rules)),
		version: 1, expansions: make([]expansion, g.Len()),
	}
	for _, r := range c.base {
		c.kept[r] = true
	}
	c.named[g.start] = true
	c.nameLarge()
	for order, passed := g.shortestFirst(), 0; passed < c.version; {
		passed = c.version
		c.pass(order)
		if b.Err() != nil {
			return nil, b.Err()
		}
	}
	out := g.sameNames()
	for r, rule := range g.rules {
		if c.kept[r] && c.named[rule.Left] {
			out.Add(rule.Left, c.expand(int32(r), false)...)
		}
	}
	return out.Build(g.start).Trim(), b.Err()
}

// shortestFirst orders the rules by their shortest words, then by their sizes.
func (g *Grammar) shortestFirst() []int32 {
	y, order, length := g.yields(), make([]int32, len(g.rules)), make([]int64, len(g.rules))
	for r, rule := range g.rules {
		order[r], length[r] = int32(r), y.ruleLength(rule)
	}
	slices.SortFunc(order, func(r, s int32) int {
		return cmp.Or(cmp.Compare(length[r], length[s]), len(g.rules[r].Right)-len(g.rules[s].Right), int(r-s))
	})
	return order
}

// ruleLength returns the length of the shortest word of a right side.
func (y *yields) ruleLength(r Rule) (length int64) {
	for _, x := range r.Right {
		if x.IsTerminal() {
			length++
		} else {
			length += int64(y.length[x])
		}
	}
	return length
}

// nameLarge ends the macros that pass maxMacro.
func (c *core) nameLarge() {
	size := make([]int, c.Len())
	for a := range Symbol(c.Len()) {
		for stack := []Symbol{a}; len(stack) > 0; {
			top, height, sum := stack[len(stack)-1], len(stack), 1
			for _, x := range c.rules[c.base[top]].Right {
				switch {
				case x.IsTerminal() || c.named[x]:
					sum++
				case size[x] == 0:
					stack = append(stack, x)
				default:
					sum += size[x]
				}
			}
			if len(stack) == height {
				size[pop(&stack)], c.named[top] = sum, c.named[top] || sum > maxMacro
			}
		}
	}
}

// pass tries each rule that is not kept.
func (c *core) pass(order []int32) {
	c.prover, c.folder = newProver(c.proofs, c.Len()), newFolder(c.proofs)
	c.users, c.recorded = make([][]int32, c.Len()), make([]bool, len(c.rules))
	for r, rule := range c.rules {
		if c.kept[r] && c.named[rule.Left] {
			c.stale = append(c.stale, int32(r))
		}
	}
	c.proved = make([][]Symbol, c.Len())
	for _, r := range order {
		if c.kept[r] || c.budget.Err() != nil {
			continue
		}
		a, follows := c.rules[r].Left, c.follows(r)
		for !follows && c.widen(a) {
			follows = c.kept[r] || c.follows(r)
		}
		if follows {
			continue
		}
		c.kept[r], c.stale = true, append(c.stale, r)
		if !c.named[a] {
			c.named[a], c.stale = true, append(c.stale, c.base[a])
			c.change(a)
		}
	}
	c.stale = c.stale[:0]
}

// follows reports whether the core is shown to derive the right side of r.
func (c *core) follows(r int32) bool {
	if c.proofs.Err() != nil {
		return false
	}
	c.addStale()
	a := c.rules[r].Left
	from := c.standsFor(a)
	form := c.expand(r, false)
	if len(form) > 0 && slices.Equal(form, c.proved[a]) || c.folder.derives(from, form) {
		return true
	}
	if !c.named[a] && c.proofs.Spend(len(from)) == nil {
		c.prover.add(a, from)
	}
	if !c.prover.derives(a, form) {
		return false
	}
	c.proved[a] = append(c.proved[a][:0], form...)
	return true
}

// standsFor returns the expansion of a macro, or any other nonterminal alone.
func (c *core) standsFor(a Symbol) []Symbol {
	m := &c.expansions[a]
	switch {
	case c.named[a]:
		m.form = append(m.form[:0], a)
	case m.version != c.version:
		m.form, m.version = append(m.form[:0], c.expand(c.base[a], false)...), c.version
	}
	return m.form
}

// change notes that a macro has ended or has another rule.
func (c *core) change(a Symbol) {
	c.version++
	for _, r := range c.users[a] {
		c.stale, c.recorded[r] = append(c.stale, r), c.recorded[r] && c.named[a]
	}
}

// widen gives a macro another of its rules, if one derives its right side and more. The children
// of that must have shorter words, so that no macro uses itself.
func (c *core) widen(a Symbol) bool {
	notShorter := func(x Symbol) bool { return !x.IsTerminal() && c.length[x] >= c.length[a] }
	for r := c.first[a]; r < c.first[a+1] && !c.named[a] && c.proofs.Spend(4) == nil; r++ {
		if c.kept[r] || c.replaced[r] || c.ruleLength(c.rules[r]) != int64(c.length[a]) ||
			slices.ContainsFunc(c.rules[r].Right, notShorter) {
			continue
		}
		old := c.standsFor(a)
		form := c.expand(r, false)
		if len(form) > len(old) || slices.Equal(form, old) {
			continue
		}
		if c.folder.derives(form, old) || c.prover.formDerives(form, old) {
			c.kept[c.base[a]], c.replaced[c.base[a]] = false, true
			c.base[a], c.kept[r] = r, true
			c.change(a)
			return true
		}
	}
	return false
}

// addStale gives the prover the stale rules. Their older forms are still derivable, so they stay.
func (c *core) addStale() {
	slices.Sort(c.stale)
	for _, r := range slices.Compact(c.stale) {
		a, form := c.rules[r].Left, c.expand(r, !c.recorded[r])
		c.recorded[r] = true
		if c.proofs.Spend(8*len(form)) == nil {
			c.prover.add(a, form)
			c.folder.add(a, form)
		}
	}
	c.stale = c.stale[:0]
}

// expand returns the right side of r without macros, valid until the next call.
// If record is set, r becomes a user of each.
func (c *core) expand(r int32, record bool) []Symbol {
	c.form, c.stack = c.form[:0], c.stack[:0]
	push := func(r int32) {
		for _, x := range slices.Backward(c.rules[r].Right) {
			c.stack = append(c.stack, x)
		}
	}
	work := 0
	for push(r); len(c.stack) > 0; work++ {
		switch x := pop(&c.stack); {
		case x.IsTerminal() || c.named[x]:
			c.form = append(c.form, x)
		case record:
			c.users[x] = append(c.users[x], r)
			push(c.base[x])
		case c.expansions[x].version == c.version:
			c.form = append(c.form, c.expansions[x].form...)
			work += len(c.expansions[x].form) / 8
		default:
			push(c.base[x])
		}
	}
	_ = c.budget.Spend(work) // The callers look at Err.
	return c.form
}
