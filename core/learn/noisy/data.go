package noisy

import (
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// A tally counts labels: the counter-examples, and then the examples.
type tally [2]int32

// An item is a distinct string, with its labels and the node where it ends.
type item struct {
	word   word.Word
	labels tally
	node   int32
}

// data is a sample as a prefix tree. A node comes after its parent, and node 0 is the root.
type data struct {
	symbols  int
	items    []item
	parent   []int32
	symbol   []int32
	total    tally
	disputed int32  // how many labels the other labels of their own string outvote, or equal
	xLogX    []cost // x log₂ x, up to the number of labels
}

// distinct returns the strings of a sample, shortest first. Repeats count only if some string has both
// labels. Otherwise nothing shows that they were labelled afresh, and a wrong label may have been copied.
func distinct(sample *word.Sample) (items []item) {
	all := make([]item, 0, len(sample.Negative)+len(sample.Positive))
	for label, examples := range [][]word.Example{sample.Negative, sample.Positive} {
		for _, e := range examples {
			all = append(all, item{word: e.Word})
			all[len(all)-1].labels[label] = 1
		}
	}
	slices.SortFunc(all, func(x, y item) int { return word.Compare(x.word, y.word) })
	items = all[:0]
	for _, next := range all {
		if last := len(items) - 1; last >= 0 && slices.Equal(items[last].word, next.word) {
			items[last].labels.add(next.labels)
		} else {
			items = append(items, next)
		}
	}
	if !slices.ContainsFunc(items, item.disputed) {
		for i, it := range items {
			items[i].labels = tally{min(it.labels[0], 1), min(it.labels[1], 1)}
		}
	}
	return items
}

func (it item) disputed() bool { return it.labels.minority() > 0 }

func (t *tally) add(u tally)    { t[0], t[1] = t[0]+u[0], t[1]+u[1] }
func (t tally) sum() int32      { return t[0] + t[1] }
func (t tally) minority() int32 { return min(t[0], t[1]) }
func (t tally) accepts() bool   { return t[1] > t[0] }

func (t tally) share(x float64) int32 { return int32(Allowed(x, int(t.sum()))) }

// Allowed returns how many of some labels a share of them is, rounded down.
func Allowed(share float64, labels int) int { return int(share * (float64(labels) + 1e-6)) }

// spread returns about n of the items, unless that is most of them: the shortest, and others at even distances.
func spread(items []item, n int) []item {
	if len(items) <= 2*n {
		return items
	}
	part := slices.Clone(items[:n/4])
	for i, step := n/4, len(items)/n+1; i < len(items); i += step {
		part = append(part, items[i])
	}
	return part
}

// newData builds the tree a level at a time, so that a pass over it seldom waits for the node just before.
func newData(items []item, symbols int) *data {
	d := &data{symbols: symbols, items: slices.Clone(items), parent: []int32{0}, symbol: []int32{0}}
	slices.SortFunc(d.items, func(x, y item) int { return slices.Compare(x.word, y.word) })
	open := make([]*item, len(items))
	for i := range d.items {
		open[i] = &d.items[i]
		d.total.add(open[i].labels)
		d.disputed += open[i].labels.minority()
	}
	for depth := 0; len(open) > 0; depth++ {
		open = slices.DeleteFunc(open, func(it *item) bool { return len(it.word) == depth })
		for i, it := range open {
			last, s := len(d.parent)-1, int32(it.word[depth])
			if i == 0 || d.parent[last] != it.node || d.symbol[last] != s {
				d.parent, d.symbol = append(d.parent, it.node), append(d.symbol, s)
			}
			it.node = int32(len(d.parent) - 1)
		}
	}
	d.xLogX = make([]cost, d.total.sum()+priorLabels+1)
	for x := 1; x < len(d.xLogX); x++ {
		d.xLogX[x] = inBits(float64(x) * math.Log2(float64(x)))
	}
	return d
}
