// Package generate makes random members of a model of any kind.
//
// Members are of varied length and all different, as far as the language allows. Until
// every rule or transition is used, each member uses a new one. The same seed gives the
// same members, and asking for more only adds to them.
//
// They come in three stages. Derivations are drawn at random, and are let grow longer
// whenever they keep repeating. Once that finds nothing new, the members that it missed
// are listed in order, which exhausts a small language. After that, members repeat.
//
// A model with probabilities is sampled by those instead, and its likely members repeat.
package generate

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/internal/derive"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// DefaultLength bounds a member unless the options say otherwise. A language as thin as a*
	// has distinct members only at ever greater lengths, and this keeps them to 50 MB.
	DefaultLength = 10_000
	// MaxLength is the greatest bound that the options may set.
	MaxLength = derive.MaxLength
)

const (
	// The reach is the most symbols that loops may add to a member. It grows after each
	// run of widenAfter repeats. Past its last value so few members are left for each
	// length that listing them is quicker.
	firstReach, lastReach, widenAfter = 24, 512, 8
	// patience is how many draws in a row may fail before the listing takes over.
	patience = 256
	// checkWork bounds the parse of a word that may not be a member.
	checkWork = 1 << 24
	// listWork bounds the listing of members that are all known or too long.
	listWork = 1 << 28
	// Members are told apart by 64-bit hashes. No more are remembered than a sample can
	// hold, so that memory is bounded however many are asked for.
	remembered = word.MaxExamples
	// keptSymbols bounds the first members, which are kept to be repeated.
	keptSymbols = 1 << 16
)

// ErrEmpty is matched by the error for a model that has no member within the length.
var ErrEmpty = errors.New("the model has no member")

// Options say which members to make.
type Options struct {
	Seed string
	// MaxLength bounds the symbols of a member, both sides of a pair together. 0 means [DefaultLength].
	MaxLength int
	// Lines is set if members are to be lines. A model of text then gives those with no line break, if it has any.
	Lines bool
}

// A Member is a word, or a pair of a transducer.
type Member struct {
	symbols       *word.Sample
	input, output word.Word
}

// Line writes the member as a line of a sample, with the quotes that reading it back needs.
func (m Member) Line() string {
	return m.symbols.Format(word.Example{Word: m.input, Output: m.output})
}

// Text writes the member with no quotes and no sign for the empty word, as another program
// would read it. Words have a space between them, and the sides of a pair an arrow.
func (m Member) Text() string {
	if m.symbols.Outputs == nil {
		return m.symbols.Alphabet.Plain(m.input)
	}
	return m.symbols.Alphabet.Plain(m.input) + " -> " + m.symbols.Outputs.Plain(m.output)
}

// Names returns the symbols of the word, or of the pair's input.
func (m Member) Names() []string { return m.symbols.Alphabet.Spell(m.input) }

func (m Member) length() int { return len(m.input) + len(m.output) }

func (m Member) hash() uint64 {
	hash := hashing.Mix(hashing.Golden + uint64(len(m.input)))
	for _, side := range []word.Word{m.input, m.output} {
		for _, s := range side {
			hash = hashing.Mix(hash + hashing.Golden + uint64(s))
		}
	}
	return hash
}

// A Report says how far the members fall short of being different and using every rule.
type Report struct {
	// Repeats is how many of the members, the last ones, repeat an earlier one.
	Repeats int
	// Whole is set if the others are then known to be all that there are within the length.
	Whole bool
	// Unused counts the rules or transitions that some member of the language uses, but none of these.
	// It is 0 for a model whose members do not come from its rules alone.
	Unused int
	// Redrawn counts the draws by a model's probabilities that were too long, and left out.
	Redrawn int
	// Unbroken is set if members with a line break were left out. The rest of the report is about the others.
	Unbroken bool
}

// Members yields n members of l, or stops when yield returns false.
func Members(b *budget.Budget, l model.Language, n int, o Options, yield func(Member) bool) (Report, error) {
	g, err := newGenerator(b, l, o)
	if err != nil || n <= 0 {
		return Report{}, err
	}
	if p, ok := l.(model.Probabilistic); ok {
		return g.sample(p, n, yield)
	}
	err = g.distinct(func(m Member) bool {
		n--
		if !yield(m) {
			n = 0
		}
		return n > 0
	})
	report := Report{Repeats: n, Whole: n > 0 && err == nil && !l.Alphabet().IsOpen(), Unbroken: g.unbroken}
	if g.walker != nil && !g.loose {
		report.Unused = g.walker.unused
	}
	switch {
	case n == 0:
		return report, nil
	case b.Err() != nil:
		return Report{}, b.Err()
	case len(g.kept) == 0 && err != nil:
		return Report{}, budget.Exhausted("no member of the model was found, and it may have none")
	case len(g.kept) == 0:
		return Report{}, g.noneSoShort()
	}
	for ; n > 0 && b.Spend(64) == nil; n-- {
		if !yield(derive.OneOf(g.random, g.kept)) {
			break
		}
	}
	return report, b.Err()
}

