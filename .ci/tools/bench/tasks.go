//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"strings"

	"ctxpan/index/git"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// task comes from a commit, so that every repository has some, and none was tuned on.
type task struct {
	subject string
	report  string // the message and the start of the diff: prose, code and paths, as in a pasted issue
	file    string // a source file that it changed
}

const reportBytes = 2500

func readTasks(ctx context.Context, dir string, count int) (tasks []task, err error) {
	out, err := git.Run(ctx, dir, "log", "--no-merges", "--max-count=400", "--diff-filter=M", "--patch", "--format=%x00%B")
	for _, entry := range git.Records(out) {
		subject, _, _ := strings.Cut(entry, "\n")
		for line := range strings.Lines(entry) {
			file, isName := strings.CutPrefix(strings.TrimSpace(line), "+++ b/")
			if _, err := os.Stat(dir + "/" + file); isName && err == nil && kind.OfPath(file) == kind.Source && len(tasks) < count && !strings.HasPrefix(subject, "-") {
				tasks = append(tasks, task{subject, text.Clip(entry, reportBytes), file})
				break
			}
		}
	}
	if err == nil && len(tasks) < count {
		err = errors.New("too few commits to give every run a new task")
	}
	return tasks, err
}

func appendLine(name string) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(name, append(content, '\n'), 0o666)
}
