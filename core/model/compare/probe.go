package compare

import (
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// Each batch of long words has up to draws members of each language, and
	// misses near misses of each of those.
	draws  = 10
	misses = 4
	// Each rule is put in about variations random contexts, as far as the work goes.
	variations = 200
	// leastDepth is how often a loop is repeated, however small the models are.
	leastDepth = 64
)

// A prober tests words, longer than those listed, that come from the models' rules.
type prober struct {
	*search
	random     *rand.Rand
	acceptedBy map[string][2]bool
	size       int // of the larger model
}

// probe runs each kind of test in turn, the likeliest to find a short witness first.
func (s *search) probe() {
	if s.settled() && !s.measuring {
		return
	}
	p := &prober{search: s, acceptedBy: map[string][2]bool{}}
	p.random = rand.New(rand.NewPCG(1, 1)) //nolint:gosec // Results must repeat.
	for _, d := range s.sides {
		if d.derive(s.share(8)) != nil {
			p.size = max(p.size, d.deriver.Size)
		}
	}
	for i, d := range s.sides {
		if d.deriver != nil && (p.seeks(i) || s.measuring) {
			p.eachRule(p.scaled(2), i)
		}
	}
	if s.measuring {
		p.batches()
	}
	for _, test := range []func(*budget.Budget, int){p.eachPair, p.eachLoop, p.randomContexts} {
		for i, d := range s.sides {
			if d.deriver != nil && p.seeks(i) {
				test(p.scaled(8), i)
			}
		}
	}
	if !s.measuring {
		p.batches()
	}
}

// scaled is [search.share], but allows more for a large model, which is slow on every word.
func (p *prober) scaled(n int64) *budget.Budget {
	return p.b.Within((p.work + min(int64(p.size)<<13, 3*p.work)) / n)
}

// seeks reports whether a word that only side i has is still wanted.
func (p *prober) seeks(i int) bool { return p.only[i].open() && !p.settled() }

// eachRule tests the shortest word that uses each rule of side i.
func (p *prober) eachRule(b *budget.Budget, i int) {
	var t tally
	for _, plain := range p.sides[i].deriver.Plain {
		if !p.seeks(i) && !p.measuring {
			break
		}
		if !p.testTree(b, i, plain, &t) {
			p.untried = p.untried || p.sides[i].derivesMembers() && !p.only[i].none
			break
		}
	}
	p.tallies = append(p.tallies, t)
}

// eachPair tests each rule in each place where its nonterminal is used.
func (p *prober) eachPair(b *budget.Budget, i int) {
	d := p.sides[i].deriver
	for _, plain := range d.Plain {
		for _, u := range d.Uses[plain.Rule.Left] {
			if !p.seeks(i) || b.Err() != nil {
				return
			}
			p.testTree(b, i, u.Parent.With(u.Child, plain), nil)
		}
	}
}

// A loop leads from a nonterminal down to a rule, and by a child of that to itself.
type loop struct {
	derive.Use
	down derive.Context
}

// loops returns the shortest loop through each use that is on one.
func loops(b *budget.Budget, d *derive.Deriver) (all []loop) {
	for a, uses := range d.Uses {
		if !d.Grows[a] || len(uses) == 0 {
			continue
		}
		down, _ := d.ContextOf(b, int32(a))
		if down == nil || b.Spend(4*len(down)) != nil {
			break
		}
		for _, u := range uses {
			if left := u.Parent.Rule.Left; int(left) == a || down[left].Parent != nil {
				all = append(all, loop{u, down})
			}
		}
	}
	return all
}

// eachLoop goes round each loop ever more often, which gives deep nests and long runs.
// The words grow longer than either model is large, so a model that only lists cases or
// unrolls the loop a fixed number of times gets one wrong.
func (p *prober) eachLoop(b *budget.Budget, i int) {
	d := p.sides[i].deriver
	loops := loops(b.Within(p.work/32), d)
	for depth := 2; depth <= 2*max(p.size, leastDepth) && len(loops) > 0; depth += depth/2 + 1 {
		// With many loops, each depth takes some, so that the greater depths are reached.
		p.random.Shuffle(len(loops), func(j, k int) { loops[j], loops[k] = loops[k], loops[j] })
		begun, tested := b.Spent(), false
		for _, l := range loops {
			t := l.Parent.Children[l.Child]
			for turn := 1; turn <= depth+1 && t.Length <= derive.MaxLength && b.Spend(32) == nil; turn++ {
				t = l.down.Embed(b, l.Parent.With(l.Child, t))
				if turn >= depth {
					tested = p.testTree(b, i, t, nil) || tested
				}
			}
			if !p.seeks(i) || b.Spent()-begun > p.work/64 {
				break
			}
		}
		if !p.seeks(i) || !tested {
			return
		}
	}
}

