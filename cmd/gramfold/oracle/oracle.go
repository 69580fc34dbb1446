// Package oracle makes a program a teacher.
//
// A [Program] is started once, by the shell. It reads a query a line, as symbols
// with a space between them, and writes an answer a line. Its standard error is
// ours, so its own complaints reach the user.
//
// A [Checker] runs its program on a file for each query. A [Log] keeps the answers of either.
package oracle

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
	"unicode"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

// maxAnswer bounds a line from a program that never ends one.
const maxAnswer = 1 << 20

// farewell is how long a program has to exit once its input is closed.
const farewell = 500 * time.Millisecond

// A Program is a running oracle. It is not safe for concurrent use.
type Program struct {
	ctx      context.Context
	log      *Log
	cmd      *exec.Cmd
	queries  io.WriteCloser
	answers  *bufio.Reader
	alphabet *word.Alphabet
	names    []string // of the symbols, as they are sent
	line     []byte
	patience time.Duration
	// watchdog kills the program, which ends any read or write that waits on it.
	watchdog *time.Timer
}

// Start runs command, which must answer each query within patience. The program
// and its children are killed when ctx ends.
func Start(
	ctx context.Context, command string, alphabet *word.Alphabet, patience time.Duration, log *Log,
) (*Program, error) {
	cmd := shell(ctx, command)
	cmd.Stderr = os.Stderr
	queries, errIn := cmd.StdinPipe()
	answers, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return nil, fmt.Errorf("cannot start the oracle: %w", err)
	}
	p := &Program{
		ctx: ctx, cmd: cmd, queries: queries, answers: bufio.NewReaderSize(answers, maxAnswer), alphabet: alphabet,
		patience: patience, log: log,
	}
	for _, name := range alphabet.Names() {
		if strings.ContainsFunc(name, unicode.IsSpace) {
			name = word.InQuotes(name)
		}
		p.names = append(p.names, name)
	}
	p.watchdog = time.AfterFunc(patience, func() {
		_ = cmd.Cancel() // It fails only if the program has already gone.
		_ = answers.Close()
	})
	p.watchdog.Stop()
	return p, nil
}

// Accepts asks whether w is in the language.
func (p *Program) Accepts(_ *budget.Budget, w word.Word) (bool, error) {
	answer, err := p.answer(w, func(answer string) error {
		if isVerdict(answer) {
			return nil
		}
		return fmt.Errorf("the oracle answered %s to %s; an answer is a line with 1 or 0, unless --mealy is given",
			word.Excerpt(answer), p.quote(w))
	})
	return answer == "1", err
}

// Write asks what a Mealy machine writes for w: one output for each symbol.
func (p *Program) Write(_ *budget.Budget, w word.Word) (outputs []string, err error) {
	_, err = p.answer(w, func(answer string) error {
		if p.answers.Buffered() > 0 {
			return p.outOfStep()
		}
		if outputs = samples.ReadOutputs(answer, len(w)); len(outputs) == len(w) {
			return nil
		}
		return fmt.Errorf("the oracle answered %s to %s; with --mealy an answer has one output for each symbol, with "+
			"spaces between them", word.Excerpt(answer), p.quote(w))
	})
	return outputs, err
}

func isVerdict(answer string) bool { return answer == "1" || answer == "0" }

func (p *Program) quote(w word.Word) string { return p.alphabet.Excerpt(w) }

// answer returns the answer to w from the log, or else from the program. Only one that passes check is logged.
func (p *Program) answer(w word.Word, check func(string) error) (string, error) {
	p.line = p.line[:0]
	for i, s := range w {
		if i > 0 {
			p.line = append(p.line, ' ')
		}
		p.line = append(p.line, p.names[s]...)
	}
	query := string(p.line)
	if answer, found := p.log.take(query); found {
		return answer, check(answer)
	}
	p.line = append(p.line, '\n')
	answer, err := p.ask(w)
	if err == nil {
		err = check(answer)
	}
	if err != nil {
		return "", err
	}
	return answer, p.log.add(query, answer)
}

// ask sends the line that spells w, and returns the answer without the space around it.
func (p *Program) ask(w word.Word) (string, error) {
	p.watchdog.Reset(p.patience)
	var line []byte
	_, err := p.queries.Write(p.line)
	if err == nil {
		line, err = p.answers.ReadSlice('\n')
	}
	hung := !p.watchdog.Stop()
	answer := strings.TrimSpace(string(line))
	switch {
	case errors.Is(p.ctx.Err(), context.DeadlineExceeded):
		return "", budget.Exhausted("out of time, waiting for the oracle")
	case p.ctx.Err() != nil:
		return "", context.Cause(p.ctx)
	case hung:
		return "", fmt.Errorf("the oracle gave no answer to %s within %s; it must end each answer with a line break and "+
			"flush it, or be given a longer --oracle-timeout", p.quote(w), p.patience)
	case errors.Is(err, bufio.ErrBufferFull):
		return "", fmt.Errorf("the oracle's answer to %s is longer than the limit of %d MB", p.quote(w), maxAnswer>>20)
	case err != nil:
		p.stop()
		return "", fmt.Errorf("the oracle ended (%s) before it answered %s", p.cmd.ProcessState, p.quote(w))
	case p.answers.Buffered() > 0 && isVerdict(answer):
		return "", p.outOfStep()
	}
	return answer, nil
}

// outOfStep is the error of a program whose answers may belong to other queries, so none of them is kept.
func (p *Program) outOfStep() error {
	return errors.Join(errors.New("the oracle wrote more lines than it was sent; "+
		"it must answer each query with one line, and write anything else to standard error"), p.log.void())
}

// Close ends the program. An answer that is left over means that the others were
// out of step with their queries, so the error then voids the run.
func (p *Program) Close() error {
	if isVerdict(p.stop()) && p.ctx.Err() == nil { // A stop leaves the last answer unread.
		return p.outOfStep()
	}
	return nil
}

// stop closes the program's input, waits for it, and returns its next line.
func (p *Program) stop() (rest string) {
	if p.cmd.ProcessState != nil {
		return ""
	}
	p.watchdog.Reset(farewell)
	defer p.watchdog.Stop()
	// Every answer is in, so how the program takes its end does not matter.
	_ = p.queries.Close()
	line, _ := p.answers.ReadSlice('\n')
	_ = p.cmd.Wait()
	return strings.TrimSpace(string(line))
}
