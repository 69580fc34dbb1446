package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Env = env
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, text)
	}
	return strings.TrimSpace(string(text))
}

func TestShrunkProgramCollectsAndRecovers(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("running wasm needs Node")
	}
	program := filepath.Join(t.TempDir(), "probe.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", program, "./testdata/probe")
	if _, err := shrink(program, program, runtime.Version()); err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(output(t, nil, "go", "env", "GOROOT"), "lib/wasm/wasm_exec_node.js")
	want := "2001000\ncaught runtime error: index out of range [3] with length 1 true\n0"
	if got := output(t, []string{}, node, runner, program); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnotherGoIsLeftAlone(t *testing.T) {
	in, out := filepath.Join(t.TempDir(), "in.wasm"), filepath.Join(t.TempDir(), "out.wasm")
	if err := os.WriteFile(in, []byte("not even read"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, other := range []string{"go1.25.3", "go1.99", "devel"} {
		_, err := shrink(in, out, other)
		if copied, _ := os.ReadFile(out); err != nil || string(copied) != "not even read" {
			t.Errorf("%s gave %q and %v", other, copied, err)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, file := range []string{"", "text", preamble, preamble + "\x0b\x7f", preamble + "\x0b\x02\x01\x01"} {
		if _, err := parse([]byte(file)); err == nil {
			t.Errorf("%q was read", file)
		}
	}
}
