package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	preamble      = "\x00asm\x01\x00\x00\x00"
	importSection = 2
	codeSection   = 10
	dataSection   = 11
	// A segment is for memory 0, at the address that "i32.const N; end" gives.
	segmentOpen  = "\x00\x41"
	segmentClose = "\x0b"
)

// A module is a wasm file, with its data laid out as it will be in memory.
type module struct {
	before, code, memory, after []byte
	imports                     int // all are functions
}

// A cursor reads from the front of some bytes. Past their end it gives zeros and is marked short.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) number() int {
	n, size := binary.Uvarint(c.rest)
	if size <= 0 {
		size = -1
	}
	c.take(size)
	return int(n)
}

func (c *cursor) skip(text string) bool { return string(c.take(len(text))) == text }

func parse(file []byte) (*module, error) {
	c := &cursor{rest: file}
	if !c.skip(preamble) {
		return nil, errors.New("this is no wasm file")
	}
	for imports := 0; len(c.rest) > 0; {
		before := file[:len(file)-len(c.rest)]
		switch id, body := c.number(), c.take(c.number()); {
		case id == importSection:
			imports = (&cursor{rest: body}).number()
		case id == codeSection && c.number() == dataSection:
			memory, err := layOut(&cursor{rest: c.take(c.number())})
			return &module{before, body, memory, c.rest, imports}, err
		}
	}
	return nil, errors.New("the file has no code followed by data")
}

func layOut(c *cursor) ([]byte, error) {
	var memory []byte
	for range c.number() {
		// A positive signed number reads the same as an unsigned one.
		opened, address, closed, data := c.skip(segmentOpen), c.number(), c.skip(segmentClose), c.take(c.number())
		if !opened || !closed || c.short {
			return nil, errors.New("the data section is not as Go's linker writes it")
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory, nil
}

// bytes writes the data as one segment. The linker leaves out runs of zeros, with some
// 90,000 segments, but their addresses compress far worse than the zeros do.
// It also returns where in the file the code and the memory begin.
func (m *module) bytes() (file []byte, codeAt, memoryAt int) {
	memory := bytes.TrimRight(m.memory, "\x00")
	head := binary.AppendUvarint([]byte("\x01"+segmentOpen+"\x00"+segmentClose), uint64(len(memory)))
	file = slices.Concat(m.before, section(codeSection, m.code))
	codeAt = len(file) - len(m.code)
	file = append(file, section(dataSection, append(head, memory...))...)
	return append(file, m.after...), codeAt, len(file) - len(memory)
}

func section(id byte, body []byte) []byte {
	return append(binary.AppendUvarint([]byte{id}, uint64(len(body))), body...)
}
