package class

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
)

// This file stores a class's set, and mends it.

// classCost is what a new class takes from an address's allowance, apart from its size.
const classCost = 10

var errCrossSite error = server.Refuse(http.StatusForbidden, "Only this server's own page may do this.")

// ReadSet reads the exercise file in a request. It refuses one that some student could not be given.
func ReadSet(w http.ResponseWriter, r *http.Request) (exercise.Set, error) {
	body, err := server.ReadBody(w, r, MaxSet, fmt.Sprintf("A class's exercises take at most %d MB.", MaxSet>>20))
	if err != nil {
		return exercise.Set{}, err
	}
	set, err := compute(r.Context(), func(b *budget.Budget) (exercise.Set, error) {
		set, err := exercise.ReadSet(string(body))
		if len(set.Items) > MaxExercises {
			return set, fmt.Errorf("a class has at most %d exercises, and this set has %d", MaxExercises, len(set.Items))
		}
		for i := 0; i < len(set.Items) && err == nil; i++ {
			if err = set.Items[i].Check(b); err != nil {
				err = set.Blame(i, err)
			}
		}
		return set, err
	})
	if err != nil {
		return set, server.Refuse(http.StatusBadRequest, "%s", server.Sentence(err))
	}
	return set, nil
}

func (c *Classes) create(w http.ResponseWriter, r *http.Request) error {
	if server.CrossSite(r) {
		return errCrossSite
	}
	if err := c.routes.Spend(r, classCost); err != nil {
		return err
	}
	set, err := ReadSet(w, r)
	if err != nil {
		return err
	}
	if err := c.spendOn(r, set); err != nil {
		return err
	}
	var id, key string
	err = c.store.Update(func(tx *bbolt.Tx) (err error) {
		if err = c.store.Room(tx); err == nil {
			id, err = Create(tx, set, false)
		}
		if err == nil {
			key, err = Grant(tx, id, Pass{Role: Author})
		}
		return err
	})
	return answer(w, Created{id, c.joinLink(r, id), c.privateLink(r, id, "teacher", key)}, err)
}

func (c *Classes) spendOn(r *http.Request, set exercise.Set) error {
	text, _ := json.Marshal(set) // It was read from JSON.
	return c.routes.Spend(r, server.Cost(len(text)))
}

// Create stores a class with no students and no keys. Students of a platform's class come by [Enrol].
func Create(tx *bbolt.Tx, set exercise.Set, platform bool) (id string, err error) {
	k := &class{id: newID(), header: header{Set: set.ID, Platform: platform, Created: time.Now().UTC()}}
	if k.bucket, err = tx.Bucket(bolt.Classes).CreateBucket([]byte(k.id)); err != nil {
		return "", err
	}
	for _, name := range [][]byte{exercisesBucket, passesBucket, namesBucket, studentsBucket, workBucket} {
		if _, err := k.bucket.CreateBucket(name); err != nil {
			return "", err
		}
	}
	_, err = k.putSet(set)
	return k.id, err
}

// Copy stores a new class with the set and the limit on attempts of another.
func Copy(tx *bbolt.Tx, id string) (string, error) {
	original, err := open(tx, id)
	if err != nil {
		return "", err
	}
	set, err := original.setOf(original.Slots)
	if err == nil {
		id, err = Create(tx, set, original.Platform)
	}
	if err != nil {
		return "", err
	}
	k, err := open(tx, id)
	if err != nil {
		return "", err
	}
	k.Attempts = original.Attempts
	return id, k.save()
}

// setOf returns the set of the exercises in some slots.
func (k *class) setOf(slots []slot) (set exercise.Set, err error) {
	set = exercise.Set{Version: exercise.Version, Kind: "set", ID: k.Set, Title: k.Title}
	set.Items = make([]exercise.Exercise, len(slots))
	for i, slot := range slots {
		if set.Items[i], err = k.exercise(slot.Slot); err != nil {
			return set, err
		}
	}
	return set, nil
}

// putSet stores an edition of the set, and returns the slots that get a new edition of their exercise.
func (k *class) putSet(set exercise.Set) (touched []int, err error) {
	known := slices.Concat(k.Slots, k.Dropped)
	former, err := k.setOf(known)
	if err != nil {
		return nil, err
	}
	set.Items = slices.Clone(set.Items)
	from := set.Inherit(former)
	slots := make([]slot, len(set.Items))
	for i, e := range set.Items {
		j := from[i]
		if j >= 0 {
			slots[i] = known[j]
		}
		if j < 0 || j >= len(k.Slots) || !reflect.DeepEqual(e, former.Items[j]) {
			k.Editions++
			slots[i] = slot{cmp.Or(slots[i].Slot, k.Editions), k.Editions, e.Kind, e.Title}
			touched = append(touched, slots[i].Slot)
			err = errors.Join(err, bolt.Put(k.bucket.Bucket(exercisesBucket), strconv.Itoa(slots[i].Slot), e))
		}
	}
	k.Title, k.Slots, k.Dropped = set.Title, slots, nil
	for j, was := range known {
		if !slices.Contains(from, j) && len(k.Dropped) < MaxExercises {
			k.Dropped = append(k.Dropped, was)
		}
	}
	return touched, errors.Join(err, k.save())
}

func (c *Classes) set(w http.ResponseWriter, r *http.Request) error {
	var set exercise.Set
	err := c.read(r, func(v visit) (err error) {
		set, err = v.setOf(v.Slots)
		return err
	}, Author)
	return answer(w, set, err)
}

func (c *Classes) mend(w http.ResponseWriter, r *http.Request) error {
	if err := c.check(r, Author); err != nil {
		return err
	}
	set, err := ReadSet(w, r)
	if err != nil {
		return err
	}
	if err := c.spendOn(r, set); err != nil {
		return err
	}
	return c.unmarking(w, r, func(k *class) ([]int, error) { return k.putSet(set) }, Author)
}

func (c *Classes) markAgain(w http.ResponseWriter, r *http.Request) error {
	return c.unmarking(w, r, func(k *class) (all []int, err error) {
		for _, slot := range k.Slots {
			all = append(all, slot.Slot)
		}
		return all, nil
	}, teachers...)
}

// unmarking makes a change, and has the work in the slots that it touched marked again.
func (c *Classes) unmarking(
	w http.ResponseWriter, r *http.Request, change func(*class) (touched []int, err error), roles ...Role,
) error {
	var id string
	err := c.write(r, func(v visit) error {
		id = v.id
		touched, err := change(v.class)
		if err != nil {
			return err
		}
		students, err := v.students()
		for id, s := range students {
			// An exercise that is added or dropped changes a score with nothing to mark.
			err = errors.Join(err, v.unmark(id, s, touched), c.report(v.class, id))
		}
		return err
	}, roles...)
	if err == nil {
		go c.settleClass(id)
	}
	return done(w, err)
}

// unmark makes a student's work in some slots pending.
func (k *class) unmark(id string, s student, slots []int) (err error) {
	for _, slot := range slots {
		if _, worked := s.Tallies[slot]; worked && err == nil {
			err = k.changeWork(id, slot, func(w *work) error {
				w.Replies = nil
				for i := range w.History {
					w.History[i].Verdict = nil
				}
				return nil
			})
		}
	}
	return err
}
