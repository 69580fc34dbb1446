// Shrink makes a program that Go built for wasm smaller to download, and faster.
// Forward jumps become direct branches. Stack traces keep their functions' names,
// but lose files, lines, arguments and inlined calls. The rewrites rest on how one version
// of Go lays out its output, so under any other the program is copied as it is.
//
// Usage:
//
//	shrink IN.wasm OUT.wasm [OUTLINE.json]
//
// OUTLINE.json lists the functions of OUT.wasm, for web/split.
package main

import (
	"encoding/json"
	"go/version"
	"log"
	"os"
	"runtime"
)

// knownVersion is the Go that the rewrites are tested with. Before raising it, check
// the offsets in positions.go, and run the tests here and in wasm/engine.
const knownVersion = "go1.26"

func main() {
	log.SetFlags(0)
	log.SetPrefix("shrink: ")
	if len(os.Args) != 3 && len(os.Args) != 4 {
		log.Fatal("usage: shrink IN.wasm OUT.wasm [OUTLINE.json]")
	}
	outlines, err := shrink(os.Args[1], os.Args[2], runtime.Version())
	if err == nil && len(os.Args) == 4 {
		text, _ := json.Marshal(outlines) // Names and numbers cannot fail.
		err = os.WriteFile(os.Args[3], text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func shrink(in, out, goVersion string) ([]outline, error) {
	file, err := os.ReadFile(in)
	if err != nil {
		return nil, err
	}
	if version.Lang(goVersion) != knownVersion {
		log.Printf("copying %s as it is: this is %s, and only %s is known", in, goVersion, knownVersion)
		return []outline{}, os.WriteFile(out, file, 0o644)
	}
	m, err := parse(file)
	if err != nil {
		return nil, err
	}
	outlines, err := dropPositions(m.memory)
	if err != nil {
		return nil, err
	}
	if m.code, err = straighten(m.code); err != nil {
		return nil, err
	}
	file, code, memory := m.bytes()
	for _, o := range outlines {
		shift(o.Tables, memory)
		shift(o.Faults, memory)
	}
	outlineCode(outlines, m.code, code, m.imports)
	return outlines, os.WriteFile(out, file, 0o644)
}
