package word

import "slices"

// Traces are pairs with an output for each input symbol, in the dictionary order of their inputs.
type Traces struct {
	sample *Sample
	Sorted []*Example // each input once
	// Lead is 1 if each has one more output, for the start state of a Moore machine, and otherwise 0.
	Lead int
	// Contradiction names two lines that give one step different outputs. It is nil if none do.
	Contradiction *Error
	// Contradictions counts the lines that contradict the one before them in that order.
	Contradictions int
}

// Traces returns the examples as traces, or an error at the first that is not one.
func (s *Sample) Traces() (*Traces, error) {
	t := &Traces{sample: s}
	longer := 0
	for _, e := range s.Positive {
		if len(e.Output) == len(e.Word)+1 {
			longer++
		}
	}
	if 2*longer > len(s.Positive) {
		t.Lead = 1
	}
	all := make([]*Example, len(s.Positive))
	for i := range s.Positive {
		if all[i] = &s.Positive[i]; len(all[i].Output) != len(all[i].Word)+t.Lead {
			e := all[i]
			return nil, t.fault(e, "%s has %s and %s; traces have one output for each input, or all have one more, for "+
				"the start of a Moore machine", Excerpt(s.Format(*e)), Counted(len(e.Word), "input"),
				Counted(len(e.Output), "output"))
		}
	}
	slices.SortFunc(all, func(e, f *Example) int {
		if c := slices.Compare(e.Word, f.Word); c != 0 {
			return c
		}
		return int(e.Line - f.Line)
	})
	t.Sorted = all[:0]
	for _, e := range all {
		if n := len(t.Sorted); n > 0 {
			if t.check(t.Sorted[n-1], e); slices.Equal(t.Sorted[n-1].Word, e.Word) {
				continue
			}
		}
		t.Sorted = append(t.Sorted, e)
	}
	return t, nil
}

// check notes a contradiction between two neighbours. If any two traces have one, so have two neighbours.
func (t *Traces) check(e, f *Example) {
	at := CommonPrefix(e.Output, f.Output)
	if at >= CommonPrefix(e.Word, f.Word)+t.Lead {
		return
	}
	if e.Line > f.Line {
		e, f = f, e
	}
	if t.Contradictions++; t.Contradiction != nil && t.Contradiction.Line <= int(f.Line) {
		return
	}
	step, outputs := at+1-t.Lead, t.sample.Outputs
	where := "the start"
	if step > 0 {
		where = t.sample.Alphabet.Excerpt(e.Word[:step])
	}
	t.Contradiction = t.fault(f, "the traces on lines %d and %d contradict each other at step %d: %s gives %s in one, "+
		"and %s in the other", e.Line, f.Line, step, where, outputs.Excerpt(e.Output[at:at+1]),
		outputs.Excerpt(f.Output[at:at+1]))
}

func (t *Traces) fault(e *Example, format string, args ...any) *Error {
	err := Errorf(int(e.Line), format, args...)
	err.Source = Examples
	return err
}

// CommonPrefix returns how many symbols two words begin with alike.
func CommonPrefix(u, v Word) (n int) {
	for n < min(len(u), len(v)) && u[n] == v[n] {
		n++
	}
	return n
}
