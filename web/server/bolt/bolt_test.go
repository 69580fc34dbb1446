package bolt

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
)

func open(t *testing.T, folder string) *Store {
	t.Helper()
	s, err := Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestNothingIsOverwritten(t *testing.T) {
	s := open(t, t.TempDir()+"/new/folder")
	if _, err := s.Get(t.Context(), "id"); !errors.Is(err, server.ErrAbsent) {
		t.Errorf("an absent link gave %v", err)
	}
	if err := errors.Join(s.Put(t.Context(), "id", "first"), s.Put(t.Context(), "id", "first")); err != nil {
		t.Error(err)
	}
	if err := s.Put(t.Context(), "id", "second"); !errors.Is(err, server.ErrTaken) {
		t.Errorf("another fragment gave %v", err)
	}
	if got, err := s.Get(t.Context(), "id"); got != "first" {
		t.Errorf("got %q, error %v", got, err)
	}
}

func TestOpenRefuses(t *testing.T) {
	for reason, prepare := range map[string]func(*Store) error{
		"another server": func(*Store) error { return nil },
		"update Gramfold": func(s *Store) error {
			defer s.Close()
			return s.db.Update(func(tx *bbolt.Tx) error { return tx.Bucket(metaBucket).Put(versionKey, []byte("3")) })
		},
		"not a store": func(s *Store) error {
			defer s.Close()
			return s.db.Update(func(tx *bbolt.Tx) error { return tx.DeleteBucket(metaBucket) })
		},
	} {
		folder := t.TempDir()
		if err := prepare(open(t, folder)); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(folder); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// contents maps each record's path to its value, and each bucket's to its sequence.
func contents(t *testing.T, s *Store) map[string]string {
	t.Helper()
	all := map[string]string{}
	var walk func(path string, bucket *bbolt.Bucket) error
	walk = func(path string, bucket *bbolt.Bucket) error {
		all[path] = fmt.Sprint(bucket.Sequence())
		return bucket.ForEach(func(key, value []byte) error {
			if value == nil {
				return walk(path+string(key)+"/", bucket.Bucket(key))
			}
			all[path+string(key)] = string(value)
			return nil
		})
	}
	must(t, s.View(func(tx *bbolt.Tx) error { return walk("", tx.Cursor().Bucket()) }))
	return all
}

// nest makes buckets within buckets, with a sequence, an empty bucket and an empty value.
func nest(tx *bbolt.Tx, name string) error {
	class, err := tx.Bucket(Classes).CreateBucket([]byte(name))
	if err != nil {
		return err
	}
	work, err := class.CreateBucket([]byte("work"))
	if err != nil {
		return err
	}
	_, err = class.CreateBucket([]byte("none"))
	return errors.Join(err, work.SetSequence(7), work.Put([]byte("empty"), nil), Put(work, "record", name))
}
