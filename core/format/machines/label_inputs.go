package machines

import (
	"errors"
	"slices"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A spelling is the input of a label. Bare is the text in which to look for the
// empty word or a pattern, and is "" if quotes or escapes make it the symbol name.
type spelling struct{ name, bare string }

func spellingOf(t word.Token) spelling {
	if t.Kind == word.Quoted {
		return spelling{name: t.Text}
	}
	return spelling{t.Text, t.Text}
}

// An inputTable finds what the labels of a machine read. That depends on the whole
// text, so a reader notes every label, resolves the table, and only then asks.
// S is whatever identifies a state.
type inputTable[S comparable] struct {
	alphabet *word.Alphabet
	declared []spelling
	closed   bool   // the text lists its symbols, so no class holds any others
	other    string // the name that the text gives the other symbol, if it does
	index    map[spelling]int32
	labels   []inputLabel
	uses     []inputUse[S]
	rests    map[S]word.Word
}

type inputLabel struct {
	spelling
	pattern
	line      int
	isPattern bool
	symbols   word.Word
}

type inputUse[S comparable] struct {
	from  S
	label int32
}

// maxExpansion bounds the arcs that classes add, so that a short text cannot fill memory.
const maxExpansion = 1 << 22

// note records that an edge from a state has a label.
func (t *inputTable[S]) note(from S, s spelling, line int) {
	i, known := t.index[s]
	if !known {
		if t.index == nil {
			t.index = map[spelling]int32{}
		}
		i = int32(len(t.labels))
		t.index[s], t.labels = i, append(t.labels, inputLabel{spelling: s, line: line})
	}
	t.uses = append(t.uses, inputUse[S]{from, i})
}

// declare records a line that lists the symbols.
func (t *inputTable[S]) declare(line machineLine) {
	for _, name := range line.names {
		t.declared, t.closed = append(t.declared, spellingOf(name)), true
	}
}

// symbols returns what a noted label reads, with [automaton.Epsilon] for an empty move.
func (t *inputTable[S]) symbols(from S, s spelling) word.Word {
	label := &t.labels[t.index[s]]
	if label.rest {
		return t.rests[from]
	}
	return label.symbols
}

// resolve finds the alphabet. Outputs are the names that a transducer writes.
func (t *inputTable[S]) resolve(outputs ...string) error {
	names, literal := t.declaredNames()
	if err := t.findPatterns(names, literal); err != nil {
		return err
	}
	plain := slices.Clone(outputs)
	for _, label := range t.labels {
		if !label.isPattern {
			plain = append(plain, label.name)
		}
	}
	context, open := emptyContext(names, plain), false
	for i := range t.labels {
		label := &t.labels[i]
		switch {
		case label.isPattern:
		case context.IsEmptyName(label.bare):
			label.empty = true
		case label.name != t.other:
			label.class = word.Class{Names: []string{label.name}}
		}
		names, open = append(names, label.class.Names...), open || label.rest || label.class.Negated
	}
	if open && !t.closed || t.other != "" {
		t.alphabet = word.NewOpenAlphabet(names...)
	} else {
		t.alphabet = word.NewAlphabet(names...)
	}
	return t.findSymbols()
}

func (t *inputTable[S]) findSymbols() error {
	size := 0
	for _, use := range t.uses {
		label := &t.labels[use.label]
		size += len(label.class.Names) - 1
		if label.rest || label.class.Negated {
			size += t.alphabet.Len()
		}
		if size > maxExpansion {
			return tooManyArcs(label.line)
		}
	}
	for i := range t.labels {
		label := &t.labels[i]
		label.symbols = label.class.Symbols(t.alphabet)
		if label.empty {
			label.symbols = append(label.symbols, automaton.Epsilon)
		} else if label.name == t.other {
			label.symbols = word.Word{t.alphabet.Other()}
		}
	}
	t.findRests()
	return nil
}

func tooManyArcs(line int) error {
	return word.Errorf(line, "the classes stand for more than the limit of %d transitions", maxExpansion)
}

// declaredNames returns the symbols that the text lists, and the set of those that it
// names one by one. Only a list that is all classes, as in "symbols a-z 0-9", has any.
func (t *inputTable[S]) declaredNames() (names []string, literal map[string]bool) {
	var members []string
	classes := true
	for _, s := range t.declared {
		if !declares(s) {
			continue
		}
		p, found, _ := readPattern(s.bare, nil)
		classes = classes && found && !p.rest && !p.class.Negated && len(members) < maxExpansion
		names = append(names, s.name)
		if classes {
			members = append(members, p.class.Names...)
		}
	}
	if classes {
		names = members
	}
	return names, setOf(names)
}

// declares reports whether an item of a list is a symbol. Textbooks list ε among
// the symbols of an automaton with empty moves.
func declares(s spelling) bool {
	return s.bare != "eps" && s.bare != "epsilon" && !word.Token{Text: s.bare}.IsEmptyWord()
}

// findPatterns decides which labels are patterns. Where the plain symbols are words,
// so is whatever can be one.
func (t *inputTable[S]) findPatterns(declared []string, literal map[string]bool) (err error) {
	isWord := func(name string) bool {
		return !word.IsGrapheme(name) && !word.SpellsEmpty(name) && !looksLikePattern(name)
	}
	words, alone, size := slices.ContainsFunc(declared, isWord), declared == nil, 0
	for i := range t.labels {
		label := &t.labels[i]
		if !literal[label.name] {
			label.pattern, label.isPattern, err = readPattern(label.bare, literal)
		}
		if fault, ok := errors.AsType[*word.Error](err); ok {
			return word.Errorf(label.line, "%s", fault.Message)
		}
		size += len(label.class.Names)
		if size > maxExpansion {
			return tooManyArcs(label.line)
		}
		words, alone = words || !label.isPattern && isWord(label.name), alone && label.rest
	}
	for i := range t.labels {
		if label := &t.labels[i]; !label.isPattern || !label.certain && (words || alone) {
			label.pattern, label.isPattern = pattern{}, false
		}
	}
	return nil
}

func (t *inputTable[S]) findRests() {
	taken := map[S]word.Word{}
	for _, use := range t.uses {
		if t.labels[use.label].rest {
			taken[use.from] = nil
		}
	}
	if len(taken) == 0 {
		return
	}
	for _, use := range t.uses {
		if symbols, wanted := taken[use.from]; wanted {
			taken[use.from] = append(symbols, t.labels[use.label].symbols...)
		}
	}
	t.rests = map[S]word.Word{}
	for from, symbols := range taken {
		slices.Sort(symbols)
		for s := range word.Symbol(t.alphabet.Len()) {
			if _, found := slices.BinarySearch(symbols, s); !found {
				t.rests[from] = append(t.rests[from], s)
			}
		}
	}
}

func (t *inputTable[S]) isPattern(s spelling) bool { return t.labels[t.index[s]].isPattern }

// copies reports whether an output repeats a class, as in [a-z]:[a-z], and so writes
// what was read. It refuses another class, whose members would have to be paired.
func (t *inputTable[S]) copies(in, out spelling, line int) (bool, error) {
	if isPattern := t.isPattern(in); !isPattern || in == out {
		return isPattern, nil
	}
	if p, found, _ := readSimplePattern(out.bare); found && len(p.class.Names) > 1 {
		return false, word.Errorf(line, "an output cannot be the class %s: write a transition for each symbol", out.bare)
	}
	return false, nil
}

// arcs visits each symbol that a transducer's label reads, with its output. [Copy] is left in
// that only for the other symbol.
func (t *inputTable[S]) arcs(from S, in spelling, out []string, copies bool, visit func(word.Symbol, []string)) {
	if copies {
		out = []string{Copy}
	}
	for _, s := range t.symbols(from, in) {
		if s == t.alphabet.Other() || !slices.Contains(out, Copy) {
			visit(s, out)
			continue
		}
		var own []string
		for _, name := range out {
			if name != Copy {
				own = append(own, name)
			} else if s != automaton.Epsilon {
				own = append(own, t.alphabet.Name(s))
			}
		}
		visit(s, own)
	}
}

// emptyContext returns the alphabet in which to ask if a bare name is the empty word.
// A spelling of it is among the symbols only if it is declared.
func emptyContext(declared, used []string) *word.Alphabet {
	return word.NewAlphabet(append(slices.DeleteFunc(slices.Clone(used), word.SpellsEmpty), declared...)...)
}
