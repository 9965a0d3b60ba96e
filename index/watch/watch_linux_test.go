package watch

import (
	"os"
	"path/filepath"
	"testing"

	"ctxpan/index/listing"
)

func TestAChangeIsSeenByTheVeryNextCall(t *testing.T) {
	t.Setenv("CTXPAN_CACHE_DIR", t.TempDir())
	root := t.TempDir()
	if !reportsEveryChange(root) {
		t.Skip("the temporary folder cannot be watched")
	}
	var watches []listing.Watch
	for _, dir := range []string{"a", "b"} {
		if err := os.Mkdir(filepath.Join(root, dir), 0o700); err != nil {
			t.Fatal(err)
		}
		watches = append(watches, listing.Watch{Path: dir, Stamp: 7, Children: "some"})
	}
	folders := New(root)
	defer folders.Close()
	folders.Follow(watches)
	if isQuiet, isStill := folders.Quiet(); isStill || isQuiet("a") {
		t.Error("a folder was quiet about the time before it was watched")
	}
	for round := range 300 {
		changed, other := watches[round%2].Path, watches[1-round%2].Path
		if err := os.WriteFile(filepath.Join(root, changed, "file"), []byte("text"), 0o600); err != nil {
			t.Fatal(err)
		}
		if isQuiet, isStill := folders.Quiet(); isStill || isQuiet(changed) || !isQuiet(other) || isQuiet("unwatched") {
			t.Fatalf("round %d: quiet are the changed folder %t, the other %t, an unwatched one %t", round, isQuiet(changed), isQuiet(other), isQuiet("unwatched"))
		}
	}
	if _, isStill := folders.Quiet(); !isStill {
		t.Error("the folders were not still, although nothing had changed")
	}
	folders.Close()
	if isQuiet, isStill := folders.Quiet(); isStill || isQuiet("a") {
		t.Error("a folder was quiet after watching had ended")
	}
}
