package retrieve

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"ctxpan/engine/intent"
	"ctxpan/engine/job"
	"ctxpan/index"
	"ctxpan/index/git"
)

// WithImpliedDiff gives a task such as "review this branch" the diff that it means, unless the request names one.
func (r Request) WithImpliedDiff(ctx context.Context, snapshot *index.Snapshot) Request {
	asked, found := job.FindChanges(r.Task)
	if !found || snapshot.Repo.Head == "" {
		return r
	}
	r.DroppedTerms = slices.Concat(r.DroppedTerms, asked.CueWords)
	if asked.IsReview {
		r.Intent = cmp.Or(r.Intent, string(intent.Review))
	}
	if r.Diff == "" {
		r.Diff = startOf(ctx, snapshot.Repo.Root, asked)
	}
	return r
}

// startOf returns the revision since which the changes were made.
func startOf(ctx context.Context, root string, asked job.Changes) string {
	exists := func(revision string) bool {
		_, err := git.Commit(ctx, root, revision)
		return err == nil
	}
	before := "HEAD~" + strconv.Itoa(asked.Commits)
	switch {
	case asked.Base != "" && exists(asked.Base):
		return asked.Base
	case asked.Work == job.LastCommits && exists(before):
		return before
	case asked.Work == job.LastCommits:
		return "" // the history is shorter, so there is nothing to compare with
	case asked.Work == job.Uncommitted || asked.Work == job.Latest && hasEdits(ctx, root):
		return "HEAD"
	}
	return cmp.Or(git.BaseBranch(ctx, root), "HEAD")
}

// hasEdits ignores untracked files, since a stray one should not hide a branch's commits.
func hasEdits(ctx context.Context, root string) bool {
	status, _ := git.Run(ctx, root, "status", "--porcelain", "--untracked-files=no")
	return status != ""
}
