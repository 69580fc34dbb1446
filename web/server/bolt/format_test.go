package bolt

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.etcd.io/bbolt"
)

// formatOne returns the file that "gramfold serve" of commit 5e03e8d left after it
// had stored 40 links, some of them longer than a page.
func formatOne(t *testing.T) []byte {
	t.Helper()
	packed, err := os.Open("testdata/format1.db.gz")
	must(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	must(t, err)
	file, err := io.ReadAll(unpacked)
	must(t, err)
	return file
}

func folderWith(t *testing.T, file []byte) string {
	t.Helper()
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, File), file, 0o600))
	return folder
}

func asItIs(t *testing.T, folder string) map[string]string {
	t.Helper()
	s, err := OpenAsItIs(folder)
	must(t, err)
	defer s.Close()
	return contents(t, s)
}

func TestFormatOneOpensWhole(t *testing.T) {
	folder := folderWith(t, formatOne(t))
	want := asItIs(t, folder)
	if want["meta/version"] != "1" {
		t.Fatalf("the file has format %q", want["meta/version"])
	}
	want["meta/version"], want["classes/"], want["lti/"] = "2", "0", "0"
	for range 2 {
		s, links := open(t, folder), 0
		if got := contents(t, s); !maps.Equal(got, want) {
			t.Errorf("got %d entries, want %d others", len(got), len(want))
		}
		for key := range want {
			if id, ok := strings.CutPrefix(key, "links/"); ok && id != "" {
				fragment, err := s.Get(t.Context(), id)
				must(t, err)
				sum := sha256.Sum256([]byte(fragment))
				if strings.HasPrefix(base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").EncodeToString(sum[:]), id) {
					links++
				}
			}
		}
		if links != 40 {
			t.Errorf("%d links match their ids", links)
		}
		must(t, s.Close())
	}
}

// A commit writes its pages and then one of the first two, so a crash before that
// leaves the new file with the old one's start.
func TestACrashInTheMigrationLeavesFormatOne(t *testing.T) {
	old := formatOne(t)
	folder := folderWith(t, old)
	before := asItIs(t, folder)
	s := open(t, folder)
	after, start := contents(t, s), 2*s.db.Info().PageSize
	must(t, s.Close())
	torn, err := os.ReadFile(filepath.Join(folder, File))
	must(t, err)
	if bytes.Equal(torn[:start/2], old[:start/2]) == bytes.Equal(torn[start/2:start], old[start/2:start]) {
		t.Error("the migration was not one commit")
	}
	copy(torn, old[:start])
	folder = folderWith(t, torn)
	if !maps.Equal(asItIs(t, folder), before) || !maps.Equal(contents(t, open(t, folder)), after) {
		t.Error("the file is neither as it was, nor migrated at the next start")
	}
}

func TestBucketsWithinBucketsOpen(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	must(t, s.Update(func(tx *bbolt.Tx) error { return nest(tx, "class") }))
	want := contents(t, s)
	must(t, s.Close())
	if got := contents(t, open(t, folder)); !maps.Equal(got, want) || got["classes/class/work/record"] != `"class"` {
		t.Errorf("got %v, want %v", got, want)
	}
}
