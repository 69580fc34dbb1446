//go:build unix

package oracle

import (
	"context"
	"iter"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

func shell(ctx context.Context, command string) *exec.Cmd {
	return grouped(ctx, "/bin/sh", "-c", command)
}

// grouped gives a command a process group, so that a whole pipeline can be killed.
func grouped(ctx context.Context, name string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, arguments...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// killLeftovers kills what a command that has ended left running. As a rule there is nothing.
func killLeftovers(cmd *exec.Cmd) { _ = cmd.Cancel() }

// plainWords returns the program's path and its arguments, or nil if the command needs a shell.
func plainWords(command string) []string {
	words := strings.FieldsFunc(command, func(r rune) bool { return r == ' ' })
	if strings.ContainsAny(strings.ReplaceAll(command, placeholder, ""), "|&;<>()$`\\\"'*?[]#~{}!\t\n") ||
		strings.ContainsAny(words[0], "={") {
		return nil
	}
	var err error
	if words[0], err = exec.LookPath(words[0]); err != nil {
		return nil
	}
	return words
}

// commands yields the ways to run a check on the file at path, the quickest first.
func commands(ctx context.Context, command string, words []string, path string) iter.Seq[*exec.Cmd] {
	return func(yield func(*exec.Cmd) bool) {
		if words != nil {
			arguments := slices.Clone(words[1:])
			for i, argument := range arguments {
				arguments[i] = strings.ReplaceAll(argument, placeholder, path)
			}
			if !yield(grouped(ctx, words[0], arguments...)) {
				return
			}
		}
		yield(grouped(ctx, "/bin/sh", "-c", pathVariable+"=$1; shift; "+withVariable(command), "sh", path))
	}
}

// pathVariable holds the path, which the shell gets as an argument and so never reads as code.
const pathVariable = "gramfold_file"

// withVariable replaces each {} by the variable, as one word whatever quotes it stands in.
func withVariable(command string) string {
	const value = "${" + pathVariable + "}"
	spellings := map[byte]string{0: `"` + value + `"`, '"': value, '\'': `'"` + value + `"'`}
	var script strings.Builder
	var quote byte
	var outer []byte // the quote around each open bracket, since $( starts afresh
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case strings.HasPrefix(command[i:], placeholder):
			script.WriteString(spellings[quote])
			i++
			continue
		case c == '\\' && quote != '\'' && i+1 < len(command):
			script.WriteByte(c)
			i++
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == '(' && (quote == 0 || quote == '"' && command[i-1] == '$'):
			outer, quote = append(outer, quote), 0
		case c == ')' && quote == 0 && len(outer) > 0:
			outer, quote = outer[:len(outer)-1], outer[len(outer)-1]
		}
		script.WriteByte(command[i])
	}
	return script.String()
}

func wasKilled(state *os.ProcessState) bool { return !state.Exited() }

func wasInterrupted(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	return slices.Contains([]syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}, status.Signal())
}

func isUnrunnable(state *os.ProcessState) bool {
	return state.ExitCode() == 126 || state.ExitCode() == 127
}

// isCrash knows that a shell exits with 128 more than the signal that ended its command.
func isCrash(state *os.ProcessState) bool {
	faults := []syscall.Signal{syscall.SIGILL, syscall.SIGTRAP, syscall.SIGABRT, syscall.SIGBUS, syscall.SIGFPE,
		syscall.SIGKILL, syscall.SIGSEGV}
	return !state.Exited() || slices.Contains(faults, syscall.Signal(state.ExitCode()-128))
}
