package main

import (
	"cmp"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

// progressBar draws nothing for the first half second, nor away from a terminal. It keeps its own
// time, since a learner reports by its work, and does none while it waits for a program.
func progressBar(queries func() int) (report func(learn.Progress), erase func()) {
	if !isTerminal(os.Stderr) {
		return nil, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetWidth(20))
	var latest atomic.Pointer[learn.Progress]
	latest.Store(&learn.Progress{})
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := 500 * time.Millisecond; ; wait = 100 * time.Millisecond {
			select {
			case <-done:
				return
			case <-time.After(wait):
			}
			if p, asked := latest.Load(), queries(); p.Text != "" || p.Done > 0 || asked > 0 {
				bar.Describe(progressText(p.Text, asked))
				_ = bar.Set(min(int(p.Done*steps), steps-1)) // A bar that cannot be drawn is no loss.
			}
		}
	})
	report = func(p learn.Progress) { latest.Store(&learn.Progress{Text: p.Text, Done: p.Done}) }
	return report, func() {
		close(done)
		drawing.Wait()
		_ = bar.Clear()
	}
}

// progressText fits the rest of the bar's line, which could not be erased if it wrapped.
func progressText(text string, queries int) string {
	const barWidth = 32
	if queries > 0 {
		text = strings.TrimSuffix(strconv.Itoa(queries)+" queries, "+text, ", ")
	}
	width, _, _ := term.GetSize(int(os.Stderr.Fd()))
	if room, runes := cmp.Or(width, 80)-barWidth, []rune(text); room > 0 && len(runes) > room {
		text = string(runes[:room-1]) + "…"
	}
	return word.Escaped(text)
}
