package bolt

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.etcd.io/bbolt"
)

// together puts n writes in the queue while a commit is in hand, and returns their errors.
func together(s *Store, n int, write func(i int) error) []error {
	errs, held := make([]error, n), make(chan struct{})
	var writers sync.WaitGroup
	writers.Go(func() {
		_ = s.Update(func(*bbolt.Tx) error {
			close(held)
			for waiting := 0; waiting < n; runtime.Gosched() {
				s.lock.Lock()
				waiting = len(s.waiting)
				s.lock.Unlock()
			}
			return nil
		})
	})
	<-held
	for i := range n {
		writers.Go(func() { errs[i] = write(i) })
	}
	writers.Wait()
	return errs
}

func commits(t *testing.T, s *Store) (n int) {
	t.Helper()
	must(t, s.View(func(tx *bbolt.Tx) error { n = tx.ID(); return nil }))
	return n
}

func count(tx *bbolt.Tx) error {
	n, _, err := Get[int](tx.Bucket(Classes), "count")
	return errors.Join(err, Put(tx.Bucket(Classes), "count", n+1))
}

func TestWritesShareACommitAndFailAlone(t *testing.T) {
	s := open(t, t.TempDir())
	before, runs, refused := commits(t, s), 0, errors.New("refused")
	errs := together(s, 300, func(i int) error {
		return s.Update(func(tx *bbolt.Tx) error {
			runs++
			err := errors.Join(count(tx), Put(tx.Bucket(LTI), fmt.Sprint(i), i))
			switch i % 3 {
			case 1:
				return refused
			case 2:
				panic("a secret")
			}
			return err
		})
	})
	all := contents(t, s)
	for i, err := range errs {
		_, kept := all[fmt.Sprint("lti/", i)]
		want := []error{nil, refused, errPanicked}[i%3]
		if !errors.Is(err, want) || kept != (want == nil) || strings.Contains(fmt.Sprint(err), "a secret") {
			t.Errorf("write %d: kept %v, error %v", i, kept, err)
		}
	}
	if n := commits(t, s) - before; all["classes/count"] != "100" || n != 2 || runs != 600 {
		t.Errorf("counted %s in %d commits and %d runs", all["classes/count"], n, runs)
	}
}

func TestAWriteDoesNotFailByWhatAFailureLeft(t *testing.T) {
	s := open(t, t.TempDir())
	errs := together(s, 40, func(i int) error {
		return s.Update(func(tx *bbolt.Tx) error {
			if i%2 == 0 {
				return errors.Join(Put(tx.Bucket(LTI), "left", true), errors.New("refused"))
			}
			if _, left, _ := Get[bool](tx.Bucket(LTI), "left"); left {
				return errors.New("harmed")
			}
			return count(tx)
		})
	})
	if got := contents(t, s)["classes/count"]; got != "20" {
		t.Errorf("counted %s, with errors %v", got, errs)
	}
}

// BenchmarkBurst times each of 300 small writes that start together.
func BenchmarkBurst(b *testing.B) {
	s, err := Open(b.TempDir())
	must(b, err)
	defer s.Close()
	s.Cap = 1 << 30
	var all []time.Duration
	for b.Loop() {
		var writers sync.WaitGroup
		took, began := make([]time.Duration, 300), time.Now()
		for i := range took {
			writers.Go(func() {
				err := s.Update(func(tx *bbolt.Tx) error {
					return Put(tx.Bucket(Classes), fmt.Sprint(i), strings.Repeat("x", 1000))
				})
				if took[i] = time.Since(began); err != nil {
					b.Error(err)
				}
			})
		}
		writers.Wait()
		all = append(all, took...)
	}
	slices.Sort(all)
	b.ReportMetric(all[len(all)*95/100].Seconds()*1000, "p95-ms")
}
