package lti

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/class"
)

// An Outbox is the [class.Gradebook] of classes in course platforms. A score is queued in
// the transaction that stores its mark, and leaves the queue only once the platform has
// answered, so a crash can at worst send it twice. [Outbox.Run] does the sending.
type Outbox struct {
	store  *bolt.Store
	signer *signer
	log    func(error)
	now    func() time.Time

	woken   chan struct{}
	sending lockSet[string] // by platform
	tokens  sync.Map        // of accessToken, by tokenKey
}

// A result is a student's standing score, and how far it has got. No older one is kept.
type result struct {
	User      string // the platform's id for the student
	Score     *int
	Submitted time.Time
	// Delivered is set while the class's column has this score.
	Delivered bool
	// Stamp is the timestamp of the latest try.
	Stamp time.Time
}

// A job sends a student's result. The job of the student "" looks for the class's column.
type job struct {
	Due     time.Time
	Tries   int
	Denials int
	Fault   string // of the latest try
	// Parked jobs wait for a launch or a new score.
	Parked bool
}

func keyOf(class, student string) string { return class + "/" + student }

func splitKey(key string) (class, student string) {
	class, student, _ = strings.Cut(key, "/")
	return class, student
}

// Report queues a score, unless the platform has it or is about to.
func (o *Outbox) Report(tx *bbolt.Tx, marked class.Result) error {
	key := keyOf(marked.Class, marked.Student)
	r, found, err := results.get(tx, key)
	if err != nil || !found {
		return err
	}
	if r.Score == nil || *r.Score != marked.Score {
		r.Score, r.Submitted, r.Delivered = &marked.Score, marked.Submitted, false
		if err := results.put(tx, key, r); err != nil {
			return err
		}
	}
	return o.queue(tx, key, r)
}

// queue makes due the job that a result needs next, if any.
func (o *Outbox) queue(tx *bbolt.Tx, key string, r result) error {
	if r.Score == nil || r.Delivered {
		return nil
	}
	id, _ := splitKey(key)
	b, _, err := bindings.get(tx, id)
	switch {
	case err != nil || b.obstacle() != "":
		return err
	case b.Endpoint.LineItem == "":
		return o.schedule(tx, keyOf(id, ""), o.now())
	}
	return o.schedule(tx, key, r.nextStamp(o.now()))
}

// nextStamp is a second or more after the last, since Moodle compares whole seconds.
func (r result) nextStamp(now time.Time) time.Time { return later(now, r.Stamp.Add(time.Second)) }

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (o *Outbox) schedule(tx *bbolt.Tx, key string, due time.Time) error {
	old, _, err := jobs.get(tx, key)
	if err != nil {
		return err
	}
	tx.OnCommit(o.wake)
	return jobs.put(tx, key, job{Due: due, Fault: old.Fault})
}

// obstacle says why no job could deliver a class's scores, or is "".
func (b binding) obstacle() string {
	switch {
	case b.Replaced:
		return "The activity now has other exercises."
	case b.Endpoint.LineItem == "" && b.Endpoint.LineItems == "":
		return noColumnSentence
	case !slices.Contains(b.Endpoint.Scopes, scoreScope):
		return "The course platform does not let Gramfold send scores."
	case b.Endpoint.LineItem == "" && b.Endpoint.readScope() == "":
		return noColumnSentence
	}
	return ""
}

var noColumnSentence = server.Sentence(errNoColumn)

// launched takes in what a launch says of the gradebook, and tries again what was not
// delivered: a student's own score, or for a teacher (the student "") everybody's.
func (o *Outbox) launched(tx *bbolt.Tx, id, student string, m *message) error {
	b, _, err := bindings.get(tx, id)
	if err != nil {
		return err
	}
	told := m.Endpoint
	told.LineItem = cmp.Or(told.LineItem, b.Endpoint.LineItem)
	if err := o.rebind(tx, id, b, told); err != nil {
		return err
	}
	key := keyOf(id, student)
	if student == "" {
		return results.each(tx, key, func(key string, r result) error { return o.queue(tx, key, r) })
	}
	r, _, err := results.get(tx, key)
	if err != nil {
		return err
	}
	r.User = m.Subject
	return cmp.Or(results.put(tx, key, r), o.queue(tx, key, r))
}

// rebind gives a class an endpoint. A column that is new gets every standing score.
func (o *Outbox) rebind(tx *bbolt.Tx, id string, b binding, to endpoint) error {
	moved, blocked := b.Endpoint.LineItem != to.LineItem, b.obstacle() != ""
	b.Endpoint, b.Replaced = to, false
	freed := blocked && b.obstacle() == ""
	if err := bindings.put(tx, id, b); err != nil || !moved && !freed {
		return err
	}
	if err := jobs.clear(tx, keyOf(id, "")); err != nil {
		return err
	}
	return results.each(tx, keyOf(id, ""), func(key string, r result) error {
		r.Delivered = r.Delivered && !moved
		return cmp.Or(results.put(tx, key, r), o.queue(tx, key, r))
	})
}

// replace stops a class from writing to a column that another now has.
func (o *Outbox) replace(tx *bbolt.Tx, id string) error {
	b, found, err := bindings.get(tx, id)
	if err != nil || !found || b.Replaced {
		return err
	}
	b.Endpoint, b.Replaced = endpoint{}, true
	return cmp.Or(bindings.put(tx, id, b), jobs.clear(tx, keyOf(id, "")))
}

// Forget drops all that is held of a student, or of a class for the student "".
func (o *Outbox) Forget(tx *bbolt.Tx, id, student string) error {
	key := keyOf(id, student)
	if student != "" {
		return cmp.Or(results.delete(tx, key), jobs.delete(tx, key))
	}
	return cmp.Or(results.clear(tx, key), jobs.clear(tx, key), unbind(tx, id))
}

// Status says why the platform does not have a student's score, or is "".
func (o *Outbox) Status(tx *bbolt.Tx, id, student string) string {
	r, _, resultErr := results.get(tx, keyOf(id, student))
	b, _, bindingErr := bindings.get(tx, id)
	if b.Endpoint.LineItem == "" {
		student = ""
	}
	j, _, jobErr := jobs.get(tx, keyOf(id, student))
	if err := cmp.Or(resultErr, bindingErr, jobErr); err != nil {
		return server.Sentence(err)
	}
	switch {
	case r.Score == nil || r.Delivered:
		return ""
	case b.obstacle() != "":
		return b.obstacle()
	case j.Parked:
		return "Not delivered: " + j.Fault + ". Opening the activity tries again."
	case j.Fault != "":
		return "To be sent again: " + j.Fault + "."
	}
	return "On its way."
}
