package machines

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A machineLine is a line in the text form that all kinds of automaton share:
// a keyword with its names, or a transition.
type machineLine struct {
	number  int
	keyword string       // in its first spelling; "" for a transition
	names   []word.Token // what follows the keyword, or the transition's targets
	from    string
	labels  [][]word.Token // one or more, each of one or more tokens
}

// machineKeywords gives the keyword that each spelling stands for.
var machineKeywords = map[string]string{
	"start": "start", "starts": "start", "initial": "start", "init": "start",
	"final": "final", "finals": "final", "accept": "final", "accepts": "final", "accepting": "final",
	"states":  "states",
	"symbols": "symbols", "alphabet": "symbols",
}

// A machineSyntax is what one kind of automaton adds to the shared form.
type machineSyntax struct {
	keywords    []string // in lower case
	punctuation []string // within labels
	weighted    bool     // a transition has a number, which may also follow its target
}

func (s machineSyntax) marks() []string {
	return append([]string{"-->", "->", ","}, s.punctuation...)
}

func (s machineSyntax) keyword(spelling string) string {
	spelling = strings.ToLower(spelling)
	if slices.Contains(s.keywords, spelling) {
		return spelling
	}
	return machineKeywords[spelling]
}

// quote writes the name of a state or a symbol so that it reads back as itself.
func (s machineSyntax) quote(name string) string {
	opensClass := len(name) > 1 && name[0] == '[' && !strings.HasSuffix(name, "]")
	if strings.HasPrefix(name, "{") || opensClass || strings.ContainsAny(name, ":=") {
		return word.InQuotes(name)
	}
	return word.Quote(name, s.marks()...)
}

// quoteSymbol is [machineSyntax.quote] for a name that could also pass for a class.
func (s machineSyntax) quoteSymbol(name string) string {
	if looksLikePattern(name) || strings.Contains(name, model.Same) {
		return word.InQuotes(name)
	}
	return s.quote(name)
}

// fields is [word.Fields] but that a class is one token, whatever marks it holds.
// It may hold spaces only where it opens a label of a transition.
func fields(source string, marks []string, transition bool) (tokens []word.Token) {
	for at, again := 0, true; again; {
		again = false
		for t := range word.Fields(source[at:], marks...) {
			t.Offset += at
			if t.Kind == word.Bare && !strings.HasSuffix(t.Text, "]") {
				size := classSize(source[t.Offset:])
				opensLabel := transition && (len(tokens) == 1 || len(tokens) > 1 && tokens[len(tokens)-1].IsComma())
				if size > len(t.Text) && (opensLabel || !strings.ContainsAny(source[t.Offset:t.Offset+size], " \t")) {
					t.Text, at, again = source[t.Offset:t.Offset+size], t.Offset+size, true
				}
			}
			tokens = append(tokens, t)
			if again {
				break
			}
		}
	}
	return tokens
}

func isArrow(t word.Token) bool { return t.Is("->") || t.Is("-->") }

