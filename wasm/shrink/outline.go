package main

import (
	"regexp"
	"slices"
)

// A span is a start and an end.
type span [2]int

func shift(spans []span, by int) {
	for i, s := range spans {
		spans[i] = span{s[0] + by, s[1] + by}
	}
}

// An outline tells web/split about one function. Its spans are of the file.
type outline struct {
	Name string `json:"name"`
	// Calls are the functions that it calls by name, as places in the code section.
	Calls []int `json:"calls,omitempty"`
	// Tables are what the runtime reads only while the function is on a stack. Functions share them.
	Tables []span `json:"tables"`
	// Faults are needed only for a panic: its name, and the code that reports a failed check.
	// Zeros in place of that code are a trap.
	Faults []span `json:"faults,omitempty"`
}

// faulting matches the functions that compiled code calls when a check fails. None returns.
var faulting = regexp.MustCompile(`^runtime\.(sigpanic|throw|fatal|panic(Bounds|divide|shift|dottype.|rangestate))$`)

// outlineCode adds calls and faults from a code section that is at an offset in the file.
func outlineCode(outlines []outline, section []byte, offset, imports int) {
	faults := make([]bool, len(outlines))
	for i, o := range outlines {
		faults[i] = faulting.MatchString(o.Name)
	}
	all := &cursor{rest: section}
	for i := range all.number() {
		o, c := &outlines[i], &cursor{rest: all.take(all.number())}
		at := func() int { return offset + len(section) - len(all.rest) - len(c.rest) }
		c.locals()
		for straight := at(); len(c.rest) > 0; {
			switch op, callee := c.instruction(); {
			case op == opCall && callee >= imports && faults[callee-imports]:
				c.accept(loadSP)
				c.accept(unwindIf)
				o.Faults = append(o.Faults, span{straight, at()})
				straight = at()
			case op == opCall && callee >= imports:
				o.Calls = append(o.Calls, callee-imports)
				fallthrough
			case op <= opCallIndirect:
				straight = at()
			}
		}
		slices.Sort(o.Calls)
		o.Calls = slices.Compact(o.Calls)
	}
}
