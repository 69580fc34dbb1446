package ebnf

import "slices"

// Factored returns g with the common ends of alternatives taken out: ab | aSb is a S? b.
func (g *Grammar) Factored() *Grammar {
	rules := slices.Clone(g.Rules)
	for i, r := range rules {
		rules[i].Body = factored(r.Body, factorDepth)
	}
	return &Grammar{Alphabet: g.Alphabet, Rules: rules}
}

// factorDepth bounds the nesting that factoring adds to a choice.
const factorDepth = 8

func factored(t *Term, depth int) *Term {
	t = t.With(func(item *Term) *Term { return factored(item, depth) })
	return factorChoice(t, depth)
}

func factorChoice(t *Term, depth int) *Term {
	alternatives := t.Alternatives()
	if len(alternatives) < 2 || depth == 0 {
		return t
	}
	return Choice(factorEnd(factorEnd(alternatives, false, depth), true, depth)...)
}

// factorEnd unites the alternatives that share their first factor, or their last.
func factorEnd(alternatives []*Term, last bool, depth int) (united []*Term) {
	var groups [][][]*Term
	place := map[uint64]int{}
	for _, alternative := range alternatives {
		row := slices.Clone(alternative.Factors())
		if last {
			slices.Reverse(row)
		}
		key := alternative.hash
		if len(row) > 0 {
			key = row[0].hash
		}
		if _, ok := place[key]; !ok {
			place[key], groups = len(groups), append(groups, nil)
		}
		groups[place[key]] = append(groups[place[key]], row)
	}
	sequence := func(row []*Term) *Term {
		row = slices.Clone(row)
		if last {
			slices.Reverse(row)
		}
		return Sequence(row...)
	}
	for _, rows := range groups {
		n := 0
		for !slices.ContainsFunc(rows, func(row []*Term) bool { return n == len(row) || !Equal(row[n], rows[0][n]) }) {
			n++
		}
		rests := make([]*Term, len(rows))
		for i, row := range rows {
			rests[i] = sequence(row[n:])
		}
		united = append(united, sequence(append(rows[0][:n:n], factorChoice(Choice(rests...), depth-1))))
	}
	return united
}
