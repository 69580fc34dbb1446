package oracle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/word"
)

// A Check describes a program that is run on a file for each query, and says yes by exit code 0.
type Check struct {
	// Command has {} where the file's path goes. Without that, the file is its standard input.
	Command string
	// Extension ends the file's name. It is a dot with letters or digits, or "".
	Extension string
	// Originals holds the examples as the user wrote them.
	Originals []string
	Jobs      int
	// Patience is the time limit of one run. If Adapts is set, a quick program gets less.
	Patience time.Duration
	Adapts   bool
}

const placeholder = "{}"

// The answers of a check. Only the first is a yes. That of a hang goes on with the time limit.
const (
	accepted = "1"
	refused  = "0"
	crashed  = "crash"
	hung     = "hang "
)

// Mutated inputs often make a program loop, and each would cost the whole time limit. So after
// enough runs to know its pace, a program gets a generous multiple of its slowest.
const (
	pacingRuns    = 20
	paceMargin    = 20
	leastPatience = 2 * time.Second
)

// A Checker runs a [Check]. Its files are in a folder that only the user can read.
type Checker struct {
	Check
	ctx      context.Context
	log      *Log
	folder   string
	files    atomic.Int64
	words    []string // of a command that needs no shell
	spelling spelling
	// running is held for reading by each run, so that the folder goes only after the last.
	running sync.RWMutex
	remove  func() error

	mutex   sync.Mutex // for the rest
	tally   tally
	member  *string // a text that the program has accepted
	timed   int
	slowest time.Duration
}

// NewChecker readies a check. When ctx ends, its programs are killed and its files removed.
func NewChecker(ctx context.Context, check Check, log *Log) (*Checker, error) {
	folder, err := os.MkdirTemp("", "gramfold-")
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for the files of --check: %w", err)
	}
	ctx, cancel := context.WithCancel(ctx)
	c := &Checker{Check: check, ctx: ctx, log: log, folder: folder, words: plainWords(check.Command)}
	c.spelling = newSpelling(check.Originals)
	c.remove = sync.OnceValue(func() error {
		cancel()
		c.running.Lock()
		defer c.running.Unlock()
		return os.RemoveAll(folder)
	})
	context.AfterFunc(ctx, func() { _ = c.remove() }) // Close returns the error.
	return c, nil
}

// Close kills the programs that are running, and removes their files. Any goroutine may call it.
func (c *Checker) Close() error { return c.remove() }

// Source returns the checker as the source of answers to words over an alphabet.
func (c *Checker) Source(alphabet *word.Alphabet) teacher.Batch { return checkSource{c, alphabet} }

type checkSource struct {
	*Checker
	alphabet *word.Alphabet
}

func (s checkSource) Accepts(_ *budget.Budget, w word.Word) (bool, error) {
	return s.ask(s.alphabet.Plain(w))
}

func (s checkSource) AcceptsEach(_ *budget.Budget, words []word.Word) ([]bool, error) {
	answers := make([]bool, len(words))
	done, err := s.each(len(words), func(i int) (err error) {
		answers[i], err = s.ask(s.alphabet.Plain(words[i]))
		return err
	})
	return answers[:done], err
}

