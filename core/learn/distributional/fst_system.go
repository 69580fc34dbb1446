package distributional

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/internal/trie"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/transducer"
	"github.com/gramfold/gramfold/core/word"
)

// maxPrefixPairs keeps the table of refuted links, and that of a parse, within 32 MB.
const maxPrefixPairs = 1 << 14

// A prefixPair is a primitive: the numbers of an input prefix and an output prefix.
type prefixPair struct{ in, out int32 }

// A cutPair holds the affixes of one example.
type cutPair struct{ inPrefixes, inSuffixes, outPrefixes, outSuffixes []int32 }

// A residue says what (u, v) leaves of the output of an example ux: the number of
// a suffix y, or noResidue if that output does not begin with v.
type residue struct{ primitive, rest, example int32 }

const noResidue = -1

// A cut is an example with a place in its input.
type cut struct{ example, at int32 }

// A pairArc reads or writes one symbol, and enters a class.
type pairArc struct {
	from, to int32
	writes   bool
	symbol   word.Symbol
}

// A pairSystem is Algorithm 2's. A link is refuted just when its ends leave
// different residues for one input suffix, so residues are kept by suffix, and each
// is compared with the others once. Links are symmetric, and the hypothesis has a
// state for each connected class.
type pairSystem struct {
	*learning
	prefixes, suffixes [2]trie.Trie[word.Symbol] // of inputs and of outputs
	cuts               []cutPair                 // by example number
	q                  *set[prefixPair]
	tests              []int
	depths             [][2]int32        // the lengths of each primitive
	primitivesOf       map[int32][]int32 // by input prefix
	cutsOf             map[int32][]cut   // by input prefix
	residues           map[int32][]residue
	refuted            []bitset.Set
	changed            bool
	isExample          []bool
	steps              []pairArc // the R rules, between primitives
	classes            []int32   // of each primitive: the first in its class
	arcs               [][]pairArc
	final              []bool
	visited            bitset.Set
}

func newPairSystem(l *learning) *pairSystem {
	return &pairSystem{
		learning: l, cuts: make([]cutPair, len(l.examples)), primitivesOf: map[int32][]int32{}, cutsOf: map[int32][]cut{},
		residues: map[int32][]residue{},
	}
}

// numberAffixes adds w to a trie, backwards if suffixes is set. It returns the node
// of each prefix of w, or of each suffix, by the place of the cut.
func numberAffixes(t *trie.Trie[word.Symbol], w word.Word, suffixes bool) []int32 {
	nodes := make([]int32, len(w)+1)
	for i, s := range w {
		if suffixes {
			s = w[len(w)-1-i]
		}
		nodes[i+1] = t.Grow(nodes[i], s)
	}
	if suffixes {
		slices.Reverse(nodes)
	}
	return nodes
}

// cut numbers the affixes of the first n examples. Taking them in order gives a
// copy of the system the same numbers.
func (s *pairSystem) cut(n int) cutPair {
	first := n
	for first >= 0 && s.cuts[first].inPrefixes == nil {
		first--
	}
	for _, e := range s.examples[first+1 : n+1] {
		s.cuts[e.number] = cutPair{
			numberAffixes(&s.prefixes[0], e.Word, false), numberAffixes(&s.suffixes[0], e.Word, true),
			numberAffixes(&s.prefixes[1], e.Output, false), numberAffixes(&s.suffixes[1], e.Output, true),
		}
	}
	return s.cuts[n]
}

func (s *pairSystem) InitQ(add func(prefixPair))         { add(prefixPair{}) }
func (s *pairSystem) InitX(func(int))                    {}
func (s *pairSystem) IncreaseX(e example, add func(int)) { add(e.number) }

func (s *pairSystem) IncreaseQ(e example, add func(prefixPair)) {
	if s.err != nil || !s.fits((len(e.Word)+1)*(len(e.Output)+1)) || !s.spend(32*(len(e.Word)+1)*(len(e.Output)+1)) {
		return
	}
	c := s.cut(e.number)
	for _, u := range c.inPrefixes {
		for _, v := range c.outPrefixes {
			add(prefixPair{u, v})
		}
	}
}

func (s *pairSystem) fits(primitives int) bool {
	return primitives <= maxPrefixPairs ||
		s.ok(budget.Exhausted(fmt.Sprintf("Q would have more than %d pairs of prefixes; ostia takes samples of any size",
			maxPrefixPairs)))
}

func (s *pairSystem) Make(q *set[prefixPair], x *set[int]) bool {
	s.q, s.changed = q, false
	if s.err != nil || !s.fits(len(q.items)) {
		return false
	}
	if len(x.items) > 0 {
		s.cut(slices.Max(x.items))
	}
	for p := len(s.depths); p < len(q.items); p++ {
		s.addPrimitive(int32(p))
	}
	for _, e := range x.items[len(s.tests):] {
		for at, u := range s.cuts[e].inPrefixes {
			s.cutsOf[u] = append(s.cutsOf[u], cut{int32(e), int32(at)})
			for _, p := range s.primitivesOf[u] {
				s.addResidue(p, cut{int32(e), int32(at)})
			}
		}
	}
	s.tests = x.items
	if s.changed && s.err == nil {
		s.connect()
	}
	return s.changed
}

// addPrimitive relies on Q holding the prefixes of a primitive before it.
func (s *pairSystem) addPrimitive(p int32) {
	pair := s.q.items[p]
	var depths [2]int32
	for side, n := range [2]int32{pair.in, pair.out} {
		if n == 0 {
			continue
		}
		link := s.prefixes[side].Links[n]
		from := s.q.places[[2]prefixPair{{link.Parent, pair.out}, {pair.in, link.Parent}}[side]]
		s.steps, depths[side] = append(s.steps, pairArc{from, p, side == 1, link.Symbol}), s.depths[from][side]+1
	}
	s.depths, s.refuted, s.isExample, s.changed = append(s.depths, depths), append(s.refuted, nil), append(s.isExample,
		false), true
	s.primitivesOf[pair.in] = append(s.primitivesOf[pair.in], p)
	for _, c := range s.cutsOf[pair.in] {
		s.addResidue(p, c)
	}
}

