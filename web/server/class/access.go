package class

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/core/engine/page"
	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
)

// This file decides who may use a route. No route names the student whose work it
// changes: the key does.

// A Role is what the bearer of a key may do.
type Role string

// The roles.
const (
	Visitor Role = ""        // has no key
	Student Role = "student" // works
	Marker  Role = "marker"  // has the teacher's view, but cannot read or mend the set
	Author  Role = "author"  // can
)

var teachers = []Role{Marker, Author}

// A Pass is what a key stands for.
type Pass struct {
	Role    Role      `json:"role"`
	Student string    `json:"student,omitempty"`
	Expires time.Time `json:"expires,omitzero"` // never, if it is zero
}

func (p Pass) expired() bool { return !p.Expires.IsZero() && time.Now().After(p.Expires) }

// NewKey returns a secret of 128 random bits, and the hash to store in its place.
func NewKey() (key, hash string) {
	key = rand.Text()
	return key, HashKey(key)
}

// HashKey needs no salt or stretching, since a key cannot be guessed.
func HashKey(key string) string {
	digest := sha256.Sum256([]byte(key))
	return hex.EncodeToString(digest[:])
}

func newID() string { return server.IDOf(rand.Text()) }

// Grant returns a new key for a pass.
func Grant(tx *bbolt.Tx, id string, pass Pass) (key string, err error) {
	k, err := open(tx, id)
	if err != nil {
		return "", err
	}
	return k.grant(pass)
}

func (k *class) grant(pass Pass) (string, error) {
	passes := k.bucket.Bucket(passesBucket)
	// Each launch from a course platform leaves a pass, so now and then the expired ones go.
	const sweepEvery = 64
	n, err := passes.NextSequence()
	if err == nil && n%sweepEvery == 0 {
		err = k.revoke(Pass.expired)
	}
	if err != nil {
		return "", err
	}
	key, hash := NewKey()
	return key, bolt.Put(passes, hash, pass)
}

func (k *class) revoke(matches func(Pass) bool) error {
	passes := k.bucket.Bucket(passesBucket)
	var hashes []string
	err := passes.ForEach(func(hash, _ []byte) error {
		pass, _, err := bolt.Get[Pass](passes, hash)
		if matches(pass) {
			hashes = append(hashes, string(hash))
		}
		return err
	})
	for _, hash := range hashes {
		if err == nil {
			err = passes.Delete([]byte(hash))
		}
	}
	return err
}

// A visit is a class as one request has it.
type visit struct {
	*class
	Pass
}

func admit(tx *bbolt.Tx, r *http.Request, roles []Role) (v visit, err error) {
	if v.class, err = open(tx, server.ReadID(r.PathValue("id"))); err != nil {
		return v, err
	}
	if key := server.Bearer(r); key != "" {
		var found bool
		if v.Pass, found, err = bolt.Get[Pass](v.bucket.Bucket(passesBucket), HashKey(key)); err != nil {
			return v, err
		}
		if !found || v.expired() {
			return v, v.unknownKey()
		}
	}
	switch {
	case slices.Contains(roles, v.Role):
		return v, nil
	case v.Role == Visitor:
		return v, server.Refuse(http.StatusUnauthorized,
			"This needs the key of a private link, in the header Authorization: Bearer KEY.")
	case v.Role == Student:
		return v, server.Refuse(http.StatusForbidden, "This is for the teacher alone.")
	case slices.Contains(roles, Author):
		return v, server.Refuse(http.StatusForbidden, "Only the teachers of the course that this set came from can open it.")
	}
	return v, server.Refuse(http.StatusForbidden, "This is for students. Join the class by its link to try it.")
}

func (k *class) unknownKey() error {
	if k.Platform {
		return server.Refuse(http.StatusUnauthorized, "This visit has expired. Open the exercises from your course again.")
	}
	return server.Refuse(http.StatusUnauthorized,
		"This private link does not open the class. Check that it is whole; a student can get a new one from the teacher.")
}

// read calls use with the request's class, if its key has one of the roles.
func (c *Classes) read(r *http.Request, use func(visit) error, roles ...Role) error {
	return c.store.View(admitted(r, use, roles))
}

// check only admits the request.
func (c *Classes) check(r *http.Request, roles ...Role) error {
	return c.read(r, func(visit) error { return nil }, roles...)
}

// write is read in a transaction that is durable when it returns. use may be called twice.
// A request is admitted first by reading, since a refusal among writes slows the rest of them.
func (c *Classes) write(r *http.Request, use func(visit) error, roles ...Role) error {
	if err := c.check(r, roles...); err != nil {
		return err
	}
	if r.Method == http.MethodDelete {
		return c.store.UpdatePastCap(admitted(r, use, roles))
	}
	return c.store.Update(admitted(r, use, roles))
}

func admitted(r *http.Request, use func(visit) error, roles []Role) func(*bbolt.Tx) error {
	return func(tx *bbolt.Tx) error {
		v, err := admit(tx, r, roles)
		if err != nil {
			return err
		}
		return use(v)
	}
}

// decode reads a request's JSON, once the request is admitted.
func (c *Classes) decode(w http.ResponseWriter, r *http.Request, into any, roles ...Role) error {
	if err := c.check(r, roles...); err != nil {
		return err
	}
	body, err := server.ReadBody(w, r, MaxAnswer,
		fmt.Sprintf("This is too long: a class takes at most %d kB at once.", MaxAnswer>>10))
	if err == nil {
		if err = json.Unmarshal(body, into); err != nil {
			err = server.Refuse(http.StatusBadRequest, "The request is not the JSON that this route takes.")
		}
	}
	return err
}

// answer sends a route's body as the engine would, unless the route has failed.
func answer[T any](w http.ResponseWriter, body T, err error) error {
	if err == nil {
		server.WriteJSON(w, http.StatusOK, json.RawMessage(page.Encode(&body)))
	}
	return err
}

// done answers for a route that has no body.
func done(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
