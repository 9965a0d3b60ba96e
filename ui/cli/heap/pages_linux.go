package heap

import (
	"runtime"
	"syscall"
)

// useLargePages marks the memory that the next allocations will take. It is freed untouched, and keeps the mark.
func useLargePages() {
	_ = syscall.Madvise(make([]byte, 40<<20), syscall.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
