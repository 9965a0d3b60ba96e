package views

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestShortenPaths(t *testing.T) {
	for _, c := range []struct {
		width       int
		paths, want string
	}{
		{20, "auth/reset.go", "auth/reset.go"},
		{20, "internal/platform/mail/sender.go", "…/mail/sender.go"},
		{12, "mail/connection_pool_test.go", "…ool_test.go"},
		{28, "store/mysql/migrations/latest/schema.sql store/sqlite/migrations/latest/schema.sql", "…/mysql/…/latest/schema.sql …/sqlite/…/latest/schema.sql"},
		{24, "web/src/components/list/index.ts app/src/components/list/index.ts", "web/…/list/index.ts app/…/list/index.ts"},
	} {
		if got := strings.Join(ShortenPaths(strings.Fields(c.paths), c.width), " "); got != c.want {
			t.Errorf("%s in %d cells: got %s, want %s", c.paths, c.width, got, c.want)
		}
	}
}

func TestShortenedPathsFitAndDiffer(t *testing.T) {
	random, parts := rand.New(rand.NewPCG(1, 2)), []string{"a", "src", "components", "文書", "very_long_folder_name_one", "very_long_folder_name_two"}
	for range 2000 {
		var paths []string
		for range 8 {
			path := "index.ts"
			for range random.IntN(5) {
				path = parts[random.IntN(len(parts))] + "/" + path
			}
			paths = append(paths, path)
		}
		paths = slices.Compact(slices.Sorted(slices.Values(paths)))
		width := 8 + random.IntN(50)
		short := ShortenPaths(paths, width)
		for i, shown := range short {
			if ansi.StringWidth(shown) > width || slices.Index(short, shown) != i {
				t.Fatalf("%q in %d cells: %q", paths, width, short)
			}
		}
	}
}
