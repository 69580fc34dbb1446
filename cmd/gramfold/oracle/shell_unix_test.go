//go:build unix

package oracle

import (
	"context"
	"testing"
)

func TestPathIsOneArgument(t *testing.T) {
	const path = "/a b/'c' \"$d\" `e` *;.json"
	for _, command := range []string{
		`printf %s {}`,
		`printf '%s' {}`,
		`printf %s "{}"`,
		`printf %s '{}'`,
		`printf %s "$(printf %s {})"`,
		`printf %.0s%s \" {}`,
		`show() { printf %s {}; }; (show other)`,
	} {
		for cmd := range commands(context.Background(), command, plainWords(command), path) {
			if got, err := cmd.Output(); err != nil || string(got) != path {
				t.Errorf("%s: printed %q, %v", command, got, err)
			}
		}
	}
}

func TestOnlyPlainWordsSkipTheShell(t *testing.T) {
	for command, plain := range map[string]bool{
		"sort -c {}": true, "sort --files0-from={}": true, "sort": true,
		"LC_ALL=C sort {}": false, "sort < {}": false, "sort ~/{}": false, "{}": false, "exit 1": false,
	} {
		if got := plainWords(command) != nil; got != plain {
			t.Errorf("%s: plain is %v", command, got)
		}
	}
}
