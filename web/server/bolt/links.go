package bolt

import (
	"context"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
)

// Put stores a link, as [server.Store] asks. It commits even for a link that is
// there, which readers can see just before it is durable.
func (s *Store) Put(_ context.Context, id, fragment string) error {
	return s.Update(func(tx *bbolt.Tx) error {
		links := tx.Bucket(linksBucket)
		switch held := links.Get([]byte(id)); {
		case held == nil:
			if err := s.Room(tx); err != nil {
				return err
			}
			return links.Put([]byte(id), []byte(fragment))
		case string(held) != fragment:
			return server.ErrTaken
		}
		return nil
	})
}

// Get returns the fragment of an id.
func (s *Store) Get(_ context.Context, id string) (fragment string, err error) {
	err = s.View(func(tx *bbolt.Tx) error {
		held := tx.Bucket(linksBucket).Get([]byte(id))
		if held == nil {
			return server.ErrAbsent
		}
		fragment = string(held)
		return nil
	})
	return fragment, err
}

// Holds reports whether a link is still there, as [server.Deleter] asks.
func (s *Store) Holds(id string) (held bool) {
	err := s.View(func(tx *bbolt.Tx) error {
		held = tx.Bucket(linksBucket).Get([]byte(id)) != nil
		return nil
	})
	return held && err == nil
}

// Delete removes a link, or returns [server.ErrAbsent].
func (s *Store) Delete(id string) error {
	return s.UpdatePastCap(func(tx *bbolt.Tx) error {
		links := tx.Bucket(linksBucket)
		if links.Get([]byte(id)) == nil {
			return server.ErrAbsent
		}
		return links.Delete([]byte(id))
	})
}
