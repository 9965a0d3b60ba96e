// Package heap paces the collector. A short run otherwise spends a fifth of its time on page faults and collection,
// and indexing a large tree takes twice the memory that it needs.
//
// It acts when it is initialised. Go takes ready packages in the order of their paths, so that is before bleve,
// and before the first collection is due. TestInitialisationOrder checks both.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// The first collection starts at nearly 3 MB for each 100 of this, to be over at 4.
	firstPercent = 2400
	// Later ones come as usual, or once a large heap has grown by maxGrowth, but not before it has by minPercent.
	maxGrowth  = 112 << 20
	minPercent = 25
)

func init() {
	usual := debug.SetGCPercent(-1) // or marking the memory would start a collection
	useLargePages()
	debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new(*int), pace, usual)
}

// pace runs after each collection, and sets when the next is due.
func pace(usual int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64(), usual))
	runtime.AddCleanup(new(*int), pace, usual)
}

func percentFor(liveBytes uint64, usual int) int {
	return min(usual, max(int(100*maxGrowth/(liveBytes+1)), minPercent))
}
