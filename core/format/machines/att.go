package machines

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// attEmpty lists the spellings of an empty label, of which the first is written.
var attEmpty = []string{"<eps>", "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"}

// The labels of foma and HFST for any symbol that is on neither side of any arc. The first,
// on both sides, copies it.
const attIdentity, attUnknown = "@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@"

// White space within a symbol is spelled as HFST spells it.
var (
	attEscape   = strings.NewReplacer(" ", "@_SPACE_@", "\t", "@_TAB_@")
	attUnescape = strings.NewReplacer("@_SPACE_@", " ", "@_TAB_@", "\t")
)

type attLine struct {
	number int
	fields []string
	states [2]uint64
}

// ReadATT reads the text form of OpenFst, foma and HFST. A line is a final
// state, "state [weight]", or an arc, "from to input [output] [weight]"; the
// first line's state starts. An infinite weight removes its line. A machine whose arcs all
// copy their input is an automaton. If that is deterministic, and its weights are minus the
// natural logarithms of probabilities, it keeps them. Other weights are dropped.
func ReadATT(text string) (model.Model, error) {
	lines, err := attLines(text)
	if err != nil {
		return nil, err
	}
	a := attAssembly{pending: make([]attArc, 0, len(lines))}
	states := attStates(&a.Assembly, lines)
	a.States[states[lines[0].states[0]]].Start = true
	width := attWidth(lines)
	for _, line := range lines {
		f, size, removed, p := line.fields, width, false, 1.0
		if len(f) <= 2 {
			size = 1
		}
		if len(f) < size || len(f) > size+1 {
			return nil, word.Errorf(line.number, "this arc has %d fields, and others have %d", len(f), width+1)
		}
		if len(f) > size {
			weight, err := strconv.ParseFloat(f[size], 64)
			if err != nil {
				return nil, word.Errorf(line.number,
					`expected a weight, not %s: a line here is "%s" or "state", and then perhaps a weight`,
					word.Excerpt(f[size]), strings.Join([]string{"from", "to", "input", "output"}[:width], " "))
			}
			removed, p = math.IsInf(weight, 1), attProbability(weight)
			a.weighted = a.weighted || !removed && weight != 0
		}
		if size > 1 {
			a.add(attArc{states[line.states[0]], states[line.states[1]], f[2], f[width-1], line.number, p}, removed)
		} else if !removed {
			a.States[states[line.states[0]]].Final = true
			a.States[states[line.states[0]]].Weight = p
		}
	}
	return a.model()
}

// An attAssembly gathers arcs that have a label a side.
type attAssembly struct {
	Assembly
	pending []attArc
	// ownEmpty is set once a label is <eps> or the like, after which eps and ε are symbols.
	ownEmpty bool
	weighted bool // some weight is neither 0 nor infinite
}

type attArc struct {
	from, to automaton.State
	in, out  string
	line     int
	p        float64
}

// attProbability rounds off the error of a logarithm and its inverse.
func attProbability(weight float64) float64 {
	p, _ := strconv.ParseFloat(strconv.FormatFloat(math.Exp(-weight), 'g', 13, 64), 64)
	return p
}

func (a *attAssembly) add(arc attArc, removed bool) {
	a.ownEmpty = a.ownEmpty || slices.Contains(attEmpty, arc.in) || slices.Contains(attEmpty, arc.out)
	if !removed {
		a.pending = append(a.pending, arc)
	}
}

// model gives an automaton if every arc copies its input.
func (a *attAssembly) model() (model.Model, error) {
	var labels word.Interner
	for _, arc := range a.pending {
		labels.Intern(arc.in)
		labels.Intern(arc.out)
	}
	all, _ := labels.Finish()
	context := emptyContext(nil, all.Names())
	symbol := func(label string) string {
		switch {
		case label == attIdentity || label == attUnknown:
			return Copy
		case !a.ownEmpty && context.IsEmptyName(label):
			return ""
		}
		return attSymbol(label)
	}
	copies := true
	a.Arcs = make([]AssemblyArc, len(a.pending))
	for i, arc := range a.pending {
		if arc.out == attUnknown || (arc.in == attIdentity) != (arc.out == attIdentity) {
			return nil, word.Errorf(arc.line, "this arc writes any symbol at all: one that the file does not list "+
				"can only be copied, with %s on both sides", attIdentity)
		}
		a.Arcs[i] = AssemblyArc{From: arc.from, To: arc.to, In: automaton.Epsilon, Weight: arc.p}
		in, out := symbol(arc.in), symbol(arc.out)
		if in != "" {
			a.Arcs[i].In = a.inputs.Intern(in)
		}
		if out != "" {
			a.Arcs[i].Out = a.Written(out)
		}
		copies = copies && in == out
	}
	inputs, read := a.inputs.Finish()
	if inputs.Has(Copy) {
		written, _ := a.outputs.Finish()
		open := outputAlphabet(slices.Concat(inputs.Names(), written.Names()))
		inputs, read = open, open.Word(inputs.Spell(read)...)
	}
	if copies && a.weighted {
		return a.weighed(a.AcceptorOver(inputs, read), false), nil
	} else if copies {
		return a.AcceptorOver(inputs, read), nil
	}
	return a.TransducerOver(inputs, read, true), nil
}

