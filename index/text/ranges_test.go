package text

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestUnionAndSubtractAgreeWithSetsOfLines(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	some := func() (ranges []Range) {
		for range random.IntN(5) {
			start := 1 + random.IntN(30)
			ranges = append(ranges, Range{start, start + random.IntN(6)})
		}
		return ranges
	}
	has := func(ranges []Range, line int) bool {
		return slices.ContainsFunc(ranges, func(r Range) bool { return r.Has(line) })
	}
	for range 500 {
		a, b := some(), some()
		rest := Subtract(Union(a...), Union(b...))
		for line := range 40 {
			if has(rest, line) != (has(a, line) && !has(b, line)) {
				t.Fatalf("%v without %v gave %v", a, b, rest)
			}
		}
		for at := 1; at < len(rest); at++ {
			if rest[at].Start <= rest[at-1].End+1 {
				t.Fatalf("%v is not joined", rest)
			}
		}
	}
}
