package main

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// A byteSize is a flag's value, such as 500MB. A unit is 1,024 of the one below, and 0 is no limit.
type byteSize int64

const (
	megabyte byteSize = 1 << 20
	gigabyte byteSize = 1 << 30
)

func (b *byteSize) Set(text string) error {
	text = strings.ToUpper(text)
	digits := strings.TrimRight(text, "MGTIB ")
	unit, known := map[string]byteSize{"M": megabyte, "G": gigabyte, "T": gigabyte << 10}[strings.TrimSuffix(
		strings.TrimSuffix(strings.TrimSpace(text[len(digits):]), "B"), "I")]
	n, err := strconv.ParseFloat(digits, 64)
	size := n * float64(unit)
	if err != nil || n != 0 && !(known && size >= float64(megabyte) && size < math.MaxInt64) {
		return errors.New("give at least 1MB, as in 500MB or 2GB, or 0 for no cap")
	}
	*b = byteSize(size)
	return nil
}

func (b byteSize) String() string {
	unit, name := megabyte, "MB"
	if b >= gigabyte {
		unit, name = gigabyte, "GB"
	}
	return strconv.FormatFloat(math.Round(10*float64(b)/float64(unit))/10, 'f', -1, 64) + name
}

func (byteSize) Type() string { return "size" }
