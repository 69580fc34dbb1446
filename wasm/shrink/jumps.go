package main

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// straighten returns a code section in which forward jumps are direct branches, and idioms short.
// Go sends every jump through its function's table, which costs an indirect
// branch and hides the flow of values from the browser's compiler.
func straighten(section []byte) ([]byte, error) {
	c := &cursor{rest: section}
	count := c.number()
	out := binary.AppendUvarint(nil, uint64(count))
	for range count {
		body := c.take(c.number())
		if c.short {
			return nil, errors.New("the code section is cut short")
		}
		if f := readFunction(body); f != nil {
			body = simplify(f.bytes())
		}
		out = append(binary.AppendUvarint(out, uint64(len(body))), body...)
	}
	return out, nil
}

func (f *function) bytes() []byte {
	out := slices.Concat(f.head, []byte(openLoop+strings.Repeat(openBlock, len(f.parts))+openTable))
	out = binary.AppendUvarint(out, uint64(len(f.table)-1))
	needed, entry := f.neededInTable(), 0
	for _, to := range f.table {
		// A place that is never asked for repeats the one before, which compresses best.
		if needed[to] {
			entry = to
		}
		out = binary.AppendUvarint(out, uint64(entry))
	}
	out = append(out, opEnd)
	for from, p := range f.parts {
		for _, piece := range p.pieces {
			out = f.appendBranch(append(out, piece.code...), from, piece)
		}
		out = append(out, opEnd)
	}
	return append(out, f.tail...)
}

// neededInTable marks the parts that are still reached through the table: by a
// call of the function, by a jump back, or by a goroutine that resumes. That is
// just after a call or, for morestack and deferreturn, just before one.
func (f *function) neededInTable() []bool {
	needed := make([]bool, len(f.parts))
	for from, p := range f.parts {
		needed[from] = from == 0 || p.calls || f.parts[from-1].calls
		for _, piece := range p.pieces {
			if piece.op != 0 && piece.place != unwind && f.table[piece.place] <= from {
				needed[f.table[piece.place]] = true
			}
		}
	}
	return needed
}

// appendBranch writes the branch, if any, that ends a piece of the part from.
func (f *function) appendBranch(out []byte, from int, p piece) []byte {
	label := len(f.parts) - 1 - from // the loop's
	switch {
	case p.op == 0:
		return out
	case p.place == unwind && p.op == opBrIf:
		// This is longer than the branch, but the same after every call, and so compresses better.
		return append(out, unwindIf...)
	case p.place == unwind:
		label++
	case f.table[p.place] > from:
		label = f.table[p.place] - from - 1
	default:
		out = append(appendSigned(append(out, opI32Const), p.place), setPlace...)
	}
	return binary.AppendUvarint(append(out, p.op), uint64(p.depth+label))
}

// appendSigned writes a number that is not negative in the signed form of LEB128.
func appendSigned(out []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n))
}
