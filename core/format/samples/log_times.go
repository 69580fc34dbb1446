package samples

import (
	"bytes"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/format/samples/internal/timestamp"
	"github.com/gramfold/gramfold/core/internal/paged"
	"github.com/gramfold/gramfold/core/word"
)

// This file orders the events of a case by time. Whether the day or the month comes first
// is settled by the whole column, and asked only if it changes some trace.

// dateOrders has the value of the option "dates" for each [timestamp.Order].
var dateOrders = []string{"day-first", "month-first", "year-first"}

// A timeColumn is what the times so far have shown.
type timeColumn struct {
	kind     timestamp.Kind
	possible []timestamp.Order
	open     bool // some date depends on the order
	narrowed int  // the last line that ruled an order out
	numbers  numberColumn
}

// A numberColumn watches for numbers that go on from 999 to 1,000, which would be read as 1.
type numberColumn struct {
	hundreds bool   // some number is whole, and has three digits
	decimal  bool   // some number shows that thousands are not grouped
	grouped  string // the first that may be
	line     int
}

func (n *numberColumn) see(cell []byte, line int) {
	switch {
	case n.decimal:
	case len(cell) <= 3 && !bytes.ContainsAny(cell, ".,"):
		n.hundreds = n.hundreds || len(cell) == 3
	case !inThousands(string(cell)):
		n.decimal = true
	case n.grouped == "":
		n.grouped, n.line = string(cell), line
	}
}

func (n *numberColumn) doubt() error {
	if !n.hundreds || n.decimal || n.grouped == "" {
		return nil
	}
	return inFileOrder(word.Errorf(n.line, "%s may have a separator of thousands, since the numbers in the hundreds "+
		"have no decimals; remove the separators, or give every number its decimals", word.Excerpt(n.grouped)))
}

func newTimeColumn(option string) timeColumn {
	if order := slices.Index(dateOrders, option); order >= 0 {
		return timeColumn{possible: []timestamp.Order{timestamp.Order(order)}}
	}
	return timeColumn{possible: []timestamp.Order{timestamp.DayFirst, timestamp.MonthFirst, timestamp.YearFirst}}
}

func (t *timeColumn) read(cell []byte, line int) (timestamp.Stamp, error) {
	stamp, ok := timestamp.Parse(cell)
	fault := func(format string, args ...any) (timestamp.Stamp, error) {
		return stamp, inFileOrder(word.Errorf(line, format, args...))
	}
	switch {
	case len(cell) == 0:
		return fault("this event has no time")
	case !ok:
		return fault("%s is not a time or a number; write it as 2024-12-31 23:59:00", word.Excerpt(string(cell)))
	case t.kind != 0 && t.kind != stamp.Kind:
		return fault("%s is %s, and the time above it is %s", word.Excerpt(string(cell)), stamp.Kind, t.kind)
	}
	t.kind = stamp.Kind
	if stamp.Kind == timestamp.Number {
		t.numbers.see(cell, line)
	}
	if !stamp.Open() {
		return stamp, nil
	}
	before := len(t.possible)
	t.open, t.possible = true, slices.DeleteFunc(t.possible, func(order timestamp.Order) bool {
		_, ok := stamp.Seconds(order)
		return !ok
	})
	switch {
	case len(t.possible) == 0 && t.narrowed == 0:
		return fault("%s is not a date in the order that was chosen", word.Excerpt(string(cell)))
	case len(t.possible) == 0:
		return fault("%s has its day and month in another order than the date on line %d",
			word.Excerpt(string(cell)), t.narrowed)
	case len(t.possible) < before:
		t.narrowed = line
	}
	return stamp, nil
}

func inFileOrder(err *word.Error) error {
	return orElse(err, "time", noColumn, "ignore the times, and keep the order of the file")
}

// orders returns the readings of the dates that remain. Nearly any date with a short year
// could have that first, which is rare: it remains only if it brings the dates closer together.
func (t *timeColumn) orders(events *paged.List[event]) []timestamp.Order {
	last := len(t.possible) - 1
	if !t.open || last == 0 {
		return t.possible[:1]
	}
	if t.possible[last] == timestamp.YearFirst && span(events, timestamp.YearFirst) >= span(events, t.possible[0]) {
		return t.possible[:last]
	}
	return t.possible
}

func span(events *paged.List[event], order timestamp.Order) int64 {
	earliest, latest := int64(math.MaxInt64), int64(math.MinInt64)
	for i := range events.Len() {
		time := events.At(i).time
		if seconds, _ := time.Seconds(order); time.Open() {
			earliest, latest = min(earliest, seconds), max(latest, seconds)
		}
	}
	return latest - earliest
}

func byTime(order timestamp.Order) func(e, f event) int {
	return func(e, f event) int { return timestamp.Compare(e.time, f.time, order) }
}

// goesBack reports whether an event is earlier than the one before it.
func goesBack(events []event, order timestamp.Order) bool {
	untimed := func(e event) bool { return e.time.Kind == 0 }
	return !slices.ContainsFunc(events, untimed) && !slices.IsSortedFunc(events, byTime(order))
}

// sortEvents sorts a case. Events of the same time keep their order.
func sortEvents(events []event, orders []timestamp.Order, name string) error {
	var others [][]event
	for _, order := range orders[1:] {
		others = append(others, slices.SortedStableFunc(slices.Values(events), byTime(order)))
	}
	slices.SortStableFunc(events, byTime(orders[0]))
	for _, other := range others {
		for i, e := range events {
			if e.activity != other[i].activity {
				return askDates(e, orders, name)
			}
		}
	}
	for i := 1; i < len(events); i++ {
		if cause := doubtBetween(events[i-1].time, events[i].time, orders[0]); cause != "" {
			return inFileOrder(word.Errorf(int(events[i].line),
				"this event may be before or after that of line %d, since %s", events[i-1].line, cause))
		}
	}
	return nil
}

func askDates(e event, orders []timestamp.Order, name string) error {
	err := word.Errorf(int(e.line),
		"the dates can be read in more than one way, which changes the order of the case %s", word.Excerpt(name))
	for _, order := range orders {
		meaning := [...]string{"3 April 2005", "March 4, 2005", "2003, April 5"}[order]
		err = orElse(err, "dates", dateOrders[order], "03/04/05 is "+meaning)
	}
	return err
}

// doubtBetween says why two times may be in the wrong order, or returns "".
func doubtBetween(earlier, later timestamp.Stamp, order timestamp.Order) string {
	const hour, widestOffset, halfYear = 3600, 14, 183 * 24
	if earlier.Zoned == later.Zoned && later.Kind != timestamp.Yearless {
		return ""
	}
	from, _ := earlier.Seconds(order)
	to, _ := later.Seconds(order)
	switch {
	case earlier.Zoned != later.Zoned && to-from < widestOffset*hour:
		return "only one of them has a time zone"
	case later.Kind == timestamp.Yearless && to-from > halfYear*hour:
		return "they have no year"
	}
	return ""
}
