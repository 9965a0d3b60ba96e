package knowledge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/git"
)

func withIndex(ctx context.Context, root string, use func(*index.Snapshot) error) error {
	snapshot, err := index.Load(ctx, git.Repo{Root: root}, index.Observer{})
	if err != nil {
		return err
	}
	defer snapshot.Close()
	return use(snapshot)
}

// BenchmarkSearchFolder searches 500 unchanged pages of 8 KB.
func BenchmarkSearchFolder(b *testing.B) {
	b.Setenv("CTXPAN_CACHE_DIR", b.TempDir())
	folder, filler := b.TempDir(), strings.Repeat("## Notes\n\nEach widget has a setting that the server reads when it starts to run.\n\n", 100)
	for i := range 500 {
		page := fmt.Sprintf("# Gadget%d\n\nConfigure gadget%d with a widget.\n\n%s", i, i, filler)
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("gadget%d.md", i)), []byte(page), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	search := func() {
		passages, err := SearchFolder(b.Context(), withIndex, folder, task.Parse("configure gadget42 with a widget", nil, nil), func(string) bool { return true })
		if err != nil || passages == nil {
			b.Fatal(passages, err)
		}
	}
	search()
	for b.Loop() {
		search()
	}
}
