package job

import "testing"

func TestFindChanges(t *testing.T) {
	for task, want := range map[string]Changes{
		"review my changes":                          {Work: Latest},
		"Can you look over what I've changed?":       {Work: Latest},
		"code review":                                {Work: Latest},
		"anything wrong with my diff?":               {Work: Latest},
		"check the staged changes for races":         {Work: Uncommitted},
		"review this branch":                         {Work: Branch},
		"please do a security review of this PR":     {Work: Branch},
		"review the changes on this branch":          {Work: Branch},
		"summarise my unpushed commits":              {Work: Branch},
		"Review my branch against origin/Release-2.": {Work: Branch, Base: "origin/Release-2"},
		"review the last commit":                     {Work: LastCommits, Commits: 1},
		"go over my last 3 commits, briefly":         {Work: LastCommits, Commits: 3},
	} {
		got, found := FindChanges(task)
		if !found || got.Work != want.Work || got.Base != want.Base || got.Commits != want.Commits {
			t.Errorf("%q: %+v, %t", task, got, found)
		}
	}
	for _, task := range []string{
		"review the diff parser", "check why my changes are lost on reload", "my changes are not saved", "review the branch protection rules",
		"review the code in auth/reset.go", "review PR #12", "explain the tree", "check", "review for the login page is missing", "add a review command",
		"review diff.go", "explain how the commit is signed",
	} {
		if got, found := FindChanges(task); found {
			t.Errorf("%q: %+v", task, got)
		}
	}
}
