package draw

import (
	"maps"
	"slices"

	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/word"
)

// A Transitions is consecutive rows of a machine's table: a row for each state,
// and a column for each symbol that one of them reads, or each run that all treat alike.
type Transitions struct {
	Columns []string   `json:"columns"`
	Rows    []StateRow `json:"rows"`
	// Cut is set if there were more columns, or more moves in a cell, than were asked for.
	Cut bool `json:"cut,omitempty"`
}

// A StateRow is a state, and its moves under each column.
type StateRow struct {
	Name   string     `json:"name"`
	Start  bool       `json:"start,omitempty"`
	Final  bool       `json:"final,omitempty"`
	Ending string     `json:"ending,omitempty"` // what a transducer writes last there, or the weight of ending
	Cells  [][]Target `json:"cells"`
}

// A Target names the state that it leads to, and what a transducer writes on the way, or the weight of the move.
type Target struct {
	To     string `json:"to"`
	Output string `json:"output,omitempty"`
}

// Table returns count rows from the first, with at most so many columns and moves to a cell.
func (m *Machine) Table(first, count, columns, moves int) Transitions {
	from, to := automaton.State(first), automaton.State(min(first+count, m.Len()))
	var table Transitions
	column := map[word.Symbol]int{} // -1 for the symbols of a run after its first
	for _, run := range m.runs(from, to) {
		table.Cut = len(table.Columns) == columns
		if table.Cut {
			break
		}
		for _, s := range run {
			column[s] = -1
		}
		column[run[0]] = len(table.Columns)
		table.Columns = append(table.Columns, visible(Abridge(m.domain.Alphabet(), run, symbolText)[0]))
	}
	for q := from; q < to; q++ {
		row := StateRow{
			m.domain.Name(q), m.domain.IsStart(q), m.isFinal(q), visible(m.ending(q)),
			make([][]Target, len(table.Columns)),
		}
		if m.weights != nil && row.Final {
			row.Ending = m.weight(q, m.weights.End(q))
		}
		m.arcs(q, func(s word.Symbol, output string, to automaton.State) {
			switch x, shown := column[s]; {
			case x < 0:
			case shown && len(row.Cells[x]) < moves:
				row.Cells[x] = append(row.Cells[x], Target{m.domain.Name(to), visible(output)})
			default:
				table.Cut = true
			}
		})
		table.Rows = append(table.Rows, row)
	}
	return table
}

// runs returns the symbols that some states read, in order, a column to a list.
func (m *Machine) runs(from, to automaton.State) (runs []word.Word) {
	type cell struct {
		from, to automaton.State
		output   string
	}
	cells := map[word.Symbol][]cell{}
	for q := from; q < to; q++ {
		m.arcs(q, func(s word.Symbol, output string, to automaton.State) {
			cells[s] = append(cells[s], cell{q, to, output})
		})
	}
	for symbols := word.Word(slices.Sorted(maps.Keys(cells))); len(symbols) > 0; {
		end := 1
		for end < len(symbols) && slices.Equal(cells[symbols[end]], cells[symbols[0]]) {
			end++
		}
		for alike := symbols[:end]; len(alike) > 0; {
			n := runLength(m.domain.Alphabet(), alike)
			runs, alike = append(runs, alike[:n]), alike[n:]
		}
		symbols = symbols[end:]
	}
	return runs
}
