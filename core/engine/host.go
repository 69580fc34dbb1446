package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/gramfold/gramfold/core/budget"
)

// A Host connects a request to its caller. Either function may be nil.
type Host struct {
	// Poll is the hook of every budget: an error from it ends the work in hand.
	Poll func() error
	// Progress is called with the JSON of a progress report, a few times a second.
	Progress func(body []byte)
}

// Budget returns a fresh budget that the host can end.
func (h Host) Budget(limit int64) *budget.Budget { return budget.New(limit, h.Poll) }

func (h Host) poll() error {
	if h.Poll == nil {
		return nil
	}
	return h.Poll()
}

// Pause calls Poll between steps that spend no budget. Running out of
// budget does not end a request here, so that a best result is still shown.
func (h Host) Pause() error {
	if err := h.poll(); !errors.Is(err, budget.ErrExhausted) {
		return err
	}
	return nil
}

// heapEvery is the time between looks at the heap, each of which stops the
// world. A run allocates a few tens of megabytes meanwhile.
const heapEvery = 25 * time.Millisecond

// Backstop returns a hook for [Host.Poll] that ends work when ctx does, or when
// the heap nears maxHeap bytes. A deadline and the heap both count as running
// out of budget, so a search still gives its best result.
func Backstop(ctx context.Context, maxHeap uint64) func() error {
	looked := time.Now()
	return func() error {
		if err := Ended(ctx); err != nil || time.Since(looked) < heapEvery {
			return err
		}
		looked = time.Now()
		if heapSize() <= maxHeap {
			return nil
		}
		// Going on with a heap that is nearly all live would be all collection.
		runtime.GC()
		if heapSize() <= maxHeap/4*3 {
			return nil
		}
		return budget.Exhausted(fmt.Sprintf("out of memory: the limit is %d MB", maxHeap>>20))
	}
}

// Ended returns why ctx has ended, or nil. A deadline counts as running out of budget.
func Ended(ctx context.Context) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return budget.Exhausted("out of time")
	}
	return context.Cause(ctx)
}

func heapSize() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
