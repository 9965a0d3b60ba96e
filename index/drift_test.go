package index

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"ctxpan/index/git"
	"ctxpan/index/listing"
)

func TestDrift(t *testing.T) {
	write := func(name string) func(root string) error {
		return func(root string) error { return os.WriteFile(filepath.Join(root, name), []byte("new\n"), 0o600) }
	}
	for _, c := range []struct {
		name        string
		change      func(root string) error
		edited      int
		needsRelist bool
	}{
		{"nothing", func(string) error { return nil }, 0, false},
		{"an edit", write("src/a.txt"), 1, false},
		{"a mode", func(root string) error { return os.Chmod(filepath.Join(root, "src/a.txt"), 0o700) }, 1, false},
		{"a new file", write("src/b.txt"), 0, true},
		{"a deleted file", func(root string) error { return os.Remove(filepath.Join(root, "src/a.txt")) }, 0, true},
		{"ignore rules in a subfolder", write("src/.ctxpanignore"), 0, true},
		{"a file in a folder that git ignores", write("out/b.txt"), 0, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			check := func(err error) {
				if err != nil {
					t.Fatal(err)
				}
			}
			root := t.TempDir()
			check(os.CopyFS(root, fstest.MapFS{"src/a.txt": {}, "src/.ctxpanignore": {}, "out/a.txt": {}, ".gitignore": {Data: []byte("out/\n")}}))
			time.Sleep(50 * time.Millisecond) // a stamp is trusted only once the clock has moved on
			tree, err := listing.OpenTree(root)
			check(err)
			defer tree.Close()
			source := newWorkTree(tree, git.Repo{Root: root})
			var known manifest
			check(loader{source: source}.relist(t.Context(), &known))
			check(c.change(root))
			if got := source.compare(&known); len(got.edited) != c.edited || got.needsRelist != c.needsRelist {
				t.Errorf("got %+v", got)
			}
		})
	}
}
