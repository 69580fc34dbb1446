package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The opcodes that Go's assembler writes with operands; and some that have none.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI64Eqz       = 0x50
	opI64Add       = 0x7c
	opI64Rotr      = 0x8a
	opWrap         = 0xa7
	opExtend       = 0xad // unsigned
	opPrefix       = 0xfc
	opMemoryCopy   = 10 // after opPrefix
	opMemoryFill   = 11
)

const (
	openBlock = "\x02\x40"
	openLoop  = "\x03\x40"
	loadSP    = "\x23\x00\x21\x01"
	getSP     = "\x20\x01"
	// A callee returns 1 if its goroutine pauses, and then so does its caller.
	unwindIf = "\x04\x40\x41\x01\x0f\x0b"
	// Local 0 is the place in the function at which to go on: Go's PC_B.
	setPlace  = "\x21\x00"
	openTable = "\x20\x00\x0e"
)

// A function is a body in the form that Go gives to any that has a jump:
//
//	head
//	loop
//	  block … block
//	    br_table on the place
//	  end part 0
//	  …
//	  end last part
//	end
//	tail
//
// A jump sets the place, and branches to the loop. A goroutine that resumes
// calls the function with the place at which it stopped.
type function struct {
	head, tail []byte
	table      []int // by place: its part
	parts      []part
}

// A part is code that is entered only at its start.
type part struct {
	pieces []piece
	calls  bool // whether it makes a call
}

// A piece is plain code and then, unless op is 0, a branch that leaves the part.
type piece struct {
	code  []byte
	op    byte
	depth int // of the part's own blocks around the branch
	place int // where it goes, or unwind
}

// unwind stands for the block around the loop, which a goroutine leaves to pause.
const unwind = -1

// readFunction returns nil for a body of any other form.
func readFunction(body []byte) *function {
	c, f := &cursor{rest: body}, &function{}
	c.locals()
	c.accept(loadSP)
	c.accept(openBlock)
	f.head = body[:len(body)-len(c.rest)]
	if !c.accept(openLoop) {
		return nil
	}
	for c.accept(openBlock) {
		f.parts = append(f.parts, part{})
	}
	if !c.accept(openTable) {
		return nil
	}
	for range c.number() + 1 {
		f.table = append(f.table, c.number())
	}
	if c.opcode() != opEnd {
		return nil
	}
	for i := range f.parts {
		if !f.parts[i].read(c, len(f.parts)-1-i) {
			return nil
		}
	}
	f.tail = c.rest
	return f
}

// read takes a part and its "end". Between it and the loop are so many blocks.
func (p *part) read(c *cursor, blocks int) bool {
	code := c.rest
	var last, beforeLast []byte // the text from each of the two instructions before
	for depth := 0; !c.short; {
		here := c.rest
		op, operand := c.instruction()
		switch leaves := (op == opBr || op == opBrIf) && operand >= depth; {
		case op == opBlock, op == opLoop, op == opIf:
			depth++
		case op == opEnd && depth == 0:
			p.pieces = append(p.pieces, piece{code: code[:len(code)-len(here)]})
			return true
		case op == opEnd:
			depth--
		case op == opCall, op == opCallIndirect:
			p.calls = true
		case op == opBrTable:
			return false
		case leaves && operand == depth+blocks+1:
			p.pieces, code = append(p.pieces, piece{code[:len(code)-len(here)], op, depth, unwind}), c.rest
		case leaves:
			if op != opBr || operand != depth+blocks || !bytes.HasPrefix(last, []byte(setPlace)) || beforeLast[0] != opI32Const {
				return false
			}
			place, _ := binary.Uvarint(beforeLast[1:])
			p.pieces, code = append(p.pieces, piece{code[:len(code)-len(beforeLast)], op, depth, int(place)}), c.rest
		}
		last, beforeLast = here, last
	}
	return false
}

func (c *cursor) locals() {
	for range c.number() {
		c.number() // of locals
		c.take(1)  // their type
	}
}

func (c *cursor) accept(text string) bool {
	return bytes.HasPrefix(c.rest, []byte(text)) && c.skip(text)
}

func (c *cursor) opcode() byte {
	if op := c.take(1); op != nil {
		return op[0]
	}
	return opUnreachable
}

// instruction takes one instruction, and returns its opcode and, for a branch or a call, its target.
func (c *cursor) instruction() (op byte, target int) {
	op = c.opcode()
	switch {
	case op == opBr, op == opBrIf, op == opCall:
		target = c.number()
	case op == opBrTable:
		for range c.number() + 1 {
			c.number()
		}
	case op == opBlock, op == opLoop, op == opIf, op == opMemorySize, op == opMemoryGrow:
		c.take(1)
	case op >= opLocalGet && op <= opGlobalSet, op == opI32Const, op == opI64Const:
		// A negative number may have more bits than an unsigned one can hold.
		c.take(slices.IndexFunc(c.rest, func(b byte) bool { return b < 0x80 }) + 1)
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		c.number()
		c.number()
	case op == opF32Const:
		c.take(4)
	case op == opF64Const:
		c.take(8)
	case op == opPrefix:
		c.take(map[int]int{opMemoryCopy: 2, opMemoryFill: 1}[c.number()])
	}
	return op, target
}
