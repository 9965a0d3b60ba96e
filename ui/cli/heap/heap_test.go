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
