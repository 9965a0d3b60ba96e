package eval

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"ctxpan/index/git"
)

// FromHistory makes a task of each of the repository's last commits:
// its message is the task, and what it changed is the gold, both to be searched at its parent.
func FromHistory(ctx context.Context, root string, count int) ([]Task, error) {
	out, err := git.Run(ctx, root, "rev-list", "--no-merges", "--min-parents=1", "--max-count="+strconv.Itoa(count),
		"--format=%H %P%n%B%x00", "HEAD", "--")
	if err != nil {
		return nil, errors.New("--from-history needs a git repository with commits")
	}
	var tasks []Task
	for _, entry := range git.Records(out) {
		_, entry, _ = strings.Cut(strings.TrimSpace(entry), "\n") // "commit ID", which only git 2.33 and later can leave out
		header, message, _ := strings.Cut(entry, "\n")
		commit, parent, _ := strings.Cut(header, " ")
		if strings.TrimSpace(message) == "" {
			continue
		}
		patch, err := git.Run(ctx, root, "-c", "core.quotePath=false", "diff-tree", "-p", "-U0", "-M", parent, commit)
		if err != nil {
			return nil, err
		}
		task := Task{ID: commit, Repo: root, Commit: parent, Text: message}
		task.setGold(patch)
		tasks = append(tasks, task)
	}
	if tasks == nil {
		return nil, errors.New("no commit here has a parent to search at")
	}
	return tasks, nil
}
