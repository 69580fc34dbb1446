package distributional

// Paper: Clark and Eyraud, "Polynomial identification in the limit of
// substitutable context-free languages", JMLR 8, 2007: the algorithm SGL.
//
// Class: the context-free languages in which two non-empty strings that share
// one context share all. Guarantee: every such language that holds the examples
// holds the result, and the class is identified in the limit from text.
//
// Cost: O(n²) for each example of n symbols to class the substrings, and O(n³)
// at worst for the rules, before [cfg.Grammar.Reduce].
//
// Departures: SGL has a rule [uv] → [u] [v] for every split. Here u is a symbol
// or has a substitute, which gives the same language: a node of a parse tree
// whose class has one member can be rotated away from the left. The empty word
// is in the result if it is an example, and substitutes for nothing.

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/internal/unionfind"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// maxRules bounds the grammar before it is reduced. A rule takes some 200 bytes
// while it is built.
const maxRules = 1 << 21

// Substitutable is Clark and Eyraud's learner of the substitutable languages.
var Substitutable = learn.Learner{
	ID:      "substitutable",
	Title:   "Substitutable grammar",
	Summary: "Lets two strings replace each other everywhere once they have shared one context.",
	Paper:   "Clark and Eyraud (2007), Polynomial identification in the limit of substitutable context-free languages",
	Needs:   learn.Strings,
	Gives:   learn.CFG,
	Run:     runSubstitutable,
}

func runSubstitutable(task learn.Task) (*learn.Result, error) {
	sample, b := task.Sample, task.Budget
	words := make([]word.Word, len(sample.Positive))
	for i, e := range sample.Positive {
		words[i] = e.Word
	}
	slices.SortFunc(words, word.Compare)
	words = slices.CompactFunc(words, slices.Equal)
	if task.Listen != nil {
		if err := reportSubstitutes(task, words); err != nil {
			return nil, err
		}
	}
	x := newIndex()
	for _, w := range words {
		if err := x.add(b, w); err != nil {
			return nil, err
		}
	}
	classes, err := substitutes(b, x)
	if err != nil {
		return nil, err
	}
	g, err := classes.grammar(b, x, sample.Alphabet)
	if err != nil {
		return nil, err
	}
	g, thorough, err := g.Reduce(b)
	if err != nil {
		return nil, err
	}
	for _, e := range sample.Negative {
		accepted, err := g.Accepts(b, e.Word)
		if err != nil {
			return nil, err
		}
		if accepted {
			return nil, &learn.Failure{
				Message: "every substitutable language that holds the examples also holds the counter-example " +
					sample.Alphabet.Format(e.Word),
				Places: []word.Place{e.Place()},
			}
		}
	}
	result := learn.Found(g)
	if sample.HasStructures() {
		result.Notes = append(result.Notes, "This learner reads only the words of a structure.")
	}
	if !thorough {
		result.Notes = append(result.Notes,
			"The grammar was too large to reduce in full, so some of its rules may follow from the others.")
	}
	return result, nil
}

// classes holds the components of the substitution graph: a union-find forest,
// and a ring through the members of each tree.
type classes struct {
	parent unionfind.Forest[substring]
	next   []substring
}

// grow gives each new substring, up to n of them in all, a class of its own.
func (c *classes) grow(n int) {
	c.parent.Grow(n)
	c.next = slices.Grow(c.next, n-len(c.next))
	for u := substring(len(c.next)); int(u) < n; u++ {
		c.next = append(c.next, u)
	}
}

func (c *classes) find(u substring) substring { return c.parent.Find(u) }

func (c *classes) join(u, v substring) {
	u, v = c.find(u), c.find(v)
	if u != v {
		c.parent[max(u, v)] = min(u, v)
		c.next[u], c.next[v] = c.next[v], c.next[u]
	}
}

// substitutes joins the non-empty substrings that share a context. Only a prefix
// and a suffix that each belong to two texts can make such a context.
func substitutes(b *budget.Budget, x *index) (classes, error) {
	var c classes
	c.grow(len(x.first))
	opens, closes := make([]int32, len(x.first)), make([]int32, len(x.first))
	for _, t := range x.texts {
		for i := range t.word {
			opens[t.substring(0, i)]++
			closes[t.substring(i+1, len(t.word))]++
		}
	}
	filler := map[context]substring{}
	for _, t := range x.texts {
		for from := 0; from < len(t.word) && opens[t.substring(0, from)] > 1; from++ {
			for to := len(t.word); to > from && closes[t.substring(to, len(t.word))] > 1; to-- {
				if u, ok := filler[t.context(from, to)]; ok {
					c.join(u, t.substring(from, to))
				} else {
					filler[t.context(from, to)] = t.substring(from, to)
				}
				if err := b.Spend(16); err != nil {
					return c, err
				}
			}
		}
	}
	return c, nil
}

// grammar returns the rules of the classes that a sentence can reach.
func (c *classes) grammar(b *budget.Budget, x *index, alphabet *word.Alphabet) (*cfg.Grammar, error) {
	out := cfg.NewBuilder(alphabet)
	start := out.Nonterminal("S")
	symbols := make([]cfg.Symbol, len(x.first)) // by root; start until it is reached
	var queue []substring
	symbol := func(u substring) cfg.Symbol {
		u = c.find(u)
		if symbols[u] == start {
			symbols[u], queue = out.Nonterminal(strconv.Itoa(int(u))), append(queue, u)
		}
		return symbols[u]
	}
	for _, t := range x.texts {
		if len(t.word) == 0 {
			out.Add(start)
		} else {
			out.Add(start, symbol(t.substring(0, len(t.word))))
		}
	}
	var seen hashing.Table[uint64, cfg.Symbol] // the latest left side of each pair
	rules := 0
	for ; len(queue) > 0; queue = queue[1:] {
		left := symbols[queue[0]]
		for u, more := queue[0], true; more; u, more = c.next[u], c.next[u] != queue[0] {
			w, o := x.spell(u), x.first[u]
			if len(w) == 1 {
				out.Add(left, cfg.Terminal(w[0]))
			}
			t := x.texts[o.text]
			for i, prefix := range t.startingAt(int(o.from))[1:len(w)] {
				if i > 0 && c.next[prefix] == prefix {
					continue
				}
				right := [2]cfg.Symbol{symbol(prefix), symbol(t.substring(int(o.from)+i+1, int(o.to)))}
				if latest, _ := seen.Put(hashing.Pair(right[0], right[1])); *latest != left {
					*latest = left
					out.Add(left, right[:]...)
					rules++
				}
			}
			if rules > maxRules {
				return nil, budget.Exhausted(fmt.Sprintf("the grammar has more than %d rules before it is reduced; "+
					"use fewer or shorter examples", maxRules))
			}
			if err := b.Spend(8 * len(w)); err != nil {
				return nil, err
			}
		}
	}
	g := out.Build(start)
	if len(x.texts[0].word) > 0 { // Without the empty word, the sentences' class starts.
		g = g.From(g.RulesOf(start)[0].Right[0])
	}
	return g, nil
}
