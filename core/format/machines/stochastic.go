package machines

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/word"
)

var pfaSyntax = machineSyntax{punctuation: []string{":"}, weighted: true}

// ReadPFA reads a probabilistic automaton from lines such as these, in any order:
//
//	start q0
//	q0 a 0.5, b 0.25 -> q1
//	q0 c -> q0 [25%]
//	q1 a 1/3 -> q1
//	final q1 2/3
//
// Whole numbers throughout are counts. Otherwise the probabilities of each state add up to 1,
// and a final state with no number ends with what its transitions leave. A model of PAutomaC is read too.
func ReadPFA(text string) (*stochastic.Automaton, error) {
	if strings.HasPrefix(strings.TrimSpace(word.Clean(text)), PAutomaCOpening) {
		return readPAutomaC(text)
	}
	lines, err := pfaSyntax.read(text)
	if err != nil {
		return nil, err
	}
	var w weighing
	for i := range lines {
		if err := w.readLine(&lines[i]); err != nil {
			return nil, err
		}
	}
	w.states = machineStates(lines)
	if err := checkTwins(lines, w.states); err != nil {
		return nil, err
	}
	return w.automaton()
}

// readLine leaves only states among the names of the line.
func (w *weighing) readLine(line *machineLine) error {
	switch line.keyword {
	case "symbols":
		for _, name := range line.names {
			w.symbols = append(w.symbols, name.Text)
		}
	case "start":
		for _, name := range line.names {
			if err := w.setStart(name.Text, line.number); err != nil {
				return err
			}
		}
	case "final":
		w.readEnds(line)
	case "":
		for _, label := range line.labels {
			symbol, weight, err := weightedLabel(label, line.number)
			if err != nil {
				return err
			}
			for _, to := range line.names {
				w.moves = append(w.moves, weightedMove{line.from, symbol, to.Text, weight, line.number})
			}
		}
	}
	return nil
}

func (w *weighing) readEnds(line *machineLine) {
	var states []word.Token
	for rest := line.names; len(rest) > 0; rest = rest[1:] {
		states = append(states, rest[0])
		end := weightedMove{from: rest[0].Text, line: line.number}
		if len(rest) > 1 {
			if end.weight = weightOf(rest[1]); end.weight != nil {
				rest = rest[1:]
			}
		}
		w.moves = append(w.moves, end)
	}
	line.names = states
}

// weightOf returns nil for a token that is no number.
func weightOf(t word.Token) *word.Weight {
	if weight, ok := word.ReadWeight(t.Text); ok && t.Kind == word.Bare {
		return &weight
	}
	return nil
}

// weightedLabel reads "a 0.5", "a: 0.5" or "a/0.5".
func weightedLabel(label []word.Token, line int) (symbol string, weight *word.Weight, err error) {
	label = slices.DeleteFunc(slices.Clone(label), func(t word.Token) bool { return t.Is(":") })
	if len(label) == 1 && label[0].Kind == word.Bare {
		if name, number, _ := strings.Cut(label[0].Text, "/"); name != "" {
			label = []word.Token{{Text: name}, {Text: number}}
		}
	}
	if len(label) == 2 {
		weight = weightOf(label[1])
	}
	switch {
	case weight == nil:
		return "", nil, word.Errorf(line, `a transition reads one symbol, with its count or probability, `+
			`as in "q0 a 0.5 -> q1"; put a name with spaces in double quotes`)
	case label[0].IsEmptyWord():
		return "", nil, word.Errorf(line, "a probabilistic automaton has no empty moves")
	case label[0].Kind == word.Bare && looksLikePattern(label[0].Text):
		return "", nil, word.Errorf(line, "each symbol needs its own number: list those of %s, or put it in double "+
			"quotes if it is one symbol", label[0].Text)
	}
	return label[0].Text, weight, nil
}

// These match the two halves of a number that a comma has cut, the first with any symbol that a slash joins to it.
var (
	beforeComma = regexp.MustCompile(`^(.+/)?[\[(]?\d+$`)
	afterComma  = regexp.MustCompile(`^\d+%?[\])]?$`)
)

