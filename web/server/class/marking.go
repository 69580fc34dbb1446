package class

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/web/server"
)

const (
	// patience is how long a request waits for a mark before it says that it is pending.
	patience = 3 * time.Second
	// atOnce bounds the students of a class who are marked again together, so that
	// they share syncs but leave the lanes to those who are waiting for a mark.
	atOnce = 8
	// maxFeedback bounds the JSON of a verdict with its model and runs, in bytes.
	maxFeedback = 512 << 10
)

// Run marks the work that was pending when the server last stopped. When ctx ends, it stops all marking.
func (c *Classes) Run(ctx context.Context) {
	context.AfterFunc(ctx, c.end)
	var all []Summary
	c.logUnlessGone(c.store.View(func(tx *bbolt.Tx) (err error) {
		all, err = List(tx)
		return err
	}))
	for _, summary := range all {
		c.settleClass(summary.ID)
	}
}

func (c *Classes) settleClass(id string) {
	var students map[string]student
	c.logUnlessGone(c.within(c.store.View, id, func(k *class) (err error) {
		students, err = k.students()
		maps.DeleteFunc(students, func(_ string, s student) bool { return k.pending(s) == 0 })
		return err
	}))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for student := range students {
		group.Go(func() error { return c.settle(who{id, student}) })
	}
	c.logUnlessGone(group.Wait())
}

// pending returns the first slot in which a student's work waits for a mark, or 0.
func (k *class) pending(s student) int {
	for _, slot := range k.Slots {
		if s.Tallies[slot.Slot].Pending {
			return slot.Slot
		}
	}
	return 0
}

// await settles a student's work, and waits a little for that.
func (c *Classes) await(ctx context.Context, w who) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	go func() {
		defer cancel()
		c.logUnlessGone(c.settle(w))
	}()
	<-ctx.Done()
}

// logUnlessGone passes over the errors of work whose class, student or server has gone.
func (c *Classes) logUnlessGone(err error) {
	if _, gone := errors.AsType[*server.Refusal](err); err != nil && !gone && c.life.Err() == nil {
		c.Log(err)
	}
}

func (c *Classes) within(transact func(func(*bbolt.Tx) error) error, id string, use func(*class) error) error {
	return transact(func(tx *bbolt.Tx) error {
		k, err := open(tx, id)
		if err != nil {
			return err
		}
		return use(k)
	})
}

// A task is one student's work on an exercise, read so that it can be used outside a transaction.
type task struct {
	slot
	exercise exercise.Exercise
	seed     string
	work     work
}

func (k *class) task(id string, s student, number int) (t task, err error) {
	if t.slot, err = k.slot(number); err != nil {
		return t, err
	}
	t.seed = s.Seed
	if t.exercise, err = k.exercise(number); err == nil {
		t.work, err = k.work(id, number)
	}
	return t, err
}

// run computes with the student's variant.
func run[T any](ctx context.Context, t task, job func(*budget.Budget, exercise.Sealed) (T, error)) (T, error) {
	return compute(ctx, func(b *budget.Budget) (result T, err error) {
		sealed, err := t.exercise.Seal(t.seed)
		if err != nil {
			return result, err
		}
		return job(b, sealed)
	})
}

// stale reports whether the exercise has been mended since the task was read.
func (t task) stale(k *class) bool {
	now, _ := k.slot(t.Slot)
	return now.Edition != t.Edition
}

// settle marks a student's work until none is pending.
func (c *Classes) settle(w who) error {
	release, err := c.turns.take(c.life, w)
	if err != nil {
		return err
	}
	defer release()
	for {
		var t task
		err := c.within(c.store.View, w.class, func(k *class) error {
			s, err := k.student(w.student)
			if slot := k.pending(s); slot != 0 {
				t, err = k.task(w.student, s, slot)
			}
			return err
		})
		if err != nil || t.Slot == 0 {
			return err
		}
		if err := c.mark(w, t); err != nil {
			return err
		}
	}
}

// mark asks a log again if it has lost its replies, marks each answer that has no verdict, and stores both.
func (c *Classes) mark(w who, t task) error {
	queries, replies := t.work.Queries, t.work.Replies
	if len(replies) < len(queries) {
		queries, replies = nil, nil
		for _, query := range t.work.Queries {
			// One that the mended exercise cannot answer is given back.
			if reply, err := t.ask(c.life, query); err == nil {
				queries, replies = append(queries, query), append(replies, reply)
			}
		}
	}
	verdicts := map[string]*exercise.Verdict{}
	for _, a := range t.work.History {
		if a.Verdict == nil {
			verdicts[a.ID] = c.grade(w, t, a.Answer, replies)
		}
	}
	if err := c.life.Err(); err != nil {
		return err
	}
	return c.within(c.store.UpdatePastCap, w.class, func(k *class) error {
		if t.stale(k) {
			return nil
		}
		err := k.changeWork(w.student, t.Slot, func(now *work) error {
			// The log grows only in the student's turn, which this is.
			now.Queries, now.Replies = queries, replies
			for i := range now.History {
				a := &now.History[i]
				if a.Verdict == nil {
					a.Verdict = verdicts[a.ID]
				}
				if a.Verdict != nil && i < len(now.History)-1 {
					a.Verdict = brief(*a.Verdict)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		return c.report(k, w.student)
	})
}

func (t task) ask(ctx context.Context, query exercise.Query) (exercise.Reply, error) {
	return run(ctx, t, func(b *budget.Budget, s exercise.Sealed) (exercise.Reply, error) { return s.Ask(b, query) })
}

// grade always gives a verdict. The cause of a failure may quote the target, so the student is not told it.
func (c *Classes) grade(w who, t task, answer exercise.Answer, replies []exercise.Reply) *exercise.Verdict {
	v, err := run(c.life, t, func(b *budget.Budget, s exercise.Sealed) (exercise.Verdict, error) {
		return s.Grade(b, answer, replies)
	})
	if err != nil {
		c.logUnlessGone(fmt.Errorf("an answer in class %s could not be marked; its teacher can read why", w.class))
		return &exercise.Verdict{
			Full:  exercise.Mark{Unjudged: true, Summary: "This answer could not be marked. " + server.Sentence(err)},
			Shown: exercise.Mark{Unjudged: true, Summary: "This answer is kept, but could not be marked. Tell your teacher."},
		}
	}
	if text, _ := json.Marshal(v); len(text) > maxFeedback { // It is plain data.
		return brief(v)
	}
	return &v
}

// brief drops a verdict's models and runs, which are most of its size.
func brief(v exercise.Verdict) *exercise.Verdict {
	for _, mark := range []*exercise.Mark{&v.Full, &v.Shown} {
		mark.Model, mark.Findings = "", slices.Clone(mark.Findings)
		for i := range mark.Findings {
			mark.Findings[i].Report = nil
		}
	}
	return &v
}
