package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestALongRunCollectsAsUsual(t *testing.T) {
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for range 1000 {
		runtime.GC()
		metrics.Read(percent)
		if percent[0].Value.Uint64() != firstPercent {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("the first collection's setting stayed")
}

func TestOnlyALargeHeapIsCollectedSooner(t *testing.T) {
	for _, c := range []struct {
		live        uint64
		usual, want int
	}{{0, 100, 100}, {50 << 20, 100, 100}, {223 << 20, 100, 50}, {4 << 30, 100, 25}, {4 << 30, -1, -1}} {
		if got := percentFor(c.live, c.usual); got != c.want {
			t.Errorf("%d bytes at GOGC=%d: %d, want %d", c.live, c.usual, got, c.want)
		}
	}
}
