package index

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// all reports whether holds is true of every position below count. It uses all cores, and stops at the first false.
func all(count int, holds func(i int) bool) bool {
	var failed atomic.Bool
	var workers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for core := range cores {
		workers.Go(func() {
			for i := count * core / cores; i < count*(core+1)/cores && !failed.Load(); i++ {
				if !holds(i) {
					failed.Store(true)
				}
			}
		})
	}
	workers.Wait()
	return !failed.Load()
}

// OnAllCores visits every position below count. It calls newWorker once for each core, so that a worker may keep state.
func OnAllCores(count int, newWorker func() func(at int)) {
	var next atomic.Int32
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			work := newWorker()
			for at := int(next.Add(1)) - 1; at < count; at = int(next.Add(1)) - 1 {
				work(at)
			}
		})
	}
	workers.Wait()
}

// InParallel is OnAllCores for work that keeps nothing between positions.
func InParallel(count int, do func(at int)) { OnAllCores(count, func() func(int) { return do }) }
