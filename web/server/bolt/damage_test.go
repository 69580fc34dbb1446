package bolt

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.etcd.io/bbolt"
)

const storedLinks = 200

func fragmentOf(i int) string { return strings.Repeat(fmt.Sprint(i, "x"), 1+i*i%1500) }

// filled returns a store's file, and how much of it is in use.
func filled(t *testing.T) (file []byte, used int) {
	t.Helper()
	folder := t.TempDir()
	s := open(t, folder)
	for batch := range 4 {
		err := s.db.Update(func(tx *bbolt.Tx) error {
			for i := batch; i < storedLinks; i += 4 {
				if err := tx.Bucket(linksBucket).Put(fmt.Append(nil, i), []byte(fragmentOf(i))); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	_ = s.db.View(func(tx *bbolt.Tx) error { used = int(tx.Size()); return nil })
	file, err := os.ReadFile(filepath.Join(folder, File))
	if err != nil {
		t.Fatal(err)
	}
	return file, used
}

// openFile returns nil for a file that is refused, which must be left as it was.
func openFile(t *testing.T, file []byte) *Store {
	t.Helper()
	path := filepath.Join(t.TempDir(), File)
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Open(filepath.Dir(path))
	if err == nil {
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(after, file) || !strings.Contains(err.Error(), path) {
		t.Errorf("the file has changed, or is not named in %q", err)
	}
	return nil
}

func TestCutFilesAreRefused(t *testing.T) {
	file, used := filled(t)
	for _, size := range []int{0, 1, 100, 4096, 8192, 8193, 16384, 20000, used / 2, used - 4096, used - 1} {
		if openFile(t, file[:size]) != nil {
			t.Errorf("%d bytes of %d opened", size, used)
		}
	}
	if openFile(t, file[:used]) == nil {
		t.Error("a file that lacks only unused room was refused")
	}
}

// Damage to a free page or within a fragment leaves a store that works.
func TestDamageIsRefusedOrHarmless(t *testing.T) {
	file, used := filled(t)
	random, page, refused := rand.New(rand.NewPCG(1, 2)), os.Getpagesize(), 0
	for round := range 150 {
		damaged, at := slices.Clone(file), random.IntN(used/page)*page
		switch round % 3 {
		case 0:
			clear(damaged[at:][:page])
		case 1:
			copy(damaged[at+16:], bytes.Repeat([]byte{byte(random.Uint32())}, 200))
		default:
			damaged[at+random.IntN(48)] ^= 1 << random.IntN(8)
		}
		s := openFile(t, damaged)
		if s == nil {
			refused++
			continue
		}
		for i := range storedLinks {
			if _, err := s.Get(t.Context(), fmt.Sprint(i)); errors.Is(err, errPanicked) {
				t.Fatalf("round %d: link %d: %v", round, i, err)
			}
		}
		s.db.NoSync = true
		if err := s.Put(t.Context(), "new", "link"); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func TestAFileCutWhileInUseGivesErrors(t *testing.T) {
	file, _ := filled(t)
	s := openFile(t, file)
	if err := os.Truncate(s.db.Path(), 0); err != nil {
		t.Skip("this system protects a mapped file:", err)
	}
	if _, err := s.Get(t.Context(), "1"); err == nil || s.Put(t.Context(), "new", "link") == nil {
		t.Error("the store still answers")
	}
}
