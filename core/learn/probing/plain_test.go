package probing_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A dfa reads tokens. Its start is state 0, and -1 is the dead state.
type dfa struct {
	next    [][]int
	accepts []bool
}

func (d dfa) has(tokens []int) bool {
	q := 0
	for _, a := range tokens {
		if q = d.next[q][a]; q < 0 {
			return false
		}
	}
	return d.accepts[q]
}

// plainLearner is Angluin's ID (1981) with fixed tests: the states are the prefixes of the seeds, told apart by the
// suffixes of the seeds, and the transitions are those that the seeds take.
func plainLearner(seeds [][]int, symbols int, member func([]int) bool) (d dfa) {
	var suffixes [][]int
	for _, seed := range seeds {
		for i := range len(seed) + 1 {
			suffixes = append(suffixes, seed[i:])
		}
	}
	var rows [][]bool
	state := func(prefix []int) int {
		var row []bool
		for _, suffix := range suffixes {
			row = append(row, member(slices.Concat(prefix, suffix)))
		}
		q := slices.IndexFunc(rows, func(known []bool) bool { return slices.Equal(known, row) })
		if q < 0 {
			q, rows = len(rows), append(rows, row)
			d.next, d.accepts = append(d.next, slices.Repeat([]int{-1}, symbols)), append(d.accepts, member(prefix))
		}
		return q
	}
	start := state(nil)
	for _, seed := range seeds {
		q := start
		for i, a := range seed {
			to := state(seed[:i+1])
			d.next[q][a], q = to, to
		}
	}
	return d
}

// upTo returns all rows of at most some tokens, shortest first.
func upTo(length, symbols int) [][]int {
	rows := [][]int{{}}
	for i := 0; len(rows[i]) < length; i++ {
		for a := range symbols {
			rows = append(rows, append(slices.Clone(rows[i]), a))
		}
	}
	return rows
}

// covering returns members that between them take every transition that any does, and end in every final state.
func (d dfa) covering(symbols int) (seeds [][]int) {
	type use struct{ state, token int }
	used := map[use]bool{}
	for _, row := range upTo(2*len(d.next)-1, symbols) {
		if !d.has(row) {
			continue
		}
		q, before := 0, len(used)
		for _, a := range row {
			used[use{q, a}], q = true, d.next[q][a]
		}
		if used[use{q, -1}] = true; len(used) > before {
			seeds = append(seeds, row)
		}
	}
	return seeds
}

// The plain learner tries every suffix after every prefix. Probing saves queries: it tries a few for each state, and
// may make a state that it need not. So it can miss a loop, and what always holds is that its language is a subset.
func TestAgreesWithThePlainLearner(t *testing.T) {
	const symbols = 3
	rows, cases, equal := upTo(6, symbols), 0, 0
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 4).Draw(t, "states")
		target := dfa{
			rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(-1, n-1), symbols, symbols), n, n).Draw(t, "next"),
			rapid.SliceOfN(rapid.Bool(), n, n).Draw(t, "accepts"),
		}
		seeds := target.covering(symbols)
		if len(seeds) == 0 {
			t.Skip("the language is empty")
		}
		names := rapid.SampledFrom([][]string{{"+", "!", "@"}, {"open;", "read;", "shut;"}}).Draw(t, "tokens")
		spell := func(row []int) (text string) {
			for _, a := range row {
				text += names[a]
			}
			return text
		}
		p := problem{more: strings.Join(names, ""), valid: func(text string) bool {
			var row []int
			for text != "" {
				a := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(text, name) })
				if a < 0 {
					return false
				}
				row, text = append(row, a), text[len(names[a]):]
			}
			return target.has(row)
		}}
		for _, seed := range seeds {
			p.seeds = append(p.seeds, spell(seed))
		}
		plain, o := plainLearner(seeds, symbols, target.has), run(t, p.task())
		if slices.ContainsFunc(rows, func(row []int) bool { return plain.has(row) != target.has(row) }) {
			t.Skip("the suffixes of the seeds do not tell the states apart")
		}
		for _, row := range rows {
			if o.derives(spell(row)) && !plain.has(row) {
				t.Fatalf("from %q, %q is derived by\n%s", p.seeds, spell(row), o.ebnf)
			}
		}
		if cases++; !slices.ContainsFunc(rows, func(row []int) bool { return plain.has(row) && !o.derives(spell(row)) }) {
			equal++
		}
	})
	if 2*equal < cases {
		t.Errorf("the languages are equal in only %d of %d cases", equal, cases)
	}
}
