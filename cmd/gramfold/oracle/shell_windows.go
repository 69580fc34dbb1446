package oracle

import (
	"context"
	"iter"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// shell hands the command to cmd.exe as typed, since that does its own unquoting.
func shell(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + command + `"`}
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return cmd
}

// killLeftovers does nothing, since taskkill cannot find the children of a process that has ended.
func killLeftovers(*exec.Cmd) {}

// plainWords returns nil, since each program has its own way to cut a command line.
func plainWords(string) []string { return nil }

// commands yields the one way to run a check on the file at path. A variable holds the path, so
// that cmd.exe reads none of its signs as syntax.
func commands(ctx context.Context, command string, _ []string, path string) iter.Seq[*exec.Cmd] {
	const value = `"%GRAMFOLD_FILE%"`
	cmd := shell(ctx, strings.NewReplacer(`"`+placeholder+`"`, value, placeholder, value).Replace(command))
	cmd.Env = append(os.Environ(), "GRAMFOLD_FILE="+path)
	return slices.Values([]*exec.Cmd{cmd})
}

// wasKilled cannot tell taskkill's exit code from a refusal.
func wasKilled(state *os.ProcessState) bool { return !state.Success() }

// wasInterrupted knows the code of Ctrl-C, which reaches every program on the console.
func wasInterrupted(state *os.ProcessState) bool { return uint32(state.ExitCode()) == 0xC000013A }

func isUnrunnable(state *os.ProcessState) bool { return state.ExitCode() == 9009 }

// isCrash knows the codes of exceptions by their top bits.
func isCrash(state *os.ProcessState) bool { return state.ExitCode()>>28&0xF == 0xC }
