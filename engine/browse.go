package engine

import (
	"context"
	"fmt"
	"slices"

	"ctxpan/engine/glob"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/skim"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/git"
)

// State brings the index up to date, and returns a key that changes whenever an answer could.
func (e *Engine) State(ctx context.Context) (state string, err error) {
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		state = snapshot.State
		return nil
	})
	return state, err
}

// Document returns a file as it was indexed. Nothing in it is redacted: it is for the user's eyes, not for a model.
func (e *Engine) Document(ctx context.Context, path string) (doc *index.Document, err error) {
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		id, found := snapshot.Find(path)
		if !found {
			return fmt.Errorf("%s is not in the index", path)
		}
		doc = snapshot.Document(id)
		return nil
	})
	return doc, err
}

// Unindexed lists the project's files if its first index is still to come, and otherwise returns nil.
// Unlike other calls, it does not wait for one in progress. The caller closes the list.
func (e *Engine) Unindexed(ctx context.Context) (*index.Unindexed, error) {
	repo, err := git.Find(ctx, e.Root)
	if err != nil || index.IsBuilt(repo) || !e.IsProject() && !e.HasConsent {
		return nil, err
	}
	return index.ListUnindexed(ctx, repo)
}

// Skim starts a rough search of such a list.
func (e *Engine) Skim(tree *index.Unindexed, request retrieve.Request) *skim.Search {
	if request.Check() != nil { // the real search will say why
		request = retrieve.Request{}
	}
	excludes := glob.Resolve(slices.Concat(e.Settings.Exclude, request.Excludes), tree.Paths())
	within := glob.Resolve(request.Within, tree.Paths())
	return skim.New(tree, task.Parse(request.Task, request.AddedTerms, request.DroppedTerms), func(path string) bool {
		return !glob.Matches(excludes, path) && (len(within) == 0 || glob.Matches(within, path))
	})
}
