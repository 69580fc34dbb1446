// Package bolt keeps a server's links and classes in one bbolt file. A transaction
// is synced before it returns, and the file is whole after a crash at any moment.
package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bberrors "go.etcd.io/bbolt/errors"
)

// File is the store's name in its folder.
const File = "links.db"

// growth is how much the file grows by at a time.
const growth = 256 << 10

// A Store is an open file. It is safe for concurrent use.
type Store struct {
	// Cap bounds the bytes in use, unless it is 0. Set it before the store is shared.
	Cap int64

	db   *bbolt.DB
	file *os.File
	size int64 // of the pages in use when it was opened; the file never shrinks

	lock    sync.Mutex
	waiting []write
	writing bool // whether drain is running
}

// Open opens the store in a folder, makes both if need be, and brings an older
// store to the present format. A damaged file is refused before anything can be
// written to it.
func Open(folder string) (*Store, error) {
	path := filepath.Join(folder, File)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", path, err)
		}
	}
	s, err := openChecked(path, bbolt.Options{InitialMmapSize: mapSize()})
	if errors.Is(err, syscall.ENOMEM) {
		s, err = openChecked(path, bbolt.Options{})
	}
	if err != nil {
		return nil, err
	}
	s.db.AllocSize = growth
	if err := s.migrate(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), s.Close())
	}
	return s, nil
}

// OpenAsItIs opens a store for reading only, in whatever format it has.
func OpenAsItIs(folder string) (*Store, error) {
	return openChecked(filepath.Join(folder, File), bbolt.Options{ReadOnly: true})
}

// mapSize is the address space to reserve. A write that outgrows the map waits for
// every reader, and a backup reads for long. Windows would make the file this large.
func mapSize() int {
	if runtime.GOOS == "windows" || strconv.IntSize < 64 {
		return 0
	}
	return 1<<31 - 1
}

func openChecked(path string, options bbolt.Options) (*Store, error) {
	s := &Store{}
	err := s.inspect(path)
	if err == nil {
		err = s.open(path, options)
	}
	switch {
	case errors.Is(err, bberrors.ErrTimeout):
		return nil, fmt.Errorf("another server or command is using %s", path)
	case errors.As(err, new(syscall.Errno)):
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w. It has not been changed: "+
			"restore it from a backup, or move it away to start with no links or classes", path, err)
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

func create(path string) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	defer syncFolder(filepath.Dir(folder))
	err := publish(path, func(db *bbolt.DB) error { return db.Update(writeFormat) })
	if errors.Is(err, fs.ErrExist) {
		return nil // Another server made it meanwhile.
	}
	return err
}

// Close waits for the transactions in hand, and frees the file.
func (s *Store) Close() error { return s.db.Close() }
