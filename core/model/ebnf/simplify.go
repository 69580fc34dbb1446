package ebnf

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/cfg"
)

// maxBody is the size past which nothing more is written into a rule.
const maxBody = 1 << 12

// FromCFG returns the useful rules of g with its [Helpers] written in place, as
// classes, options and loops. Other nonterminals keep their rules.
func FromCFG(b *budget.Budget, g *cfg.Grammar) (*Grammar, error) {
	g = g.Trim()
	rules := make([]Rule, g.Len())
	for a := range cfg.Symbol(g.Len()) {
		var alternatives []*Term
		for _, r := range g.RulesOf(a) {
			row := make([]*Term, len(r.Right))
			for i, x := range r.Right {
				if x.IsTerminal() {
					row[i] = Class(x.Letter())
				} else {
					row[i] = Call(int(x))
				}
			}
			alternatives = append(alternatives, Sequence(row...))
			if err := b.Spend(100 * (1 + len(row))); err != nil {
				return nil, err
			}
		}
		rules[a] = Rule{Name: g.Name(a), Body: Choice(alternatives...)}
	}
	r, helpers := newRewriter(rules, int(g.Start())), Helpers(g)
	if err := r.inlineAll(b, func(rule int, _ *Term) bool { return helpers[rule] }); err != nil {
		return nil, err
	}
	return &Grammar{Alphabet: g.Alphabet(), Rules: r.reachable()}, nil
}

// Simplified returns a grammar of the same language that is no larger. Recursion at
// the ends of a rule becomes a loop, and a rule that is tiny or is called once is written in place.
func (g *Grammar) Simplified(b *budget.Budget) (*Grammar, error) {
	return g.Keeping(b, func(int) bool { return false })
}

// Keeping is [Grammar.Simplified] in which some rules are never written in place.
func (g *Grammar) Keeping(b *budget.Budget, kept func(rule int) bool) (*Grammar, error) {
	r := newRewriter(slices.Clone(g.Rules), 0)
	err := r.inlineAll(b, func(rule int, body *Term) bool {
		return !kept(rule) && (body.size <= 3 && !body.calls || r.uses(rule)*(body.size-1) <= body.size+1)
	})
	if err != nil {
		return nil, err
	}
	start := r.rules[0]
	for i, rule := range r.rules[1:] {
		if rule.Body != nil && (Equal(start.Body, Call(i+1)) || Equal(start.Body, rule.Body)) {
			r.rules[0].Body = rule.Body
			r.inline(i+1, Call(0))
			break
		}
	}
	for i, rule := range r.rules {
		if rule.Body == nil {
			continue
		}
		if body := looped(rule.Body, i); body != nil && body.size <= rule.Body.size {
			r.rules[i].Body = body
		}
	}
	return &Grammar{Alphabet: g.Alphabet, Rules: r.reachable()}, nil
}

// A rewriter writes rules into their callers. A rule that is gone has no body.
type rewriter struct {
	rules   []Rule
	start   int
	callers [][]int // of each rule, with some that no longer call it
}

func newRewriter(rules []Rule, start int) *rewriter {
	r := &rewriter{rules: rules, start: start, callers: make([][]int, len(rules))}
	for i, rule := range rules {
		r.noteCalls(i, rule.Body)
	}
	return r
}

func (r *rewriter) noteCalls(caller int, body *Term) {
	body.eachCall(func(rule int) {
		if n := len(r.callers[rule]); n == 0 || r.callers[rule][n-1] != caller {
			r.callers[rule] = append(r.callers[rule], caller)
		}
	})
}

func (t *Term) eachCall(visit func(rule int)) {
	if t.Op == CallOp {
		visit(t.Rule)
	}
	for _, item := range t.Items {
		if item.calls {
			item.eachCall(visit)
		}
	}
}

func (t *Term) countCalls(rule int) (n int) {
	t.eachCall(func(called int) {
		if called == rule {
			n++
		}
	})
	return n
}

// others returns the other rules that may call one.
func (r *rewriter) others(rule int) []int {
	slices.Sort(r.callers[rule])
	r.callers[rule] = slices.DeleteFunc(slices.Compact(r.callers[rule]), func(i int) bool {
		return r.rules[i].Body == nil
	})
	return slices.DeleteFunc(slices.Clone(r.callers[rule]), func(i int) bool { return i == rule })
}

func (r *rewriter) uses(rule int) (n int) {
	for _, caller := range r.others(rule) {
		n += r.rules[caller].Body.countCalls(rule)
	}
	return n
}

// inlineAll writes in place each rule that is wanted, as long as there is one that needs no call of itself.
func (r *rewriter) inlineAll(b *budget.Budget, wanted func(rule int, body *Term) bool) error {
	for changed := true; changed; {
		changed = false
		for i := len(r.rules) - 1; i >= 0; i-- {
			if i == r.start || r.rules[i].Body == nil {
				continue
			}
			body, fits, work := looped(r.rules[i].Body, i), true, r.rules[i].Body.size
			if body == nil {
				continue
			}
			for _, caller := range r.others(i) {
				into := r.rules[caller].Body
				work += into.size
				fits = fits && into.depth+body.depth <= MaxDepth && into.size+into.countCalls(i)*(body.size-1) <= maxBody
			}
			if err := b.Spend(60 * work); err != nil {
				return err
			}
			if fits && wanted(i, body) {
				r.inline(i, body)
				changed = true
			}
		}
	}
	return nil
}

func (r *rewriter) inline(rule int, body *Term) {
	for _, caller := range append(r.others(rule), r.start) {
		r.rules[caller].Body = r.rules[caller].Body.Substitute(func(call *Term) *Term {
			if call.Rule == rule {
				return body
			}
			return call
		})
		r.noteCalls(caller, body)
	}
	r.rules[rule].Body = nil
}

// reachable returns the rules that the start leads to, in the order met.
func (r *rewriter) reachable() []Rule {
	order, number := []int{r.start}, map[int]int{r.start: 0}
	var rules []Rule
	for i := 0; i < len(order); i++ {
		rule := r.rules[order[i]]
		rule.Body = rule.Body.Substitute(func(call *Term) *Term {
			if _, ok := number[call.Rule]; !ok {
				number[call.Rule], order = len(order), append(order, call.Rule)
			}
			return Call(number[call.Rule])
		})
		rules = append(rules, rule)
	}
	return rules
}

// looped returns the body of a rule without calls of itself, by Arden's lemma:
// A → A x | y A | z is y* z x*. It returns nil if a call stands elsewhere.
func looped(body *Term, rule int) *Term {
	if body.countCalls(rule) == 0 {
		return body
	}
	var before, after, bases []*Term
	self := Call(rule)
	for _, alternative := range body.Alternatives() {
		row := alternative.Factors()
		switch n := alternative.countCalls(rule); {
		case n == 0:
			bases = append(bases, alternative)
		case n > 1:
			return nil
		case Equal(row[0], self):
			after = append(after, Sequence(row[1:]...))
		case Equal(row[len(row)-1], self):
			before = append(before, Sequence(row[:len(row)-1]...))
		case Equal(row[len(row)-1], Repeat(self, 0, 1)):
			rest := Sequence(row[:len(row)-1]...)
			before, bases = append(before, rest), append(bases, rest)
		default:
			return nil
		}
	}
	return Sequence(Repeat(Choice(before...), 0, Unbounded), Choice(bases...), Repeat(Choice(after...), 0, Unbounded))
}
