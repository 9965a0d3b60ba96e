package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/engine/models"
	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/kind"
	"ctxpan/index/vectors"
)

// A change to more files than this is a bulk edit, which no task describes.
const maxGoldFiles = 10

// Walk calls visit with each task and a snapshot of its commit, read from the clone's objects alone.
// If model names one, as CTXPAN_MODEL would, the snapshot's source files come with their vectors.
// It visits several repositories at once. A task that proves to have no gold is passed over.
func Walk(ctx context.Context, tasks []Task, clones, model string, progress func(done, total int), visit func(Task, *index.Snapshot, *vectors.Vectors) error) error {
	var embedding vectors.Embedding
	if model != "" {
		found, err := models.Find(config.Model{Name: model})
		if found == nil {
			return cmp.Or(err, errors.New("embeddings are turned off"))
		}
		var release func()
		embedding, release, err = found.Open()
		if err != nil {
			return err
		}
		defer release()
		embedding.Only = func(file *index.File) bool { return file.Kind == kind.Source }
	}
	byRepo := map[string][]Task{}
	for _, task := range tasks {
		byRepo[task.Repo] = append(byRepo[task.Repo], task)
	}
	repos := slices.SortedFunc(maps.Keys(byRepo), func(a, b string) int { return cmp.Or(len(byRepo[b])-len(byRepo[a]), cmp.Compare(a, b)) })
	dirs := make([]string, len(repos))
	for i, repo := range repos {
		var err error
		dirs[i], err = findClone(clones, repo)
		if err != nil {
			return err
		}
	}
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, repo := range repos {
		group.Go(func() error {
			return walkClone(ctx, dirs[i], byRepo[repo], func(task Task, snapshot *index.Snapshot) error {
				defer func() { progress(int(done.Add(1)), len(tasks)) }()
				task = withSourceGold(task, snapshot)
				if task.Files == nil {
					return nil
				}
				if model == "" {
					return visit(task, snapshot, nil)
				}
				embedded, err := vectors.Open(ctx, snapshot, embedding)
				if err != nil {
					return err
				}
				defer embedded.Close()
				return visit(task, snapshot, embedded)
			})
		})
	}
	return group.Wait()
}

func findClone(clones, repo string) (string, error) {
	for _, name := range []string{repo, strings.ReplaceAll(repo, "/", "__"), path.Base(repo)} {
		dir := filepath.Join(clones, name)
		if _, err := os.Stat(dir); err == nil {
			return filepath.Abs(dir)
		}
	}
	return "", fmt.Errorf("no clone of %s: expected it at %s", repo, filepath.Join(clones, repo))
}

// walkClone goes from old commits to new, so that the index changes little between tasks.
func walkClone(ctx context.Context, dir string, tasks []Task, visit func(Task, *index.Snapshot) error) error {
	dates := map[string]string{}
	for i, task := range tasks {
		out, err := git.Run(ctx, dir, "rev-list", "--no-walk", "--timestamp", "--end-of-options", task.Commit+"^{commit}", "--")
		if err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("task %s: %s has no commit %q", task.ID, dir, task.Commit))
		}
		date, id, _ := strings.Cut(strings.TrimSpace(out), " ")
		tasks[i].Commit, dates[id] = id, fmt.Sprintf("%20s", date)
	}
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(dates[a.Commit]+a.Commit, dates[b.Commit]+b.Commit) })

	store, err := cache.Folder("eval", dir)
	if err != nil {
		return err
	}
	archive, err := index.OpenArchive(ctx, dir, store)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	for start, end := 0, 0; start < len(tasks); start = end {
		snapshot, err := archive.At(ctx, tasks[start].Commit)
		if err != nil {
			return fmt.Errorf("task %s: %w", tasks[start].ID, err)
		}
		for ; end < len(tasks) && tasks[end].Commit == tasks[start].Commit && err == nil; end++ {
			err = cmp.Or(visit(tasks[end], snapshot), snapshot.Err())
		}
		_ = snapshot.Close() // it was only read
		if err != nil {
			return fmt.Errorf("task %s: %w", tasks[end-1].ID, err)
		}
	}
	return nil
}

// withSourceGold keeps of a patch the source files that exist at the commit, and names the task's language.
func withSourceGold(task Task, snapshot *index.Snapshot) Task {
	isGold := func(name string) bool {
		id, found := snapshot.Find(name)
		return found && snapshot.Files[id].Kind == kind.Source
	}
	isTest := func(name string) bool {
		id, found := snapshot.Find(name)
		return found && snapshot.Files[id].Kind == kind.Test
	}
	if task.FromPatch {
		task.Tests = slices.DeleteFunc(slices.Clone(task.Files), func(name string) bool { return !isTest(name) })
		task.Files = slices.DeleteFunc(slices.Clone(task.Files), func(name string) bool { return !isGold(name) })
		task.Spans = slices.DeleteFunc(slices.Clone(task.Spans), func(span Span) bool { return !isGold(span.Path) })
	}
	if len(task.Files) == 0 || task.FromPatch && len(task.Files) > maxGoldFiles {
		task.Files = nil
	} else if file, found := snapshot.Lookup(task.Files[0]); found && task.Language == "" {
		task.Language = file.Language
	}
	return task
}
