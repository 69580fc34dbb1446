package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
)

// The layout below is that of pcHeader, moduledata and _func in the runtime of [knownVersion].

// headerMark opens pcHeader: a magic number, and wasm's sizes of an instruction and a pointer.
const headerMark = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Offsets in pcHeader.
const (
	headerFuncCount = 8
	headerNames     = 32
	headerUnits     = 40 // followed by the names of files
	headerTables    = 56
	headerFuncs     = 64
)

// moduleFuncData is the offset of gofunc in moduledata.
const moduleFuncData = 40 * 8

// Offsets in _func.
const (
	funcName       = 4
	funcFrameTable = 16
	funcFileTable  = 20
	funcLineTable  = 24
	funcTableCount = 28
	funcUnit       = 32
	funcStartLine  = 36
	funcDataCount  = 43
	funcTables     = 44 // followed by the offsets of its data
)

const (
	noData = 1<<32 - 1
	// boundsTable is abi.PCDATA_PanicBounds, counted after the table of frames.
	boundsTable = 1 + 4
)

var (
	// abi.PCDATA_UnsafePoint, which serves a preemption that wasm lacks; InlTreeIndex and ArgLiveIndex
	spareTables = []int{0, 2, 3}
	// abi.FUNCDATA_InlTree, ArgInfo, ArgLiveInfo and WrapInfo
	spareData = []byte{3, 5, 6, 7}
)

// A stripper clears what the runtime needs only to print a stack trace. What it needs
// to walk, scan and move stacks stays, and nothing changes its address.
type stripper struct {
	table  []byte       // from pcHeader on
	needed map[int]bool // by offset, whether a function's datum is kept
	funcs  []kept
}

// kept is what stays of a function's description, as offsets.
type kept struct {
	record       span  // in the table
	tables, data []int // among the pc-value tables, and the data of functions
}

// dropPositions zeroes the files, lines, arguments and inlined calls in a program's memory.
// It returns the outlines of the functions, with spans of the memory.
// If it gives an error, it has changed nothing.
func dropPositions(memory []byte) ([]outline, error) {
	if bytes.Count(memory, []byte(headerMark)) != 1 {
		return nil, errors.New("the runtime's table of functions was not found")
	}
	header := bytes.Index(memory, []byte(headerMark))
	s := &stripper{table: memory[header:], needed: map[int]bool{}}
	// moduledata opens with the addresses of the header and of the names.
	mark := binary.LittleEndian.AppendUint64(nil, uint64(header))
	mark = binary.LittleEndian.AppendUint64(mark, uint64(header+s.word(headerNames)))
	if bytes.Count(memory, mark) != 1 {
		return nil, errors.New("the runtime's description of the program was not found")
	}
	funcData := int(binary.LittleEndian.Uint64(memory[bytes.Index(memory, mark)+moduleFuncData:]))
	funcs := s.word(headerFuncs)
	for i := range s.word(headerFuncCount) {
		s.stripFunc(funcs + s.word(funcs+8*i+4))
	}
	// Only the names of functions are put back, and not those of inlined calls or files.
	names := string(s.table[s.word(headerNames):s.word(headerUnits)])
	clear(s.table[s.word(headerNames):s.word(headerTables)])
	tables := header + s.word(headerTables)
	tableEnds, dataEnds := s.stripTables(memory[tables:header+funcs]), s.stripData(memory[funcData:])
	outlines := make([]outline, len(s.funcs))
	for i, f := range s.funcs {
		start := s.word(f.record[0] + funcName)
		name, _, _ := strings.Cut(names[start:], "\x00")
		start += header + s.word(headerNames)
		copy(memory[start:], name)
		o, entry, record := &outlines[i], header+funcs+8*i+4, header+f.record[0]
		o.Name, o.Tables = name, []span{{entry, entry + 4}, {record, header + f.record[1]}}
		// The runtime tells its own goroutines, and the stubs of reflect, by their names.
		if strings.HasPrefix(name, "runtime.") || strings.HasPrefix(name, "reflect.") {
			o.Tables = append(o.Tables, span{start, start + len(name)})
		} else {
			o.Faults = append(o.Faults, span{start, start + len(name)}, span{record + funcName, record + funcName + 4})
			o.Tables = append(o.Tables, span{record, record + funcName})
			o.Tables[1][0] += funcName + 4
		}
		for k, offset := range f.tables {
			if table := (span{tables + offset, tables + max(offset, tableEnds[offset])}); k == boundsTable {
				o.Faults = append(o.Faults, table)
			} else {
				o.Tables = append(o.Tables, table)
			}
		}
		for _, offset := range f.data {
			o.Tables = append(o.Tables, span{funcData + offset, funcData + max(offset, dataEnds[offset])})
		}
	}
	return outlines, nil
}

func (s *stripper) word(at int) int { return int(binary.LittleEndian.Uint32(s.table[at:])) }

func (s *stripper) set(at int, value uint32) { binary.LittleEndian.PutUint32(s.table[at:], value) }

func (s *stripper) stripFunc(f int) {
	for _, field := range []int{funcFileTable, funcLineTable, funcUnit, funcStartLine} {
		s.set(f+field, 0)
	}
	k := kept{tables: []int{s.word(f + funcFrameTable)}}
	at := f + funcTables
	for i := range s.word(f + funcTableCount) {
		if slices.Contains(spareTables, i) {
			s.set(at, 0)
		}
		k.tables = append(k.tables, s.word(at))
		at += 4
	}
	for i := range s.table[f+funcDataCount] {
		if offset, spare := s.word(at), slices.Contains(spareData, i); offset != noData {
			s.needed[offset] = s.needed[offset] || !spare
			if spare {
				s.set(at, noData)
			} else {
				k.data = append(k.data, offset)
			}
		}
		at += 4
	}
	k.record = span{f, at}
	s.funcs = append(s.funcs, k)
}

// stripTables clears all but the tables to keep, and returns where those end.
// Each is pairs of numbers, and then a zero.
func (s *stripper) stripTables(tables []byte) map[int]int {
	whole, ends := slices.Clone(tables), map[int]int{}
	clear(tables)
	for _, f := range s.funcs {
		for _, offset := range f.tables {
			if offset == 0 {
				continue
			}
			c := &cursor{rest: whole[offset:]}
			c.number() // Only the first pair may begin with a zero.
			for more := true; more; more = c.number() != 0 {
				c.number()
			}
			ends[offset] = len(whole) - len(c.rest)
			copy(tables[offset:], whole[offset:ends[offset]])
		}
	}
	return ends
}

// stripData clears each datum that is not needed, up to the start of the next.
// It returns where the others end, but for the last.
func (s *stripper) stripData(data []byte) map[int]int {
	offsets, ends := slices.Sorted(maps.Keys(s.needed)), map[int]int{}
	for i := 1; i < len(offsets); i++ {
		if s.needed[offsets[i-1]] {
			ends[offsets[i-1]] = offsets[i]
		} else {
			clear(data[offsets[i-1]:offsets[i]])
		}
	}
	return ends
}
