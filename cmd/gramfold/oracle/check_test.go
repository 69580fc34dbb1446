//go:build unix

package oracle

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

func newChecker(ctx context.Context, t *testing.T, command string, jobs int) *Checker {
	t.Helper()
	c, err := NewChecker(ctx, Check{Command: command, Jobs: jobs, Patience: time.Minute}, &Log{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func newPipe(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PIPE", path)
	return path
}

// The two checks meet at a pipe, so neither ends unless both run.
func TestChecksRunAtOnce(t *testing.T) {
	newPipe(t)
	c := newChecker(t.Context(), t, `if [ "$(cat {})" = a ]; then echo > "$PIPE"; else ! cat "$PIPE"; fi`, 2)
	answers, err := c.Source(word.NewAlphabet("a", "b")).AcceptsEach(nil, []word.Word{{0}, {1}})
	if err != nil || !slices.Equal(answers, []bool{true, false}) {
		t.Errorf("the answers are %v, %v", answers, err)
	}
}

// A grandchild holds a pipe open, so its end shows that the whole group was killed.
func TestAStopKillsTheGroupAndKeepsEarlierAnswers(t *testing.T) {
	path := newPipe(t)
	ctx, stop := context.WithCancelCause(t.Context())
	c := newChecker(ctx, t, `[ "$(cat {})" = a ] || { sleep 3600 > "$PIPE" & wait; }`, 1)
	ended := make(chan error)
	go func() {
		pipe, err := os.Open(path)
		stop(budget.Exhausted("stopped"))
		if err == nil {
			_, err = io.ReadAll(pipe)
			err = errors.Join(err, pipe.Close())
		}
		ended <- err
	}()
	answers, err := c.Source(word.NewAlphabet("a", "b")).AcceptsEach(nil, []word.Word{{0}, {1}, {0, 0}})
	if !errors.Is(err, budget.ErrExhausted) || !slices.Equal(answers, []bool{true}) {
		t.Errorf("the answers are %v, %v", answers, err)
	}
	if err := errors.Join(<-ended, c.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(c.folder); err == nil || c.log.Queries() != 1 {
		t.Errorf("the folder is left, or %d answers are logged and not 1", c.log.Queries())
	}
}

func TestAQuickProgramGetsLessTime(t *testing.T) {
	c := &Checker{Check: Check{Patience: 10 * time.Second, Adapts: true}}
	for range pacingRuns {
		if c.limit() != c.Patience {
			t.Fatalf("the limit is %s before the pace is known", c.limit())
		}
		c.notePace(time.Millisecond)
	}
	for _, step := range [][2]time.Duration{
		{0, leastPatience}, {200 * time.Millisecond, 4 * time.Second}, {time.Second, c.Patience},
	} {
		if c.notePace(step[0]); c.limit() != step[1] {
			t.Errorf("after a run of %s the limit is %s, want %s", step[0], c.limit(), step[1])
		}
	}
}

func TestALogReplaysVotesInOrder(t *testing.T) {
	path, votes := filepath.Join(t.TempDir(), "cache"), []string{refused, accepted, accepted}
	var first, second Log
	err := first.Open(path, "owner")
	for _, vote := range votes {
		err = errors.Join(err, first.add("a\t\"\n", vote))
	}
	if err = errors.Join(err, first.Close(), second.Open(path, "owner"), second.Close()); err != nil {
		t.Fatal(err)
	}
	for _, want := range append(votes, "") {
		if got, _ := second.take("a\t\"\n"); got != want {
			t.Errorf("replayed %q, want %q", got, want)
		}
	}
}
