package grammar

// The search's own score, in bits. It is much like the judge's, but on tokens, and takes microseconds where the judge
// takes a millisecond. It is also this learner's idea of what a person could mean, so it leans further.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
)

// A code holds the prices of the parts of a grammar, in bits, and the weights of the sample's bits.
type code struct {
	item        float64 // a symbol on a right side
	again       float64 // more for a token that was written before
	loop        float64 // also an optional call of the rule itself
	option      float64
	group, rule float64 // a nonterminal that is called once, and any other
	// leftRecursion is for a grammar that has any. A list says the same more plainly.
	leftRecursion float64

	// uniform is set if an example is priced as the judge does, among all derivations of its length. Otherwise it
	// is priced by its choices, each as likely as it has been so far.
	uniform bool
	weight  float64
	text    float64 // the weight of the choice among the fillers of a token
	open    float64 // a token that stands for any text of its kind
}

var (
	// textbook is for strings of a few letters. They are chosen to show a law, so a narrow grammar earns much.
	textbook = code{item: 4, loop: 2, option: 2.5, group: 1, rule: 2, uniform: true, weight: 2.25, text: 2.75, open: 12}
	// everyday is for sums, data and sentences. Their writer shows each part once or twice, and expects the parts to
	// combine freely. Such a grammar seldom names a token twice, and one that fits the accidents of a sample does.
	everyday = code{item: 3.5, again: 6, loop: 4, option: 6, rule: 4, leftRecursion: 4, weight: 0.7, text: 1, open: 4}
)

// The prices that both codes have.
const (
	alternativeBits = 2
	mixedClassBits  = 16  // a class of both signs and words
	lengthWeight    = 2.5 // of the bits for the length of an example, where the code is uniform
	letterBits      = 4   // a symbol of a text that is spelled out
	widthBits       = 2   // more for each after the first
	keywordBits     = 24  // times how often a name of several letters comes again, as keywords do and others seldom
)

// rounded makes the ties between scores the same on every machine.
func rounded(bits float64) float64 { return math.Round(bits*256) / 256 }

// modelBits prices a tidy grammar. A nonterminal that is called once is a group, which needs no name.
func (l *level) modelBits(g *grammar) float64 {
	var buffer [maxHeads]int
	var sum float64
	for _, n := range g.uses(buffer[:0])[1:] {
		if n == 1 {
			sum += l.group - l.item
		} else {
			sum += l.rule
		}
	}
	var written uint64       // tokens 64 apart share a bit
	var signs, others uint64 // the heads that have such a token as a body
	for _, r := range g.rules {
		for _, it := range r.body {
			sum += l.item
			if it.separator != 0 {
				sum += l.item
			}
			if it.symbol > 0 && written>>(it.symbol&63)&1 != 0 && l.brackets.of(it.symbol) >= 0 { // A pair counts once.
				sum += l.again
			}
			written |= 1 << (max(it.symbol, 0) & 63)
			if it.loop || it.optional && it.symbol == r.head {
				sum += l.loop
			} else if it.optional {
				sum += l.option
			}
		}
		t, head := r.unit(), bitOf(r.head)
		if t <= 0 || (signs|others)&head == 0 {
			sum += alternativeBits
		}
		if t > 0 && l.tokens[t].sign {
			signs |= head
		} else if t > 0 {
			others |= head
		}
	}
	sum += float64(mixedClassBits * bits.OnesCount64(signs&others))
	return rounded(sum - float64(alternativeBits*g.heads))
}

// sampleBits prices the examples that were last parsed, shortest first.
func (s *search) sampleBits(examples []example) float64 {
	if !s.uniform {
		return rounded(s.weight * s.parser.choiceBits())
	}
	longest := len(examples[len(examples)-1].tokens)
	totals, lengths := s.parser.byLength(min(longest+4, maxTokens)), 0.0
	// That no example was longer is no evidence for a bound.
	bounded := !slices.ContainsFunc(totals[longest+1:], func(total float64) bool { return total > 0 })
	for n, total := range totals {
		if total > 0 || bounded && n > longest {
			lengths += 1 / float64(n+2)
		}
	}
	sum := 0.0
	for i, e := range examples {
		n := len(e.tokens)
		sum += float64(s.weight * float64(e.weight) * math.Log2(totals[n]/s.own[i]))
		sum += float64(lengthWeight * math.Log2(lengths*float64(n+2)))
	}
	return rounded(sum)
}

// choiceBits prices the choices in the traced derivations, each by how often it was made before (Laplace's rule).
func (p *parser) choiceBits() (sum float64) {
	for _, n := range p.nodes[p.tokens+1:] {
		ways, all := n.to-n.from, n.used
		if n.left != 0 {
			ways++
		}
		if ways < 2 {
			continue
		}
		for _, u := range p.units[n.from:n.to] {
			all += u.used
			sum -= logFactorial(u.used)
		}
		sum += logFactorial(all+ways-1) - logFactorial(ways-1) - logFactorial(n.used)
	}
	return sum
}

func logFactorial(n int32) float64 {
	natural, _ := math.Lgamma(float64(n + 1))
	return natural / math.Ln2
}

// textBits prices the texts of a token. Each is spelled out once, whether it is a constant or a filler. After that a
// filler is one of those before, since people use the same few names again and again.
func (c *code) textBits(t token) float64 {
	distinct, _ := lexical.Tally(t.fillers)
	sum := 0.0
	for _, w := range distinct {
		sum += float64(letterBits * len(w))
		if t.class&single == 0 {
			sum += float64(widthBits * (len(w) - 1))
		}
	}
	if len(distinct) > 1 {
		sum += c.open
		if len(distinct[len(distinct)-1]) > 1 && t.class&lexical.Letter != 0 {
			sum += float64(keywordBits*(len(t.fillers)-len(distinct))) / float64(len(distinct))
		}
	}
	choices := len(t.fillers) - len(distinct)/2 // A first use is half paid for by its spelling.
	return rounded(sum + float64(c.text*float64(choices)*logarithm.Of(max(1, len(distinct)))))
}
