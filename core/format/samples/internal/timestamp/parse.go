package timestamp

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// Parse reads a cell that has no spaces around it.
func Parse(cell []byte) (Stamp, bool) {
	if s, ok := parseNumber(cell); ok {
		return s, true
	}
	p := parser{rest: cell}
	for len(p.rest) > 0 {
		if !p.step() {
			return Stamp{}, false
		}
	}
	return p.stamp()
}

// parseNumber keeps all 19 digits of a count of nanoseconds, which a float would not.
func parseNumber(cell []byte) (Stamp, bool) {
	p, s := parser{rest: cell}, Stamp{Kind: Number}
	negative := p.skip("-")
	whole := p.number()
	if whole.digits == 0 || whole.value < 0 {
		return s, false
	}
	s.seconds, s.nanos = whole.value, p.fraction(".,")
	if p.skip("eE") {
		x, err := strconv.ParseFloat(strings.Replace(string(cell), ",", ".", 1), 64)
		s.seconds, s.nanos = int64(math.Floor(x)), int32((x-math.Floor(x))*1e9)
		return s, err == nil && math.Abs(x) < math.MaxInt64
	}
	if negative && s.nanos > 0 {
		s.seconds, s.nanos = -s.seconds-1, 1e9-s.nanos
	} else if negative {
		s.seconds = -s.seconds
	}
	return s, len(p.rest) == 0
}

// A number is a run of digits. Its value is negative if it is too large.
type number struct {
	value  int64
	digits int
}

// A parser gathers the parts of a date and a time, in whatever order they come.
type parser struct {
	rest           []byte
	date           [3]number
	numbers        int  // how many of date are set
	month          int  // if it has a name
	dotted         bool // as 31.12.2024 is
	tight          bool // the date goes on with no space
	timed, zoned   bool
	offsetGiven    bool
	hour           int64
	seconds, ahead int64 // after the hour, and of UTC
	nanos          int32
}

func isDigit(b byte) bool { return b-'0' < 10 }

func isLetter(b byte) bool { return b|0x20-'a' < 26 || b >= 0x80 }

// skip takes one of some signs.
func (p *parser) skip(signs string) bool {
	for i := range len(signs) {
		if len(p.rest) > 0 && p.rest[0] == signs[i] {
			p.rest = p.rest[1:]
			return true
		}
	}
	return false
}

// skipBeforeDigit takes one of some signs, if a digit follows it.
func (p *parser) skipBeforeDigit(signs string) bool {
	return len(p.rest) > 1 && isDigit(p.rest[1]) && p.skip(signs)
}

func (p *parser) number() (n number) {
	for _, b := range p.rest {
		if !isDigit(b) {
			break
		}
		if n.value < 0 || n.value > math.MaxInt64/10 {
			n.value = -1
		} else {
			n.value = 10*n.value + int64(b-'0')
		}
		n.digits++
	}
	p.rest = p.rest[n.digits:]
	return n
}

// fraction reads a decimal mark and its digits, as billionths.
func (p *parser) fraction(marks string) (nanos int32) {
	if !p.skipBeforeDigit(marks) {
		return 0
	}
	for unit := int32(1e8); len(p.rest) > 0 && isDigit(p.rest[0]); unit /= 10 {
		nanos += unit * int32(p.rest[0]-'0')
		p.rest = p.rest[1:]
	}
	return nanos
}

func (p *parser) dated() bool { return p.numbers == 3 || p.numbers == 2 && p.month > 0 }

// step reads the next part, and reports whether it fits.
func (p *parser) step() bool {
	switch b := p.rest[0]; {
	case isDigit(b):
		return p.takeNumber(p.number())
	case isLetter(b):
		return p.takeWord()
	case p.timed && !p.tight && (b == '+' || b == '-'), p.dated() && b == '+':
		return p.takeOffset()
	case p.offsetGiven && (b == '[' || b == '('): // The zone's name adds nothing.
		p.rest = nil
		return true
	case b == '.' && p.numbers == 1:
		p.dotted = true
	}
	p.tight = p.tight && p.rest[0] != ' '
	return p.skip(" -/.,:_[]")
}

