package bolt

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"go.etcd.io/bbolt"
)

// An entry is one step of a dump. A dump holds records and not pages, since a page
// keeps what was deleted from it. It ends with an empty entry.
type entry struct {
	Path       [][]byte // of the bucket; an entry with no key makes that bucket
	Sequence   uint64
	Key, Value []byte
}

// copiedAtOnce bounds the memory that writing a backup takes.
const copiedAtOnce = 16 << 20

// Dump writes the store as it is at one moment, for [WriteBackup]. Writes go on meanwhile.
func (s *Store) Dump(w io.Writer) error {
	out := gob.NewEncoder(w)
	err := s.View(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bbolt.Bucket) error { return dump(out, [][]byte{name}, bucket) })
	})
	if err != nil {
		return err
	}
	return out.Encode(entry{})
}

func dump(out *gob.Encoder, path [][]byte, bucket *bbolt.Bucket) error {
	if err := out.Encode(entry{Path: path, Sequence: bucket.Sequence()}); err != nil {
		return err
	}
	return bucket.ForEach(func(key, value []byte) error {
		if value == nil {
			return dump(out, append(path, key), bucket.Bucket(key))
		}
		return out.Encode(entry{Path: path, Key: key, Value: value})
	})
}

// WriteBackup makes a new store's file from a dump. The file has its name only once
// it is whole, checked and synced, and it replaces no other.
func WriteBackup(path string, dumped io.Reader) error {
	_, err := os.Lstat(path)
	if err == nil {
		err = fs.ErrExist
	} else {
		err = publish(path, func(db *bbolt.DB) error { return load(db, gob.NewDecoder(dumped)) })
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and a backup replaces nothing; choose a new name", path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func load(db *bbolt.DB, in *gob.Decoder) (err error) {
	for ended := false; !ended && err == nil; {
		err = db.Update(func(tx *bbolt.Tx) error {
			for size := 0; size < copiedAtOnce; {
				var e entry
				if err := in.Decode(&e); err != nil {
					return fmt.Errorf("the copy broke off: %w", err)
				}
				if ended = e.Path == nil; ended {
					break
				}
				if err := e.apply(tx); err != nil {
					return err
				}
				size += len(e.Key) + len(e.Value)
			}
			return nil
		})
	}
	return err
}

func (e entry) apply(tx *bbolt.Tx) (err error) {
	bucket := tx.Cursor().Bucket() // the root
	for _, name := range e.Path {
		if bucket, err = bucket.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	if e.Key == nil {
		return bucket.SetSequence(e.Sequence)
	}
	bucket.FillPercent = 1 // The keys come in order.
	return bucket.Put(e.Key, e.Value)
}
