package machines

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format/machines/internal/dot"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A dotMachine is what a graph stands for. All but the last are the values of a
// graph's attribute "machine", which [WriteDOT] sets.
type dotMachine string

const (
	dotAcceptor      dotMachine = "acceptor"
	dotProbabilistic dotMachine = "probabilistic"
	dotMealy         dotMachine = "mealy"
	dotFST           dotMachine = "fst"   // outputs have spaces between their symbols, and states may write last
	dotMoore         dotMachine = "moore" // read as the Mealy machine whose arcs write what their targets hold
)

type dotReader struct {
	Assembly
	graph    *dot.Graph
	machine  dotMachine
	declared bool              // the graph names its machine, so each label is one transition
	classes  bool              // it is a picture whose labels may be classes
	finals   bool              // some state has a double outline
	state    []automaton.State // of each node; None for the tail of a start arrow
	table    inputTable[automaton.State]
	context  *word.Alphabet // see [dotReader.isEmpty]
}

// ReadDOT reads an automaton or a transducer from a Graphviz file, as AALpy,
// LearnLib and people write them. An arrow from nowhere marks a start state, and
// a double outline a final one. Labels say what the machine is: "a/x" on edges
// makes a Mealy machine, "q|x" or "q / x" on states a Moore machine, and both
// together a subsequential transducer.
func ReadDOT(text string) (model.Model, error) {
	graph, err := dot.Parse(text)
	if err != nil {
		return nil, err
	}
	r := dotReader{graph: graph, machine: dotMachine(graph.Settings["machine"])}
	r.declared, r.finals = r.machine != "", slices.ContainsFunc(graph.Nodes, isDouble)
	if tail, found := flexFringeStart(graph); found && !r.declared {
		return readFlexFringe(graph, tail)
	} else if isFSTDraw(graph) {
		return readFSTDraw(graph)
	} else if r.machine == dotProbabilistic {
		return r.readProbabilistic()
	}
	phases := []func() error{r.readPicture, r.findStates, r.refuseForeign, r.findMachine, r.readStates, r.readEdges}
	for _, phase := range phases {
		if err := phase(); err != nil {
			return nil, err
		}
	}
	if r.machine == dotAcceptor {
		return r.AcceptorOver(r.table.alphabet, nil), nil
	}
	r.Written(labelWords(graph.Settings["outputs"])...)
	first, moore, err := r.startOutput()
	if err != nil {
		return nil, err
	}
	t := r.TransducerOver(r.table.alphabet, nil, r.machine != dotFST)
	if moore {
		t = t.AsMoore(first)
	}
	return t, nil
}

// startOutput returns the output of a Moore machine's start state. It takes the
// outputs off the states, since the arcs into them write those.
func (r *dotReader) startOutput() (names []string, moore bool, err error) {
	if r.machine != dotMoore {
		text, moore := r.graph.Settings["moore"]
		return labelWords(text), moore, nil
	}
	outputs, written := r.outputs.Finish()
	for q, state := range r.States {
		r.States[q].Ending = nil
		if !state.Start {
			continue
		}
		own := outputs.Spell(state.Ending.Map(written))
		if moore && !slices.Equal(names, own) {
			return nil, false, word.Errorf(0, "the start states of this Moore machine differ in their outputs")
		}
		names, moore = own, true
	}
	return names, moore, nil
}

// findStates tells states from the tails of start arrows, and leaves only the
// edges that are transitions, with plain labels.
func (r *dotReader) findStates() error {
	g := r.graph
	entered, reads := make([]bool, len(g.Nodes)), make([]bool, len(g.Nodes))
	for i, e := range g.Edges {
		g.Edges[i].Label.Text = edgeLabel(e.Label)
		entered[e.To], reads[e.From] = true, reads[e.From] || e.Label.Text != ""
	}
	for i, n := range g.Nodes {
		unseen := slices.Contains([]string{"none", "point", "plaintext", "plain"}, n.Shape) ||
			strings.Contains(n.Style, "invis") || n.ID == "" || n.Label.Set && strings.TrimSpace(n.Label.Text) == ""
		if strings.HasPrefix(n.ID, "__start") && !entered[i] || unseen && !entered[i] && !reads[i] && !isDouble(n) {
			r.state = append(r.state, automaton.None)
			continue
		}
		r.state, r.States = append(r.state, automaton.State(len(r.States))), append(r.States,
			AssemblyState{Final: isDouble(n)})
	}
	started := false
	g.Edges = slices.DeleteFunc(g.Edges, func(e dot.Edge) bool {
		if r.state[e.From] == automaton.None {
			r.States[r.state[e.To]].Start, started = true, true
		}
		return r.state[e.From] == automaton.None
	})
	if !started && !r.declared {
		return word.Errorf(0, `there is no start state: add an arrow such as "__start0 -> q0"`)
	}
	return nil
}

