package lti

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"go.etcd.io/bbolt"
)

const (
	// maxPause is how long a score may wait after a platform has come back.
	maxPause = 5 * time.Minute
	// maxDenials, with pauses that double, outlasts two minutes of a rate limit or a clock's
	// skew. A score that is still refused is for a non-student, or a closed course.
	maxDenials = 8
	// A column is looked for each hour for a week, and again after any launch.
	searchPause = time.Hour
	maxSearches = 7 * 24
	// storePause follows a failure of the store itself.
	storePause = 10 * time.Second
)

func (o *Outbox) wake() {
	select {
	case o.woken <- struct{}{}:
	default:
	}
}

// Run sends scores until ctx ends: one at a time to each platform, so that they stay in
// order, and to all platforms at once, so that one that is down delays no other.
func (o *Outbox) Run(ctx context.Context) {
	var senders sync.WaitGroup
	defer senders.Wait()
	for {
		due, wait, err := o.due()
		if err != nil {
			o.log(err)
			wait = storePause
		}
		for platform, keys := range due {
			if o.sending.tryLock(platform) {
				senders.Go(func() {
					defer o.wake()
					defer o.sending.unlock(platform)
					o.work(ctx, keys)
				})
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-o.woken:
		case <-time.After(wait):
		}
	}
}

// due returns the keys of the jobs that are due, by platform, and the time until the next.
func (o *Outbox) due() (keys map[string][]string, wait time.Duration, err error) {
	keys, wait = map[string][]string{}, maxPause
	now := o.now()
	err = o.store.View(func(tx *bbolt.Tx) error {
		return jobs.each(tx, "", func(key string, j job) error {
			if j.Parked {
				return nil
			}
			if j.Due.After(now) {
				wait = min(wait, j.Due.Sub(now))
				return nil
			}
			id, _ := splitKey(key)
			b, _, err := bindings.get(tx, id)
			keys[b.Platform] = append(keys[b.Platform], key)
			return err
		})
	})
	return keys, wait, err
}

func (o *Outbox) work(ctx context.Context, keys []string) {
	for _, key := range keys {
		if ctx.Err() != nil {
			return
		}
		if err := o.try(ctx, key); err != nil {
			o.log(err)
			select {
			case <-ctx.Done():
			case <-time.After(storePause):
			}
		}
	}
}

// A task is a job with all that it needs, as the store had it at one moment.
type task struct {
	job
	key, class string
	search     bool
	binding    binding
	result     result
	platform   Platform
}

// loadTask finds none if the job is done.
func loadTask(tx *bbolt.Tx, key string) (t task, found bool, err error) {
	id, student := splitKey(key)
	t = task{key: key, class: id, search: student == ""}
	var errs [4]error
	t.job, found, errs[0] = jobs.get(tx, key)
	t.binding, _, errs[1] = bindings.get(tx, id)
	t.result, _, errs[2] = results.get(tx, key)
	t.platform, _, errs[3] = platforms.get(tx, t.binding.Platform)
	return t, found, cmp.Or(errs[:]...)
}

// try does a job once, and records the outcome. Its error is the store's.
func (o *Outbox) try(ctx context.Context, key string) error {
	var t task
	var found bool
	err := o.store.View(func(tx *bbolt.Tx) (err error) {
		t, found, err = loadTask(tx, key)
		return err
	})
	if err != nil || !found || t.Parked || t.Due.After(o.now()) {
		return err
	}
	var column string
	var failure error
	stamp := t.result.nextStamp(o.now())
	switch {
	case t.platform.ID == "":
		failure = &denial{reason: "the course platform is no longer registered"}
	case t.search:
		column, failure = o.findColumn(ctx, t.platform, t.binding)
	default:
		failure = o.postScore(ctx, t.platform, t.binding.Endpoint.LineItem, t.result, stamp)
	}
	if failure != nil && ctx.Err() != nil {
		return nil //nolint:nilerr // The server is stopping, and the job stays due.
	}
	if failure != nil && explain(failure) != t.Fault {
		o.log(fmt.Errorf("a score for platform %s is not delivered: %w", t.binding.Platform, failure))
	}
	// If a full store refused this, the score would be sent for ever.
	return o.store.UpdatePastCap(func(tx *bbolt.Tx) error {
		current, found, err := loadTask(tx, key)
		switch {
		case err != nil || !found:
			return err
		case t.search:
			return o.searched(tx, current, column, failure)
		}
		return o.sent(tx, t, current, stamp, failure)
	})
}

func (o *Outbox) searched(tx *bbolt.Tx, t task, column string, failure error) error {
	if failure != nil {
		return jobs.put(tx, t.key, t.failed(failure, o.now()))
	}
	found := t.binding.Endpoint
	found.LineItem = column
	return cmp.Or(jobs.delete(tx, t.key), o.rebind(tx, t.class, t.binding, found))
}

// sent records a try at a score. The score or its column may have changed meanwhile.
func (o *Outbox) sent(tx *bbolt.Tx, tried, t task, stamp time.Time, failure error) error {
	same := *t.result.Score == *tried.result.Score && t.binding.Endpoint.LineItem == tried.binding.Endpoint.LineItem
	t.result.Stamp, t.result.Delivered = stamp, same && failure == nil
	if err := results.put(tx, t.key, t.result); err != nil {
		return err
	}
	if !same || failure == nil {
		return cmp.Or(jobs.delete(tx, t.key), o.queue(tx, t.key, t.result))
	}
	// A column that has gone may have been made anew, at another address.
	denied, _ := errors.AsType[*denial](failure)
	if denied != nil && denied.status == http.StatusNotFound && t.Denials == 0 && t.binding.Endpoint.readScope() != "" {
		if err := o.schedule(tx, keyOf(t.class, ""), o.now()); err != nil {
			return err
		}
	}
	return jobs.put(tx, t.key, t.failed(failure, o.now()))
}

// failed returns the job after a try that failed. A platform that is down is tried for ever.
func (j job) failed(failure error, now time.Time) job {
	pause := time.Second << min(j.Tries, 12)
	j.Tries, j.Fault = j.Tries+1, explain(failure)
	switch {
	case errors.Is(failure, errNoColumn):
		j.Due, j.Parked = now.Add(min(pause, searchPause)), j.Tries > maxSearches
		return j
	case errors.As(failure, new(*denial)):
		j.Denials++
	}
	j.Due, j.Parked = now.Add(min(pause, maxPause)), j.Denials >= maxDenials
	return j
}