// attFields cuts a line at white space, or at tabs if a label between them holds a space or is one.
func attFields(source string) []string {
	fields := strings.Fields(source)
	if tabs := strings.Count(strings.TrimSpace(source), "\t"); tabs >= 3 && tabs+1 < len(fields) {
		return strings.Split(strings.TrimSpace(source), "\t")
	}
	if strings.Count(source, "\t") < max(2, len(fields)) {
		return fields
	}
	isSpace := func(cell string) bool { return utf8.RuneCountInString(cell) == 1 && strings.TrimSpace(cell) == "" }
	cells := strings.Split(strings.TrimRight(source, "\t\n"), "\t")
	if len(cells) < 3 || slices.Contains(cells, "") || slices.ContainsFunc(cells[:2], isSpace) {
		return fields
	}
	if len(cells) == 5 && isSpace(cells[4]) || !slices.ContainsFunc(cells, isSpace) {
		return fields
	}
	return cells
}

func attLines(text string) ([]attLine, error) {
	lines := make([]attLine, 0, min(strings.Count(text, "\n"), len(text)/8)+1)
	number := 0
	for untrimmed := range strings.Lines(word.Clean(text)) {
		number++
		source, fields := strings.TrimSpace(untrimmed), attFields(untrimmed)
		switch {
		case source == "" || word.IsComment(source):
			continue
		case source == "--":
			return nil, word.Errorf(number, "a second machine starts here, and a file holds one")
		case len(fields) > 5:
			return nil, word.Errorf(number, `a line has at most five fields, "from to input output weight", not %d`, len(fields))
		}
		line := attLine{number: number, fields: fields}
		for i, id := range fields[:line.ends()] {
			n, err := strconv.ParseUint(id, 10, 64)
			if err != nil {
				return nil, word.Errorf(number, `a state is a number, not %s: an arc is "from to input output"`, word.Excerpt(id))
			}
			line.states[i] = n
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return nil, word.Errorf(0, `there is no state: an arc is a line such as "0 1 a", and a final state one such as "1"`)
	}
	return lines, nil
}

// ends returns how many of the line's fields are states.
func (l attLine) ends() int {
	if len(l.fields) <= 2 {
		return 1
	}
	return 2
}

// attStates adds the states in the order of their numbers, which may have gaps.
func attStates(a *Assembly, lines []attLine) map[uint64]automaton.State {
	states := map[uint64]automaton.State{}
	for _, line := range lines {
		for _, id := range line.states[:line.ends()] {
			states[id] = 0
		}
	}
	for q, id := range slices.Sorted(maps.Keys(states)) {
		states[id], a.States = automaton.State(q), append(a.States, AssemblyState{Name: "q" + strconv.FormatUint(id, 10)})
	}
	return states
}

// attWidth returns how many fields an arc has before its weight. A fourth field
// is an output, unless some arc lacks it, or all are numbers and one has a point.
func attWidth(lines []attLine) int {
	numbers, fraction := true, false
	for _, line := range lines {
		switch f := line.fields; len(f) {
		case 3:
			return 3
		case 5:
			return 4
		case 4:
			if numbers {
				_, err := strconv.ParseFloat(f[3], 64)
				numbers, fraction = err == nil, fraction || f[2] != f[3] && strings.Contains(f[3], ".")
			}
		}
	}
	if numbers && fraction {
		return 3
	}
	return 4
}

// attSymbol returns the symbol that a label stands for, or "".
func attSymbol(label string) string {
	if slices.Contains(attEmpty, label) {
		return ""
	}
	if strings.Contains(label, "@_") {
		return attUnescape.Replace(label)
	}
	return label
}
