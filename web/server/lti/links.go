package lti

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/class"
)

const (
	// setParameter is the custom parameter that names a link's set. It survives a course
	// copy, which the resource link's id does not.
	setParameter = "gramfold_set"
	// sessionLife is how long the key from a launch works: a long day's sitting.
	sessionLife = 12 * time.Hour
)

// A linkedSet is a set that a teacher chose by Deep Linking. Students can read its custom
// value and paste it into a course that they teach, so that value gives only a new, empty
// class of the same exercises. It never gives the targets, or an existing class.
type linkedSet struct {
	// Course is where it was chosen.
	Course string
	// Authors are whoever chose it, and the instructors who have opened it in that course.
	Authors []string
	// Classes has the original first. Each belongs to one resource link.
	Classes []string
	// Unclaimed holds until a link in Course takes the original.
	Unclaimed bool
}

// A binding ties a class to its resource link and its column.
type binding struct {
	Set      string
	Platform string
	Link     string
	// Endpoint is from the latest launch, and its LineItem is the latest that was named or found.
	Endpoint endpoint
	// Replaced is set once the link has another set, which then has the column too.
	Replaced bool
}

// enterClass admits a launch of a resource link.
func (t *Tool) enterClass(tx *bbolt.Tx, p Platform, m *message) (fragment string, err error) {
	if !m.has(instructorRole) && !m.has(learnerRole) {
		return "", server.Refuse(http.StatusForbidden, "Only this course's students and teachers can open this activity.")
	}
	name := m.custom(setParameter)
	set, found, err := sets.get(tx, name)
	if err != nil || !found {
		return "", cmp.Or(err, noSet())
	}
	id, err := t.classOf(tx, p, m, name, &set)
	if err != nil {
		return "", err
	}
	pass, field := class.Pass{Role: class.Marker, Expires: t.now().Add(sessionLife)}, "teacher"
	switch {
	case !m.has(instructorRole):
		pass.Role, field = class.Student, "student"
		if pass.Student, err = class.Enrol(tx, id, m.Subject, m.name()); err != nil {
			return "", err
		}
	case slices.Contains(set.Authors, m.user(p)):
		pass.Role = class.Author
	case m.Context.ID != "" && m.course(p) == set.Course:
		pass.Role, set.Authors = class.Author, append(set.Authors, m.user(p))
	}
	if err := sets.put(tx, name, set); err != nil {
		return "", err
	}
	if err := t.Outbox.launched(tx, id, pass.Student, m); err != nil {
		return "", err
	}
	key, err := class.Grant(tx, id, pass)
	return "class=" + id + "&" + field + "=" + key, err
}

func noSet() error {
	return server.Refuse(http.StatusNotFound, "This activity has no exercises: none were chosen, or they have been "+
		"deleted. A teacher can choose some in the activity's settings.")
}

// classOf returns the class of a launch's resource link, which the first launch makes.
func (t *Tool) classOf(tx *bbolt.Tx, p Platform, m *message, name string, set *linkedSet) (string, error) {
	link := digest(m.course(p), string(m.Link.ID)) + "/"
	id, found, err := links.get(tx, link+name)
	if err != nil {
		return "", err
	}
	if !found {
		if id, err = t.claimOrCopy(tx, set, m.course(p)); err != nil {
			return "", err
		}
		if err := links.put(tx, link+name, id); err != nil {
			return "", err
		}
		if err := bindings.put(tx, id, binding{Set: name, Platform: p.ID, Link: string(m.Link.ID)}); err != nil {
			return "", err
		}
	}
	// A link outlives its class, so that a deleted class does not come back as a copy.
	if !slices.Contains(set.Classes, id) {
		return "", noSet()
	}
	return id, links.each(tx, link, func(_, other string) error {
		if other == id {
			return nil
		}
		return t.Outbox.replace(tx, other)
	})
}

func (t *Tool) claimOrCopy(tx *bbolt.Tx, set *linkedSet, course string) (string, error) {
	if set.Unclaimed && set.Course == course {
		set.Unclaimed = false
		return set.Classes[0], nil
	}
	if err := t.store.Room(tx); err != nil {
		return "", err
	}
	id, err := class.Copy(tx, set.Classes[0])
	set.Classes = append(set.Classes, id)
	return id, err
}

// unbind forgets a deleted class. A set goes with its last class.
func unbind(tx *bbolt.Tx, id string) error {
	b, found, err := bindings.get(tx, id)
	if err != nil || !found {
		return err
	}
	if err := bindings.delete(tx, id); err != nil {
		return err
	}
	set, _, err := sets.get(tx, b.Set)
	if err != nil {
		return err
	}
	set.Unclaimed = set.Unclaimed && set.Classes[0] != id
	set.Classes = slices.DeleteFunc(set.Classes, func(other string) bool { return other == id })
	if len(set.Classes) == 0 {
		return sets.delete(tx, b.Set)
	}
	return sets.put(tx, b.Set, set)
}