// read reads every line. Besides "q0 a, b -> q1" it takes "q0, a -> q1",
// "q0 -a-> q1", "q0 a -> q1, q2" and "q0 a q1", and besides "final q1 q2" it
// takes "Final states: {q1, q2}".
func (s machineSyntax) read(text string) ([]machineLine, error) {
	var lines []machineLine
	marks := s.marks()
	for number, source := range word.Lines(text) {
		if word.IsComment(source) {
			continue
		}
		line := machineLine{number: number}
		tokens := fields(source, marks, true)
		if s.weighted {
			keyword, list := s.cutKeyword(source)
			if err := checkCommas(tokens, keyword, list, number); err != nil {
				return nil, err
			}
			tokens = weightBeforeArrow(tokens, keyword != "")
		}
		var err error
		if arrow := slices.IndexFunc(tokens, isArrow); arrow >= 0 {
			err = line.readTransition(undash(source, tokens[:arrow], tokens[arrow]), tokens[arrow+1:])
		} else if keyword, rest := s.cutKeyword(source); keyword != "" {
			line.keyword = keyword
			names := fields(rest, marks, false)
			err = line.readNames(slices.DeleteFunc(names, func(t word.Token) bool { return s.weighted && t.Is(":") }))
		} else {
			err = s.readWithoutArrow(&line, tokens)
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// readWithoutArrow reads "q0 a q1". A state that is named like a keyword is
// refused here, since its own transitions would be read as declarations.
func (s machineSyntax) readWithoutArrow(line *machineLine, tokens []word.Token) error {
	tokens = slices.DeleteFunc(tokens, word.Token.IsComma)
	if len(tokens) != 3 || s.keyword(tokens[2].Text) != "" {
		return word.Errorf(line.number, `expected "start q0", "final q1" or a transition with an arrow, such as "q0 a -> q1"`)
	}
	return line.readTransition(tokens[:2], tokens[2:])
}

// cutKeyword returns the keyword that opens a line, if any, and its list.
func (s machineSyntax) cutKeyword(source string) (keyword, list string) {
	tokens := slices.Collect(word.Fields(source, ":", "="))
	if tokens[0].Kind != word.Bare {
		return "", ""
	}
	separates := func(i int) bool { return i < len(tokens) && tokens[i].Kind == word.Punctuation }
	end := len(tokens[0].Text)
	switch {
	case separates(1):
		end = tokens[1].Offset + 1
	case separates(2) && strings.TrimSuffix(strings.ToLower(tokens[1].Text), "s") == "state" &&
		tokens[1].Kind == word.Bare:
		end = tokens[2].Offset + 1
	}
	list = strings.TrimSpace(source[end:])
	if strings.HasPrefix(list, "{") && strings.HasSuffix(list, "}") {
		list = list[1 : len(list)-1]
	}
	return s.keyword(tokens[0].Text), list
}

// undash removes the shaft of an arrow that is drawn through its label.
func undash(source string, left []word.Token, arrow word.Token) []word.Token {
	if len(left) < 2 || left[1].Kind != word.Bare || strings.TrimSpace(source[:arrow.Offset]) != source[:arrow.Offset] {
		return left
	}
	if label := strings.TrimLeft(left[1].Text, "-"); label != "" {
		left[1].Text = label
	}
	return left
}

func (l *machineLine) readNames(tokens []word.Token) error {
	l.names = slices.DeleteFunc(tokens, word.Token.IsComma)
	for _, t := range l.names {
		if t.Kind == word.Punctuation {
			return word.Errorf(l.number, "unexpected %s; put it in double quotes if it is a name", t.Text)
		}
		if t.Kind == word.Bare && t.Text == "#" && l.keyword != "symbols" {
			return word.Errorf(l.number, `a comment needs a line of its own; write "#" for a state of that name`)
		}
	}
	return nil
}

func (l *machineLine) readTransition(left, right []word.Token) error {
	if len(left) == 0 || left[0].Kind == word.Punctuation {
		return word.Errorf(l.number, `a transition opens with the state that it leaves, as in "q0 a -> q1"`)
	}
	l.from = left[0].Text
	for rest := left[1:]; len(rest) > 0; {
		end := slices.IndexFunc(rest, word.Token.IsComma)
		if end < 0 {
			end = len(rest)
		}
		if end > 0 {
			l.labels = appendLabel(l.labels, rest[:end])
		}
		rest = rest[min(end+1, len(rest)):]
	}
	if len(l.labels) == 0 {
		return word.Errorf(l.number,
			`a transition needs a symbol before its arrow, as in "q0 a -> q1"; write ε for an empty move`)
	}
	for i := 1; i < len(right); i++ {
		if right[i].Kind != word.Punctuation && right[i-1].Kind != word.Punctuation {
			return word.Errorf(l.number, "unexpected %s after the state %s; put commas between several targets", right[i].Text,
				right[i-1].Text)
		}
	}
	if err := l.readNames(right); err != nil || len(l.names) > 0 {
		return err
	}
	return word.Errorf(l.number, "a transition needs a state after its arrow")
}

// appendLabel adds a label, or one for each choice in "a | b". It makes one token
// of a phrase such as "any other".
func appendLabel(labels [][]word.Token, label []word.Token) [][]word.Token {
	if len(label) == 1 {
		return append(labels, label)
	}
	var words []string
	for len(words) < len(label) && label[len(words)].Kind == word.Bare {
		words = append(words, label[len(words)].Text)
	}
	phrase := strings.ToLower(strings.Join(words, " "))
	if slices.Contains(slices.Concat(restPhrases, anyPhrases), phrase) {
		return append(labels, append([]word.Token{{Text: phrase}}, label[len(words):]...))
	}
	for i, t := range label {
		if len(label)%2 == 0 || t.Kind == word.Punctuation || i%2 == 1 && (t.Kind != word.Bare || t.Text != "|") {
			return append(labels, label)
		}
	}
	for pair := range slices.Chunk(label, 2) {
		labels = append(labels, pair[:1])
	}
	return labels
}

// machineStates returns the names of the states in the order that numbers them:
// those declared, the start states, those in transitions, and the final ones.
func machineStates(lines []machineLine) []string {
	var names []string
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	for _, keyword := range []string{"states", "start", "", "final"} {
		for _, line := range lines {
			if line.keyword != keyword {
				continue
			}
			if keyword == "" {
				add(line.from)
			}
			for _, t := range line.names {
				add(t.Text)
			}
		}
	}
	return names
}

func quoteAll(names []string, quote func(string) string) []string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return quoted
}

// writeSymbols lists the alphabet, unless the labels give it. A list closes the
// alphabet, so there is none if a label reads the other symbol.
func (s machineSyntax) writeSymbols(text *strings.Builder, alphabet *word.Alphabet, used []bool) {
	if slices.Contains(used, false) && !(alphabet.IsOpen() && used[alphabet.Other()]) {
		line := append([]string{"symbols"}, quoteAll(alphabet.Listed(), s.quoteSymbol)...)
		text.WriteString(strings.Join(line, " ") + "\n")
	}
}

// negatedClass returns one label for some symbols, if the other symbol is among them.
func negatedClass(alphabet *word.Alphabet, symbols word.Word) (label string, found bool) {
	if !alphabet.IsOpen() || !slices.Contains(symbols, alphabet.Other()) {
		return "", false
	}
	return alphabet.ClassOf(symbols).String(), true
}

// writeNames writes a keyword and its list as a line.
func (s machineSyntax) writeNames(text *strings.Builder, keyword string, names []string) {
	text.WriteString(keyword)
	for _, name := range names {
		text.WriteString(" " + s.quote(name))
	}
	text.WriteByte('\n')
}

// HasKeyword reports whether a line begins with a keyword of automata, such as "start".
func HasKeyword(line string) bool {
	keyword, _ := machineSyntax{}.cutKeyword(line)
	return keyword != ""
}
