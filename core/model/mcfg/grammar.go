// Package mcfg holds multiple context-free grammars (Seki and others 1991), whose
// nonterminals derive tuples of strings.
//
// A rule uses each part of each child once, in any order. Every method takes any
// such grammar as it stands, with empty parts and cycles, and nothing recurses to
// a depth that the input controls.
package mcfg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// MaxDimension bounds the parts of a nonterminal. One of dimension d can cover n²ᵈ
// tuples of spans, so few grammars near the bound are of any use.
const MaxDimension = 8

// An Item is a [Terminal] or a [Variable].
type Item int32

// Terminal returns the item that stands for s.
func Terminal(s word.Symbol) Item { return ^Item(s) }

// Variable returns the item that stands for a part of a child, both counted from 0.
func Variable(child, part int) Item { return Item(child*MaxDimension + part) }

// IsTerminal reports whether x is a terminal.
func (x Item) IsTerminal() bool { return x < 0 }

// Letter returns the symbol of a terminal.
func (x Item) Letter() word.Symbol { return word.Symbol(^x) }

// Child returns the place, among its rule's children, of a variable's owner.
func (x Item) Child() int { return int(x) / MaxDimension }

// Part returns which of its owner's parts a variable is.
func (x Item) Part() int { return int(x) % MaxDimension }

// A Rule builds the parts of Left from terminals and the parts of its children.
type Rule struct {
	Left     int32
	Parts    [][]Item
	Children []int32
}

// key is equal for equal rules.
func (r Rule) key() string {
	key := binary.AppendVarint(make([]byte, 0, 48), int64(r.Left))
	for _, part := range r.Parts {
		key = binary.AppendVarint(key, int64(len(part)))
		for _, x := range part {
			key = binary.AppendVarint(key, int64(x))
		}
	}
	for _, child := range r.Children {
		key = binary.AppendVarint(key, int64(child))
	}
	return string(key)
}

// Size counts the items of r, and the terminals among them.
func (r Rule) Size() (items, terminals int) {
	for _, part := range r.Parts {
		items += len(part)
		for _, x := range part {
			if x.IsTerminal() {
				terminals++
			}
		}
	}
	return items, terminals
}

// A Nonterminal derives tuples of Dimension strings.
type Nonterminal struct {
	Name      string
	Dimension int
}

// A Grammar is an immutable multiple context-free grammar.
type Grammar struct {
	alphabet     *word.Alphabet
	nonterminals []Nonterminal
	rules        []Rule
	start        int32

	contextFree func() *cfg.Grammar
	program     func() *program
	parsers     *sync.Pool // a teacher parses millions of short words
}

var _ model.Language = (*Grammar)(nil)

// A RuleError is a fault in the rule at some place in the list given to [New].
type RuleError struct {
	Rule    int
	Message string
}

func (e *RuleError) Error() string { return fmt.Sprintf("rule %d: %s", e.Rule+1, e.Message) }

// New returns a grammar, which keeps its arguments but drops repeated rules. The
// numbers of nonterminals and symbols must be in range; the rest is checked.
func New(alphabet *word.Alphabet, nonterminals []Nonterminal, rules []Rule, start int32) (*Grammar, error) {
	for _, a := range nonterminals {
		if a.Dimension < 1 || a.Dimension > MaxDimension {
			return nil, fmt.Errorf("%s must have from 1 to %d parts", word.Excerpt(a.Name), MaxDimension)
		}
	}
	if nonterminals[start].Dimension != 1 {
		return nil, errors.New("the start symbol must have one part")
	}
	for i, r := range rules {
		if message := r.fault(nonterminals); message != "" {
			return nil, &RuleError{i, message}
		}
	}
	return build(alphabet, nonterminals, distinct(rules), start), nil
}

func (r Rule) fault(nonterminals []Nonterminal) string {
	if len(r.Parts) != nonterminals[r.Left].Dimension {
		return "it has the wrong number of parts"
	}
	used, unused := make([]uint8, len(r.Children)), 0
	for _, child := range r.Children {
		unused += nonterminals[child].Dimension
	}
	for _, part := range r.Parts {
		for _, x := range part {
			switch {
			case x.IsTerminal():
				continue
			case x.Child() >= len(r.Children) || x.Part() >= nonterminals[r.Children[x.Child()]].Dimension:
				return "it uses a part that no child has"
			case used[x.Child()]>>x.Part()&1 != 0:
				return "it uses a part twice"
			}
			used[x.Child()] |= 1 << x.Part()
			unused--
		}
	}
	if unused > 0 {
		return "it leaves out a part of a child"
	}
	return ""
}

func distinct(rules []Rule) []Rule {
	seen, kept := make(map[string]bool, len(rules)), make([]Rule, 0, len(rules))
	for _, r := range rules {
		if key := r.key(); !seen[key] {
			seen[key], kept = true, append(kept, r)
		}
	}
	return kept
}

func build(alphabet *word.Alphabet, nonterminals []Nonterminal, rules []Rule, start int32) *Grammar {
	g := &Grammar{alphabet: alphabet, nonterminals: nonterminals, rules: rules, start: start}
	g.contextFree = sync.OnceValue(g.toCFG)
	g.program = sync.OnceValue(func() *program {
		useful := g.Trim()
		p := useful.newProgram(maxLeast)
		p.parities = useful.parities()
		for _, r := range useful.rules {
			p.add(r)
		}
		return p
	})
	g.parsers = &sync.Pool{New: func() any { return &parser{program: g.program()} }}
	return g
}

// with returns a grammar of other rules over the same symbols.
func (g *Grammar) with(rules []Rule) *Grammar {
	return build(g.alphabet, g.nonterminals, rules, g.start)
}

// Kind returns [model.MCFG].
func (g *Grammar) Kind() model.Kind { return model.MCFG }

// Alphabet returns the terminals.
func (g *Grammar) Alphabet() *word.Alphabet { return g.alphabet }

// Start returns the number of the start symbol.
func (g *Grammar) Start() int32 { return g.start }

// Nonterminals returns the nonterminals by number. The caller must not change them.
func (g *Grammar) Nonterminals() []Nonterminal { return g.nonterminals }

// Rules returns the rules in the order given. The caller must not change them.
func (g *Grammar) Rules() []Rule { return g.rules }

// Dimension returns the most parts that a nonterminal has.
func (g *Grammar) Dimension() int {
	return slices.MaxFunc(g.nonterminals, func(a, b Nonterminal) int { return a.Dimension - b.Dimension }).Dimension
}

// Properties returns the grammar's sizes and classes.
func (g *Grammar) Properties(*budget.Budget) []model.Property {
	rank, contextFree := 0, "unknown" // it is undecidable
	for _, r := range g.rules {
		rank = max(rank, len(r.Children))
	}
	extent := g.Extent()
	if g.Dimension() == 1 || extent != automaton.Infinite {
		contextFree = model.YesNo(true)
	}
	return []model.Property{
		{Key: "nonterminals", Value: strconv.Itoa(len(g.nonterminals))},
		{Key: "rules", Value: strconv.Itoa(len(g.rules))},
		{Key: "symbols", Value: strconv.Itoa(g.alphabet.Len())},
		{Key: "dimension", Value: strconv.Itoa(g.Dimension())},
		{Key: "rank", Value: strconv.Itoa(rank)},
		{Key: "language", Value: string(extent)},
		{Key: "context-free language", Value: contextFree},
	}
}
