package bolt

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.etcd.io/bbolt"
)

func dumped(t *testing.T, s *Store) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, s.Dump(&out))
	return out.Bytes()
}

func TestABackupIsOfOneMomentAndDelaysNoWrite(t *testing.T) {
	s, folder := open(t, t.TempDir()), t.TempDir()
	must(t, s.Update(func(tx *bbolt.Tx) error { return errors.Join(nest(tx, "a"), nest(tx, "b")) }))
	for i := range 3 {
		must(t, s.Put(t.Context(), fmt.Sprint(i), strings.Repeat("x", copiedAtOnce/2)))
	}
	want := contents(t, s)

	reader, writer := io.Pipe()
	defer reader.Close()
	go func() { writer.CloseWithError(s.Dump(writer)) }()
	first := make([]byte, 1)
	_, err := reader.Read(first)
	must(t, err)
	// The dump now waits in its transaction, while the file doubles.
	if mapSize() > 0 {
		must(t, s.Delete("1"))
		must(t, s.Put(t.Context(), "new", strings.Repeat("y", 2*copiedAtOnce)))
		must(t, s.Update(func(tx *bbolt.Tx) error { return tx.Bucket(Classes).DeleteBucket([]byte("b")) }))
	}
	must(t, WriteBackup(filepath.Join(folder, File), io.MultiReader(bytes.NewReader(first), reader)))

	restored := open(t, folder)
	if !maps.Equal(contents(t, restored), want) {
		t.Error("the backup is not the store as it was")
	}
	must(t, restored.Put(t.Context(), "more", "link"))
}

func TestABackupHoldsNothingDeleted(t *testing.T) {
	s, path := open(t, t.TempDir()), filepath.Join(t.TempDir(), "backup")
	must(t, s.Put(t.Context(), "gone", strings.Repeat("private", 5000)))
	must(t, s.Put(t.Context(), "kept", "public"))
	must(t, s.Delete("gone"))
	must(t, WriteBackup(path, bytes.NewReader(dumped(t, s))))
	file, err := os.ReadFile(path)
	if err != nil || bytes.Contains(file, []byte("private")) || !bytes.Contains(file, []byte("public")) {
		t.Errorf("the backup holds the wrong link, or gave %v", err)
	}
}

func TestABackupThatBreaksOffLeavesNothing(t *testing.T) {
	s, folder := open(t, t.TempDir()), t.TempDir()
	must(t, s.Put(t.Context(), "id", "link"))
	whole := dumped(t, s)
	for size := range whole {
		err := WriteBackup(filepath.Join(folder, "backup"), bytes.NewReader(whole[:size]))
		if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 {
			t.Fatalf("%d bytes of %d gave %v, and left %v", size, len(whole), err, left)
		}
	}
}

func TestABackupReplacesNoFileThatAppearsMeanwhile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "backup")
	err := publish(path, func(*bbolt.DB) error { return os.WriteFile(path, []byte("other"), 0o600) })
	if held, _ := os.ReadFile(path); !errors.Is(err, os.ErrExist) || string(held) != "other" {
		t.Errorf("got %v, and %d bytes", err, len(held))
	}
}
