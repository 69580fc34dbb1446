package trace

import "github.com/gramfold/gramfold/core/model/recursive"

// frameSteps describes a run through the frames of a grammar.
func frameSteps(f figure, moves []recursive.Move, names []string) []Step {
	at := func(p recursive.Place) place { return place{f.Groups[p.Side].ID, int(p.State)} }
	here := at(moves[0].At)
	steps := []Step{{Text: "Start in " + f.states[here].Name + ".", Name: f.states[here].Name, State: f.states[here].ID}}
	for i := 1; i < len(moves); i = len(steps) {
		m, before := moves[i], steps[i-1]
		if m.Action == recursive.Read {
			path := []int{here.state}
			for end := i; end < len(moves) && moves[end].Action == recursive.Read; end++ {
				path = append(path, int(moves[end].At.State))
			}
			var reads []Step
			reads, here = f.follow(here.group, path)
			for n, s := range reads {
				s.Text, s.Read, s.Open, s.Node = "Read "+quote(names[before.Read+n]), before.Read+n+1, before.Open, moves[i+n].Node
				if s.State != "" {
					s.Text += " and go to " + f.spoken(s.Name)
				}
				s.Text += "."
				steps = append(steps, s)
			}
			continue
		}
		called, resume := f.Groups[m.Edge.Call].Label, at(recursive.Place{Side: m.Side, State: m.Edge.To})
		s := Step{Read: before.Read, Node: m.Node}
		if m.Action == recursive.Call {
			s.Edge, s.Open = f.edges[arrow{here, resume, m.At.Side}], i
			s.Text, s.Call = "Call "+called+".", &Frame{Called: called, Resume: f.spoken(f.states[resume].Name)}
		} else {
			call := steps[before.Open]
			s.Edge, s.Open = call.Edge, steps[before.Open-1].Open
			s.Text = called + " is complete: return to " + call.Call.Resume + "."
		}
		here = at(m.At)
		s.Name, s.State = f.states[here].Name, f.states[here].ID
		steps = append(steps, s)
	}
	return steps
}
