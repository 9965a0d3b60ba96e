package shell

import "testing"

func TestStepBudget(t *testing.T) {
	for _, c := range []struct{ from, direction, want int }{
		{16_000, 1, 24_000}, {16_000, -1, 12_000}, {5000, 1, 8000}, {5000, -1, 4000}, {300, 1, 1000},
		{1000, -1, 1000}, {1_000_000, 1, 1_000_000}, {2_000_000, -1, 1_000_000}, {0, -1, 1_000_000}, {0, 1, 0},
	} {
		if got, exists := stepBudget(c.from, c.direction); got != c.want || exists != (c.want != c.from) {
			t.Errorf("from %d by %d: got %d, %t", c.from, c.direction, got, exists)
		}
	}
}
