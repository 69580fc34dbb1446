package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	pageLink     = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN -]`)
)

func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

// Each page's console blocks run in a folder of their own. A command must print
// the lines shown under it, on either stream, where "…" stands for any text.
func TestManualShowsWhatCommandsPrint(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are for sh")
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, "../...").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for path, text := range manual(t) {
		folder := t.TempDir()
		for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
			for _, entry := range prompt.Split(block[1], -1)[1:] {
				command, want, _ := strings.Cut(strings.ReplaceAll(entry, "\\\n", ""), "\n") // A backslash joins lines.
				cmd := exec.Command("sh", "-c", command)
				cmd.Dir, cmd.Env = folder, append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
				got, _ := cmd.CombinedOutput() // A failure shows in what is printed.
				if !regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$").Match(got) {
					t.Errorf("%s: %s\nprints:\n%s\nnot:\n%s", path, command, got, want)
				}
			}
		}
	}
}

func TestManualLinksLead(t *testing.T) {
	pages := manual(t)
	for path, text := range pages {
		for _, link := range pageLink.FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(path), link[1]))
			}
			_, err := os.Stat(target)
			found := err == nil && link[2] == ""
			for _, h := range heading.FindAllStringSubmatch(pages[target], -1) {
				found = found || link[2] == strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-")
			}
			if !found {
				t.Errorf("%s: %s leads nowhere", path, link[0])
			}
		}
	}
}
