package selection

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/cache"
)

const (
	tasksFile = "tasks.json"
	keptTasks = 200
)

// Tasks returns the tasks that were remembered, newest first.
func (s Store) Tasks() ([]string, error) {
	s.reclaim()
	r, err := s.read(tasksFile)
	slices.Reverse(r.Tasks)
	return r.Tasks, unlessMissing(err)
}

// Remember adds to the past tasks.
func (s Store) Remember(ctx context.Context, task string) error {
	lock, err := s.path("lock")
	task = strings.TrimSpace(task)
	if err != nil || task == "" {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(lock), cache.PrivateDir); err != nil {
		return err
	}
	unlock, err := cache.Lock(ctx, lock)
	if err != nil {
		return err
	}
	defer unlock()
	tasks, err := s.Tasks()
	if err != nil {
		return err
	}
	slices.Reverse(tasks)
	tasks = With(tasks, task)
	return s.write(record{Tasks: tasks[max(len(tasks)-keptTasks, 0):]}, tasksFile)
}