// checkCommas refuses 0,5 or 1,200 in the place of a weight. The comma separates two labels or
// states only if the second has a weight of its own, as in "q0 0 3,1 4 -> q1".
func checkCommas(tokens []word.Token, keyword, list string, line int) error {
	first := 2 // A state and a symbol come before the weight of a transition.
	if !slices.ContainsFunc(tokens, isArrow) && keyword != "" {
		if keyword != "final" {
			return nil
		}
		tokens, first = fields(list, pfaSyntax.marks(), false), 1
	}
	for i := 1; i+2 < len(tokens); i++ {
		whole, comma, rest := tokens[i], tokens[i+1], tokens[i+2]
		if !comma.IsComma() || whole.Kind != word.Bare || rest.Kind != word.Bare ||
			rest.Offset != whole.Offset+len(whole.Text)+1 {
			continue
		}
		weighs := strings.Contains(whole.Text, "/") || i >= first && !tokens[i-1].IsComma() && !isArrow(tokens[i-1])
		ends := i+3 == len(tokens) || tokens[i+3].IsComma() || isArrow(tokens[i+3])
		if weighs && ends && beforeComma.MatchString(whole.Text) && afterComma.MatchString(rest.Text) {
			return word.Errorf(line, "%s has a comma in its number: write decimals with a point, and thousands "+
				"with no separator", word.Excerpt(whole.Text+","+rest.Text))
		}
	}
	return nil
}

// weightBeforeArrow makes "q0 a 0.5 -> q1" of "q0 a -> q1 0.5", "q0 a -> q1: 0.5" and "q0 a q1 0.5".
func weightBeforeArrow(tokens []word.Token, opensWithKeyword bool) []word.Token {
	arrow, last := slices.IndexFunc(tokens, isArrow), tokens[len(tokens)-1]
	switch {
	case arrow < 0 && opensWithKeyword:
		return tokens
	case arrow < 0 && len(tokens) == 4 && weightOf(last) != nil:
		return []word.Token{tokens[0], tokens[1], last, {Text: "->", Kind: word.Punctuation}, tokens[2]}
	case arrow >= 0 && weightOf(last) != nil &&
		(len(tokens) == arrow+3 || len(tokens) == arrow+4 && tokens[arrow+2].Kind == word.Punctuation):
		return slices.Concat(tokens[:arrow], []word.Token{last}, tokens[arrow:arrow+2])
	}
	return tokens
}

// WritePFA writes an automaton so that [ReadPFA] gives back its states, symbols and weights exactly.
func WritePFA(a *stochastic.Automaton) string {
	var names []string
	for q := range automaton.State(a.Len()) {
		names = append(names, a.Name(q))
	}
	states, symbols := quoteAll(names, pfaSyntax.quote), quoteAll(a.Alphabet().Names(), pfaSyntax.quoteSymbol)
	weight := func(value float64) string { return word.Weight{Value: value, Whole: a.Counted()}.String() }
	used := make([]bool, len(symbols))
	var order arcWriter
	var body strings.Builder
	order.mention(a.Start())
	for q := range automaton.State(a.Len()) {
		for i, arc := range a.Arcs(q) {
			order.mention(q)
			order.mention(arc.To)
			used[arc.Symbol] = true
			body.WriteString(states[q] + " " + symbols[arc.Symbol] + " " + weight(a.Weights(q)[i]))
			body.WriteString(" -> " + states[arc.To] + "\n")
		}
		if a.IsFinal(q) {
			body.WriteString("final " + states[q] + " " + weight(a.End(q)) + "\n")
		}
	}
	for q := range automaton.State(a.Len()) {
		if a.IsFinal(q) {
			order.mention(q)
		}
	}
	var text strings.Builder
	pfaSyntax.writeSymbols(&text, a.Alphabet(), used)
	if order.shuffled || int(order.mentioned) < a.Len() || len(twins(names)) > 0 {
		pfaSyntax.writeNames(&text, "states", names)
	}
	pfaSyntax.writeNames(&text, "start", names[a.Start():a.Start()+1])
	return text.String() + body.String()
}
