package grammar

// The search's own score. It follows the judge's code on tokens, and takes microseconds where the judge takes a
// millisecond.

import (
	"math"
	"math/bits"

	"github.com/gramfold/gramfold/core/internal/logarithm"
	"github.com/gramfold/gramfold/core/learn/internal/lexical"
)

// prices holds what the parts of a grammar cost, in bits, and the weights of the sample's bits.
type prices struct {
	item, again, loop, option, group, alternative, rule   float64
	uniform, adaptive, length, text, doubt, open, keyword float64
}

var (
	textbook = prices{item: 4, again: 0, loop: 2, option: 2, group: 1, alternative: 2, rule: 3, uniform: 1.5, length: 1.5, text: 1.5, doubt: 12, open: 8}
	everyday = prices{item: 3.5, again: 6, loop: 4, option: 6, group: 0, alternative: 2, rule: 4, adaptive: 0.7, open: 4, keyword: 3, text: 1}
)

const mixedClassBits = 16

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
			if it.symbol > 0 && written>>(it.symbol&63)&1 != 0 {
				sum += l.again
			}
			written |= 1 << (max(it.symbol, 0) & 63)
			if it.loop {
				sum += l.loop
			} else if it.optional {
				sum += l.option
			}
		}
		t, head := r.unit(), bitOf(r.head)
		if t <= 0 || (signs|others)&head == 0 {
			sum += l.alternative
		}
		if t > 0 && l.tokens[t].sign {
			signs |= head
		} else if t > 0 {
			others |= head
		}
	}
	sum += float64(mixedClassBits * bits.OnesCount64(signs&others))
	return rounded(sum - float64(l.alternative*float64(g.heads)))
}

// sampleBits prices the examples that were last parsed, shortest first.
func (s *search) sampleBits(examples []example) float64 {
	sum := float64(s.adaptive * s.parser.choiceBits())
	if s.uniform == 0 {
		return rounded(sum)
	}
	longest := len(examples[len(examples)-1].tokens)
	totals, lengths := s.parser.byLength(min(longest+4, maxTokens)), 0.0
	for n, total := range totals {
		if total > 0 {
			lengths += 1 / float64(n+2)
		}
	}
	for i, e := range examples {
		n := len(e.tokens)
		sum += float64(s.uniform * float64(e.weight) * math.Log2(totals[n]/s.own[i]))
		sum += float64(s.length * math.Log2(lengths*float64(n+2)))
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
func (p *prices) textBits(t token) float64 {
	distinct, _ := lexical.Tally(t.fillers)
	sum := 0.0
	for _, w := range distinct {
		sum += float64(4 * len(w))
		if t.class&single == 0 {
			sum += float64(2*len(w) - 2)
		}
	}
	if len(distinct) > 1 {
		sum += p.open
		if len(distinct[len(distinct)-1]) > 1 && t.class&lexical.Letter != 0 {
			sum += float64(p.keyword * float64(len(t.fillers)-len(distinct)))
		}
	}
	return rounded(sum + float64(p.text*float64(len(t.fillers)-len(distinct)/2)*logarithm.Of(max(1, len(distinct)))))
}
