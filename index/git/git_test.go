package git

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFolderOfACloneCannotPoseAsARepository(t *testing.T) {
	root, elsewhere := t.TempDir(), t.TempDir()
	inner := filepath.Join(root, "docs")
	for _, args := range [][]string{
		{"init", "-q"},
		{"init", "-q", "--bare", "docs"},
		{"config", "--file", "docs/config", "core.bare", "false"},
		{"config", "--file", "docs/config", "core.worktree", filepath.ToSlash(elsewhere)},
	} {
		if _, err := Run(t.Context(), root, args...); err != nil {
			t.Fatal(err)
		}
	}
	if repo, err := Find(t.Context(), inner); err == nil || !strings.Contains(err.Error(), "bare repository") {
		t.Errorf("found %+v, %v", repo, err)
	}
}

func TestNoRefOrURLIsAnOption(t *testing.T) {
	root := t.TempDir()
	t.Setenv("CTXPAN_CACHE_DIR", t.TempDir())
	if _, err := Run(t.Context(), root, "init", "-q"); err != nil {
		t.Fatal(err)
	}
	for _, option := range []string{"--output=written", "--git-dir", "--upload-pack=false"} {
		if id, err := Commit(t.Context(), root, option); err == nil {
			t.Errorf("%s is the commit %q", option, id)
		}
		if _, err := Mirror(t.Context(), option); err == nil || !strings.Contains(err.Error(), "neither") {
			t.Errorf("%s as a URL: %v", option, err)
		}
	}
	if entries, _ := os.ReadDir(root); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestOldestVersion(t *testing.T) {
	for banner, isRefused := range map[string]bool{
		"git version 2.25.0\n": false, "git version 2.39.3 (Apple Git-146)\n": false, "git version 2.47.1.windows.1\n": false, "git version 3.0.0\n": false,
		"git version 2.24.4\n": true, "git version 2.9.5\n": true, "git version 1.99.0\n": true, "": false,
	} {
		if err := checkVersion(banner); (err != nil) != isRefused {
			t.Errorf("%q: %v", banner, err)
		}
	}
}

func TestCauseIsNotAWarning(t *testing.T) {
	for stderr, want := range map[string]string{
		"warning: lazy fetching disabled\nfatal: could not fetch\n": "could not fetch",
		"error: unknown option\nusage: git status\n":                "error: unknown option",
		"warning: alone\n": "warning: alone",
	} {
		if got := causeIn(stderr); got != want {
			t.Errorf("%q gave %q", stderr, got)
		}
	}
}

func TestFindFromASubfolderOfAnotherWorkTree(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"init", "-q"}, {"-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start", "--allow-empty"}, {"worktree", "add", "-q", "second"},
	} {
		if _, err := Run(t.Context(), root, args...); err != nil {
			t.Fatal(err)
		}
	}
	for _, tree := range []string{root, filepath.Join(root, "second")} {
		deep := filepath.Join(tree, "a", "b")
		if err := os.MkdirAll(deep, 0o700); err != nil {
			t.Fatal(err)
		}
		if repo, err := Find(t.Context(), deep); err != nil || repo.Root != tree || repo.CommonDir != filepath.Join(root, ".git") || repo.Head == "" {
			t.Errorf("from %s: %+v, %v", deep, repo, err)
		}
	}
}
