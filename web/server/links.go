package server

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/link"
)

const (
	// MaxFragment bounds a stored link. It holds some tens of thousands of examples.
	MaxFragment = 256 << 10
	// MaxInflated bounds its JSON, which may take many times as much once decoded.
	MaxInflated = 2 << 20
	// maxRedirect keeps a response's headers within a proxy's usual buffer of 4 kB.
	maxRedirect = 2000
)

// An id is 60 bits of a fragment's SHA-256, in letters that can be copied from a
// slide: one case, and no i, l, o or u.
const (
	idLetters = "0123456789abcdefghjkmnpqrstvwxyz"
	idLength  = 12
)

const fragmentLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_."

// forever suits what is named by its content.
const forever = "public, max-age=31536000, immutable"

var (
	idEncoding = base32.NewEncoding(idLetters)
	lookalikes = strings.NewReplacer("i", "1", "l", "1", "o", "0")
)

// IDOf returns the id that a text's hash gives.
func IDOf(text string) string {
	digest := sha256.Sum256([]byte(text))
	return idEncoding.EncodeToString(digest[:])[:idLength]
}

// ReadID forgives what a person does to an id in copying it.
func ReadID(text string) string {
	return lookalikes.Replace(strings.ToLower(strings.TrimRight(text, ".,;:!?)")))
}

// IsID reports whether a text has the form of an id.
func IsID(text string) bool { return len(text) == idLength && madeOf(text, idLetters) }

func madeOf(text, letters string) bool { return strings.Trim(text, letters) == "" }

func (s *server) create(w http.ResponseWriter, r *http.Request) error {
	if CrossSite(r) {
		return Refuse(http.StatusForbidden, "Only this server's own page may store links here.")
	}
	fragment, err := readFragment(w, r)
	if err != nil {
		return err
	}
	if err := s.allowances.spend(s.Client(r), Cost(len(fragment))); err != nil {
		return err
	}
	if err := s.check(r.Context(), fragment); err != nil {
		return err
	}
	id := IDOf(fragment)
	switch err := s.Store.Put(context.WithValue(r.Context(), clientKey{}, s.Client(r)), id, fragment); {
	case errors.Is(err, ErrQuota):
		return quotaSpent()
	case errors.Is(err, ErrFull):
		return Refuse(http.StatusInsufficientStorage,
			"This server has no room for new links. Use the long link, and tell whoever runs the server.").Because(err)
	case errors.Is(err, ErrTaken):
		return Refuse(http.StatusConflict,
			"Another link has this one's id. Change anything in your work, and share it again.")
	case err != nil:
		return Refuse(http.StatusInsufficientStorage,
			"The server could not store the link. Use the long link, or try again later.").Because(err)
	}
	WriteJSON(w, http.StatusOK, map[string]string{"id": id, "url": s.page(r).JoinPath("s", id).String()})
	return nil
}

func readFragment(w http.ResponseWriter, r *http.Request) (string, error) {
	body, err := ReadBody(w, r, MaxFragment,
		fmt.Sprintf("A short link holds at most %d kB. Use the long link, or share files.", MaxFragment>>10))
	if err != nil {
		return "", err
	}
	// A whole link, or one with a line end, gets the id of its bare fragment.
	text := string(body)
	return strings.Join(strings.Fields(text[strings.IndexByte(text, '#')+1:]), ""), nil
}

// check refuses a fragment that the page could not open.
func (s *server) check(ctx context.Context, fragment string) error {
	if err := s.decoding.take(ctx); err != nil {
		return err
	}
	defer s.decoding.release()
	state, err := link.DecodeWithin(fragment, MaxInflated)
	switch {
	case errors.Is(err, link.ErrTooLarge):
		return Refuse(http.StatusRequestEntityTooLarge,
			"A short link holds at most %d MB of examples and model. Use the long link, or share files.", MaxInflated>>20)
	case err == nil && !madeOf(fragment, fragmentLetters):
		err = link.ErrDamaged
	case err == nil && state.Model != nil:
		if _, unread := format.ReadJSON(string(state.Model)); unread != nil {
			return Refuse(http.StatusBadRequest, "This link's model is damaged, or was made by a newer release of Gramfold.")
		}
	}
	if err != nil {
		return Refuse(http.StatusBadRequest, "%s", Sentence(err))
	}
	return nil
}

// page returns the public address of the page's folder. Behind a proxy, the
// browser's Referer knows the scheme and the path. It is safe to believe, since
// the result goes only to its sender and is not stored.
func (s *server) page(r *http.Request) *url.URL {
	if s.Base != nil {
		return s.Base
	}
	if from, err := url.Parse(r.Referer()); err == nil && from.Host != "" &&
		r.Header.Get("Origin") == from.Scheme+"://"+from.Host {
		if folder := strings.TrimSuffix(from.Path, "index.html"); strings.HasSuffix(folder, "/") {
			return &url.URL{Scheme: from.Scheme, Host: from.Host, Path: folder}
		}
	}
	page := &url.URL{Scheme: "http", Host: r.Host, Path: "/"}
	if r.TLS != nil || r.URL.Scheme == "https" {
		page.Scheme = "https"
	}
	return page
}

func (s *server) find(ctx context.Context, id string) (string, error) {
	fragment, err := "", ErrAbsent
	if IsID(id) {
		fragment, err = s.Store.Get(ctx, id)
	}
	if errors.Is(err, ErrAbsent) {
		return "", Refuse(http.StatusNotFound,
			"This server has no such link. Check the address; if the link is brand new, try again in a minute.")
	}
	if err == nil && IDOf(fragment) != id {
		return "", Refuse(http.StatusInternalServerError, "The server's copy of this link is damaged.").
			Because(fmt.Errorf("the stored link %s does not match its id", id))
	}
	return fragment, err
}

func (s *server) fragment(w http.ResponseWriter, r *http.Request) error {
	fragment, err := s.find(r.Context(), ReadID(r.PathValue("id")))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", forever)
	_, _ = io.WriteString(w, fragment) // The client has gone.
	return nil
}

func (s *server) open(w http.ResponseWriter, r *http.Request) error {
	if id, ok := strings.CutSuffix(r.PathValue("id"), ".svg"); ok {
		return s.picture(w, r, ReadID(id))
	}
	id := ReadID(r.PathValue("id"))
	fragment, err := s.find(r.Context(), id)
	if err != nil {
		return err
	}
	// An embed needs the id, to show the picture while its engine downloads.
	if len(fragment) > maxRedirect || r.URL.Query().Has("embed") {
		fragment = "s=" + id
	}
	w.Header().Set("Cache-Control", aDay)
	ToPage(w, r, fragment)
	return nil
}
