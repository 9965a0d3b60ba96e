package prime

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/listing"
)

// Revision is where a comparison with git starts: a commit for the project's repository and for each child repository.
// A submodule starts at the commit that its parent records there.
type Revision struct {
	commits map[string]string // by folder; "" for a repository without commits
	notes   []string
}

// Key differs whenever the starting point does.
func (r Revision) Key() string { return fmt.Sprint(r.commits) }

// Subjects returns those of the commits that the project's own repository has had since, the newest first.
func (r Revision) Subjects(ctx context.Context, repo git.Repo) ([]string, error) {
	if start := r.commits["."]; start != "" && start != repo.Head {
		return git.Subjects(ctx, repo.Root, start)
	}
	return nil, nil
}

// Resolve finds, in each repository of a project, the commit at which HEAD and a branch, tag or commit parted.
// A child repository that lacks the name starts at its HEAD.
func Resolve(ctx context.Context, snapshot *index.Snapshot, name string) (Revision, error) {
	r := Revision{commits: map[string]string{}}
	root := snapshot.Repo
	children := slices.DeleteFunc(slices.Clone(snapshot.Children()), func(child listing.Child) bool { return child.IsSubmodule })
	if root.Head != "" || len(children) == 0 {
		base, err := mergeBase(ctx, root, name)
		if err != nil {
			return r, err
		}
		r.commits["."] = base
	}
	isKnown := root.Head != ""
	var firstFailure error
	for _, child := range children {
		dir := filepath.Join(root.Root, child.Path)
		base, err := mergeBase(ctx, git.Repo{Root: dir, Dir: dir, Head: child.Commit}, name)
		if err != nil && child.Commit != "" {
			base = child.Commit
			r.notes = append(r.notes, fmt.Sprintf("%s cannot be compared with %s, so only its uncommitted changes are shown", child.Path, name))
		}
		r.commits[child.Path] = base
		isKnown = isKnown || err == nil
		firstFailure = cmp.Or(firstFailure, err)
	}
	if !isKnown {
		return r, firstFailure
	}
	return r, ctx.Err()
}

func mergeBase(ctx context.Context, repo git.Repo, revision string) (string, error) {
	switch {
	case repo.Dir == "":
		return "", fmt.Errorf("cannot compare with %s: this folder is not a git repository", revision)
	case repo.Head == "":
		return "", fmt.Errorf("cannot compare with %s: there are no commits yet", revision)
	case revision == "HEAD":
		return repo.Head, nil
	}
	commit, err := git.Commit(ctx, repo.Root, revision)
	if err != nil {
		return "", err
	}
	base, err := git.Run(ctx, repo.Root, "merge-base", commit, repo.Head)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s has no commit in common with HEAD; in a shallow clone, fetch more history", revision)
	}
	return strings.TrimSpace(base), err
}
