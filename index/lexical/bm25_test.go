package lexical

import (
	"math"
	"testing"
)

func TestBM25(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want float32
	}{
		{"a term in one file of 100", IDF(1, 100), 4.2097},
		{"a term in every file", IDF(100, 100), 0.005},
		{"one use in a usual text", TermFrequency(1, 1, 0.75), 1},
		{"many uses level off", TermFrequency(1000, 1, 0.75), 2.1974},
		{"a long text counts for less", TermFrequency(1, 3, 0.75), 0.55},
	} {
		if math.Abs(float64(c.got-c.want)) > 1e-3 {
			t.Errorf("%s: got %g, want %g", c.name, c.got, c.want)
		}
	}
}
