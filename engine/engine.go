// Package engine answers a task with ranked files and a pack. Every front door calls it, and it knows no terminal.
package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/index"
	"ctxpan/index/git"
)

// Engine serves one project. Its methods may be called from any goroutine, and take turns.
// Each call sees the work tree as it is then.
type Engine struct {
	Root       string
	Dir        string // where the user is, which may be below Root
	Settings   config.Settings
	Warnings   []string       // about the settings
	Observer   index.Observer // set it before the first call
	HasConsent bool           // see NeedsConsent

	turn     chan struct{}
	repo     git.Repo
	opened   time.Time
	snapshot *index.Snapshot
	checker  index.Checker
	admitted atomic.Pointer[[]string] // see Admit

	isPlainFolder bool // git is not asked about the root
}

// Open finds the project around dir and reads its settings. It does not touch the index.
func Open(ctx context.Context, dir string) (*Engine, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory", dir)
	}
	repo, err := git.Find(ctx, dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.Abs(dir)
	if err == nil {
		dir, err = cache.RealPath(dir)
	}
	e := &Engine{Root: repo.Root, Dir: dir, repo: repo, opened: time.Now(), turn: make(chan struct{}, 1)}
	e.Settings, e.Warnings = LoadSettings(repo.Root)
	return e, err
}

// Close waits for any call in progress, and releases the index.
func (e *Engine) Close() {
	e.turn <- struct{}{}
	defer func() { <-e.turn }()
	e.dropSnapshot()
	e.checker.Close()
}

// Watch makes later calls ask the system what has changed, where it can tell, and not look at every file.
// It is for a process that stays. Call it before the first call.
func (e *Engine) Watch() { e.checker.Watches = true }

// IsProject is false for a whole disk, the home folder and those above it. People and agents start there, but seldom want them indexed.
func (e *Engine) IsProject() bool {
	home, _ := os.UserHomeDir()
	home, _ = cache.RealPath(home)
	rest, err := filepath.Rel(e.Root, home)
	return filepath.Dir(e.Root) != e.Root && (err != nil || !filepath.IsLocal(rest))
}

// NeedsConsent reports whether the root is no project, and has never been indexed.
// Calls then fail, unless HasConsent is set. Ask before the first of them.
func (e *Engine) NeedsConsent() bool {
	return !e.IsProject() && !e.HasConsent && !index.Exists(e.repo)
}

// Rebuild throws the index away. The next call builds it afresh.
func (e *Engine) Rebuild(ctx context.Context) error {
	e.turn <- struct{}{}
	defer func() { <-e.turn }()
	e.dropSnapshot()
	return index.Erase(ctx, e.repo)
}
