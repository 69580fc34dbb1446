package bolt

import (
	"fmt"

	"go.etcd.io/bbolt"
)

// View reads the store as it is at one moment.
func (s *Store) View(read func(*bbolt.Tx) error) error { return s.transact(s.db.View, read) }

// Update returns nil once a change is durable. Changes that arrive together share
// one sync. The function may run more than once, and only its last run counts.
func (s *Store) Update(change func(*bbolt.Tx) error) error { return s.transact(s.db.Batch, change) }

// transact gives an error, and does not crash, if the file was damaged after Open.
func (s *Store) transact(run func(func(*bbolt.Tx) error) error, use func(*bbolt.Tx) error) error {
	if err := s.checkSize(); err != nil {
		return fmt.Errorf("%s is damaged: %w", File, err)
	}
	return run(func(tx *bbolt.Tx) error {
		return guarded(func() error { return use(tx) })
	})
}
