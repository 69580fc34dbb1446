package core_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers lists the core's folders from the bottom up. A package may import from
// its own folder and from lower layers.
var layers = [][]string{
	{"internal"},
	{"budget", "word"},
	{"model"},
	{"step", "format"},
	{"learn", "draw", "link"},
	{"export", "trace", "statement"},
	{"catalog"},
	{"exercise"},
	{"engine"},
}

const module = "github.com/gramfold/gramfold/"

var (
	impure      = regexp.MustCompile(`^(os|net|syscall|io/fs|path/filepath)(/|$)`)
	testHelpers = regexp.MustCompile(`test$`)
)

func layerOf(path string) (folder string, layer int) {
	folder, _, _ = strings.Cut(strings.TrimPrefix(path, module+"core/"), "/")
	return folder, slices.IndexFunc(layers, func(l []string) bool { return slices.Contains(l, folder) })
}

func TestImportsPointOneWay(t *testing.T) {
	for _, platform := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-e", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...")
		list.Env = append(os.Environ(), platform...)
		listing, err := list.Output()
		if err != nil || !strings.Contains(string(listing), module+"core/engine ") {
			t.Fatalf("go list gave %q, %v", listing, err)
		}
		for line := range strings.Lines(string(listing)) {
			paths := strings.Fields(line)
			for _, to := range paths[1:] {
				if why := forbidden(paths[0], to); why != "" {
					t.Errorf("%s imports %s: %s", paths[0], to, why)
				}
			}
		}
	}
}

func forbidden(from, to string) string {
	own, level := layerOf(from)
	other, below := layerOf(to)
	switch {
	case strings.Contains(to, "go-graphviz") && from != module+"cmd/gramfold-draw":
		return "only gramfold-draw may"
	case !strings.HasPrefix(from, module+"core/") || testHelpers.MatchString(from):
		return ""
	case level < 0:
		return "its folder is in no layer"
	case impure.MatchString(to):
		return "the core has no files or network"
	case strings.HasPrefix(to, module) && other != own && (below < 0 || below >= level):
		return "that is not a lower layer"
	}
	return ""
}
