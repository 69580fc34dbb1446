package main

import "testing"

func TestIdiomsAreShortened(t *testing.T) {
	const (
		spPlus8 = getSP + "\xad\x42\x08\x7c\xa7"
		load    = "\x29\x03"
		store   = "\x37\x03"
		sum     = "\x20\x02\x42\x01\x7c"
	)
	for name, c := range map[string]struct{ before, after string }{
		"a branch in an if": {"\x01\x45\x45\x04\x40\x0c\x03\x0b", "\x0d\x02"},
		"a test in 64 bits": {"\xad\x50", "\x45"},
		"a load":            {spPlus8 + load + "\x7c", getSP + load + "\x84\x01"},
		"a store of a sum":  {spPlus8 + sum + store + "\x00", getSP + sum + store + "\x08"},
		"a copy": {
			spPlus8 + spPlus8 + load + "\x00" + store + "\x01",
			getSP + getSP + load + "\x08" + store + "\x09",
		},
		"a branch to its if":  {before: "\x04\x40\x0c\x00\x0b"},
		"a negative constant": {before: getSP + "\xad\x42\x78\x7c\xa7" + load + "\x00"},
		"an address as value": {before: getSP + spPlus8 + "\x36\x02\x00"},
		"a stack that moves":  {before: spPlus8 + "\x20\x02\x22\x01" + store + "\x00"},
	} {
		if c.after == "" {
			c.after = c.before
		}
		if got := string(simplify([]byte("\x00" + c.before))[1:]); got != c.after {
			t.Errorf("%s: got %x, want %x", name, got, c.after)
		}
	}
}
