package prime

import (
	"context"
	"strings"

	"ctxpan/cache"
	"ctxpan/index"
	"ctxpan/index/git"
)

// Base is something that a prime can start from.
type Base struct {
	Name, About string
	Baseline    string
	Since       string
	Full        bool
}

// Bases lists what a prime can start from: the default baseline, nothing, HEAD, the latest branches and commits, and the named baselines.
func Bases(ctx context.Context, snapshot *index.Snapshot) []Base {
	root := snapshot.Repo.Root
	bases := []Base{{Name: "the last prime", About: cache.PrimeFile}, {Name: "full", About: "the project's overview", Full: true}}
	if snapshot.Repo.Head != "" || len(snapshot.Children()) > 0 {
		bases = append(bases, Base{Name: "HEAD", About: "uncommitted changes", Since: "HEAD"})
	}
	if snapshot.Repo.Head != "" {
		// If either fails, the user can still type a name.
		branches, _ := git.Run(ctx, root, "for-each-ref", "--sort=-committerdate", "--count=20", "--format=%(refname:short) %(subject)", "refs/heads", "refs/remotes")
		commits, _ := git.Run(ctx, root, "log", "--no-show-signature", "--first-parent", "--skip=1", "--max-count=29", "--format=%h %s", "HEAD", "--")
		for line := range strings.Lines(branches + commits) {
			name, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
			bases = append(bases, Base{Name: name, About: subject, Since: name})
		}
	}
	if store, err := cache.OpenBaselines(root); err == nil {
		for _, name := range store.Names() {
			bases = append(bases, Base{Name: name, About: "a named baseline", Baseline: name})
		}
	}
	return bases
}
