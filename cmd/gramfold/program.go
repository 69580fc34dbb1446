package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/cmd/gramfold/oracle"
	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/word"
)

// maxJobs is far past any gain, and within a system's limit on processes.
const maxJobs = 1024

// oracleFlags describe a program as the teacher.
type oracleFlags struct {
	oracle, check, cache, alphabet string
	jobs                           int
	patience                       time.Duration
	patienceGiven, mealy           bool
}

func (o *oracleFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.oracle, "oracle", "",
		"make the program `CMD` the teacher: it reads a query a line, and answers 1 or 0")
	flags.StringVar(&o.check, "check", "",
		"make `CMD` the teacher: it is run on a file, whose path replaces {}, and says yes by exit code 0")
	flags.IntVar(&o.jobs, "jobs", 0, "run `N` checks at once (default: one for each core)")
	flags.StringVar(&o.cache, "cache", "", "keep the program's answers in `FILE`, so that a stopped run resumes")
	flags.BoolVar(&o.mealy, "mealy", false,
		"the teacher is a Mealy machine: an oracle answers with an output for each symbol")
	flags.DurationVar(&o.patience, "oracle-timeout", 10*time.Second, "the longest `time` to wait for one answer or check")
	flags.StringVar(&o.alphabet, "alphabet", "", "add `SYMBOLS` to those of the sample, as in \"ab\" or \"push pop\"")
}

func (o *oracleFlags) validate(cmd *cobra.Command, id string) error {
	learner, err := catalog.Find(id)
	if err != nil {
		return err
	}
	has := cmd.Flags().Changed
	o.patienceGiven = has("oracle-timeout")
	given, flag := has("oracle") || has("check"), "--oracle"
	if has("check") {
		flag = "--check"
	}
	switch {
	case has("oracle") && has("check"):
		return errors.New("give either --oracle or --check, not both")
	case given && has("target"):
		return fmt.Errorf("give either --target or %s, not both", flag)
	case given && !learner.Needs.Membership && !learner.Needs.Any:
		return fmt.Errorf("%s asks no queries, so it has no use for %s", learner.ID, flag)
	case given && strings.TrimSpace(o.oracle+o.check) == "":
		return fmt.Errorf("%s needs a command", flag)
	case o.mealy && has("check"):
		return errors.New("a --check says only yes or no; a Mealy machine needs --oracle")
	case o.mealy && !learner.Needs.Equivalence && (!learner.Needs.Any || !given):
		return fmt.Errorf("%s does not learn Mealy machines; --mealy is for lstar and lsharp", learner.ID)
	case learner.Needs.Equivalence && has("examples"):
		return fmt.Errorf("%s needs no examples, so it has no use for --examples", learner.ID)
	case o.patience <= 0:
		return errors.New("--oracle-timeout must be more than 0")
	case has("jobs") && !has("check"):
		return errors.New("--jobs is how many runs of a --check go at once, and there is none")
	case has("jobs") && (o.jobs < 1 || o.jobs > maxJobs):
		return fmt.Errorf("--jobs must be from 1 to %d", maxJobs)
	case has("cache") && !given:
		return errors.New("--cache keeps the answers of an --oracle or a --check, and there is none")
	case has("cache") && (o.cache == "" || o.cache == "-"):
		return errors.New("--cache needs the name of a file")
	case learner.Needs.Membership && !given && !has("target"):
		return fmt.Errorf("%s needs a teacher to say which other strings are in the language: give --target MODEL or "+
			"--oracle CMD, or --check 'CMD {}'", learner.ID)
	}
	return nil
}

// A program is the teacher of one run. If the flags name none, it does nothing.
type program struct {
	oracleFlags
	ctx     context.Context
	log     oracle.Log
	checker atomic.Pointer[oracle.Checker]
	started *oracle.Program
	unwatch func()
}

// openProgram readies the teacher. No command is run until the request has been read.
func (s *session) openProgram(ctx context.Context, flags oracleFlags, examples string) (*program, error) {
	p := &program{oracleFlags: flags, ctx: ctx, unwatch: func() {}}
	if p.oracle == "" && p.check == "" {
		return p, nil
	}
	owner := "--oracle " + strconv.Quote(p.oracle)
	if p.check != "" {
		owner = "--check " + strconv.Quote(p.check) + " on *" + s.extension()
	} else if p.mealy {
		owner += " --mealy"
	}
	if err := s.openCache(&p.log, owner); err != nil {
		return nil, err
	}
	p.watchSignals()
	if p.check != "" {
		checker, err := oracle.NewChecker(p.ctx, oracle.Check{
			Command: p.check, Extension: s.extension(), Jobs: cmp.Or(p.jobs, runtime.GOMAXPROCS(0)),
			Patience: p.patience, Adapts: !p.patienceGiven, Originals: samples.Originals(examples),
		}, &p.log)
		if err != nil {
			return nil, cmp.Or(err, p.close())
		}
		p.checker.Store(checker)
	}
	return p, nil
}

