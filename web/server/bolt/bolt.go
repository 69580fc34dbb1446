// Package bolt keeps a server's links and classes in one bbolt file. A transaction
// is synced before it returns, and the file is whole after a crash at any moment.
package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bberrors "go.etcd.io/bbolt/errors"
)

// File is the store's name in its folder.
const File = "links.db"

// A Store is an open file. It is safe for concurrent use.
type Store struct {
	// Cap bounds the bytes in use, unless it is 0. Set it before the store is shared.
	Cap int64

	db   *bbolt.DB
	file *os.File
	size int64 // of the pages in use when it was opened; the file never shrinks
}

// Open opens the store in a folder, and makes both if need be. A damaged file is
// refused before anything can be written to it.
func Open(folder string) (*Store, error) {
	path := filepath.Join(folder, File)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", path, err)
		}
	}
	s := &Store{}
	err := s.inspect(path)
	if err == nil {
		err = s.open(path, bbolt.Options{})
	}
	switch {
	case errors.Is(err, bberrors.ErrTimeout):
		return nil, fmt.Errorf("another server is using %s", path)
	case errors.As(err, new(syscall.Errno)):
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w. It has not been changed: "+
			"restore it from a backup, or move it away to start with no links", path, err)
	}
	if err := s.migrate(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(path string, options bbolt.Options) (err error) {
	options.Timeout = time.Second
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		s.file, err = os.OpenFile(name, flag, mode)
		return s.file, err
	}
	s.db, err = bbolt.Open(path, 0o600, &options)
	return err
}

// create gives the file its name only once it is whole, so that a crash or a
// full disk at the first start leaves nothing that would stop the second.
func create(path string) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d", path, time.Now().UnixNano())
	defer os.Remove(draft)
	db, err := bbolt.Open(draft, 0o600, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(db.Update(writeFormat), db.Close()); err != nil {
		return err
	}
	// A link cannot replace the file of a server that started meanwhile, but some disks have none.
	if err := os.Link(draft, path); err != nil && !errors.Is(err, fs.ErrExist) {
		if err := os.Rename(draft, path); err != nil {
			return err
		}
	}
	syncFolder(folder)
	syncFolder(filepath.Dir(folder))
	return nil
}

// syncFolder makes a new name durable, on the systems that need and allow that.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// Close waits for the transactions in hand, and frees the file.
func (s *Store) Close() error { return s.db.Close() }
