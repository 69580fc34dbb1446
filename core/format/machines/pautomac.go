package machines

import (
	"strings"

	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

// PAutomaCOpening is how a model of the PAutomaC competition begins.
const PAutomaCOpening = "I: (state)"

// pautomacKeys gives the size of the keys under each heading: of the probabilities of starting in a
// state, of ending in it, of each symbol if it does not end, and of each target after a symbol.
var pautomacKeys = map[string]int{"I": 1, "F": 1, "S": 2, "T": 3}

// readPAutomaC reads such a model if it is deterministic.
func readPAutomaC(text string) (*stochastic.Automaton, error) {
	var w weighing
	heading, ends, symbols := "", map[string]float64{}, map[[2]string]float64{}
	for number, line := range word.Lines(text) {
		if name, _, _ := strings.Cut(line, ":"); pautomacKeys[name] > 0 {
			heading = name
			continue
		}
		inside, rest, _ := strings.Cut(strings.TrimPrefix(line, "("), ")")
		key := strings.FieldsFunc(inside, func(r rune) bool { return r == ',' || r == ' ' })
		weight, ok := word.ReadWeight(strings.TrimSpace(rest))
		if !ok || len(key) != pautomacKeys[heading] {
			return nil, word.Errorf(number, `expected a line of a PAutomaC model, such as "(0,1) 0.5" under "S:"`)
		}
		state, p := "q"+key[0], &word.Weight{Value: weight.Value}
		switch {
		case p.Value == 0:
		case heading == "I" && w.start != "" || heading == "T" && !stochastic.AddsUp(p.Value):
			return nil, word.Errorf(number, "this PAutomaC model is not deterministic, as a probabilistic automaton must be")
		case heading == "I":
			w.start = state
		case heading == "F":
			ends[state], w.moves = p.Value, append(w.moves, weightedMove{from: state, weight: p, line: number})
		case heading == "S":
			symbols[[2]string{state, key[1]}] = p.Value
		default:
			p.Value = (1 - ends[state]) * symbols[[2]string{state, key[1]}]
			w.moves = append(w.moves, weightedMove{state, key[1], "q" + key[2], p, number})
		}
	}
	return w.automaton()
}
