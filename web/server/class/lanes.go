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

// lanes belongs to the process, as the processors do. Starting again wastes a fraction
// of a costly job's work, and in return a job that waits holds no memory.
var lanes = []lane{
	{make(chan struct{}, 2*runtime.GOMAXPROCS(0)), exercise.Work / 64, time.Second},
	{make(chan struct{}, runtime.GOMAXPROCS(0)), exercise.Work / 8, 5 * time.Second},
	{make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)), exercise.Work, time.Minute},
}

// maxHeap stops a job in the last lane.
const maxHeap = 1 << 30

var errCostly = errors.New("the job is too costly for its lane")

// compute runs a job with the budget that it has in the page, so that it has the same result.
func compute[T any](ctx context.Context, job func(*budget.Budget) (T, error)) (result T, err error) {
	for i, l := range lanes {
		select {
		case l.slots <- struct{}{}:
		case <-ctx.Done():
			return result, ctx.Err()
		}
		b, cancel := l.budget(ctx, i == len(lanes)-1)
		result, err = survive(b, job)
		cancel()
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

func (l lane) budget(ctx context.Context, last bool) (b *budget.Budget, cancel func()) {
	ctx, cancel = context.WithTimeout(ctx, l.time)
	if last {
		return budget.New(exercise.Work, engine.Backstop(ctx, maxHeap)), cancel
	}
	b = budget.New(exercise.Work, func() error {
		if b.Spent() > l.work || ctx.Err() != nil {
			return errCostly
		}
		return nil
	})
	return b, cancel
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
