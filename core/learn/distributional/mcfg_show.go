package distributional

import (
	"cmp"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/mcfg"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// wrap returns the word that is in the language if p fits f.
func (l *learning) wrap(p tuple, f tupleContext) word.Word {
	return l.join(f.left, p.first, f.middle, p.second, f.right)
}

func lexicalClause(left int32, w word.Word) mcfg.Rule {
	part := make([]mcfg.Item, len(w))
	for i, s := range w {
		part[i] = mcfg.Terminal(s)
	}
	return mcfg.Rule{Left: left, Parts: [][]mcfg.Item{part}}
}

func chainClause(left, right int32, holes int) mcfg.Rule {
	return mcfg.Rule{
		Left: left, Parts: [][]mcfg.Item{{mcfg.Variable(0, 0)}, {mcfg.Variable(0, 1)}}[:holes+1], Children: []int32{right},
	}
}

func (s split) clause() mcfg.Rule {
	return mcfg.Rule{Left: s.head, Parts: shapes[s.shape].parts, Children: []int32{s.left, s.right}}
}

func (m *mcfgSystem) Hypothesis() hypothesis {
	frozen := *m // Its order is replaced and never changed, and the lists that build reads only grow.
	frozen.q = &set[tuple]{items: m.q.items}
	return hypothesis{
		build: frozen.build,
		tidy:  func(b *budget.Budget, g model.Model) (model.Model, error) { return g.(*mcfg.Grammar).Reduce(b) },
	}
}

func (m *mcfgSystem) build(extra []example) (model.Model, error) {
	o, axiom := m.order, int32(len(m.order.members))
	var nonterminals []mcfg.Nonterminal
	var rules []mcfg.Rule
	for c, members := range o.members {
		holes := m.q.items[members[0]].holes()
		nonterminals = append(nonterminals, mcfg.Nonterminal{Name: strconv.Itoa(c), Dimension: holes + 1})
		for other := range o.covers(int32(c)) {
			rules = append(rules, chainClause(int32(c), other, holes))
		}
	}
	for i, p := range m.q.items {
		if w := m.spell(p.first); len(w) == 1 && p.second == empty {
			rules = append(rules, lexicalClause(o.class[i], w))
		}
		if m.inL[i] {
			rules = append(rules, chainClause(axiom, o.class[i], 0))
		}
	}
	seen := map[split]bool{}
	for _, s := range m.splits {
		s = (split{o.class[s.head], s.shape, o.class[s.left], o.class[s.right]})
		if !seen[s] {
			seen[s], rules = true, append(rules, s.clause())
		}
	}
	if m.hasEmpty {
		rules = append(rules, lexicalClause(axiom, nil))
	}
	for _, e := range extra {
		rules = append(rules, lexicalClause(axiom, e.Word))
	}
	return mcfg.New(m.alphabet, append(nonterminals, mcfg.Nonterminal{Name: "S", Dimension: 1}), rules, axiom)
}

// covers yields the classes above c that have none in between.
func (o rowOrder) covers(c int32) func(func(int32) bool) {
	return func(yield func(int32) bool) {
		for other := range o.above[c].All {
			between := 0
			for i, w := range o.above[c] {
				between += bits.OnesCount64(w & o.below[other][i])
			}
			if between == 2 && !yield(int32(other)) {
				return
			}
		}
	}
}

func (m *mcfgSystem) showTuple(p tuple) string {
	if p.second == empty {
		return m.show(p.first)
	}
	return m.show(p.first) + "·" + m.show(p.second)
}

func (m *mcfgSystem) showTupleContext(f tupleContext) string {
	if f.middle == empty {
		return m.showContext(context{f.left, f.right})
	}
	return tupleText(m.show(f.left), m.show(f.middle), m.show(f.right))
}

// showClause writes a rule over places in Q, in which -1 is the start.
func (m *mcfgSystem) showClause(r mcfg.Rule) string {
	left, children := r.Show(m.alphabet, func(p int32) string {
		if p < 0 {
			return "S"
		}
		return word.Bracketed(m.showTuple(m.q.items[p]))
	}, func(name string) string { return word.SetApart(word.Quote(name, ",")) })
	return left + " → " + cmp.Or(strings.Join(children, " "), word.Empty)
}

func (m *mcfgSystem) Rules() *step.Rules {
	rules := &step.Rules{}
	add := func(schema string, status step.Status, r mcfg.Rule) bool {
		return rules.Add(step.Rule{Text: m.showClause(r), Schema: schema, Status: status})
	}
	if m.hasEmpty {
		add("L0", step.Certain, lexicalClause(-1, nil))
	}
	for i, p := range m.q.items {
		if m.inL[i] {
			add("I", step.Certain, chainClause(-1, int32(i), 0))
		}
		if w := m.spell(p.first); len(w) == 1 && p.second == empty {
			add("L1", step.APriori, lexicalClause(int32(i), w))
		}
	}
	for _, s := range m.splits {
		if !add("B", step.APriori, s.clause()) {
			break
		}
	}
	m.addLinks(rules)
	return rules
}

// addLinks adds the chain rules that stand and those that are refuted, while there is room.
func (m *mcfgSystem) addLinks(rules *step.Rules) {
	schema, full := "S", map[step.Status]bool{}
	if m.equality {
		schema = "E"
	}
	for p := range int32(len(m.q.items)) {
		for q := range int32(len(m.q.items)) {
			holes, status := m.q.items[p].holes(), step.Refuted
			if m.order.above[m.order.class[p]].Has(int(m.order.class[q])) {
				status = step.Defeasible
			}
			if p == q || holes != m.q.items[q].holes() || full[status] {
				continue
			}
			rule := step.Rule{Text: m.showClause(chainClause(p, q, holes)), Schema: schema, Status: status}
			if status == step.Refuted {
				rule.Test = cmp.Or(m.refutation(p, q), m.refutation(q, p))
			}
			full[status] = !rules.Add(rule)
		}
		if full[step.Refuted] && full[step.Defeasible] {
			return
		}
	}
}

// refutation names a context that p fits and q does not, if there is one.
func (m *mcfgSystem) refutation(p, q int32) string {
	for k := range m.table.rows[p].All {
		if f := m.table.contexts[m.q.items[p].holes()][k]; !m.table.rows[q].Has(k) {
			probe := func(p int32) string { return m.alphabet.Format(m.wrap(m.q.items[p], f)) }
			return m.showTupleContext(f) + ": " + probe(p) + " is in the language, and " + probe(q) + " is not"
		}
	}
	return ""
}

func (m *mcfgSystem) Table(v viewport) *step.Table {
	return tableLayout[tuple, tupleContext]{
		rowsAre: "substrings and pairs", columnsAre: "contexts", row: m.showTuple, column: m.showTupleContext,
		cell: func(p tuple, c tupleContext) string {
			if p.holes() != c.holes() {
				return ""
			}
			return m.cell(m.wrap(p, c))
		},
		class: func(p int) int { return int(m.order.members[m.order.class[p]][0]) },
	}.table(v, m.q.items, m.x.items)
}
