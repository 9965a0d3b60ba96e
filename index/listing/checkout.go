package listing

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/cache"
)

// checkout is what the .git of a folder says of it. Git is not asked, since it knows nothing of
// a work tree that was pruned, or whose project has moved.
type checkout struct {
	gitDir    string
	commonDir string
	isLinked  bool // "git worktree add" made it
	isOrphan  bool // it is linked to a git directory that is gone
}

func (t *Tree) checkoutAt(dir string) checkout {
	gitDir := t.Abs(dir + "/.git")
	if data, err := t.Read(dir + "/.git"); err == nil {
		gitDir = strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
		if !filepath.IsAbs(gitDir) {
			gitDir = filepath.Join(t.Abs(dir), gitDir)
		}
	}
	resolved, err := cache.RealPath(gitDir)
	if err != nil {
		isLinked := filepath.Base(filepath.Dir(gitDir)) == "worktrees"
		return checkout{isLinked: isLinked, isOrphan: isLinked}
	}
	if _, err := os.Stat(filepath.Join(resolved, "commondir")); err != nil {
		return checkout{gitDir: resolved, commonDir: resolved}
	}
	return checkout{gitDir: resolved, commonDir: filepath.Dir(filepath.Dir(resolved)), isLinked: true}
}

// duplicates reports whether the checkout is a second work tree of a repository that the project at root already has.
// outer is the common git directory of the repository around it, or "".
func (c checkout) duplicates(outer, root string) bool {
	if outer != "" && (c.commonDir == outer || c.isOrphan || c.isLinked && c.wasCopiedWith(outer)) {
		return true
	}
	// The main work tree of a child repository or a submodule may be elsewhere in the project.
	name, isInside := Within(root, c.commonDir)
	return c.isLinked && isInside && slices.Contains(strings.Split(name, "/"), ".git")
}

// wasCopiedWith recognises a work tree in a copy of a project, which still points to the original.
func (c checkout) wasCopiedWith(outer string) bool {
	theirs, _ := os.ReadFile(filepath.Join(c.gitDir, "gitdir"))
	ours, err := os.ReadFile(filepath.Join(outer, "worktrees", filepath.Base(c.gitDir), "gitdir"))
	return err == nil && bytes.Equal(ours, theirs)
}
