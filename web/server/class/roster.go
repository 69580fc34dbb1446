package class

import (
	"crypto/rand"
	"errors"
	"net/http"
	"strings"
	"unicode/utf8"

	"go.etcd.io/bbolt"
	"golang.org/x/text/cases"

	"github.com/gramfold/gramfold/core/word"
	"github.com/gramfold/gramfold/web/server"
)

// This file has the ways in which students come and go.

// enter sends the students' link on to the page.
func (c *Classes) enter(w http.ResponseWriter, r *http.Request) error {
	return c.read(r, func(v visit) error {
		server.ToPage(w, r, "class="+v.id)
		return nil
	}, Visitor)
}

func (c *Classes) joinLink(r *http.Request, id string) string {
	return c.routes.Address(r).JoinPath("c", id).String()
}

// privateLink has its key in the fragment, which reaches no server's log.
func (c *Classes) privateLink(r *http.Request, id, bearer, key string) string {
	return c.routes.Address(r).String() + "#class=" + id + "&" + bearer + "=" + key
}

func plainName(name string) string {
	return strings.Join(strings.Fields(word.Printable(word.Clean(name))), " ")
}

func folded(name string) []byte { return []byte(cases.Fold().String(name)) }

func (c *Classes) join(w http.ResponseWriter, r *http.Request) error {
	var joining Joining
	if err := c.decode(w, r, &joining, Visitor); err != nil {
		return err
	}
	name := plainName(joining.Name)
	switch {
	case server.CrossSite(r):
		return errCrossSite
	case name == "":
		return server.Refuse(http.StatusBadRequest, "Give your name, as your teacher knows it.")
	case utf8.RuneCountInString(name) > maxName:
		return server.Refuse(http.StatusBadRequest, "A name has at most %d characters.", maxName)
	}
	if err := c.routes.Spend(r, 1); err != nil {
		return err
	}
	var joined Joined
	err := c.write(r, func(v visit) (err error) {
		names := v.bucket.Bucket(namesBucket)
		switch {
		case v.Platform:
			return errFromPlatform
		case v.Closed || v.Locked:
			return server.Refuse(http.StatusForbidden,
				"This class takes no new students. If you have joined, open your private link; if not, ask your teacher.")
		case names.Get(folded(name)) != nil:
			return server.Refuse(http.StatusConflict, "Somebody has joined with this name. If that is you, "+
				"open your private link, or ask your teacher for a new one. If not, add to your name.")
		}
		id := newID()
		if err := errors.Join(v.add(id, name, rand.Text()), names.Put(folded(name), []byte(id))); err != nil {
			return err
		}
		joined, err = c.issue(r, v.class, id)
		return err
	}, Visitor)
	return answer(w, joined, err)
}

var errFromPlatform error = server.Refuse(http.StatusForbidden, "Open these exercises from your course platform.")

func (k *class) add(id, name, seed string) error {
	if k.Students >= MaxStudents {
		return server.Refuse(http.StatusForbidden, "This class is full: it has %d students.", MaxStudents)
	}
	k.Students++
	return errors.Join(k.putStudent(id, student{Name: name, Seed: seed, Tallies: map[int]tally{}}), k.save())
}

// issue gives a student a private link, in place of any that they had.
func (c *Classes) issue(r *http.Request, k *class, id string) (Joined, error) {
	s, err := k.student(id)
	if err == nil && s.Key != "" {
		err = k.bucket.Bucket(passesBucket).Delete([]byte(s.Key))
	}
	if err != nil {
		return Joined{}, err
	}
	key, err := k.grant(Pass{Role: Student, Student: id})
	s.Key = HashKey(key)
	return Joined{key, c.privateLink(r, k.id, "student", key)}, errors.Join(err, k.putStudent(id, s))
}

func (c *Classes) reissue(w http.ResponseWriter, r *http.Request) error {
	var joined Joined
	err := c.write(r, func(v visit) (err error) {
		if v.Platform {
			return server.Refuse(http.StatusForbidden, "Students of a course platform need no private link.")
		}
		joined, err = c.issue(r, v.class, r.PathValue("student"))
		return err
	}, teachers...)
	return answer(w, joined, err)
}

// Enrol adds a course platform's student, or renames one whom it knows by ref, which also seeds their variants.
func Enrol(tx *bbolt.Tx, id, ref, name string) (student string, err error) {
	k, err := open(tx, id)
	if err != nil {
		return "", err
	}
	student = server.IDOf(ref)
	letters := []rune(plainName(name))
	name = string(letters[:min(len(letters), maxName)])
	s, err := k.student(student)
	switch {
	case errors.Is(err, errNoStudent) && name == "":
		return student, k.add(student, "Student "+student[:6], ref)
	case errors.Is(err, errNoStudent):
		return student, k.add(student, name, ref)
	case err != nil || name == "":
		return student, err
	}
	s.Name = name
	return student, k.putStudent(student, s)
}

func (c *Classes) expel(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("student")
	return done(w, c.write(r, func(v visit) error {
		s, err := v.student(id)
		if err != nil {
			return err
		}
		for slot := range s.Tallies {
			err = errors.Join(err, v.bucket.Bucket(workBucket).Delete([]byte(workKey(id, slot))))
		}
		v.Students--
		return errors.Join(err, v.save(),
			v.bucket.Bucket(studentsBucket).Delete([]byte(id)),
			v.bucket.Bucket(namesBucket).Delete(folded(s.Name)),
			v.revoke(func(p Pass) bool { return p.Student == id }),
			c.Gradebook.Forget(v.bucket.Tx(), v.id, id))
	}, teachers...))
}