// randomContexts tests rules with random children, in random contexts. Half of the tests go
// to the rules that the other side lacks.
func (p *prober) randomContexts(b *budget.Budget, i int) {
	d := p.sides[i].deriver
	pools := [2][]*derive.Tree{d.Plain, d.Plain}
	if other := p.sides[1-i].deriver; other != nil {
		if own := rulesBeyond(d, other); len(own) > 0 {
			pools[0] = own
		}
	}
	for n := 0; n < variations*len(d.Plain) && p.seeks(i) && b.Spend(64) == nil; n++ {
		length := 2 << p.random.IntN(4)
		t := vary(b, d, p.random, derive.OneOf(p.random, pools[n%2]), length)
		for up := p.random.IntN(5); up > 0 && len(d.Uses[t.Rule.Left]) > 0; up-- {
			u := derive.OneOf(p.random, d.Uses[t.Rule.Left])
			if p.random.IntN(2) == 0 {
				u.Parent = vary(b, d, p.random, u.Parent, length)
			}
			t = u.Parent.With(u.Child, t)
		}
		p.testTree(b, i, t, nil)
	}
}

// batches tests ever longer random members of both sides, and near misses of them.
// The near misses are what finds the excess of a model that has no rules to follow.
func (p *prober) batches() {
	for goal := max(p.listed+1, 4); p.measuring || !p.settled(); goal += goal/2 + 1 {
		if !p.batch(p.scaled(64), goal) || goal >= talliedLength && (goal >= 2*p.size || p.found()) {
			break
		}
	}
}

// batch takes a member of each side at a time, and reports whether it got through the first two.
func (p *prober) batch(b *budget.Budget, goal int) (paired bool) {
	var t tally
	for range draws {
		var drawn []word.Word
		for i := range p.sides {
			if w, ok := p.draw(b, i, goal+p.random.IntN(goal/2), &t); ok && len(w) > 0 {
				drawn = append(drawn, w)
			}
		}
		paired = paired || b.Err() == nil
		for _, w := range drawn {
			for range misses {
				p.test(b, p.nearMiss(w), -1, nil, &t)
			}
		}
	}
	p.tallies = append(p.tallies, t)
	return paired
}

// draw tests and returns a random word of side i, of about the given length if there is one.
func (p *prober) draw(b *budget.Budget, i, length int, t *tally) (w word.Word, ok bool) {
	d := p.sides[i]
	var derivation *derive.Tree
	if c, chooses := d.language.(derive.Chooser); chooses {
		chosen, err := c.Choose(b, length, p.random.IntN)
		w, ok = chosen.Map(d.from), err == nil
	} else if g := d.deriver; g != nil {
		derivation = grow(b, g, p.random, g.Start(), max(1, length-g.Least[g.Start()].Length))
		w, ok = derivation.Spell(b)
	}
	return w, ok && p.test(b, w, i, derivation, t)
}

// nearMiss returns w, which is not empty, after one small edit.
func (p *prober) nearMiss(w word.Word) word.Word {
	i, j := p.random.IntN(len(w)), p.random.IntN(len(w))
	symbol := word.Word{word.Symbol(p.random.IntN(p.alphabet.Len()))}
	end := min(len(w), i+1+p.random.IntN(3))
	switch p.random.IntN(5) {
	case 0:
		return slices.Concat(w[:i], w[end:])
	case 1:
		return slices.Concat(w[:end], w[i:])
	case 2:
		return slices.Concat(w[:i], symbol, w[i+1:])
	case 3:
		at := p.random.IntN(len(w) + 1)
		return slices.Concat(w[:at], symbol, w[at:])
	}
	w = slices.Clone(w)
	w[i], w[j] = w[j], w[i]
	return w
}

// testTree tests a tree of side i in its shortest context.
func (p *prober) testTree(b *budget.Budget, i int, derivation *derive.Tree, t *tally) bool {
	derivation = p.sides[i].deriver.FromStart.Embed(b, derivation)
	w, ok := derivation.Spell(b)
	return ok && p.test(b, w, i, derivation, t)
}

// test finds which sides have w, and reports whether it could. If w comes from a side,
// that is the source, and the derivation may be given. If t is not nil, it tallies w.
func (p *prober) test(b *budget.Budget, w word.Word, source int, derivation *derive.Tree, t *tally) bool {
	if len(w) <= p.listed || p.maxLength > 0 && len(w) > p.maxLength {
		return true
	}
	key := w.Key()
	has, known := p.acceptedBy[key]
	if !known {
		var err error
		if has, err = p.ask(b, w, source); err != nil {
			return false
		}
		p.acceptedBy[key], p.tested = has, append(p.tested, len(w))
	}
	if t != nil && (has[1] || !p.isForeign(w)) {
		t.add(has, 1)
	}
	for i := range has {
		if has[i] && !has[1-i] && p.only[i].open() {
			if source != i {
				derivation = nil
			}
			w = p.shrink(p.scaled(2), i, w, derivation)
		}
	}
	p.noteIfWitness(w, has)
	return true
}

// ask returns which sides have w. Its source is not asked if it derives only members.
func (s *search) ask(b *budget.Budget, w word.Word, source int) (has [2]bool, err error) {
	for i, d := range s.sides {
		has[i] = i == source && d.derivesMembers()
		if !has[i] && err == nil {
			has[i], err = d.accepts(b, w)
		}
	}
	return has, err
}
