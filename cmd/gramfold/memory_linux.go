package main

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
)

// addressRoom returns the bytes that "ulimit -v" leaves to the heap, if it is set.
func addressRoom() (room uint64, capped bool) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur == math.MaxUint64 {
		return 0, false
	}
	sizes, _ := os.ReadFile("/proc/self/statm") // Without it the scan fails.
	var pages uint64
	if _, err := fmt.Sscan(string(sizes), &pages); err != nil {
		return 0, false
	}
	const arena = 64 << 20 // Go has set this much aside for the heap already.
	return limit.Cur - min(limit.Cur, pages*uint64(os.Getpagesize())) + arena, true
}

// useHugePages has the next bytes of the heap come in pages of 2 MB, where Linux gives those only
// on request. That spares a large sample some 15,000 page faults. No page is touched here.
func useHugePages(bytes int) {
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // It is only advice.
	runtime.GC()
}