// each calls do for 0 to n-1, on as many goroutines as there are jobs. It starts no call after one
// has failed, and returns the first index that failed, with its error, or else n.
func (c *Checker) each(n int, do func(int) error) (int, error) {
	faults := make([]error, n)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(c.Jobs, n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if faults[i] = do(i); faults[i] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	workers.Wait()
	for i, err := range faults {
		if err != nil {
			return i, err
		}
	}
	return n, nil
}

func (c *Checker) ask(text string) (bool, error) {
	text = c.spelling.of(text)
	answer, found := c.recall(text)
	if !found {
		var err error
		if answer, err = c.judge(text); err == nil {
			err = c.log.add(text, answer)
		}
		if err != nil {
			return false, err
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.tally.add(text, answer)
	if answer == accepted && (c.member == nil || len(text) < len(*c.member)) {
		c.member = &text
	}
	return answer == accepted, nil
}

// recall takes an answer from the log. A hang is no answer once the user allows more time.
func (c *Checker) recall(text string) (answer string, found bool) {
	for {
		answer, found = c.log.take(text)
		limit, isHang := strings.CutPrefix(answer, hung)
		if waited, _ := time.ParseDuration(limit); !isHang || c.Adapts || waited >= c.Patience {
			return answer, found
		}
	}
}

// judge runs the program on a text. The exit codes by which a shell says that it cannot run a command
// are also a no from some programs, such as a shell. They are taken as one if a member still gets a yes.
func (c *Checker) judge(text string) (string, error) {
	end, err := c.run(text, nil)
	if err != nil || !end.unrunnable {
		return end.answer, err
	}
	c.mutex.Lock()
	member := c.member
	c.mutex.Unlock()
	var output complaint
	end, err = c.run(*cmp.Or(member, &text), &output)
	if err == nil && end.unrunnable {
		err = cannotRun(end, &output)
	}
	return refused, err
}

func cannotRun(end ending, output *complaint) error {
	return fmt.Errorf("the command of --check cannot be run (%s)%s", end.how, output)
}

// An ending is the outcome of one run.
type ending struct {
	answer     string
	how        string // such as "exit status 1"
	unrunnable bool
}

// run runs the program once. Its output is discarded unless there is a complaint to take it.
func (c *Checker) run(text string, output *complaint) (ending, error) {
	c.running.RLock()
	defer c.running.RUnlock()
	if err := engine.Ended(c.ctx); err != nil {
		return ending{}, err
	}
	path := filepath.Join(c.folder, "input"+strconv.FormatInt(c.files.Add(1), 10)+c.Extension)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return ending{}, fmt.Errorf("cannot write a file for --check: %w", err)
	}
	defer os.Remove(path)
	limit, start := c.limit(), time.Now()
	ctx, cancel := context.WithTimeout(c.ctx, limit)
	defer cancel()
	state, err := c.execute(ctx, path, output)
	if err == nil && wasInterrupted(state) { // The signal may be on its way to us too, and then this is no answer.
		select {
		case <-ctx.Done():
		case <-time.After(farewell):
		}
	}
	switch stopped := engine.Ended(c.ctx); {
	case stopped != nil && (err != nil || !state.Success()):
		return ending{}, stopped
	case ctx.Err() != nil && (err != nil || wasKilled(state)):
		return ending{answer: hung + limit.String(), how: "no end within " + limit.String()}, nil
	case err != nil:
		return ending{}, fmt.Errorf("the command of --check cannot be run: %w", err)
	}
	c.notePace(time.Since(start))
	end := ending{answer: refused, how: state.String(), unrunnable: isUnrunnable(state)}
	if state.Success() {
		end.answer = accepted
	} else if isCrash(state) {
		end.answer = crashed
	}
	return end, nil
}

// execute returns an error only if the program did not start.
func (c *Checker) execute(ctx context.Context, path string, output *complaint) (*os.ProcessState, error) {
	var input *os.File
	if !strings.Contains(c.Command, placeholder) {
		var err error
		if input, err = os.Open(path); err != nil {
			return nil, err
		}
		defer input.Close()
	}
	var err error
	// Where plain words do not start, as a script with no #! does not, the shell has its try.
	for cmd := range commands(ctx, c.Command, c.words, path) {
		if input != nil {
			cmd.Stdin = input
		}
		if output != nil {
			cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output.out, &output.err, farewell
		}
		if err = cmd.Run(); cmd.ProcessState != nil {
			killLeftovers(cmd)
			return cmd.ProcessState, nil
		}
	}
	return nil, err
}

func (c *Checker) limit() time.Duration {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.Adapts || c.timed < pacingRuns {
		return c.Patience
	}
	return min(c.Patience, max(leastPatience, (paceMargin*c.slowest).Round(time.Second)))
}

func (c *Checker) notePace(took time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.timed, c.slowest = c.timed+1, max(c.slowest, took)
}

// A Refusal says that the program does not accept an example.
type Refusal struct {
	Index  int // of the example
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// vetTries is how often an example must be refused, so that a flaky program does not end a run.
const vetTries = 3

// Vet runs the program on each example, and returns a [*Refusal] for the first that it does
// not accept. The learner gets the answers, so no example is run again for it.
func (c *Checker) Vet(examples []string) error {
	var distinct []int
	seen := map[string]bool{}
	for i, text := range examples {
		if !seen[text] {
			seen[text], distinct = true, append(distinct, i)
		}
	}
	at, err := c.each(len(distinct), func(i int) error { return c.vet(c.spelling.of(examples[distinct[i]])) })
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		refusal.Index = distinct[at]
	}
	return err
}

// vet logs no refusal, since the user's next step is to mend the program.
func (c *Checker) vet(text string) error {
	answer, _ := c.log.take(text)
	for try := 1; answer != accepted; try++ {
		var output *complaint
		if try > 1 {
			output = &complaint{}
		}
		end, err := c.run(text, output)
		switch answer = end.answer; {
		case err != nil:
			return err
		case answer == accepted:
			if err := c.log.add(text, answer); err != nil {
				return err
			}
		case strings.HasPrefix(answer, hung):
			return &Refusal{Reason: "the command of --check hangs on this example (" + end.how +
				"); if it is only slow, give a longer --oracle-timeout"}
		case try == vetTries && end.unrunnable:
			return cannotRun(end, output)
		case try == vetTries:
			return &Refusal{Reason: fmt.Sprintf("the command of --check refuses this example (%s)%s", end.how, output)}
		}
	}
	c.log.hold(text, accepted)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.member = &text
	return nil
}

// Notes says what the user should know of the program's answers so far.
func (c *Checker) Notes() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.tally.notes()
}
