package machines

import (
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// WriteDOT writes an automaton or a transducer for exchange, not as a figure.
// [ReadDOT] gives back its states, their names and its alphabets. AALpy, which
// reads line by line, finds a label on each state and an edge for each symbol.
func WriteDOT(m model.Model) string {
	l, machine, cuts := ListingOf(m), dotAcceptor, ""
	switch m.Kind() {
	case model.Mealy:
		machine, cuts = dotMealy, "/"
	case model.PFA:
		machine = dotProbabilistic
	case model.FST:
		machine, cuts = dotFST, "/"
	}
	read, written := map[string]bool{}, map[string]bool{}
	same := ""
	output := func(names []string) string {
		names = renamed(names, Copy, same)
		for _, name := range names {
			written[name] = true
		}
		if machine == dotMealy {
			return escapeSymbol(names[0], "")
		}
		return dotWords(names)
	}
	head, standIn := "digraph model {\nrankdir=LR;\nmachine="+string(machine)+";\n", ""
	other := unlisted("other", l.Alphabet())
	if alphabet := l.Alphabet(); alphabet.IsOpen() {
		standIn = alphabet.Name(alphabet.Other())
		head += `other="` + other + "\";\n"
	}
	if l.Transducer != nil && l.Transducer.Copies() {
		same = unlisted("same", l.Transducer.Outputs())
		head += `copy="` + same + "\";\n"
	}
	if first, moore := l.startOutput(); moore {
		head += dotSetting("moore", first)
	}
	id := func(q automaton.State) string { return "s" + strconv.Itoa(int(q)) }
	var states, edges strings.Builder
	for q := range automaton.State(l.Len()) {
		// A line with an arrow in it would pass for an edge.
		label, shape := strings.ReplaceAll(escapeLabel(l.Name(q), cuts), "->", `-\>`), "circle"
		if ending := l.ending(q); len(ending) > 0 {
			label += " / " + output(ending)
		}
		if l.IsFinal(q) && machine != dotMealy {
			shape = "doublecircle"
		}
		if l.IsFinal(q) && machine == dotProbabilistic {
			label += ":" + l.weight(q, "").String()
		}
		states.WriteString(id(q) + ` [label="` + label + `", shape=` + shape + "];\n")
		l.arcs(q, func(in string, out []string, to automaton.State) {
			label := word.Empty
			switch in {
			case "":
			case standIn:
				label = other
			default:
				label, read[in] = escapeSymbol(in, cuts), true
			}
			if machine == dotProbabilistic {
				label += ":" + l.weight(q, in).String()
			} else if machine != dotAcceptor {
				label += "/" + output(out)
			}
			edges.WriteString(id(q) + " -> " + id(to) + ` [label="` + label + "\"];\n")
		})
	}
	for i, q := range l.Starts() {
		tail := "__start" + strconv.Itoa(i)
		edges.WriteString(tail + " [label=\"\", shape=none];\n" + tail + " -> " + id(q) + ";\n")
	}
	head += dotUnused("symbols", l.Alphabet(), read)
	if l.Transducer != nil {
		head += dotUnused("outputs", l.Transducer.Outputs(), written)
	}
	return head + states.String() + edges.String() + "}\n"
}

// unlisted returns a name like the given one that is no symbol.
func unlisted(name string, alphabet *word.Alphabet) string {
	for alphabet.Has(name) {
		name += "_"
	}
	return name
}

// dotWords is the inverse of [labelWords].
func dotWords(names []string) string {
	if len(names) == 0 {
		return word.Empty
	}
	pieces := make([]string, len(names))
	for i, name := range names {
		pieces[i] = escapeSymbol(name, " ")
	}
	return strings.Join(pieces, " ")
}

// dotUnused returns a line that lists the symbols that no label has, if any.
func dotUnused(key string, alphabet *word.Alphabet, used map[string]bool) string {
	var unused []string
	for _, name := range alphabet.Listed() {
		if !used[name] {
			unused = append(unused, name)
		}
	}
	if len(unused) == 0 {
		return ""
	}
	return dotSetting(key, unused)
}

// dotSetting returns a line with a list of symbols, which AALpy takes for no state or edge.
func dotSetting(key string, names []string) string {
	return key + `="` + strings.NewReplacer("->", `-\>`, "label", `la\bel`).Replace(dotWords(names)) + "\";\n"
}
