//go:build unix

package listing

import (
	"os/exec"
	"path/filepath"
	"testing"

	"ctxpan/index/git"
)

func TestAccess(t *testing.T) {
	const prelude = `set -e; repo() { git init -q "$1"; git -C "$1" -c user.name=Test -c user.email=test@example.com commit -qm Start --allow-empty; }; `
	for _, c := range []struct {
		name, script string // the script makes the project "p"
		want         map[string]string
	}{
		{
			"rules at any depth", `mkdir -p p/a; printf '*.key.txt\ndrafts/\n' >p/.ctxpanignore; printf '/own\n!x.key.txt\n' >p/a/.ctxpanignore`,
			map[string]string{"a/own": Ignored, "own": "", "a/b/own": "", "a/x.key.txt": Ignored, "gone/drafts/a": Ignored, "drafts": ""},
		},
		{"rules as Windows saves them", `mkdir p; printf '\377\376a\0\r\0\n\0' >p/.ctxpanignore`, map[string]string{"a": Ignored, "b": ""}},
		{"shared rules", `mkdir p; echo a >rules; ln -s ../rules p/.ctxpanignore`, map[string]string{"a": Ignored, "b": ""}},
		{"unreadable rules", `mkdir -p p/a/.ctxpanignore`, map[string]string{"a/b": Ignored, "b": ""}},
		{
			"rules outside a sparse checkout",
			`repo p; cd p; mkdir a; touch a/x a/y; echo x >.ctxpanignore; git add -A; git -c user.name=Test -c user.email=test@example.com commit -qm Add
			git config core.sparseCheckout true; echo /a/ >.git/info/sparse-checkout; git read-tree -mu HEAD; test ! -e .ctxpanignore`,
			map[string]string{"a/x": Ignored, "a/y": ""},
		},
		{"names", `mkdir p`, map[string]string{"a/.env": HoldsSecrets, ".prime-cache.json": OwnFile}},
		{"git's rules", `repo p; echo a >p/.gitignore`, map[string]string{"a": ""}},
		{"linked folder", `mkdir -p p/a; ln -s a p/b`, map[string]string{"a/x": "", "b/x": BehindLink}},
		{"work tree", `repo p; git -C p worktree add -q a/w`, map[string]string{"a/w/x": OtherWorkTree, "a/x": ""}},
		{"moved project", `repo q; git -C q worktree add -q w; mv q p`, map[string]string{"w/x": OtherWorkTree}},
		{"copied project", `repo q; git -C q worktree add -q w; cp -R q p`, map[string]string{"w/x": OtherWorkTree}},
		{"work tree of another repository", `repo p; repo q; git -C p worktree add -q ../w; git -C q worktree add -q ../p/w`, map[string]string{"w/x": ""}},
		{"beside its main tree", `repo p/a; git -C p/a worktree add -q ../b`, map[string]string{"a/x": "", "b/x": OtherWorkTree}},
		{"of a bare repository", `repo q; git clone -q --bare q p/q.git; git -C p/q.git worktree add -q ../main-tree`, map[string]string{"main-tree/x": ""}},
		{"submodule", `repo p; repo q; git -C p -c protocol.file.allow=always submodule -q add ../q worktrees/q`, map[string]string{"worktrees/q/x": ""}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("HOME", t.TempDir())
			setup := exec.Command("sh", "-c", prelude+c.script)
			setup.Dir = t.TempDir()
			if out, err := setup.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			repo, err := git.Find(t.Context(), filepath.Join(setup.Dir, "p"))
			if err != nil {
				t.Fatal(err)
			}
			tree, err := OpenTree(repo.Root)
			if err != nil {
				t.Fatal(err)
			}
			defer tree.Close()
			access := NewAccess(tree, repo)
			for name, want := range c.want {
				if got := access.Denied(name); got != want {
					t.Errorf("%s: got %q, want %q", name, got, want)
				}
			}
		})
	}
}