func (s *pairSystem) addResidue(p int32, c cut) {
	affixes, written, r := s.cuts[c.example], int(s.depths[p][1]), residue{p, noResidue, c.example}
	if written < len(affixes.outPrefixes) && affixes.outPrefixes[written] == s.q.items[p].out {
		r.rest = affixes.outSuffixes[written]
	}
	suffix := affixes.inSuffixes[c.at]
	if suffix == 0 && r.rest == 0 {
		s.isExample[p], s.changed = true, true
	}
	others := s.residues[suffix]
	if !s.spend(16 + len(others)) {
		return
	}
	for _, other := range others {
		if other.rest != r.rest && !s.isRefuted(p, other.primitive) {
			s.refute(p, other.primitive)
			s.refute(other.primitive, p)
		}
	}
	s.residues[suffix] = append(others, r)
}

func (s *pairSystem) isRefuted(p, q int32) bool { return s.refuted[p].Has(int(q)) }

func (s *pairSystem) refute(p, q int32) {
	s.refuted[p].Add(int(q))
	s.changed = true
}

// connect finds the classes, 64 links at a time, and the arcs between them.
func (s *pairSystem) connect() {
	n := len(s.depths)
	s.spend(n * (32 + n/64))
	classes, unseen := make([]int32, n), bitset.Below(n)
	s.final, s.arcs = make([]bool, n), make([][]pairArc, n)
	var stack []int32
	for first := range int32(n) {
		if unseen.Has(int(first)) {
			stack = append(stack, first)
			unseen.Remove(int(first))
		}
		for len(stack) > 0 {
			p := stack[len(stack)-1]
			stack, classes[p], s.final[first] = stack[:len(stack)-1], first, s.final[first] || s.isExample[p]
			for i, linked := range unseen {
				if i < len(s.refuted[p]) {
					linked &^= s.refuted[p][i]
				}
				for unseen[i] &^= linked; linked != 0; linked &= linked - 1 {
					stack = append(stack, int32(64*i+bits.TrailingZeros64(linked)))
				}
			}
		}
	}
	for _, arc := range s.steps {
		arc.from, arc.to = classes[arc.from], classes[arc.to]
		if !slices.Contains(s.arcs[arc.from], arc) {
			s.arcs[arc.from] = append(s.arcs[arc.from], arc)
		}
	}
	s.classes = classes
}

// Derives searches the triples of a class and a place on each side.
func (s *pairSystem) Derives(e word.Example) bool {
	width := len(e.Output) + 1
	size := len(s.classes)*(len(e.Word)+1)*width/64 + 1
	if size > maxPrefixPairs*maxPrefixPairs/64 {
		s.ok(budget.Exhausted("this pair is too long to parse with so many primitives; ostia takes samples of any size"))
	}
	if !s.spend(size / 4) {
		return false
	}
	s.visited = append(s.visited[:0], make([]uint64, size)...)
	type place struct{ class, read, written int }
	for stack := []place{{}}; len(stack) > 0; {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if p.read == len(e.Word) && p.written == len(e.Output) && s.final[p.class] {
			return true
		}
		if !s.spend(4 + len(s.arcs[p.class])) {
			break
		}
		for _, arc := range s.arcs[p.class] {
			next := place{int(arc.to), p.read, p.written}
			switch {
			case arc.writes && p.written < len(e.Output) && e.Output[p.written] == arc.symbol:
				next.written++
			case !arc.writes && p.read < len(e.Word) && e.Word[p.read] == arc.symbol:
				next.read++
			default:
				continue
			}
			if i := (next.read*width+next.written)*len(s.classes) + next.class; !s.visited.Has(i) {
				s.visited.Add(i)
				stack = append(stack, next)
			}
		}
	}
	return false
}

// transducer returns the hypothesis. The first states are those whose output keeps
// pace with their input, since they are the easiest to read.
func (s *pairSystem) transducer() *transducer.Transducer {
	order := slices.Compact(slices.Sorted(slices.Values(s.classes)))
	lag := func(p int32) int32 { return max(s.depths[p][0]-s.depths[p][1], s.depths[p][1]-s.depths[p][0]) }
	slices.SortStableFunc(order, func(p, q int32) int {
		return cmp.Or(cmp.Compare(lag(p), lag(q)), cmp.Compare(s.depths[p][0], s.depths[q][0]))
	})
	b, states := transducer.NewBuilder(s.alphabet, s.task.Sample.Outputs), make([]transducer.State, len(s.classes))
	for _, class := range order {
		states[class] = b.AddState("")
		if s.final[class] {
			b.SetFinal(states[class], nil)
		}
	}
	b.SetStart(states[0])
	for _, class := range order {
		for _, arc := range s.arcs[class] {
			if arc.writes {
				b.AddArc(states[class], automaton.Epsilon, word.Word{arc.symbol}, states[arc.to])
			} else {
				b.AddArc(states[class], arc.symbol, nil, states[arc.to])
			}
		}
	}
	return b.Transducer()
}

// Model needs no extra rules: a Q that holds the prefixes of a pair derives it.
func (s *pairSystem) Hypothesis() hypothesis {
	t := s.transducer()
	return hypothesis{
		build: func([]example) (model.Model, error) { return t, nil },
		tidy:  func(b *budget.Budget, _ model.Model) (model.Model, error) { return t.Reduce(b) },
	}
}
