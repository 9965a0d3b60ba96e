package engine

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
func (e *Engine) Bases(ctx context.Context) []Base {
	bases := []Base{{Name: "the last prime", About: cache.PrimeFile}, {Name: "full", About: "the project's picture", Full: true}}
	// Both fail where there is no repository or no commit, and then there is nothing to list.
	branches, _ := git.Run(ctx, e.Root, "for-each-ref", "--sort=-committerdate", "--count=20", "--format=%(refname:short) %(subject)", "refs/heads", "refs/remotes")
	commits, _ := git.Run(ctx, e.Root, "log", "--no-show-signature", "--first-parent", "--max-count=30", "--format=%h %s", "HEAD", "--")
	hasChildren := false
	if commits == "" {
		_ = e.With(ctx, func(snapshot *index.Snapshot) error { // a failure shows in the prime itself
			hasChildren = len(snapshot.Children()) > 0
			return nil
		})
	}
	if _, earlier, hasHead := strings.Cut(commits, "\n"); hasHead || hasChildren {
		bases = append(bases, Base{Name: "HEAD", About: "uncommitted changes", Since: "HEAD"})
		for line := range strings.Lines(branches + earlier) {
			name, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
			bases = append(bases, Base{Name: name, About: subject, Since: name})
		}
	}
	if store, err := cache.OpenBaselines(e.Root); err == nil {
		for _, name := range store.Names() {
			bases = append(bases, Base{Name: name, About: "a named baseline", Baseline: name})
		}
	}
	return bases
}
