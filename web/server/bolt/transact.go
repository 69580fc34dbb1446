package bolt

import (
	"fmt"

	"go.etcd.io/bbolt"
)

// View reads the store as it is at one moment.
func (s *Store) View(read func(*bbolt.Tx) error) error {
	if err := s.checkIntact(); err != nil {
		return err
	}
	return s.db.View(func(tx *bbolt.Tx) error { return try(read, tx) })
}

// Update returns nil once a change is durable, or [server.ErrFull] if the store is
// at its cap. Changes that arrive together share one sync. The function may run
// more than once, and only its last run counts.
func (s *Store) Update(change func(*bbolt.Tx) error) error {
	return s.UpdatePastCap(func(tx *bbolt.Tx) error {
		if err := within(tx, s.Cap); err != nil {
			return err
		}
		return change(tx)
	})
}

// UpdatePastCap is [Store.Update] for a change that the cap must not stop: one that
// deletes, or that finishes work which was already acknowledged.
func (s *Store) UpdatePastCap(change func(*bbolt.Tx) error) error {
	if err := s.checkIntact(); err != nil {
		return err
	}
	w := write{change, make(chan error, 1)}
	s.lock.Lock()
	s.waiting = append(s.waiting, w)
	if !s.writing {
		s.writing = true
		go s.drain()
	}
	s.lock.Unlock()
	return <-w.done
}

type write struct {
	change func(*bbolt.Tx) error
	done   chan error
}

// drain commits what gathered during the last commit. bbolt's own Batch makes a
// lone write wait 10 ms, and starts a batch again for each function that fails.
func (s *Store) drain() {
	for {
		most := s.batchSize()
		s.lock.Lock()
		batch := s.waiting[:min(most, len(s.waiting))]
		if s.waiting = s.waiting[len(batch):]; len(batch) == 0 {
			s.waiting, s.writing = nil, false
			s.lock.Unlock()
			return
		}
		s.lock.Unlock()
		s.commit(batch)
	}
}

// commit rolls a batch back if any of it fails, and commits the rest. Those that
// failed then run alone, since they may have seen what another failure left.
func (s *Store) commit(batch []write) {
	var passed, failed []write
	err := s.db.Update(func(tx *bbolt.Tx) (failure error) {
		for _, w := range batch {
			if err := try(w.change, tx); err != nil {
				failed, failure = append(failed, w), err
			} else {
				passed = append(passed, w)
			}
		}
		return failure
	})
	if len(failed) == 0 || len(batch) == 1 {
		for _, w := range batch {
			w.done <- err
		}
		return
	}
	if len(passed) > 0 {
		s.commit(passed)
	}
	for _, w := range failed {
		s.commit([]write{w})
	}
}

// checkIntact gives an error, where bbolt would crash, if the file was cut after Open.
func (s *Store) checkIntact() error {
	if err := s.checkSize(); err != nil {
		return fmt.Errorf("%s cannot be used: %w", File, err)
	}
	return nil
}
