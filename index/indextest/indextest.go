// Package indextest indexes small projects for tests.
package indextest

import (
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/index"
	"ctxpan/index/git"
)

// Load writes files to a new folder and indexes them, with a cache of the test's own.
func Load(t *testing.T, files []txtar.File) *index.Snapshot {
	t.Helper()
	t.Setenv("CTXPAN_CACHE_DIR", t.TempDir())
	dir := t.TempDir()
	if err := txtar.Write(&txtar.Archive{Files: files}, dir); err != nil {
		t.Fatal(err)
	}
	repo, err := git.Find(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := index.Load(t.Context(), repo, index.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := snapshot.Close(); err != nil {
			t.Error(err)
		}
	})
	return snapshot
}
