// Command gramfold learns automata and grammars from examples, and works with
// the results. Results go to standard output, everything else to standard error.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

// An exitStatus is the error of a command that has already said what is wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	exitNegative exitStatus = 1
	exitBadInput exitStatus = 2
	exitBudget   exitStatus = 3
)

// maxHeap stops a run before it can take a laptop's whole memory.
var maxHeap uint64 = 4 << 30

// grace is the least time that a stage has, after --timeout, to hand over its best result.
const grace = 2 * time.Second

// A session is what all commands share.
type session struct {
	timeout time.Duration
	// files maps the sources that errors name to the files they were read from.
	files map[string]string
	// folders lists the files of each source that is a folder.
	folders map[string][]string
	// reading says what the files of a folder are read for.
	reading   samples.Purpose
	readStdin bool
	// outputPath is the value of -o, if the command has that flag.
	outputPath string
	// cachePath is the same for --cache.
	cachePath string
}

func main() {
	// Go cannot recover when the system refuses memory, so work must stop well before.
	// An array that grows needs room for its larger copy, and cannot use the holes that
	// its earlier copies left: in all, about three times its size.
	if room, capped := addressRoom(); capped && room/3 < maxHeap {
		maxHeap = room / 3
		debug.SetMemoryLimit(int64(room / 2))
	}
	delayCollection(firstHeap)
	s := &session{files: map[string]string{}, folders: map[string][]string{}}
	if err := s.root().Execute(); err != nil {
		os.Exit(int(s.explain(os.Stderr, err)))
	}
}

func (s *session) root() *cobra.Command {
	root := &cobra.Command{
		Use:     "gramfold",
		Version: version(),
		Short:   "Learn automata and grammars from examples",
		Long: `Gramfold learns automata and grammars from examples.

A missing SAMPLE, or "-", is standard input. In a folder, each file is one example.
Exit codes: 0 done, 1 a negative answer, 2 bad input or usage, 3 out of budget.`,
		Example: `  printf 'ab\naabb\naaabbb\n' | gramfold learn flat -o anbn.cg
  gramfold words anbn.cg --max-length 8
  gramfold convert anbn.cg -o anbn.svg`,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if s.timeout < 0 {
				return errors.New("--timeout cannot be negative")
			}
			return s.noteOutput(cmd)
		},
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, cmd := range []*cobra.Command{
		s.learn(), s.test(), s.words(), s.generate(), s.compare(), s.convert(), s.sample(), s.info(), s.link(),
		s.grade(),
	} {
		cmd.Flags().DurationVar(&s.timeout, "timeout", 0,
			"stop after this `time`, such as 30s; a search gives its best result so far")
		root.AddCommand(cmd)
	}
	root.AddCommand(learners(), serve(), backup(), classes(), deletion(), ltiCommands())
	return root
}

// version is what Go recorded of the module or its commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// arguments accepts from least to most arguments, and otherwise shows the usage.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// withTimeout returns a context that ends after --timeout. Each stage of a command
// takes its own, so that a search that timed out can still be written.
func (s *session) withTimeout() (context.Context, context.CancelFunc) {
	if s.timeout == 0 {
		return context.WithCancel(context.Background())
	}
	ctx, cancel := context.WithTimeout(context.Background(), s.timeout)
	// Readers and writers spend no budget, so only the end of the program stops them.
	overdue := time.AfterFunc(max(s.timeout, s.timeout+max(grace, s.timeout/4)), func() {
		note("gramfold: out of time")
		os.Exit(int(exitBudget))
	})
	return ctx, func() {
		overdue.Stop()
		cancel()
	}
}

// host returns the backstops of one stage, and a function that releases them.
func (s *session) host() (engine.Host, context.CancelFunc) {
	ctx, cancel := s.withTimeout()
	return hostOf(ctx), cancel
}

func hostOf(ctx context.Context) engine.Host { return engine.Host{Poll: engine.Backstop(ctx, maxHeap)} }

// within runs one stage of a command, which only the backstops can end.
func (s *session) within(stage func(*budget.Budget) error) error {
	host, release := s.host()
	defer release()
	return stage(host.Budget(budget.Unlimited))
}

// explain writes an error with its file and line, and the flags that
// would settle an ambiguity, and returns its exit code.
func (s *session) explain(w io.Writer, err error) exitStatus {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	fault := engine.FaultOf(err)
	var text strings.Builder
	fmt.Fprintf(&text, "gramfold: %s%s\n", s.position(fault), fault.Message)
	for _, reading := range fault.Readings {
		fmt.Fprintf(&text, "  --%s %s: %s\n", reading.Option, reading.Value, reading.Meaning)
	}
	for _, place := range fault.Places {
		fmt.Fprintf(&text, "  see %s\n", s.place(place))
	}
	fmt.Fprint(w, text.String())
	switch fault.Kind {
	case engine.Negative:
		return exitNegative
	case engine.OutOfBudget:
		return exitBudget
	}
	return exitBadInput
}

func (s *session) position(fault *engine.Fault) string {
	var parts []string
	if place := s.place(word.Place{Source: fault.Source, Line: fault.Line}); place != "" {
		parts = append(parts, place)
	}
	if fault.Column > 0 {
		parts = append(parts, fmt.Sprintf("column %d", fault.Column))
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, ", ") + ": "
}

// place names a file and its line, as far as they are known. An example from a folder is a whole file.
func (s *session) place(p word.Place) string {
	file := s.files[p.Source]
	switch name := s.fileAt(p); {
	case name != "":
		return word.Escaped(filepath.Join(file, name))
	case p.Line == 0:
		return file
	case file == "":
		return fmt.Sprintf("line %d", p.Line)
	}
	return fmt.Sprintf("%s, line %d", file, p.Line)
}

// note writes a line that is not part of the result.
func note(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
