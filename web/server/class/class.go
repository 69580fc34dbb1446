// Package class keeps a teacher's set of exercises on the server, and poses and
// marks it there, so that students see no target and report no mark.
//
// An answer is stored before it is marked, and is pending until its mark is
// stored too. So a crash, a mended exercise and a new answer all leave the same
// thing to do: settle the student's pending work.
package class

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
)

const (
	// MaxSet bounds a class's exercise file, in bytes.
	MaxSet = 2 << 20
	// MaxExercises bounds the columns of the teacher's table, which is read whole.
	MaxExercises = 200
	// MaxStudents bounds its rows.
	MaxStudents = 2000
	// MaxAnswer bounds the request that holds an answer, a draft or a query, in bytes.
	MaxAnswer = 64 << 10
	// maxName bounds a student's name, in characters.
	maxName = 100
	// keptAttempts is how many of a student's answers to an exercise the teacher can read.
	keptAttempts = 10
)

// ErrAbsent is returned for a class that does not exist.
var ErrAbsent error = server.Refuse(http.StatusNotFound,
	"This server has no such class. Check the address, or ask your teacher whether it was deleted.")

// A Gradebook passes the scores of a course platform's classes on to it. Each method
// is called in the transaction that makes it due.
type Gradebook interface {
	// Report takes a student's score for the whole set.
	Report(tx *bbolt.Tx, result Result) error
	// Forget drops what is kept for a student or, if that is "", for the class.
	Forget(tx *bbolt.Tx, class, student string) error
	// Status says why the platform does not have a student's score yet, or is "".
	Status(tx *bbolt.Tx, class, student string) string
}

// A Result is a student's score for a set.
type Result struct {
	Class, Student string
	Score          int       // of 100
	Submitted      time.Time // when the latest answer came
}

// Options holds what a host may supply.
type Options struct {
	Gradebook Gradebook
	// Log hears failures of marking, which no request waits for.
	Log func(error)
}

// Classes serves the classes of one store.
type Classes struct {
	Options
	store  *bolt.Store
	routes *server.Routes
	turns  turns
	// life outlasts requests, so that an answer is marked although its sender has gone.
	life context.Context
	end  context.CancelFunc
}

// New returns the classes of a store.
func New(store *bolt.Store, o Options) *Classes {
	if o.Log == nil {
		o.Log = func(error) {}
	}
	if o.Gradebook == nil {
		o.Gradebook = noGradebook{}
	}
	c := &Classes{Options: o, store: store, turns: turns{held: map[who]chan struct{}{}}}
	c.life, c.end = context.WithCancel(context.Background())
	return c
}

type noGradebook struct{}

func (noGradebook) Report(*bbolt.Tx, Result) error          { return nil }
func (noGradebook) Forget(*bbolt.Tx, string, string) error  { return nil }
func (noGradebook) Status(*bbolt.Tx, string, string) string { return "" }

// Routes is the [server.Extension] that adds the routes of classes.
func (c *Classes) Routes(routes *server.Routes) {
	c.routes = routes
	routes.Page("GET /c/{id}", c.enter)
	routes.JSON("POST /api/classes", c.create)
	const class = " /api/classes/{id}"
	for pattern, handle := range map[string]server.Handler{
		"GET" + class:                           c.view,
		"POST" + class + "/students":            c.join,
		"GET" + class + "/work/{slot}":          c.progress,
		"POST" + class + "/work/{slot}/answers": c.submit,
		"POST" + class + "/work/{slot}/queries": c.ask,
		"PUT" + class + "/work/{slot}/draft":    c.sketch,

		"PATCH" + class:                            c.rule,
		"DELETE" + class:                           c.delete,
		"GET" + class + "/set":                     c.set,
		"PUT" + class + "/set":                     c.mend,
		"GET" + class + "/marks":                   c.marks,
		"GET" + class + "/marks.csv":               c.marksCSV,
		"POST" + class + "/marks":                  c.markAgain,
		"GET" + class + "/students/{student}":      c.script,
		"DELETE" + class + "/students/{student}":   c.expel,
		"POST" + class + "/students/{student}/key": c.reissue,
	} {
		routes.JSON(pattern, handle)
	}
}

// A Summary describes a class to the server's operator.
type Summary struct {
	ID, Title string
	Created   time.Time
	Platform  bool
	Students  int
}

// List returns every class, by id.
func List(tx *bbolt.Tx) (all []Summary, err error) {
	err = tx.Bucket(bolt.Classes).ForEachBucket(func(id []byte) error {
		k, err := open(tx, string(id))
		if err != nil {
			return fmt.Errorf("class %s: %w", id, err)
		}
		all = append(all, Summary{k.id, k.Title, k.Created, k.Platform, k.Students})
		return nil
	})
	return all, err
}

// Delete removes a class with all its work.
func (c *Classes) Delete(tx *bbolt.Tx, id string) error {
	if tx.Bucket(bolt.Classes).Bucket([]byte(id)) == nil {
		return ErrAbsent
	}
	return errors.Join(tx.Bucket(bolt.Classes).DeleteBucket([]byte(id)), c.Gradebook.Forget(tx, id, ""))
}
