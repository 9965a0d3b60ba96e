// Package heap readies the heap for a short run, which otherwise spends a fifth of its time on page faults and collection.
//
// It acts when it is initialised. Go takes ready packages in the order of their paths, so that is before bleve,
// and before the first collection is due. TestInitialisationOrder checks both.
package heap

import (
	"runtime"
	"runtime/debug"
)

// The first collection comes at 4 MB for each 100 of this. Later ones come as usual.
const firstPercent = 1600

func init() {
	usual := debug.SetGCPercent(firstPercent)
	useLargePages()
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
