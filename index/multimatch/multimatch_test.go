package multimatch

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestItFindsWhatAPlainSearchFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(length int) (drawn string) {
		for range length {
			drawn += []string{"a", "A", "b", "!", " ", "é"}[random.IntN(6)] // "!" and "a" share their five bits
		}
		return drawn
	}
	for range 2000 {
		words, text := []string{draw(2), draw(2), draw(3), draw(4)}, draw(random.IntN(20))
		var got, want [][2]int
		for at, id := range New(words...).All(text) {
			got = append(got, [2]int{at, id})
		}
		for at := range len(text) {
			for id, word := range words {
				if strings.HasPrefix(strings.ReplaceAll(text[at:], "A", "a"), strings.ToLower(word)) {
					want = append(want, [2]int{at, id})
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q in %q: got %v, want %v", words, text, got, want)
		}
	}
}
