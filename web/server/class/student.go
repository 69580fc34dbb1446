package class

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/word"
	"github.com/gramfold/gramfold/web/server"
)

// This file has a student's routes. All that they send comes from an [exercise.Sealed].

var errClosed error = server.Refuse(http.StatusForbidden, "This class is closed, so it takes no more work.")

func (c *Classes) view(w http.ResponseWriter, r *http.Request) error {
	var view View
	var tasks []task
	err := c.read(r, func(v visit) (err error) {
		view = View{Title: v.Title, Rules: v.Rules, Platform: v.Platform}
		var s student
		if v.Role == Student {
			if s, err = v.student(v.Student); err != nil {
				return err
			}
			view.Student, view.StudentID, view.Score = s.Name, v.Student, v.score(s)
		} else if v.Platform && v.Role == Visitor {
			return errFromPlatform
		}
		tasks, err = v.tasks(v.Student, s)
		return err
	}, Visitor, Student, Marker, Author)
	for _, t := range tasks {
		view.Items = append(view.Items, t.item(r.Context()))
	}
	return answer(w, view, err)
}

func (k *class) tasks(id string, s student) (all []task, err error) {
	all = make([]task, len(k.Slots))
	for i, slot := range k.Slots {
		if all[i], err = k.task(id, s, slot.Slot); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (t task) item(ctx context.Context) Item {
	item := Item{Slot: t.Slot, Kind: t.Kind, Title: t.Title, Work: t.work.shown()}
	if t.seed == "" && t.exercise.Varies() {
		return item
	}
	posed, err := run(ctx, t, func(b *budget.Budget, s exercise.Sealed) (exercise.Posed, error) { return s.Pose(b) })
	if err != nil {
		item.Fault = "This exercise cannot be shown. Tell your teacher."
		return item
	}
	item.Title, item.Posed = posed.Title, &posed
	return item
}

func (w work) shown() Work {
	shown := Work{Sketch: w.Sketch, Attempts: w.Attempts, Pending: w.pending(), Queries: w.Queries, Replies: w.Replies}
	if n := len(w.History); n > 0 {
		shown.Answer = &w.History[n-1].Answer
		if v := w.History[n-1].Verdict; v != nil {
			shown.Mark = &v.Shown
		}
	}
	return shown
}

func slotOf(r *http.Request) int {
	slot, _ := strconv.Atoi(r.PathValue("slot")) // No exercise has slot 0.
	return slot
}

// own reads the work that a request is about.
func (c *Classes) own(r *http.Request) (w who, t task, p Progress, err error) {
	err = c.read(r, func(v visit) error {
		s, err := v.student(v.Student)
		if err == nil {
			t, err = v.task(v.Student, s, slotOf(r))
		}
		w, p = who{v.id, v.Student}, Progress{t.work.shown(), v.score(s)}
		return err
	}, Student)
	return w, t, p, err
}

func (c *Classes) progress(w http.ResponseWriter, r *http.Request) error {
	student, _, p, err := c.own(r)
	if err == nil && p.Work.Pending {
		c.await(r.Context(), student)
		_, _, p, err = c.own(r)
	}
	return answer(w, p, err)
}

// change stores a change to the work that a request is about. The address's allowance pays
// for the bytes that work grows by, and not for requests, since a whole school may share it.
func (c *Classes) change(r *http.Request, change func(visit, *work) error) error {
	return c.write(r, func(v visit) error {
		if err := v.changeWork(v.Student, slotOf(r), func(w *work) error { return change(v, w) }); err != nil {
			return err
		}
		s, err := v.student(v.Student)
		if err != nil || s.Owed < server.BytesPerUnit {
			return err
		}
		if err := c.routes.Spend(r, s.Owed/server.BytesPerUnit); err != nil {
			return err
		}
		s.Owed %= server.BytesPerUnit
		return v.putStudent(v.Student, s)
	}, Student)
}

func (c *Classes) submit(w http.ResponseWriter, r *http.Request) error {
	var s Submission
	if err := c.decode(w, r, &s, Student); err != nil {
		return err
	}
	if s.Answer.Blank() {
		return server.Refuse(http.StatusBadRequest, "There is no answer.")
	}
	const year = 365 * 24 * time.Hour
	now, age := time.Now().UTC(), time.Duration(min(max(0, s.Age), year.Milliseconds()))*time.Millisecond
	s.Answer.Queries = nil
	given := attempt{ID: cmp.Or(s.ID, newID()), Made: now.Add(-age), Received: now, Answer: s.Answer}
	if err := c.change(r, func(v visit, work *work) error { return work.add(given, v.Rules) }); err != nil {
		return err
	}
	return c.progress(w, r)
}

func (w *work) add(given attempt, rules Rules) error {
	switch {
	case slices.ContainsFunc(w.History, func(a attempt) bool { return a.ID == given.ID }):
		return nil
	case rules.Closed:
		return errClosed
	case rules.Attempts > 0 && w.Attempts >= rules.Attempts:
		return server.Refuse(http.StatusForbidden, "You have no attempts left at this exercise: the limit is %d.",
			rules.Attempts)
	}
	w.Attempts++
	w.History = append(w.History, given)
	slices.SortStableFunc(w.History, func(a, b attempt) int { return a.Made.Compare(b.Made) })
	w.History = w.History[max(0, len(w.History)-keptAttempts):]
	if d := w.Draft; d != nil && d.Text == given.Answer.Text && d.Counter == given.Answer.Counter {
		w.Draft = nil
	}
	return nil
}

func (c *Classes) sketch(w http.ResponseWriter, r *http.Request) error {
	var sketch Sketch
	if err := c.decode(w, r, &sketch, Student); err != nil {
		return err
	}
	return done(w, c.change(r, func(v visit, work *work) error {
		if v.Closed {
			return errClosed
		}
		work.Sketch = sketch
		return nil
	}))
}

// ask gives a reply only once its query is counted on disk.
func (c *Classes) ask(w http.ResponseWriter, r *http.Request) error {
	var question Question
	if err := c.decode(w, r, &question, Student); err != nil {
		return err
	}
	if err := c.log(r, question.Query); err != nil {
		return err
	}
	return c.progress(w, r)
}

var errMended error = server.Refuse(http.StatusServiceUnavailable, "The exercise has just been changed. Ask again.")

func (c *Classes) log(r *http.Request, query exercise.Query) error {
	student, _, _, err := c.own(r)
	if err != nil {
		return err
	}
	release, err := c.turns.take(r.Context(), student)
	if err != nil {
		return err
	}
	defer release()
	_, t, _, err := c.own(r)
	if err != nil || slices.Contains(t.work.Queries, query) {
		return err
	}
	// Whether it may be asked comes first: even why it cannot be answered may tell of the target.
	if err := c.read(r, t.mayAsk, Student); err != nil {
		return err
	}
	reply, err := t.ask(r.Context(), query)
	if _, unread := errors.AsType[*word.Error](err); unread || errors.Is(err, budget.ErrExhausted) {
		return server.Refuse(http.StatusBadRequest, "%s", server.Sentence(err))
	}
	if err != nil || t.work.knows(query, reply) {
		return err
	}
	return c.change(r, func(v visit, work *work) error {
		work.Queries, work.Replies = append(work.Queries, query), append(work.Replies, reply)
		return t.mayAsk(v)
	})
}

// knows reports whether the log has a query's string already, however that was spelt.
func (w work) knows(query exercise.Query, reply exercise.Reply) bool {
	for i, asked := range w.Queries {
		if asked.Format == "" && query.Format == "" && w.Replies[i] == reply {
			return true
		}
	}
	return false
}

func (t task) mayAsk(v visit) error {
	switch limit := t.exercise.MostQueries(); {
	case v.Closed:
		return errClosed
	case t.stale(v.class) || len(t.work.Replies) < len(t.work.Queries):
		return errMended
	case len(t.work.Queries) >= limit:
		return server.Refuse(http.StatusForbidden, "No questions are left: the limit is %d.", limit)
	}
	return nil
}
