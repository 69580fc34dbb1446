package distributional

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/internal/bitset"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/feature"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// galois is what the systems of sections 7 and 8 share: contexts F stand for Q,
// X is substrings, and the hypothesis follows from which contexts accept X and XX.
//
// Strings with equal rows are in the same extents, so they form a class. An extent
// that holds a class also holds those with larger rows. So the product of two
// classes is cut down by the products of those, and the teacher is asked only
// about the contexts that are left.
type galois struct {
	*learning
	f *set[context]
	x *set[substring]

	sizes    [2]int // of F and X when last made
	strings  map[string]*contextAnswers
	pairs    [][]*contextAnswers // by places in X
	rows     []bitset.Set        // by class: the contexts that accept it
	members  [][]int             // by class: places in X
	products [][]bitset.Set      // by classes
	probe    word.Word
}

// contextAnswers holds what is known of a string's contexts, by their places in F.
type contextAnswers struct {
	word    word.Word
	yes, no bitset.Set
}

// contextAnswersBytes is the size of one, with its place in the map and a few words of bits.
const contextAnswersBytes = 160

func (g *galois) InitQ(add func(context))                  { add(context{}) }
func (g *galois) IncreaseQ(e example, add func(context))   { g.contexts(e, add) }
func (g *galois) IncreaseX(e example, add func(substring)) { g.substrings(e, add) }

func (g *galois) answersFor(w word.Word) *contextAnswers {
	if g.strings == nil {
		g.strings = map[string]*contextAnswers{}
	}
	key := w.Key()
	if g.strings[key] == nil {
		g.store(contextAnswersBytes + len(key) + 4*len(w))
		g.strings[key] = &contextAnswers{word: slices.Clone(w)}
	}
	return g.strings[key]
}

// sift removes from alive the contexts that do not accept a string.
func (g *galois) sift(alive bitset.Set, v *contextAnswers) {
	alive.Drop(v.no)
	if alive.Within(v.yes) {
		return
	}
	for f := range alive.All {
		switch {
		case v.yes.Has(f):
		case g.member(g.wrap(f, v.word)):
			v.yes.Add(f)
		default:
			v.no.Add(f)
		}
	}
	alive.Drop(v.no)
}

// wrap returns w in a context. The result is valid until the next call.
func (g *galois) wrap(f int, w word.Word) word.Word {
	c := g.f.items[f]
	g.probe = append(append(append(g.probe[:0], g.spell(c.left)...), w...), g.spell(c.right)...)
	return g.probe
}

func (g *galois) row(w word.Word) bitset.Set {
	row := bitset.Below(len(g.f.items))
	g.sift(row, g.answersFor(w))
	return row
}

// update fills the table, and reports whether F or X has grown.
func (g *galois) update(f *set[context], x *set[substring]) bool {
	sizes := [2]int{len(f.items), len(x.items)}
	if sizes == g.sizes {
		return false
	}
	g.expect(int64(sizes[0])*int64(sizes[1]) - int64(g.sizes[0])*int64(g.sizes[1]))
	g.f, g.x, g.sizes, g.rows, g.members = f, x, sizes, nil, nil
	var classes bitset.Pool
	for i, u := range x.items {
		if g.err != nil {
			return true
		}
		class := classes.Number(g.row(g.spell(u)))
		if class == len(g.members) {
			g.members = append(g.members, nil)
		}
		g.members[class] = append(g.members[class], i)
		if i == len(g.pairs) {
			g.pairs = append(g.pairs, nil)
		}
	}
	g.rows = classes.Sets
	if !g.spend(16 * len(g.rows) * len(g.rows)) {
		return true
	}
	above, order := bitset.Above(g.rows), slices.Collect(bitset.Below(len(g.rows)).All)
	slices.SortStableFunc(order, func(c, d int) int { return g.rows[d].Len() - g.rows[c].Len() })
	g.products = make([][]bitset.Set, len(g.rows))
	for _, c := range order {
		g.products[c] = make([]bitset.Set, len(g.rows))
		for _, d := range order {
			alive := bitset.Below(len(f.items))
			for larger := range above[c].All {
				alive.Keep(g.products[larger][d])
			}
			for larger := range above[d].All {
				alive.Keep(g.products[c][larger])
			}
			g.siftProducts(alive, c, d)
			if g.err != nil {
				return true
			}
			g.products[c][d] = alive
		}
	}
	return true
}

func (g *galois) siftProducts(alive bitset.Set, c, d int) {
	for _, u := range g.members[c] {
		if alive.Within(nil) || !g.spend((8+len(alive))*len(g.members[d])) {
			return
		}
		g.store(8 * (len(g.x.items) - len(g.pairs[u])))
		g.pairs[u] = append(g.pairs[u], make([]*contextAnswers, len(g.x.items)-len(g.pairs[u]))...)
		for _, v := range g.members[d] {
			if g.pairs[u][v] == nil && g.spend(64) {
				g.pairs[u][v] = g.answersFor(g.join(g.x.items[u], g.x.items[v]))
			}
			if g.err != nil {
				return
			}
			g.sift(alive, g.pairs[u][v])
		}
	}
}

