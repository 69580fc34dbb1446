package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A listing is code, an instruction to an element.
type listing [][]byte

// simplify rewrites the long ways in which Go's compiler says simple things.
func simplify(body []byte) []byte {
	c := &cursor{rest: body}
	c.locals()
	out := listing{body[:len(body)-len(c.rest)]}
	for len(c.rest) > 0 {
		here := c.rest
		c.instruction()
		out = append(out, here[:len(here)-len(c.rest)]).shortened()
	}
	return bytes.Join(out, nil)
}

// has tells whether the instructions before end have these opcodes. The first element is the locals.
func (l listing) has(end int, ops ...byte) bool {
	return end > len(ops) && slices.EqualFunc(l[end-len(ops):end], ops, func(i []byte, op byte) bool { return i[0] == op })
}

// shortened rewrites an idiom that the last instruction completes.
func (l listing) shortened() listing {
	n := len(l)
	switch op := l[n-1][0]; {
	case op == opNop:
		return l[:n-1]
	case l.has(n, opExtend, opI64Eqz):
		return append(l[:n-2], []byte{opI32Eqz})
	case l.has(n, opI32Eqz, opI32Eqz, opIf):
		return append(l[:n-3], l[n-1])
	case l.has(n, opIf, opBr, opEnd) && l[n-2][1] != 0:
		label, _ := binary.Uvarint(l[n-2][1:])
		return append(l[:n-3], binary.AppendUvarint([]byte{opBrIf}, label-1))
	case op >= opFirstLoad && op < opFirstStore:
		return l.folded(n - 1)
	case op >= opFirstStore && op <= opLastStore:
		return l.folded(l.valueStart(n - 1))
	}
	return l
}

// valueStart returns where the plain instructions begin that compute one value before end, or 0.
func (l listing) valueStart(end int) int {
	for at, wanted := end-1, 1; at > 0; at-- {
		switch op := l[at][0]; {
		case op == opLocalGet, op == opGlobalGet, op == opI32Const, op == opI64Const:
			wanted--
		case op >= opI64Add && op <= opI64Rotr:
			wanted++
		case op != opWrap && op != opExtend && (op < opFirstLoad || op >= opFirstStore):
			return 0
		}
		if wanted == 0 {
			return at
		}
	}
	return 0
}

// folded makes a constant part of the offset of the last instruction, a load or a store, if its
// address is computed just before end as that constant plus the stack pointer, in 64 bits.
func (l listing) folded(end int) listing {
	if !l.has(end, opLocalGet, opExtend, opI64Const, opI64Add, opWrap) || string(l[end-5]) != getSP {
		return l
	}
	constant, access := l[end-3][1:], l[len(l)-1]
	if len(constant) > 4 || constant[len(constant)-1]&0x40 != 0 { // too large, or negative
		return l
	}
	added, _ := binary.Uvarint(constant)
	offset, _ := binary.Uvarint(access[2:]) // after the opcode and the alignment
	l[len(l)-1] = binary.AppendUvarint(slices.Clone(access[:2]), offset+added)
	return slices.Delete(l, end-4, end)
}
