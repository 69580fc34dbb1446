package class

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
)

// This file has what is stored, as JSON: a field keeps its name and meaning. Each class has a
// bucket, named by its id, with its header under "class" and these buckets within:
var (
	exercisesBucket = []byte("exercises") // slot → exercise
	passesBucket    = []byte("passes")    // a key's hash → Pass
	namesBucket     = []byte("names")     // a folded name → student's id
	studentsBucket  = []byte("students")  // student's id → student
	workBucket      = []byte("work")      // student's id/slot → work
)

const headerKey = "class"

type header struct {
	Title string `json:"title"`
	Rules
	Set      string    `json:"set"` // the set's own id
	Platform bool      `json:"platform,omitempty"`
	Created  time.Time `json:"created"`
	Students int       `json:"students"`
	Slots    []slot    `json:"slots"`
	// Dropped has the latest exercises that mending removed. Their work is kept, and comes back with them.
	Dropped []slot `json:"dropped,omitempty"`
	// Editions counts the exercises that were ever stored. It numbers both slots and editions.
	Editions int `json:"editions"`
}

// A slot is an exercise's place in the class, through all its editions.
type slot struct {
	Slot    int           `json:"slot"`
	Edition int           `json:"edition"`
	Kind    exercise.Kind `json:"kind"`
	Title   string        `json:"title"`
}

// A student sums up their work, so that the teacher's table need not read it.
type student struct {
	Name    string        `json:"name"`
	Seed    string        `json:"seed"`
	Key     string        `json:"key,omitempty"` // the hash of the one in their private link
	Tallies map[int]tally `json:"tallies"`       // by slot
	// Owed is how many bytes their work has grown by, that no allowance has paid for.
	Owed int `json:"owed,omitempty"`
}

type tally struct {
	Cell
	Received time.Time          `json:"received,omitzero"` // of the answer that counts
	Mistakes []exercise.Mistake `json:"mistakes,omitempty"`
}

// work is one student's on one exercise.
type work struct {
	Sketch
	Attempts int              `json:"attempts"`
	History  []attempt        `json:"history,omitempty"` // the latest, in the order made
	Queries  []exercise.Query `json:"queries,omitempty"`
	// Replies is empty while the Queries wait to be asked again.
	Replies []exercise.Reply `json:"replies,omitempty"`
}

type attempt struct {
	ID       string            `json:"id"`
	Made     time.Time         `json:"made"`
	Received time.Time         `json:"received"`
	Answer   exercise.Answer   `json:"answer"`
	Verdict  *exercise.Verdict `json:"verdict,omitempty"`
}

func (w work) pending() bool {
	return len(w.Replies) < len(w.Queries) ||
		slices.ContainsFunc(w.History, func(a attempt) bool { return a.Verdict == nil })
}

func (w work) tally() tally {
	t := tally{Cell: Cell{Attempts: w.Attempts, Pending: w.pending()}}
	for _, a := range w.History {
		t.Received, t.Score = a.Received, nil
		if a.Verdict == nil {
			continue
		}
		if !a.Verdict.Full.Unjudged {
			t.Score = &a.Verdict.Full.Score
		}
		for _, m := range a.Verdict.Mistakes {
			if !slices.Contains(t.Mistakes, m) {
				t.Mistakes = append(t.Mistakes, m)
			}
		}
	}
	return t
}

// A class is open within one transaction.
type class struct {
	header
	id     string
	bucket *bbolt.Bucket
}

func open(tx *bbolt.Tx, id string) (*class, error) {
	k := &class{id: id, bucket: tx.Bucket(bolt.Classes).Bucket([]byte(id))}
	var err error
	k.header, err = must[header](k.bucket, headerKey, ErrAbsent)
	return k, err
}

// must reads a record, or returns the error given for its absence.
func must[T any](bucket *bbolt.Bucket, key string, absent error) (T, error) {
	record, found, err := bolt.Get[T](bucket, key)
	if err == nil && !found {
		err = absent
	}
	return record, err
}

func (k *class) save() error { return bolt.Put(k.bucket, headerKey, k.header) }

var (
	errNoExercise error = server.Refuse(http.StatusNotFound, "The class no longer has this exercise. Reload the page.")
	errNoStudent  error = server.Refuse(http.StatusNotFound, "The class has no such student.")
)

func (k *class) slot(number int) (slot, error) {
	at := slices.IndexFunc(k.Slots, func(s slot) bool { return s.Slot == number })
	if at < 0 {
		return slot{}, errNoExercise
	}
	return k.Slots[at], nil
}

func (k *class) exercise(slot int) (exercise.Exercise, error) {
	return must[exercise.Exercise](k.bucket.Bucket(exercisesBucket), strconv.Itoa(slot), errNoExercise)
}

func (k *class) student(id string) (student, error) {
	return must[student](k.bucket.Bucket(studentsBucket), id, errNoStudent)
}

func (k *class) putStudent(id string, s student) error {
	return bolt.Put(k.bucket.Bucket(studentsBucket), id, s)
}

// students returns all, by id.
func (k *class) students() (map[string]student, error) {
	all := make(map[string]student, k.Students)
	return all, k.bucket.Bucket(studentsBucket).ForEach(func(id, _ []byte) (err error) {
		all[string(id)], err = k.student(string(id))
		return err
	})
}

func workKey(student string, slot int) string { return student + "/" + strconv.Itoa(slot) }

func (k *class) work(student string, slot int) (work, error) {
	w, _, err := bolt.Get[work](k.bucket.Bucket(workBucket), workKey(student, slot))
	return w, err
}

// changeWork stores what change makes of a student's work, and keeps their tally true to it.
func (k *class) changeWork(id string, slot int, change func(*work) error) error {
	s, err := k.student(id)
	if err != nil {
		return err
	}
	if _, err := k.slot(slot); err != nil {
		return err
	}
	w, err := k.work(id, slot)
	if err == nil {
		err = change(&w)
	}
	if err != nil {
		return err
	}
	works, key := k.bucket.Bucket(workBucket), []byte(workKey(id, slot))
	before := len(works.Get(key))
	err = bolt.Put(works, key, w)
	s.Tallies[slot], s.Owed = w.tally(), max(0, s.Owed+len(works.Get(key))-before)
	return errors.Join(err, k.putStudent(id, s))
}

// score returns a student's score for the set, or nil while an answer has none.
func (k *class) score(s student) *int {
	marks := make([]exercise.Mark, len(k.Slots))
	for i, slot := range k.Slots {
		if t := s.Tallies[slot.Slot]; t.Score != nil {
			marks[i].Score = *t.Score
		} else {
			marks[i].Unjudged = t.Attempts > 0
		}
	}
	if score, scored := exercise.Total(marks...); scored {
		return &score
	}
	return nil
}

// standing returns a student's score, if they have submitted something and the set has one.
func (k *class) standing(id string) (result Result, scored bool, err error) {
	s, err := k.student(id)
	score := k.score(s)
	if err != nil || score == nil {
		return result, false, err
	}
	result = Result{Class: k.id, Student: id, Score: *score}
	for _, t := range s.Tallies {
		if t.Received.After(result.Submitted) {
			result.Submitted = t.Received
		}
	}
	return result, !result.Submitted.IsZero(), nil
}

// report gives a student's standing to the gradebook.
func (c *Classes) report(k *class, student string) error {
	result, scored, err := k.standing(student)
	if err != nil || !scored || !k.Platform {
		return err
	}
	return c.Gradebook.Report(k.bucket.Tx(), result)
}
