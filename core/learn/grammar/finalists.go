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
	if n == 1 {
		return s.pool[:min(1, len(s.pool))]
	}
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
		// A grammar can score well by giving the examples many parses each. One that is no wider and no larger is
		// what was meant.
		for _, other := range languages {
			if s.uniform > 0 && other.within(l) && (other.model < l.model || other.model == l.model && !l.within(other)) {
				l = other
			}
		}
		isSame := func(other language) bool { return slices.Equal(l.accepts, other.accepts) }
		if len(kept) < n && !slices.ContainsFunc(kept, isSame) {
			kept, finalists = append(kept, l), append(finalists, l.candidate)
		}
	}
	if len(finalists) > 0 && s.uniform == 0 {
		if c := s.agreed(finalists[0]); c != finalists[0] {
			return slices.Insert(finalists, 0, c)
		}
	}
	return finalists
}
