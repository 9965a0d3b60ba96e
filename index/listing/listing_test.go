package listing

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"ctxpan/index/git"
)

// Our own reading of ignore files, and our reading of git's status, must both list what git does.
func TestListingAgreesWithGit(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	files := strings.Fields("a.go a.log b/a.go b/keep.log b/c/a.go b/c/d.txt c/x.txt c/b/y.go {e}.txt #f !g")
	patterns := strings.Fields(`*.log !keep.log b b/ /c c/ b/* !b/c **/c/*.txt b/** !*.go a.?o [ab].go /a.go b/**/a.go * !*/ {e}.txt #f \#f \!g`)
	random := rand.New(rand.NewPCG(3, 3))
	for range 60 {
		root := t.TempDir()
		write := func(name, content string) {
			if err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777), os.WriteFile(filepath.Join(root, name), []byte(content), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
		for _, name := range files {
			write(name, "")
		}
		var written []string
		for _, name := range []string{".gitignore", "b/.gitignore"} {
			var lines string
			for range random.IntN(4) {
				lines += patterns[random.IntN(len(patterns))] + []string{"\n", "\r\n", " \n"}[random.IntN(3)]
			}
			write(name, lines)
			written = append(written, lines)
		}
		plain := listed(t, git.Repo{Root: root})
		if err := exec.Command("git", "init", "-q", root).Run(); err != nil {
			t.Fatal(err)
		}
		out, err := git.Run(t.Context(), root, "ls-files", "-co", "--exclude-standard", "-z")
		repo, findErr := git.Find(t.Context(), root)
		if err = errors.Join(err, findErr); err != nil {
			t.Fatal(err)
		}
		if want, underGit := git.Records(out), listed(t, repo); !slices.Equal(plain, want) || !slices.Equal(underGit, want) {
			t.Fatalf("rules %q: git lists %q, we list %q without it and %q with it", written, want, plain, underGit)
		}
	}
}

func listed(t *testing.T, repo git.Repo) (names []string) {
	t.Helper()
	tree, err := OpenTree(repo.Root)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	listing, err := List(t.Context(), tree, repo, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range listing.Entries {
		names = append(names, entry.Path)
	}
	return names
}

func TestRepositoryOnAMachineWithoutGit(t *testing.T) {
	root := t.TempDir()
	files := fstest.MapFS{"a.go": {}, "notes.txt": {}, ".git/info/exclude": {Data: []byte("/notes.txt\n")}}
	if err := os.CopyFS(filepath.Join(root, "child"), files); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	repo, err := git.Find(t.Context(), root)
	if got := listed(t, repo); err != nil || !slices.Equal(got, []string{"child/a.go"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
