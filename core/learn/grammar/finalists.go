package grammar

// Many of the best grammars have one language. They are told apart by strings near the examples, which is far
// quicker than comparing them.

import "slices"

// maxProbed bounds the tokens of all the probes together.
const maxProbed = 2500

// probes returns strings that differ a little from the shortest examples: parts of one, one with a token or two
// left out, doubled or changed, and one within or beside another.
func (s *search) probes() (probes [][]symbol) {
	tokens := 0
	for i, e := range s.part {
		w, other := e.tokens, s.part[(i+1)%len(s.part)].tokens
		near := [][]symbol{slices.Concat(w, other), slices.Concat(w, w, w)}
		for k := range w {
			two := min(k+2, len(w))
			near = append(near, w[k:], slices.Concat(w[:k], w[k+1:]), slices.Concat(w[:two], w[k:]),
				slices.Concat(w[:k+1], w[k:]), slices.Concat(w[:k], other, w[k+1:]), slices.Concat(w[:k], w, w[k:]),
				slices.Concat(w[:k], other[min(k, len(other)-1):]))
		}
		for _, probe := range near {
			if tokens += len(probe); tokens > maxProbed {
				return probes
			}
			if len(probe) <= maxTokens {
				probes = append(probes, probe)
			}
		}
	}
	return probes
}

// A language is a candidate with the probes that it derives.
type language struct {
	*candidate
	accepts []bool
}

// within reports whether the other language has every probe that l has.
func (l language) within(other language) bool {
	for i, accepts := range l.accepts {
		if accepts && !other.accepts[i] {
			return false
		}
	}
	return true
}

// finalists returns a candidate for each of the n best languages in the pool.
func (s *search) finalists(n int) (finalists []*candidate) {
	probes, languages := s.probes(), make([]language, len(s.pool))
	for i, c := range s.pool {
		s.parser.load(c.grammar)
		languages[i] = language{c, make([]bool, len(probes))}
		for k, probe := range probes {
			languages[i].accepts[k] = s.parser.derives(probe)
		}
		s.spend(0)
	}
	var kept []language
	for _, l := range languages {
		l = s.meant(l, languages)
		isSame := func(other language) bool { return slices.Equal(l.accepts, other.accepts) }
		if len(kept) < n && !slices.ContainsFunc(kept, isSame) {
			kept, finalists = append(kept, l), append(finalists, l.candidate)
		}
	}
	if len(finalists) > 0 {
		if c := s.agreed(finalists[0]); c != finalists[0] {
			return slices.Insert(finalists, 0, c)
		}
	}
	return finalists
}

// chanceBits is how much better a narrower grammar must price the examples to be believed.
const chanceBits = 5

// meant returns the language that a person more likely means than l, which only scores better, or else l.
func (s *search) meant(l language, languages []language) language {
	best := l
	for _, other := range languages {
		var better bool
		if s.uniform {
			// A wider grammar can score well by giving the examples many parses each.
			better = other.within(best) && (other.model < best.model || other.model == best.model && !best.within(other))
		} else {
			// Some grammar of the same size always fits the gaps that a few typed lines have by chance.
			better = best.within(other) && !other.within(best) && other.model <= l.model &&
				other.whole-other.model <= l.whole-l.model+chanceBits
		}
		if better {
			best = other
		}
	}
	return best
}
