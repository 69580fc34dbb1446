package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"go.etcd.io/bbolt"
)

// publish gives a new file its name only once it is whole, so that a crash or a
// full disk leaves nothing by that name. It returns [fs.ErrExist] if the name is taken.
func publish(path string, fill func(*bbolt.DB) error) error {
	draft := fmt.Sprintf("%s.%d.partial", path, time.Now().UnixNano())
	defer os.Remove(draft)
	db, err := bbolt.Open(draft, 0o600, nil)
	if err != nil {
		return err
	}
	db.AllocSize = 0 // The file gets no spare room.
	if err := errors.Join(fill(db), db.Close()); err != nil {
		return err
	}
	if err := new(Store).inspect(draft); err != nil {
		return err
	}
	// A link cannot replace a file that appeared meanwhile, but some disks have none.
	if err := os.Link(draft, path); err != nil {
		if _, err := os.Lstat(path); err == nil {
			return fs.ErrExist
		}
		if err := os.Rename(draft, path); err != nil {
			return err
		}
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a new name durable, on the systems that need and allow that.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
