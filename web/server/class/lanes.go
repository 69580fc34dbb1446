package class

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/exercise"
)

// This file shares the processors among students.

// A lane runs jobs of about one cost, so that none waits behind a far costlier one.
type lane struct {
	slots chan struct{}
	work  int64         // past this a job starts again in the next lane
	time  time.Duration // and past this, in case its units are slow
}

var processors = runtime.GOMAXPROCS(0)

// lanes belongs to the process, as the processors do. Starting again wastes a fraction
// of a costly job's work, and in return a job that waits holds no memory.
var lanes = []lane{
	{make(chan struct{}, 2*processors), exercise.Work / 32, time.Second},
	{make(chan struct{}, processors), exercise.Work / 8, 5 * time.Second},
	{make(chan struct{}, max(1, processors/2)), exercise.Work, time.Minute},
}

const (
	// maxHeap stops a job in the last lane.
	maxHeap = 1 << 30
	// rest is how long a costly job sleeps before it looks for a free processor again.
	rest = 5 * time.Millisecond
)

var errCostly = errors.New("the job is too costly for its lane")

// compute runs a job with the budget that it has in the page, so that it has the same result.
func compute[T any](ctx context.Context, job func(*budget.Budget) (T, error)) (result T, err error) {
	for i, l := range lanes {
		select {
		case l.slots <- struct{}{}:
		case <-ctx.Done():
			return result, ctx.Err()
		}
		b := budgetIn(ctx, i)
		result, err = survive(b, job)
		<-l.slots
		if !errors.Is(b.Err(), errCostly) {
			break
		}
	}
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return result, err
}

// budgetIn returns the budget of a job in a lane. The job rests while cheap ones need its processor.
func budgetIn(ctx context.Context, index int) (b *budget.Budget) {
	l, last := lanes[index], index == len(lanes)-1
	deadline, backstop := time.Now().Add(l.time), engine.Backstop(ctx, maxHeap)
	b = budget.New(exercise.Work, func() error {
		for index > 0 && len(lanes[0].slots) >= max(1, processors-1) && ctx.Err() == nil {
			before := time.Now()
			time.Sleep(rest)
			deadline = deadline.Add(time.Since(before))
		}
		switch late := time.Now().After(deadline); {
		case last && late:
			return budget.ErrExhausted
		case last:
			return backstop()
		case late || b.Spent() > l.work:
			return errCostly
		}
		return ctx.Err()
	})
	return b
}

// survive keeps one answer from ending the server, and from doing so again at each start.
func survive[T any](b *budget.Budget, job func(*budget.Budget) (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("marking failed: %v\n%s", cause, debug.Stack())
		}
	}()
	return job(b)
}

// turns lets each student have one job at a time.
type turns struct {
	mu   sync.Mutex
	held map[who]chan struct{} // closed when the turn is over
}

// who is a student of a class.
type who struct{ class, student string }

func (t *turns) take(ctx context.Context, w who) (release func(), err error) {
	for {
		t.mu.Lock()
		over, taken := t.held[w]
		if !taken {
			over = make(chan struct{})
			t.held[w] = over
		}
		t.mu.Unlock()
		if !taken {
			return func() {
				t.mu.Lock()
				defer t.mu.Unlock()
				delete(t.held, w)
				close(over)
			}, nil
		}
		select {
		case <-over:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