// Fresh returns up to n short members of l that are not among the examples of a sample,
// shortest first. The sample may be nil. The empty word is left out, since it shows
// little. If the budget ends, the result has those found so far.
func Fresh(b *budget.Budget, l model.Language, sample *word.Sample, n int) (fresh []Member) {
	g, err := newGenerator(b, l, Options{Lines: true})
	if err != nil || n <= 0 {
		return nil
	}
	g.reach = firstReach / 2
	if g.walker != nil {
		g.walker.pending = nil // Aiming at a rule gives its barest context.
	}
	known := map[string]bool{"": true}
	if sample != nil {
		mapping := sample.Alphabet.Mapping(g.symbols.Alphabet)
		for _, e := range sample.Positive {
			known[e.Word.Map(mapping).Key()] = true
		}
	}
	_ = g.distinct(func(m Member) bool {
		if !known[m.input.Key()] {
			fresh = append(fresh, m)
		}
		return len(fresh) < n
	})
	slices.SortStableFunc(fresh, func(x, y Member) int { return x.length() - y.length() })
	return fresh
}

// A generator finds the distinct members of a model.
type generator struct {
	*source
	b         *budget.Budget
	random    *rand.Rand
	walker    *walker // nil if there are no rules to follow
	maxLength int
	reach     int
	unbroken  bool

	seen       map[uint64]bool // A hashing.Table takes several times the memory.
	kept       []Member
	keptLength int
}

func newGenerator(b *budget.Budget, l model.Language, o Options) (*generator, error) {
	if o.MaxLength < 0 || o.MaxLength > MaxLength {
		return nil, fmt.Errorf("the length of a member can be bounded at 1 to %d symbols", MaxLength)
	}
	s, err := newSource(b, l)
	if err != nil {
		return nil, err
	}
	g := &generator{source: s, b: b, maxLength: cmp.Or(o.MaxLength, DefaultLength), reach: firstReach}
	_, weighted := l.(model.Probabilistic)
	g.unbroken = o.Lines && !weighted && s.leaveOutLineBreaks()
	g.seen = map[uint64]bool{}
	seed := fnv.New64a()
	seed.Write([]byte(o.Seed))
	g.random = rand.New(rand.NewPCG(seed.Sum64(), 1)) //nolint:gosec // Results must repeat.
	switch {
	case s.rules == nil:
	case len(s.rules.Rules()) > 0:
		if w := newWalker(derive.New(s.rules), g.random, g.maxLength); len(w.groups) > 0 {
			g.walker = w
		} else if !s.loose {
			return nil, g.noneSoShort()
		}
	case !s.loose:
		return nil, fmt.Errorf("%w: its language is empty", ErrEmpty)
	}
	return g, nil
}

func (g *generator) noneSoShort() error {
	return fmt.Errorf("%w of at most %s", ErrEmpty, word.Counted(g.maxLength, "symbol"))
}

// distinct yields new members until yield returns false. If it ends sooner with no
// error, it has given all that there are.
func (g *generator) distinct(yield func(Member) bool) error {
	for failures, repeats := 0, 0; failures < patience || !g.loose && g.target() != nil; {
		unused := g.unused()
		m, ok := g.draw(failures)
		switch {
		case g.b.Err() != nil:
			return g.b.Err()
		case !ok || g.target() != nil && g.unused() == unused:
			failures++
		case g.knows(m):
			failures, repeats = failures+1, repeats+1
			if repeats%widenAfter == 0 {
				g.reach = min(g.reach+g.reach/4, lastReach)
			}
		case g.loose && !g.accepts(m):
			failures++
		case !yield(g.add(m)):
			return nil
		default:
			failures, repeats = 0, 0
		}
	}
	return g.listRest(yield)
}

// listRest yields the members that no draw has found, for as long as they keep coming.
func (g *generator) listRest(yield func(Member) bool) error {
	var work *budget.Budget
	var charged, lastFound int64
	work = budget.New(budget.Unlimited, func() error {
		err := g.b.Spend(int(work.Spent() - charged))
		charged = work.Spent()
		if charged-lastFound > listWork {
			return budget.ErrExhausted
		}
		return err
	})
	return g.list(work, g.maxLength, func(m Member) bool {
		if g.knows(m) {
			return true
		}
		lastFound = work.Spent()
		return yield(g.add(m))
	})
}

// draw returns a random word. If the last draw failed, it aims at an unused rule, or at
// times at any rule, so that a part of the language that is seldom reached gets its turn.
func (g *generator) draw(failures int) (Member, bool) {
	spare := g.random.IntN(g.reach + 1)
	if g.chooser != nil {
		w, err := g.chooser.Choose(g.b, min(spare, g.random.IntN(g.maxLength+1)), g.random.IntN)
		return g.member(w), err == nil && len(w) <= g.maxLength
	} else if g.walker == nil {
		return Member{}, false
	}
	var aim *group
	if failures > 0 {
		aim = g.target()
	}
	if aim == nil && failures%2 == 1 {
		aim = derive.OneOf(g.random, g.walker.groups)
	}
	w, ok := g.walker.draw(g.b, aim, spare)
	return g.member(w), ok
}

func (g *generator) target() *group {
	if g.walker == nil {
		return nil
	}
	return g.walker.target()
}

func (g *generator) unused() int {
	if g.walker == nil {
		return 0
	}
	return g.walker.unused
}

func (g *generator) accepts(m Member) bool {
	accepted, err := g.language.Accepts(g.b.Within(checkWork), m.input)
	return accepted && err == nil
}

func (g *generator) knows(m Member) bool { return g.seen[m.hash()] }

// add remembers a new member, and returns it.
func (g *generator) add(m Member) Member {
	if len(g.seen) < remembered {
		g.seen[m.hash()] = true
	}
	if g.keptLength < keptSymbols {
		g.kept, g.keptLength = append(g.kept, m), g.keptLength+1+m.length()
	}
	return m
}