func (s *session) openCache(log *oracle.Log, owner string) error {
	if s.cachePath == "" {
		return nil
	}
	for _, folder := range []string{s.files[word.Examples], s.files[word.CounterExamples]} {
		if isIn(folder, s.cachePath) {
			return fmt.Errorf("--cache %s would be an example in the next run: keep it outside %s", s.cachePath, folder)
		}
	}
	if err := log.Open(s.cachePath, owner); err != nil {
		return err
	}
	cache, err := os.Stat(s.cachePath)
	if output, _ := os.Stdout.Stat(); err == nil && (os.SameFile(cache, output) || sameFile(s.cachePath, s.outputPath)) {
		err = fmt.Errorf("the result would overwrite --cache %s: write to another file", s.cachePath)
	}
	if err != nil {
		return errors.Join(err, log.Close())
	}
	return nil
}

// echo is how soon a second signal is taken for a copy of the first, as timeout(1) and npm send one.
const echo = 200 * time.Millisecond

// watchSignals makes a first Ctrl-C end the asking as a time-out does, and a second leave at once. The
// program is outside the terminal's process group, and would outlive either.
func (p *program) watchSignals() {
	ctx, stop := context.WithCancelCause(p.ctx)
	p.ctx = ctx
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		var first time.Time
		for range signals {
			if first.IsZero() {
				first = time.Now()
				stop(budget.Exhausted("stopped"))
			} else if time.Since(first) > echo {
				if checker := p.checker.Load(); checker != nil {
					_ = checker.Close()
				}
				note("\ngramfold: stopped")
				os.Exit(int(exitBudget))
			}
		}
	}()
	p.unwatch = func() {
		if ctx.Err() == nil { // Otherwise an echo may be on its way.
			signal.Stop(signals)
			close(signals)
		}
		stop(nil)
	}
}

// prepare reads a request, with the program as its teacher. A check reads lines as text unless the user says otherwise.
func (p *program) prepare(request engine.LearnRequest) (*engine.Job, error) {
	added := engine.Oracle{Symbols: samples.ReadAlphabet(p.alphabet), Mealy: p.mealy, Text: p.check != ""}
	start := func(alphabet *word.Alphabet) (_ *oracle.Program, err error) {
		p.started, err = oracle.Start(p.ctx, p.oracle, alphabet, p.patience, &p.log)
		return p.started, err
	}
	switch {
	case p.check != "":
		added.Source = func(a *word.Alphabet) (teacher.Source, error) { return p.checker.Load().Source(a), nil }
		if stated, _ := samples.CutNotation(request.Examples); word.NewAlphabet(added.Symbols...).Graphemes() {
			request.Reader["symbols"] = cmp.Or(request.Reader["symbols"], stated.Symbols, "text")
		}
	case p.oracle != "":
		added.Source = func(a *word.Alphabet) (teacher.Source, error) { return start(a) }
		if p.mealy {
			added.Writer = func(a *word.Alphabet) (teacher.Writer, error) { return start(a) }
		}
	}
	return engine.Prepare(hostOf(p.ctx), request, added)
}

// vet names the first example that a check refuses.
func (p *program) vet(sample *word.Sample) error {
	checker := p.checker.Load()
	if checker == nil {
		return nil
	}
	texts := make([]string, len(sample.Positive))
	for i, e := range sample.Positive {
		texts[i] = sample.Alphabet.Plain(e.Word)
	}
	err := checker.Vet(texts)
	if refusal, ok := errors.AsType[*oracle.Refusal](err); ok {
		place := sample.Positive[refusal.Index].Place()
		return &word.Error{Source: place.Source, Line: place.Line, Message: refusal.Reason}
	}
	return err
}

// stopNote says why the asking ended early, or is "" if it did not.
func (p *program) stopNote() string {
	cause := engine.Ended(p.ctx)
	if cause == nil || p.oracle == "" && p.check == "" {
		return ""
	}
	advice := "With --cache FILE, a stopped run can be resumed."
	if p.cache != "" {
		advice = "The same command resumes it."
	}
	return fmt.Sprintf("The run is incomplete (%v, after %d queries): this is its best result so far. %s", cause,
		p.log.Queries(), advice)
}

// close ends the program, and says what was odd in its answers.
func (p *program) close() (err error) {
	defer p.unwatch()
	if checker := p.checker.Load(); checker != nil {
		if err := checker.Close(); err != nil {
			note("Some temporary files are left: %v.", err)
		}
		for _, text := range checker.Notes() {
			note("%s", text)
		}
	} else if p.started != nil {
		err = p.started.Close()
	}
	return errors.Join(err, p.log.Close())
}
