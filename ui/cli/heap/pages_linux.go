package heap

import (
	"runtime"
	"syscall"
)

// useLargePages marks the memory that will be allocated before the first collection. It is freed untouched, and keeps the mark.
func useLargePages() {
	_ = syscall.Madvise(make([]byte, 64<<20), syscall.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
