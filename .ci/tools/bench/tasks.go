//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"ctxpan/index/git"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// task comes from a commit, so that every repository has some, and none was tuned on.
type task struct {
	words  string // its subject
	report string // the message and the start of the diff: prose, code and paths, as in a pasted issue
	file   string // a source file that it changed
	name   string // the function or class that git names above the first change there
}

const reportBytes = 2500

var hunkName = regexp.MustCompile(`(?m)^@@ .* @@ .*?([A-Za-z_]\w{3,})[(:]`)

func readTasks(ctx context.Context, dir string, count int) (tasks []task, err error) {
	out, err := git.Run(ctx, dir, "log", "--no-merges", "--max-count=800", "--diff-filter=M", "--patch", "--format=%x00%B")
	for _, entry := range git.Records(out) {
		if next, isUsable := taskOf(dir, entry); isUsable {
			tasks = append(tasks, next)
		}
	}
	if err == nil && len(tasks) < count {
		err = errors.New("too few commits to give every run a new task")
	}
	return tasks, err
}

func taskOf(dir, commit string) (next task, isUsable bool) {
	subject, _, _ := strings.Cut(commit, "\n")
	for _, diff := range strings.Split(commit, "\n+++ b/")[1:] {
		file, _, _ := strings.Cut(diff, "\n")
		_, err := os.Stat(filepath.Join(dir, file))
		name := hunkName.FindStringSubmatch(diff)
		if err == nil && name != nil && kind.OfPath(file) == kind.Source {
			return task{subject, text.Clip(commit, reportBytes), file, name[1]}, !strings.HasPrefix(subject, "-")
		}
	}
	return next, false
}

func appendLine(name string) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(name, append(content, '\n'), 0o666)
}
