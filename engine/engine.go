// Package engine answers a task with ranked files and a pack. Every front door calls it, and it knows no terminal.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/engine/guard"
	"ctxpan/engine/pack"
	"ctxpan/index"
	"ctxpan/index/git"
)

const (
	// How often a search starts again because files changed under it.
	maxAttempts, patientAttempts = 5, 3
	// A call this soon after Open is part of the same command, and need not ask git for HEAD again.
	justOpened = 5 * time.Millisecond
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
	if dir, err = filepath.Abs(dir); err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	e := &Engine{Root: repo.Root, Dir: dir, repo: repo, opened: time.Now(), turn: make(chan struct{}, 1)}
	e.Settings, e.Warnings = config.Load(repo.Root)
	return e, err
}

// Close waits for any call in progress, and releases the index.
func (e *Engine) Close() {
	e.turn <- struct{}{}
	defer func() { <-e.turn }()
	e.dropSnapshot()
}

func (e *Engine) dropSnapshot() {
	if e.snapshot != nil {
		_ = e.snapshot.Close() // it was only read
		e.snapshot = nil
	}
}

// With calls use with an up-to-date snapshot, which must not be kept.
// If files change meanwhile, or the index proves damaged, use is called again with a new one.
func (e *Engine) With(ctx context.Context, use func(*index.Snapshot) error) error {
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for attempt := 1; ; attempt++ {
		if err := e.refresh(ctx); err != nil {
			return err
		}
		err := use(e.snapshot)
		fault := e.snapshot.Err()
		if fault == nil {
			return err
		}
		e.dropSnapshot()
		if attempt == maxAttempts {
			return fault
		}
		if errors.Is(fault, index.ErrDamaged) || errors.Is(fault, index.ErrNoRecord) && attempt == maxAttempts-1 {
			if err := index.Erase(ctx, e.repo); err != nil {
				return err
			}
		}
	}
}

func (e *Engine) refresh(ctx context.Context) (err error) {
	if isFirstCall := e.snapshot == nil && time.Since(e.opened) < justOpened; !isFirstCall {
		repo, err := git.Find(ctx, e.Root)
		if err != nil {
			return err
		}
		e.repo = repo
	}
	e.opened = time.Time{}
	if e.NeedsConsent() {
		return fmt.Errorf("%s is not a project: go to one, or run \"ctxpan index\" there in a terminal to index all of it", e.Root)
	}
	if e.snapshot == nil || !e.snapshot.Describes(e.repo) {
		e.dropSnapshot()
		e.snapshot, err = index.Load(ctx, e.repo, e.Observer)
	}
	return err
}

// IsProject is false for a whole disk, the home folder and those above it. People and agents start there, but seldom want them indexed.
func (e *Engine) IsProject() bool {
	home, _ := os.UserHomeDir()
	home, _ = filepath.EvalSymlinks(home)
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

// PackOptions returns the options that the settings give.
func (e *Engine) PackOptions() pack.Options {
	return pack.Options{Budget: e.Settings.Budget, Format: e.Settings.Format, Tokenizer: e.Settings.Tokenizer}
}

// Search ranks files for a request.
func (e *Engine) Search(ctx context.Context, request Request) (*Result, error) {
	return e.answer(ctx, request, nil)
}

// Pack ranks files for a request, and packs the best of them.
func (e *Engine) Pack(ctx context.Context, request Request, options pack.Options) (*Result, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	counter, _ := options.Counter()
	go counter.Load()
	if format, _ := pack.ParseFormat(string(options.Format)); format == pack.Brief {
		result, _, err := e.Brief(ctx, request, pack.BriefOptions{Options: options})
		return result, err
	}
	return e.answer(ctx, request, &options)
}

func (e *Engine) answer(ctx context.Context, request Request, options *pack.Options) (result *Result, err error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	go guard.Load()
	question, err := json.Marshal(struct {
		Request  Request
		Options  *pack.Options
		Settings config.Settings
		Build    string
	}{request, options, e.Settings, buildStamp() + e.modelStamp()})
	if err != nil {
		return nil, err
	}
	attempts := 0
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		if attempts++; attempts >= patientAttempts { // such as a log that is being written
			snapshot.PassOverChanges()
		}
		base, err := request.diffBase(ctx, snapshot) // a branch can move while the tree stays the same
		if err != nil {
			return err
		}
		answers, question := cache.Queries{Root: e.Root, State: snapshot.State}, string(question)+base
		result = &Result{Cached: true}
		if stored, found := answers.Get(question); found && json.Unmarshal(stored, result) == nil {
			return nil
		}
		retrieval, err := e.retrieve(ctx, snapshot, request)
		if err != nil {
			return err
		}
		if result = retrieval.Result; options != nil {
			if result.Pack, err = retrieval.Build(*options); err != nil {
				return err
			}
		}
		for _, name := range snapshot.Changed() {
			result.Notices, result.Volatile = append(result.Notices, name+" keeps changing, so its text was left out"), true
		}
		if stored, err := json.Marshal(result); err == nil && snapshot.Err() == nil && !result.Volatile {
			answers.Put(question, stored)
		}
		return nil
	})
	return result, err
}

// buildStamp tells this program from another build of it, whose answers may differ.
func buildStamp() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}
