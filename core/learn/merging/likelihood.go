package merging

import (
	"fmt"
	"math"
	"sync"

	"github.com/gramfold/gramfold/core/word"
)

// The limits of the test, in bits. Akaike's criterion lets a merge cost log₂ e for each
// probability that it saves. The rest is for the state itself, and is more further on,
// where many states are compared and one may differ by chance.
const (
	perOutcome = math.Log2E
	perState   = 3
	perLater   = 4.5
)

const (
	// The test compares the blue state, and those within lookAhead symbols of it that at
	// least one in minShare of its examples reach. Those that a single example reaches are
	// the most numerous and say the least, so they count only if blue has at most scarce.
	lookAhead = 3
	minShare  = 30
	scarce    = 3
	// pseudoCount is the weight of a symbol's overall share in a prediction.
	pseudoCount = 5
)

// likelihood is a test on the ratio of likelihoods: it refuses a merge if the examples would
// take too many more bits with the counts of both states pooled than with them apart.
//
// States further on count against the merge by as much as they exceed their own limits. They
// never count for it, since they could still merge if blue were kept.
//
// The score is the bits saved when the red side predicts what follows blue, over a
// prediction from the symbols' overall shares.
type likelihood struct {
	*frequencies
	tolerance float64
	tables    *logTables
	shares    []float64 // by one more than the symbol, so that the end is first
	// The part of blue's tree that is compared, breadth first, and what follows its states.
	probes []probe
	events []event
}

// A probe is a state of blue's tree.
type probe struct {
	node, image  node // image is the state that the merge under test would fold it into, or none
	total, depth int32
	from, to     int32 // its events
	limit        float64
	// apart is its own term of the loss, and baseline that of the score.
	apart, baseline float64
}

// An event is a symbol or the end, after a probe.
type event struct {
	symbol word.Symbol
	count  int32
	next   int32   // the probe that it leads to, or 0
	prior  float64 // its part of the pseudo-count
}

func newLikelihood(f *frequencies, tolerance float64) *likelihood {
	l := &likelihood{frequencies: f, tolerance: tolerance, tables: sharedLogTables()}
	l.shares = make([]float64, f.sample.Alphabet.Len()+1)
	sum := 0
	for _, e := range f.sample.Positive {
		for _, s := range e.Word {
			l.shares[s+1]++
		}
		sum += len(e.Word) + 1
	}
	l.shares[ending+1] = float64(len(f.sample.Positive))
	for i := range l.shares {
		l.shares[i] /= float64(sum)
	}
	return l
}

func (l *likelihood) begin(blue state) {
	total := l.total(blue.node)
	l.probes, l.events = append(l.probes[:0], probe{node: blue.node, total: total}), l.events[:0]
	for i := 0; i < len(l.probes); i++ {
		p := l.probes[i]
		p.from, p.apart = int32(len(l.events)), -l.tables.nLogN(p.total)
		l.outcomes(p.node, func(s word.Symbol, to node, count int32) {
			e := event{symbol: s, count: count, prior: pseudoCount * l.shares[s+1]}
			if s != ending && p.depth < lookAhead && int(count)*minShare >= int(total) && (count > 1 || total <= scarce) {
				e.next, l.probes = int32(len(l.probes)), append(l.probes, probe{node: to, total: count, depth: p.depth + 1})
			}
			l.events = append(l.events, e)
			p.apart += l.tables.nLogN(count)
			p.baseline += float64(count) * l.tables.log2(l.shares[s+1])
		})
		p.to, p.limit = int32(len(l.events)), perLater
		if i == 0 {
			p.limit = perState
		}
		p.limit = l.tolerance * (p.limit + perOutcome*float64(p.to-p.from))
		l.probes[i] = p
	}
	_ = l.task.Budget.Spend(8 * l.width * len(l.events)) // [fringe.withinBudget] sees the error.
}

func (l *likelihood) passes(red node) (score float64, ok bool, work int) {
	loss, score, events := l.compare(red, l.probes[0].limit)
	return score, loss <= l.probes[0].limit, 8 + (8+l.width)*events
}

// compare returns the loss and the score of a merge, and how many events it read. It stops
// after the first state at which the loss is more than enough.
func (l *likelihood) compare(red node, enough float64) (loss, score float64, read int) {
	t, blue := l.tables, l.probes[0].node
	l.probes[0].image = red
	for i := 0; i == 0 || i < len(l.probes) && loss <= enough; i++ {
		p := &l.probes[i]
		events := l.events[p.from:p.to]
		read += len(events)
		image := p.image // An event that leads to no probe overwrites that of the first.
		if image == none {
			for _, e := range events {
				l.probes[e.next].image = none
			}
			continue
		}
		// What follows only the image has the same count pooled as apart, so its terms cancel.
		total := l.total(image)
		bits := p.apart + t.nLogN(total+p.total) - t.nLogN(total)
		score -= p.baseline + float64(p.total)*t.log2(float64(total)+pseudoCount)
		for _, e := range events {
			to, count := l.follow(image, e.symbol)
			if to == blue {
				to = red
			}
			l.probes[e.next].image = to
			bits -= t.nLogN(count+e.count) - t.nLogN(count)
			score += float64(e.count) * t.log2(float64(count)+e.prior)
		}
		if i > 0 {
			bits = max(0, bits-p.limit)
		}
		loss += bits
	}
	return loss, score, read
}

func (l *likelihood) explain(red node) string {
	here, _, _ := l.compare(red, math.Inf(-1))
	all, _, _ := l.compare(red, math.Inf(1))
	text, limit := fmt.Sprintf("pooling them costs %.1f bits", max(0, here)), l.probes[0].limit
	if all-here >= 0.05 {
		text += fmt.Sprintf(", or %.1f with the states further on", all)
	}
	if all > limit {
		return fmt.Sprintf("%s, over the limit of %.1f", text, limit)
	}
	return fmt.Sprintf("%s, within the limit of %.1f", text, limit)
}

// logTables make the logarithms of the test cost a few nanoseconds each.
type logTables struct {
	products  [1 << 12]float64
	mantissas [1<<mantissaBits + 1]float64
}

const mantissaBits = 10

var sharedLogTables = sync.OnceValue(func() *logTables {
	t := &logTables{}
	for n := 1; n < len(t.products); n++ {
		t.products[n] = float64(n) * math.Log2(float64(n))
	}
	for i := range t.mantissas {
		t.mantissas[i] = math.Log2(1 + float64(i)/(1<<mantissaBits))
	}
	return t
})

// nLogN returns n log₂ n, which is 0 for 0.
func (t *logTables) nLogN(n int32) float64 {
	if int(n) < len(t.products) {
		return t.products[n]
	}
	return float64(n) * math.Log2(float64(n))
}

// log2 returns the logarithm of a positive number, to within 2·10⁻⁷.
func (t *logTables) log2(x float64) float64 {
	const rest = 52 - mantissaBits
	b := math.Float64bits(x)
	i, between := b>>rest&(1<<mantissaBits-1), float64(int64(b&(1<<rest-1)))/(1<<rest)
	return float64(int(b>>52)-1023) + t.mantissas[i] + (t.mantissas[i+1]-t.mantissas[i])*between
}