func (p *parser) takeNumber(n number) bool {
	switch {
	case p.dated() || n.digits <= 2 && !p.tight && len(p.rest) > 0 && p.rest[0] == ':':
		return p.takeClock(n)
	case n.digits == 8 && p.numbers == 0 && p.month == 0:
		p.date, p.numbers = [3]number{{n.value / 1e4, 4}, {n.value / 100 % 100, 2}, {n.value % 100, 2}}, 3
	case n.digits > 4 || n.digits == 3:
		return false
	default:
		p.date[p.numbers] = n
		p.numbers++
	}
	p.tight = !p.dated()
	return true
}

func (p *parser) takeClock(n number) bool {
	hour, minute, second := n.value, int64(0), int64(0)
	switch {
	case p.timed:
		return false
	case n.digits == 6:
		hour, minute, second = n.value/1e4, n.value/100%100, n.value%100
	case n.digits == 4:
		hour, minute = n.value/100, n.value%100
	case n.digits > 2:
		return false
	case p.skipBeforeDigit(":.h"):
		minute = p.number().value
		if p.skipBeforeDigit(":.") {
			second = p.number().value
		}
	}
	p.timed, p.hour, p.seconds, p.nanos = true, hour, 60*minute+second, p.fraction(".,:")
	return (hour <= 24 || p.numbers == 0) && minute >= 0 && minute < 60 && second >= 0 && second <= 60
}

func (p *parser) takeOffset() bool {
	sign := int64(1)
	if p.rest[0] == '-' {
		sign = -1
	}
	p.rest = p.rest[1:]
	n := p.number()
	hours, minutes := n.value, int64(0)
	if n.digits > 2 {
		hours, minutes = n.value/100, n.value%100
	} else if p.skipBeforeDigit(":") {
		minutes = p.number().value
	}
	ahead := sign * (3600*hours + 60*minutes)
	agrees := !p.offsetGiven || p.ahead == ahead // Go writes a zone with no name as its offset again.
	ok := agrees && n.digits > 0 && n.digits <= 4 && hours < 24 && minutes >= 0 && minutes < 60
	p.zoned, p.offsetGiven, p.ahead = true, true, ahead
	return ok
}

func (p *parser) takeWord() bool {
	size := 1
	for size < len(p.rest) && isLetter(p.rest[size]) {
		size++
	}
	if size == 1 && bytes.EqualFold(p.rest[1:min(3, len(p.rest))], []byte(".m")) { // as in p.m.
		size = 3
	}
	name := p.rest[:size]
	p.rest = p.rest[size:]
	meaning, known := words[string(name)]
	if !known {
		meaning, known = words[strings.ToLower(string(name))]
	}
	switch meaning.role {
	case monthName:
		known, p.month = p.month == 0 && p.numbers < 3, meaning.value
	case halfDay:
		known, p.hour = p.timed && p.hour <= 12, p.hour%12+int64(meaning.value)
	case zoneName:
		if p.zoned = true; !p.offsetGiven {
			p.ahead = 60 * int64(meaning.value)
		}
	case filler:
	}
	return known || p.offsetGiven && meaning.role == filler && len(p.rest) == 0
}

// stamp puts the parts together.
func (p *parser) stamp() (Stamp, bool) {
	s := Stamp{seconds: 3600*p.hour + p.seconds - p.ahead, nanos: p.nanos, Kind: Date, Zoned: p.zoned}
	first, second, third := int(p.date[0].value), int(p.date[1].value), int(p.date[2].value)
	var year, month, day int
	switch yearFirst := p.date[0].digits == 4; {
	case p.numbers == 0 && p.month == 0:
		s.Kind = Clock
		return s, p.timed
	case p.numbers == 1 && p.month > 0:
		const leapYear = 2000
		s.Kind, year, month, day = Yearless, leapYear, p.month, first
	case !p.dated():
		return s, false
	case p.month > 0 && yearFirst:
		year, month, day = first, p.month, second
	case p.month > 0:
		year, month, day = fullYear(second), p.month, first
	case yearFirst:
		year, month, day = first, second, third
	case p.dotted && p.date[2].digits == 4 && second <= 12: // Where dates have dots, the day is first.
		year, month, day = third, second, first
	default:
		s.open = [3]uint16{uint16(first), uint16(second), uint16(third)}
		for order := range YearFirst + 1 {
			if _, ok := s.Seconds(order); ok {
				return s, s.Open()
			}
		}
		return s, false
	}
	midnight, ok := midnightOf(year, month, day)
	s.seconds += midnight
	return s, ok
}
