package bolt

import (
	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
)

const (
	maxBatch = 500
	// roomForWrite is twice the most that a write should add.
	roomForWrite = 2 << 20
)

// Room returns [server.ErrFull] if no new link or class should be taken. The last
// quarter of the cap is kept for the classes that exist.
func (s *Store) Room(tx *bbolt.Tx) error { return within(tx, s.Cap-s.Cap/4) }

// within takes a limit of 0 for none.
func within(tx *bbolt.Tx, limit int64) error {
	if limit > 0 && Used(tx) >= limit {
		return server.ErrFull
	}
	return nil
}

// Used counts the bytes in use at the last commit. It leaves out the free pages,
// which the file keeps and fills again.
func Used(tx *bbolt.Tx) int64 {
	stats := tx.DB().Stats()
	return tx.Size() - int64(stats.FreePageN+stats.PendingPageN)*int64(tx.DB().Info().PageSize)
}

// batchSize shrinks as the store fills. A batch is measured only once it is
// committed, so a large one could take all the room that is kept for answers.
func (s *Store) batchSize() int {
	most := int64(maxBatch)
	if s.Cap > 0 {
		// If the store cannot be read, the write will say so.
		_ = s.View(func(tx *bbolt.Tx) error {
			most = min(most, max(1, (s.Cap-Used(tx))/roomForWrite))
			return nil
		})
	}
	return int(most)
}
