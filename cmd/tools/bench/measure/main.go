//go:build tools && (linux || darwin)

// Command measure runs a program and writes what it used to descriptor 3, as
// JSON. Node cannot ask that of a child, and time(1) counts in hundredths.
//
//	measure CPU-SECONDS PROGRAM [ARGUMENT...]
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

type usage struct {
	Seconds float64 `json:"seconds"`       // of CPU, user and system, in all threads
	Own     float64 `json:"own,omitempty"` // the part of Seconds that its children did not use
	Bytes   int64   `json:"bytes"`         // the peak of resident memory
	Status  int     `json:"status"`
	Late    bool    `json:"late"` // it was killed at the limit
}

// patience is how many times its CPU limit a program may take by the clock.
const patience = 10

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: measure CPU-SECONDS PROGRAM [ARGUMENT...]")
	}
	limit, err := strconv.ParseUint(args[0], 10, 20)
	if err != nil {
		return err
	}
	// The system kills a script's child at the limit, and the script collects its
	// time. Killing both from here would lose it.
	if err := syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(interrupted, patience*time.Duration(limit)*time.Second)
	defer cancel()

	const report = 3
	syscall.CloseOnExec(report)
	cmd := exec.CommandContext(ctx, args[1], args[2:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	// A peer may be a script, whose children must end with it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	own := ownSeconds(cmd.Process.Pid)
	if err := cmd.Wait(); cmd.ProcessState == nil || interrupted.Err() != nil {
		return err
	}

	state := cmd.ProcessState
	used := usage{Seconds: (state.UserTime() + state.SystemTime()).Seconds(), Own: own, Status: state.ExitCode()}
	// A shell reports its child's signal as a status. The system's count for the limit is a rough one.
	killed := used.Status == -1 || used.Status == 128+int(syscall.SIGKILL)
	used.Late = killed && used.Seconds > float64(limit)/2
	if rusage, ok := state.SysUsage().(*syscall.Rusage); ok {
		used.Bytes = rusage.Maxrss
		if runtime.GOOS != "darwin" {
			used.Bytes *= 1024
		}
	}
	return json.NewEncoder(os.NewFile(report, "report")).Encode(used)
}
