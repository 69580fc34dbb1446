package bolt

import (
	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
)

// Room returns [server.ErrFull] if no new link or class should be taken. The last
// quarter of the cap is kept for the classes that exist.
func (s *Store) Room(tx *bbolt.Tx) error {
	if s.Cap > 0 && used(tx) >= s.Cap-s.Cap/4 {
		return server.ErrFull
	}
	return nil
}

// used leaves out the free pages, which the file keeps and uses again.
func used(tx *bbolt.Tx) int64 { return tx.Size() - int64(tx.DB().Stats().FreeAlloc) }
