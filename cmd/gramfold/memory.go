package main

import (
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// firstHeap is how far the heap grows before Go first collects it, in place of 4 MB. Most
	// runs then end with no collection, which saves a tenth of their time.
	firstHeap = 16 << 20
	// A sample and its prefix tree take about heapPerByte for each byte of the file, nearly all
	// of it in use to the end. Past mostHeap, garbage may cost more than collections do.
	heapPerByte = 16
	mostHeap    = 80 << 20
)

// delays counts the calls of [delayCollection], so that only the last one's end restores the usual pace.
var delays struct {
	sync.Mutex
	count, usual int
}

// delayCollection lets a heap that is still small reach a size before Go next collects it.
// Later collections are paced as usual.
func delayCollection(size int64) {
	const leastGoal = 4 << 20 // at a pace of 100%
	delays.Lock()
	defer delays.Unlock()
	if pace := debug.SetGCPercent(int(100 * size / leastGoal)); delays.count == 0 {
		delays.usual = pace
	}
	delays.count++
	runtime.AddCleanup(new([64]byte), func(count int) {
		delays.Lock()
		defer delays.Unlock()
		if count == delays.count {
			debug.SetGCPercent(delays.usual)
		}
	}, delays.count)
}

var expectedInput sync.Once

// expectInput readies the heap for the first large file, of the given size.
func expectInput(size int64) {
	heap := min(heapPerByte*size, mostHeap, int64(maxHeap/4))
	if heap <= firstHeap {
		return
	}
	expectedInput.Do(func() {
		var stats runtime.MemStats
		if runtime.ReadMemStats(&stats); stats.HeapAlloc < firstHeap/4 { // The pace would multiply a larger heap.
			useHugePages(int(heap))
			delayCollection(heap)
		}
	})
}