func isDouble(n dot.Node) bool { return strings.HasPrefix(n.Shape, "double") || n.Peripheries == "2" }

// stateLabel returns a state's name and its output, as written. Any of the marks
// separates the two, or else a bar in a record. With no marks it has no output.
func stateLabel(n dot.Node, marks string) (name, output string, writes bool) {
	label := plainLabel(n.Label)
	switch {
	case label == "" || label == `\N`:
		return n.ID, "", false
	case marks != "" && isRecord(n):
		return cutLabel(strings.Trim(label, "{}"), "|")
	}
	return cutLabel(label, marks)
}

func isRecord(n dot.Node) bool { return strings.HasSuffix(n.Shape, "record") }

// stateMarks gives what separates a state's name from its output in each kind that has one.
var stateMarks = map[dotMachine]string{dotFST: "/", dotMoore: "/|"}

// findNode returns the first state that passes a test.
func (r *dotReader) findNode(test func(dot.Node) bool) (dot.Node, bool) {
	for i, n := range r.graph.Nodes {
		if r.state[i] != automaton.None && test(n) {
			return n, true
		}
	}
	return dot.Node{}, false
}

func writes(n dot.Node, machine dotMachine) bool {
	_, _, found := stateLabel(n, stateMarks[machine])
	return found
}

func (r *dotReader) findMachine() error {
	if r.declared {
		if !slices.Contains([]dotMachine{dotAcceptor, dotMealy, dotFST}, r.machine) {
			return word.Errorf(0, "machine must be %s, %s, %s or %s, not %s", dotAcceptor, dotMealy, dotFST,
				dotProbabilistic, word.Excerpt(string(r.machine)))
		}
		return nil
	}
	edges := r.graph.Edges
	with := slices.IndexFunc(edges, func(e dot.Edge) bool { return hasSlash(e.Label.Text) && e.Label.Text != "/" })
	without := slices.IndexFunc(edges, func(e dot.Edge) bool { return !hasSlash(e.Label.Text) })
	_, endings := r.findNode(func(n dot.Node) bool { return writes(n, dotFST) })
	mute, someMute := r.findNode(func(n dot.Node) bool { return !writes(n, dotMoore) })
	switch {
	case with >= 0 && without < 0 && (r.finals || endings):
		r.machine = dotFST
	case with >= 0 && without < 0:
		r.machine = dotMealy
	case !someMute:
		r.machine = dotMoore
	case with >= 0 && !r.finals:
		return word.Errorf(int(edges[without].Line), `this transition has no output, but that on line %d has: `+
			`write "input/output", or add machine=acceptor if / is part of a symbol`, edges[with].Line)
	default:
		r.machine = dotAcceptor
		return r.refuseOutputs(mute)
	}
	return nil
}

// refuseOutputs refuses to take as a name what looks like a state's output.
func (r *dotReader) refuseOutputs(mute dot.Node) error {
	hasOutput := func(n dot.Node) bool { return writes(n, dotMoore) && (!r.finals || isRecord(n)) }
	if n, found := r.findNode(hasOutput); found {
		return word.Errorf(mute.Line, `this state has no output, but that on line %d has: `+
			`write "name/output", or add machine=acceptor if that is all its name`, n.Line)
	}
	n, found := r.findNode(func(n dot.Node) bool {
		label := plainLabel(n.Label)
		return strings.ContainsAny(label, ":=\n") || strings.Contains(label, `\n`)
	})
	if found && !r.finals {
		return word.Errorf(n.Line, `no state is final, and this one has more than a name: `+
			`write "name/output" for a Moore machine, or add machine=acceptor for the empty language`)
	}
	return nil
}

// readStates gives states their names and outputs. In a transducer that marks
// no state as final, all are.
func (r *dotReader) readStates() error {
	allFinal := r.machine == dotMealy || r.machine != dotAcceptor && !r.declared && !r.finals
	taken := make(map[string]bool, len(r.States))
	for i, n := range r.graph.Nodes {
		if r.state[i] == automaton.None {
			continue
		}
		state := &r.States[r.state[i]]
		name, output, writes := stateLabel(n, stateMarks[r.machine])
		state.Name = labelText(name)
		if taken[state.Name] {
			state.Name = labelText(n.ID)
		}
		taken[state.Name] = true
		state.Final = state.Final || allFinal || writes && r.machine == dotFST
		state.Ending = r.Written(r.output(output)...)
	}
	return nil
}
