package rank

import (
	"slices"
	"testing"

	"ctxpan/index"
)

func TestHaystackFindsEachFileOnce(t *testing.T) {
	var h haystack
	for at, name := range []string{"urlmap", "", "url_url", "ur", "list", "curl"} {
		h.add(index.ID(10+at), name)
	}
	for word, want := range map[string][]index.ID{"url": {10, 12, 15}, "map": {10}, "urlist": nil} {
		if got := h.holding(word); !slices.Equal(got, want) {
			t.Errorf("%s is in %v, want %v", word, got, want)
		}
	}
}
