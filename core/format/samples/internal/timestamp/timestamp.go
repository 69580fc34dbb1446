// Package timestamp reads the cells that order a log's events: dates and times as
// programs export them, and plain numbers. It needs no layout, since one column may
// have several, and it leaves open whether 03/04 is in March or April.
package timestamp

import (
	"cmp"
	"time"
)

// A Kind says which stamps can be compared.
type Kind uint8

// The kinds of stamp.
const (
	Number   Kind = iota + 1 // a sequence number, or any unit since any epoch
	Clock                    // a time of day
	Yearless                 // a date as syslog writes it
	Date
)

func (k Kind) String() string {
	return [...]string{"", "a number", "a time of day", "a date with no year", "a date"}[k]
}

// An Order is a way to read a date such as 03/04/05.
type Order uint8

// The orders.
const (
	DayFirst Order = iota
	MonthFirst
	YearFirst
)

// A Stamp is a moment, or one for each [Order].
type Stamp struct {
	seconds int64 // without the date, if that is open
	nanos   int32
	open    [3]uint16 // the numbers of a date whose order is open
	Kind    Kind
	Zoned   bool
}

// Open reports whether the stamp depends on the order.
func (s Stamp) Open() bool { return s.open != [3]uint16{} }

// Seconds returns the whole part of the stamp, or false if it is no date in that order.
func (s Stamp) Seconds(order Order) (int64, bool) {
	if !s.Open() {
		return s.seconds, true
	}
	day, month, year := int(s.open[0]), int(s.open[1]), int(s.open[2])
	switch order {
	case MonthFirst:
		day, month = month, day
	case YearFirst:
		day, year = year, day
	}
	midnight, ok := midnightOf(fullYear(year), month, day)
	return midnight + s.seconds, ok
}

// Compare orders two stamps of one kind.
func Compare(s, t Stamp, order Order) int {
	if s.open != t.open {
		s.seconds, _ = s.Seconds(order)
		t.seconds, _ = t.Seconds(order)
	}
	return cmp.Or(cmp.Compare(s.seconds, t.seconds), cmp.Compare(s.nanos, t.nanos))
}

// fullYear reads two digits as POSIX does.
func fullYear(year int) int {
	switch {
	case year < 69:
		return 2000 + year
	case year < 100:
		return 1900 + year
	}
	return year
}

func midnightOf(year, month, day int) (seconds int64, ok bool) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return t.Unix(), month >= 1 && month <= 12 && day >= 1 && (day <= 28 || t.Day() == day && day <= 31)
}
