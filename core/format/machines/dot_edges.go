package machines

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A dotTransition is one input of an edge, with its output as written.
type dotTransition struct {
	from, to automaton.State
	in       spelling
	out      string
	line     int
}

func (r *dotReader) readEdges() error {
	transitions, err := r.transitions()
	if err != nil {
		return err
	}
	for _, name := range labelWords(r.graph.Settings["symbols"]) {
		r.table.declared, r.table.closed = append(r.table.declared, spelling{name: name}), !r.declared
	}
	r.table.other = labelText(r.graph.Settings["other"])
	for _, t := range transitions {
		r.table.note(t.from, t.in, t.line)
	}
	if err := r.table.resolve(); err != nil {
		return err
	}
	same := labelText(r.graph.Settings["copy"])
	r.Arcs = make([]AssemblyArc, 0, len(transitions))
	for _, t := range transitions {
		copies, err := r.table.copies(t.in, r.spelling(t.out), t.line)
		if err != nil {
			return err
		}
		add := func(in word.Symbol, out []string) {
			arc := AssemblyArc{t.from, t.to, in, r.Written(out...), 0}
			if r.machine == dotMoore {
				arc.Out = r.States[t.to].Ending
			}
			r.Arcs = append(r.Arcs, arc)
		}
		r.table.arcs(t.from, t.in, renamed(r.output(t.out), same, Copy), copies, add)
	}
	return nil
}

func (r *dotReader) transitions() ([]dotTransition, error) {
	all := make([]dotTransition, 0, len(r.graph.Edges))
	var choices, inputs []string
	for _, e := range r.graph.Edges {
		if strings.TrimSpace(e.Label.Text) == "" {
			return nil, word.Errorf(int(e.Line),
				`this transition has no label: give it a symbol, or label="ε" for an empty move`)
		}
		choices = r.appendTransitions(choices[:0], e.Label.Text)
		for _, choice := range choices {
			in, out, found := choice, "", true
			inputs = inputs[:0]
			switch {
			case r.machine == dotAcceptor || r.machine == dotMoore:
				inputs = append(inputs, in)
			case r.declared:
				in, out, found = cutLabel(choice, "/")
				inputs = append(inputs, in)
			default:
				in, out, found = cutSlash(choice)
				inputs = appendChoices(inputs, in, true)
			}
			if !found {
				return nil, word.Errorf(int(e.Line), `%s has no output: write "input/output"`, word.Excerpt(choice))
			}
			for _, in := range inputs {
				all = append(all, dotTransition{r.state[e.From], r.state[e.To], r.spelling(in), out, int(e.Line)})
			}
		}
	}
	return all, nil
}

// appendTransitions cuts a label into its transitions. A comma that would leave
// one of a transducer's without a slash is among its inputs or in its output.
func (r *dotReader) appendTransitions(choices []string, label string) []string {
	if r.declared {
		return append(choices, label)
	}
	all := appendChoices(choices, label, true)
	writes := r.machine == dotMealy || r.machine == dotFST
	if writes && slices.ContainsFunc(all, func(c string) bool { return !hasSlash(c) }) {
		return appendChoices(choices, label, false)
	}
	return all
}

// spelling returns how a piece of a label is to be read. In a graph that names its
// machine it is a symbol or ε, unless a picture draws it as a class.
func (r *dotReader) spelling(piece string) spelling {
	switch {
	case isEmptyPiece(piece):
		return spelling{word.Empty, word.Empty}
	case r.declared && !r.isDrawnClass(piece):
		return spelling{name: labelText(piece)}
	case !strings.Contains(piece, `\`):
		text := labelText(piece)
		return spelling{text, text}
	}
	// A class keeps its backslashes, whether or not they are doubled for Graphviz.
	return spelling{labelText(piece), strings.TrimSpace(strings.ReplaceAll(piece, `\\`, `\`))}
}

// output returns the symbols of an output.
func (r *dotReader) output(piece string) []string {
	switch {
	case r.isEmpty(r.spelling(piece).bare):
		return nil
	case r.machine == dotFST:
		return labelWords(piece)
	}
	return []string{labelText(piece)}
}

// isEmpty reports whether an output is the empty word, among the graph's other labels.
func (r *dotReader) isEmpty(bare string) bool {
	if !word.SpellsEmpty(bare) || bare == word.Empty {
		return bare == word.Empty
	}
	if r.context == nil {
		var used []string
		separates := func(r rune) bool { return !unicode.IsLetter(r) }
		for _, e := range r.graph.Edges {
			used = append(used, strings.FieldsFunc(labelText(e.Label.Text), separates)...)
		}
		r.context = emptyContext(labelWords(r.graph.Settings["outputs"]), used)
	}
	return r.context.IsEmptyName(bare)
}
