package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/recursive"
	"github.com/gramfold/gramfold/core/word"
)

// A Step is one move of an automaton, or one rule of a leftmost derivation.
type Step struct {
	Text string `json:"text"` // one sentence
	Read int    `json:"read"` // how many symbols have been read after it
	// Name is that of the state after it, and Label what it reads and writes.
	Name  string `json:"name,omitempty"`
	Label string `json:"label,omitempty"`
	// State and Edge are IDs in the model's figure: where the run now is, and the
	// edge that it took or is calling along.
	State string `json:"state,omitempty"`
	Edge  string `json:"edge,omitempty"`
	// Node is the index in the tree of the node at work, or -1.
	Node int `json:"node"`
	// Open is the index of the latest call that has not returned, or 0. The step
	// before that call leads on to the rest of the stack.
	Open int `json:"open,omitempty"`
	// Call is set on a step that calls or hands over.
	Call *Frame `json:"call,omitempty"`
}

// A Frame is one entry of a call stack.
type Frame struct {
	Called   string `json:"called"`
	Resume   string `json:"resume"` // the state in which the caller goes on
	HandOver bool   `json:"handOver,omitempty"`
}

// pathSteps describes the run of a finite automaton or a transducer.
func pathSteps(f figure, e model.Explanation) []Step {
	path := make([]int, len(e.Path))
	for i, m := range e.Path {
		path[i] = m.State
	}
	steps, _ := f.follow("", path)
	for i, m := range e.Path[1:] {
		s := &steps[i]
		s.Read, s.Node = m.Read, -1
		if !f.Folded {
			s.Name = m.Name
		}
		s.Label, s.Text = word.Empty, "Read nothing"
		if m.Symbol != "" {
			s.Label, s.Text = word.Quote(m.Symbol), "Read "+quote(m.Symbol)
		}
		if m.Output != "" {
			s.Label += ":" + m.Output
		}
		if m.Output != "" && m.Output != word.Empty {
			s.Text += ", write " + quote(m.Output)
		}
		if s.Name != "" {
			s.Text += " and go to " + f.spoken(s.Name)
		}
		s.Text += "."
	}
	start := f.states[place{state: path[0]}]
	start.Name = cmp.Or(start.Name, e.Path[0].Name)
	steps = slices.Insert(steps, 0, Step{
		Text: "Start in " + f.spoken(start.Name) + ".", Name: start.Name, State: start.ID, Node: -1,
	})
	if e.Ending != "" {
		last := steps[len(steps)-1]
		steps = append(steps, Step{
			Text: "Write " + quote(e.Ending) + " at the end.", Read: last.Read, Label: ":" + e.Ending,
			State: last.State, Node: -1,
		})
	}
	nameRules(steps, e.Changes)
	return steps
}

// nameRules adds each rule that a run carries out to the last step at the end of its change.
func nameRules(steps []Step, changes []model.Change) {
	at := 0
	for _, c := range changes {
		for at+1 < len(steps) && steps[at+1].Read <= c.Read {
			at++
		}
		if c.Exception {
			steps[at].Text += " This word is an exception."
		} else if c.Rule != "" {
			steps[at].Text += " Rule: " + c.Rule
		}
	}
}

// changeSteps says what rewrite rules make of each piece of a string.
func changeSteps(changes []model.Change) []Step {
	steps := make([]Step, len(changes))
	for i, c := range changes {
		in, out := quote(c.Input), "nothing"
		if c.Output != "" {
			out = quote(c.Output)
		}
		text := "Change " + in + " to " + out
		switch {
		case c.Exception:
			text = in + " is an exception: write " + out
		case c.Rule == "":
			text = "Copy " + in
		case c.Input == "":
			text = "Write " + out
		case c.Output == "":
			text = "Drop " + in
		}
		if c.Rule != "" {
			text += ", by " + c.Rule
		} else {
			text += "."
		}
		steps[i] = Step{Text: text, Read: c.Read, Node: -1}
	}
	return steps
}

// derivationSteps goes through a context-free parse from the top and the left.
func derivationSteps(tree model.Tree) (steps []Step) {
	rights := make([][]string, len(tree))
	for _, node := range tree[1:] {
		rights[node.Parent] = append(rights[node.Parent], node.Label)
	}
	for n, node := range tree {
		switch {
		case !node.Leaf:
			steps = append(steps, Step{
				Text: "Use " + node.Label + " → " + strings.Join(rights[n], " ") + ".", Read: node.From, Node: n,
			})
		case node.To > node.From:
			steps = append(steps, Step{Text: "Read " + quote(node.Label) + ".", Read: node.To, Node: n})
		}
	}
	return steps
}

// moveSteps describes the run of a recursive automaton or a pair.
func moveSteps(f figure, a *recursive.Automaton, moves []recursive.Move, names []string) []Step {
	sides := a.Sides()
	at := func(side int, q recursive.State) place {
		if len(sides) == 1 {
			return place{state: int(q)}
		}
		return place{strings.ToLower(sides[side].Rule.String()), int(q)}
	}
	steps := make([]Step, len(moves))
	read, open := 0, 0
	for i, m := range moves {
		s := Step{Name: a.Name(m.At.State), State: f.states[at(m.At.Side, m.At.State)].ID, Node: m.Node}
		where := s.Name
		if len(sides) > 1 && (i == 0 || m.At.Side != moves[i-1].At.Side) {
			where += " of the " + sides[m.At.Side].Rule.String() + " automaton"
		}
		if m.Action != recursive.Start {
			s.Edge = f.edges[arrow{at(m.Side, m.Edge.From), at(m.Side, m.Edge.To), int(m.Edge.Call)}]
		}
		switch m.Action {
		case recursive.Start:
			s.Text = "Start in " + where + "."
		case recursive.Read:
			read++
			s.Text = fmt.Sprintf("Read %s and go to %s.", quote(names[read-1]), where)
		case recursive.Call:
			open, s.Call = i, &Frame{
				a.Name(m.Edge.Call), a.Name(m.Edge.To), m.At.Side != m.Side && sides[m.Side].IsHandOver(m.Edge),
			}
			verb := "Call"
			if s.Call.HandOver {
				verb = "Hand over"
			}
			s.Text = verb + " " + s.Call.Called + "."
			if where != s.Call.Called {
				s.Text = fmt.Sprintf("%s %s, starting in %s.", verb, s.Call.Called, where)
			}
		case recursive.Return:
			s.Text = fmt.Sprintf("%s is complete: return to %s.", a.Name(m.Edge.Call), where)
			open = steps[open-1].Open
		}
		s.Read, s.Open = read, open
		steps[i] = s
	}
	return steps
}
