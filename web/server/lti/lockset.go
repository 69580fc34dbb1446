package lti

import "sync"

// A lockSet has a lock for every key, and takes memory only for those that are held.
type lockSet[K comparable] struct{ held sync.Map }

func (s *lockSet[K]) tryLock(key K) bool {
	_, held := s.held.LoadOrStore(key, true)
	return !held
}

func (s *lockSet[K]) unlock(key K) { s.held.Delete(key) }
