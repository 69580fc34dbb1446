package main

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// table is the format that sets a machine's transitions out in columns.
const table = "table"

// maxCells bounds a table, which has a cell for every state and symbol.
const maxCells = 1 << 23

// figure returns the figure of m, or of one state's neighbourhood if the user
// names one or the whole is too large.
func (o output) figure(b *budget.Budget, m model.Model) (*draw.Figure, error) {
	options := draw.Options{Labels: draw.Labels(o.states), Full: o.full, Hide: o.hidden()}
	machine, ok := draw.AsMachine(m)
	switch {
	case o.around == "" && (!ok || machine.Drawable()):
		return draw.Model(b, m, options)
	case !ok || machine.Len() == 0:
		return nil, fmt.Errorf("--around needs a finite automaton or a transducer with states, not this model of kind %s",
			m.Kind())
	case o.around == "":
		note("%d states and %d transitions are too many for one picture, so it shows the start and its neighbours. "+
			"--around STATE shows another state, and --to table all of them.",
			machine.Len(), machine.Transitions())
	}
	q, found := machine.Find(word.Normalize(o.around))
	if !found {
		return nil, fmt.Errorf("--around: no state is called %s, and no string so spelled leads to one",
			word.Excerpt(o.around))
	}
	near, err := machine.Around(q, options)
	if near.Omitted > 0 {
		note("Neighbours that do not fit the picture: %d.", near.Omitted)
	}
	return near.Figure, err
}

// tableOf marks a start state with → and a final one with *, as textbooks do.
func tableOf(m model.Model) (string, error) {
	machine, ok := draw.AsMachine(m)
	if !ok {
		return "", fmt.Errorf("a table shows a finite automaton or a transducer, not a model of kind %s; try --as dfa",
			m.Kind())
	}
	if cells := machine.Len() * m.Alphabet().Len(); cells > maxCells {
		return "", fmt.Errorf("the table would have %d cells, and the limit is %d", cells, maxCells)
	}
	t := machine.Table(0, machine.Len(), math.MaxInt, math.MaxInt)
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "\t\t"+strings.Join(t.Columns, "\t"))
	for _, row := range t.Rows {
		cells := []string{"", withOutput(row.Name, row.Ending)}
		if row.Start {
			cells[0] = "→"
		}
		if row.Final {
			cells[0] += "*"
		}
		for _, moves := range row.Cells {
			cell := []string{"-"}
			for i, move := range moves {
				cell = append(cell[:i], withOutput(move.To, move.Output))
			}
			cells = append(cells, strings.Join(cell, ", "))
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	err := columns.Flush()
	return text.String(), err
}

func withOutput(state, output string) string {
	state = word.Quote(state, ",", "/")
	if output == "" {
		return state
	}
	return state + "/" + output
}
