//go:build tools

package main

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// ownSeconds waits for a child to end, and returns its CPU time without that of
// its own children, or 0 if it cannot be told. The child is left to be reaped,
// since reaping adds the two together.
func ownSeconds(pid int) float64 {
	var err error = unix.EINTR
	for errors.Is(err, unix.EINTR) {
		err = unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil)
	}
	clock := int32(^pid<<3 | 2) // what clock_getcpuclockid(3) gives
	var used unix.Timespec
	if err != nil || unix.ClockGettime(clock, &used) != nil {
		return 0
	}
	return time.Duration(used.Nano()).Seconds()
}
