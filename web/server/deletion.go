package server

import (
	"net/url"
	"path"
	"strings"
)

// A Deleter is a [Store] whose links an operator can delete.
type Deleter interface {
	// Holds is cheap, since it is asked before each use of a kept picture.
	Holds(id string) bool
}

// deleted reports whether a link that was once in the store has left it.
func (s *server) deleted(id string) bool {
	store, ok := s.Store.(Deleter)
	return ok && !store.Holds(id)
}

// LinkID finds a link's id in any address of it: short, long, or its picture's.
// It takes a bare id too.
func LinkID(text string) (id string, ok bool) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return "", false
	}
	id, short := strings.CutPrefix(address.Fragment, "s=")
	switch {
	case address.Fragment == "":
		id = strings.TrimSuffix(path.Base(address.Path), ".svg")
	case !short:
		return IDOf(address.Fragment), madeOf(address.Fragment, fragmentLetters)
	}
	id = ReadID(id)
	return id, IsID(id)
}