// extent returns the classes that all the contexts accept.
func (g *galois) extent(contexts bitset.Set) (classes bitset.Set) {
	for c, row := range g.rows {
		if contexts.Within(row) {
			classes.Add(c)
		}
	}
	return classes
}

// product returns the contexts that accept each string of one extent before each of another.
func (g *galois) product(left, right bitset.Set) bitset.Set {
	common := bitset.Below(len(g.f.items))
	for c := range left.All {
		for d := range right.All {
			common.Keep(g.products[c][d])
			if common.Within(nil) {
				return nil
			}
		}
	}
	return common
}

func (g *galois) Table(v viewport) *step.Table {
	return tableLayout[context, substring]{
		rowsAre: "contexts", columnsAre: "substrings", row: g.showContext, column: g.show,
		cell: func(c context, u substring) string { return g.cell(g.join(c.left, u, c.right)) },
	}.table(v, g.f.items, g.x.items)
}

// shownSymbols is how many symbols have their rules listed. The cube of it is
// already more than a list keeps.
const shownSymbols = 12

func (g *galois) symbol(contexts bitset.Set) string {
	var names []string
	for f := range contexts.All {
		names = append(names, g.showContext(g.f.items[f]))
	}
	return "[" + strings.Join(names, " ") + "]"
}

// rulesOver lists the I, L and B rules over the first of some sets of contexts.
func (g *galois) rulesOver(symbols []bitset.Set) *step.Rules {
	rules := &step.Rules{Omitted: len(g.f.items) > 1}
	rules.Add(step.Rule{Text: "S → " + g.symbol(bitset.Of(0)), Schema: "I", Status: step.APriori})
	symbols = symbols[:min(len(symbols), shownSymbols)]
	for _, p := range symbols {
		for _, w := range g.shortWords() {
			if p.Within(g.answersFor(w).yes) {
				rules.Add(step.Rule{
					Text: g.symbol(p) + " → " + g.alphabet.Format(w), Schema: "L" + strconv.Itoa(len(w)), Status: step.Certain,
				})
			}
		}
	}
	for i, q := range symbols {
		for j, r := range symbols {
			left, right := g.extent(q), g.extent(r)
			product := g.product(left, right)
			for k, p := range symbols {
				rule := step.Rule{Text: g.symbol(p) + " → " + g.symbol(q) + " " + g.symbol(r), Schema: "B", Status: step.Defeasible}
				if !p.Within(product) {
					if max(i, j, k) >= shownRefuted {
						continue
					}
					rule.Status, rule.Test = step.Refuted, g.refutation(p, left, right)
				}
				rules.Add(rule)
			}
		}
	}
	return rules
}

// shownRefuted is how many symbols have their refuted rules listed too.
const shownRefuted = 4

// shortWords returns the empty word and the letters.
func (l *learning) shortWords() []word.Word {
	words := []word.Word{nil}
	for a := range word.Symbol(l.alphabet.Len()) {
		words = append(words, word.Word{a})
	}
	return words
}

// refutation finds strings of two extents whose product a context of p rejects.
func (g *galois) refutation(p, left, right bitset.Set) string {
	for _, u := range g.placesOf(left) {
		for _, v := range g.placesOf(right) {
			if v >= len(g.pairs[u]) || g.pairs[u][v] == nil {
				continue
			}
			for f := range p.And(g.pairs[u][v].no).All {
				return g.show(g.x.items[u]) + " · " + g.show(g.x.items[v]) + ": " + g.alphabet.Format(g.wrap(f,
					g.pairs[u][v].word)) + " is not in the language"
			}
		}
	}
	return ""
}

func (g *galois) placesOf(classes bitset.Set) (places []int) {
	for c := range classes.All {
		places = append(places, g.members[c]...)
	}
	slices.Sort(places)
	return places
}

// featureNames names each context as its two sides with _ between them.
func (l *learning) featureNames(contexts []context) []string {
	separator := "·"
	if l.alphabet.Graphemes() {
		separator = ""
	}
	names, taken := make([]string, len(contexts)), map[string]bool{}
	for i, c := range contexts {
		name := word.Normalize(strings.Join(slices.Concat(l.alphabet.Spell(l.spell(c.left)), []string{"_"},
			l.alphabet.Spell(l.spell(c.right))), separator))
		for taken[name] {
			name += "′"
		}
		names[i], taken[name] = name, true
	}
	return names
}

// featureHypothesis returns that of a grammar whose features are the contexts.
func (l *learning) featureHypothesis(g *feature.Grammar, contexts []context) hypothesis {
	return hypothesis{
		build: func(extra []example) (model.Model, error) {
			d := g.Definition
			d.Features = l.featureNames(contexts)
			for _, e := range extra {
				d.Also = append(d.Also, e.Word)
			}
			return feature.New(g.Kind(), l.alphabet, d), nil
		},
		tidy: func(b *budget.Budget, m model.Model) (model.Model, error) { return m.(*feature.Grammar).Reduce(b) },
	}
}
