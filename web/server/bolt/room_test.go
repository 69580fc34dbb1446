package bolt

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
)

func TestTheCapRefusesLinksFirstAndDeletingMakesRoom(t *testing.T) {
	const limit, size = 4 << 20, 50_000
	folder, text := t.TempDir(), strings.Repeat("x", size)
	s := open(t, folder)
	s.Cap = limit
	fill := func(upTo int64, write func(i int) error) (taken []string) {
		t.Helper()
		for i, err := range together(s, 200, write) {
			if err == nil {
				taken = append(taken, fmt.Sprint(i))
			} else if !errors.Is(err, server.ErrFull) {
				t.Fatal(err)
			}
		}
		var used int64
		must(t, s.View(func(tx *bbolt.Tx) error { used = Used(tx); return nil }))
		if used < upTo || used > upTo+2*size {
			t.Fatalf("stopped at %d bytes, want %d", used, upTo)
		}
		return taken
	}
	links := fill(limit*3/4, func(i int) error { return s.Put(t.Context(), fmt.Sprint(i), text) })
	must(t, s.Put(t.Context(), links[0], text))
	fill(limit, func(i int) error {
		return s.Update(func(tx *bbolt.Tx) error { return Put(tx.Bucket(Classes), fmt.Sprint(i), text) })
	})

	for _, id := range links[:len(links)/2] {
		must(t, s.Delete(id))
	}
	if err := s.Delete(links[0]); !errors.Is(err, server.ErrAbsent) || s.Holds(links[0]) {
		t.Errorf("deleting twice gave %v", err)
	}
	must(t, s.View(s.Room))
	must(t, s.Close())
	s = open(t, folder)
	s.Cap = limit
	must(t, s.Put(t.Context(), "new", text))
}
