package bolt

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"runtime"
	"runtime/debug"

	"go.etcd.io/bbolt"
)

var (
	errCut        = errors.New("it is cut short")
	errUnreadable = errors.New("some of its pages cannot be read")
	errPanicked   = errors.New("a transaction failed, so " + File + " may be damaged")
)

// guarded makes an error of a panic, with explain. bbolt trusts its file and reads it
// through a memory map, so damage shows as a failed assertion or as a fault.
func guarded(read func() error, explain func(reason any) error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if reason := recover(); reason != nil {
			err = explain(reason)
		}
	}()
	return read()
}

// try runs a transaction's function. A panic there may be the program's fault too,
// so its error says where it was. Only Go's own reasons are sure to quote no record.
func try(use func(*bbolt.Tx) error, tx *bbolt.Tx) error {
	return guarded(func() error { return use(tx) }, func(reason any) error {
		if _, ok := reason.(runtime.Error); !ok {
			reason = "panic"
		}
		return fmt.Errorf("%w: %v\n%s", errPanicked, reason, debug.Stack())
	})
}

// checkSize fails if the file lacks some of its pages.
func (s *Store) checkSize() error {
	info, err := s.file.Stat()
	if err == nil && info.Size() < s.size {
		return errCut
	}
	return err
}

// inspect looks for damage, with the file open for reading only.
func (s *Store) inspect(path string) error {
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		return errCut
	}
	view := func(options bbolt.Options, check func(*bbolt.Tx) error) error {
		return guarded(func() error {
			if err := s.open(path, options); err != nil {
				return err
			}
			defer s.Close()
			return s.db.View(check)
		}, func(any) error { return errUnreadable })
	}
	// The size comes first, since the list of free pages may lie past the cut.
	err := view(bbolt.Options{ReadOnly: true}, func(tx *bbolt.Tx) error {
		s.size = tx.Size()
		return s.checkSize()
	})
	if err != nil {
		return err
	}
	return view(bbolt.Options{ReadOnly: true, PreLoadFreelist: true}, checkWhole)
}

// checkWhole reads every record, and every page that leads to one.
func checkWhole(tx *bbolt.Tx) error {
	err := tx.ForEach(func(_ []byte, bucket *bbolt.Bucket) error { return checkBucket(bucket) })
	if err = cmp.Or(err, checkOverflows(tx)); err != nil {
		return err
	}
	// This finds the pages that a write could destroy. It comes last, since it reads
	// in a goroutine of its own, where a fault cannot be caught.
	for range tx.Check() {
		err = errors.New("its pages do not add up")
	}
	return err
}

func checkBucket(bucket *bbolt.Bucket) error {
	return bucket.ForEach(func(key, value []byte) error {
		if value == nil {
			if inner := bucket.Bucket(key); inner != nil {
				return checkBucket(inner)
			}
		}
		// The sum reads each byte, and Get each key on the way to it.
		_ = crc32.ChecksumIEEE(value)
		if value == nil || !bytes.Equal(bucket.Get(key), value) {
			return errUnreadable
		}
		return nil
	})
}

// checkOverflows fails if a page claims to run past the end of the store.
func checkOverflows(tx *bbolt.Tx) error {
	pages := int(tx.Size() / int64(tx.DB().Info().PageSize))
	for id := 0; id < pages; id++ {
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if page.Type != "free" {
			id += page.OverflowCount
		}
		if id >= pages {
			return errUnreadable
		}
	}
	return nil
}
