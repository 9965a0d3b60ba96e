package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"ctxpan/index"
	"ctxpan/index/git"
)

const (
	// How often a call starts with a new snapshot, and from which attempt on it does without the files that change.
	maxAttempts, tolerantAttempt = 5, 3
	// A call this soon after Open is part of the same command, and need not ask git for HEAD again.
	justOpened = 5 * time.Millisecond
)

// With calls use with an up-to-date snapshot, which must not be kept.
// If files change meanwhile, or the index proves damaged, use is called again with a new one.
// Files that keep changing never make it fail: in the end they read as empty, and the snapshot's Changed lists them.
func (e *Engine) With(ctx context.Context, use func(*index.Snapshot) error) error {
	return e.with(ctx, false, use)
}

// with is With. If use needs only the files and their texts, it need not wait for a first index.
func (e *Engine) with(ctx context.Context, needsOnlyText bool, use func(*index.Snapshot) error) error {
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for attempt := 1; ; attempt++ {
		skipsIndex := needsOnlyText && attempt == 1 && e.IsProject() && !index.Exists(e.repo)
		if err := e.refresh(ctx, skipsIndex); err != nil {
			return err
		}
		if attempt >= tolerantAttempt {
			e.snapshot.TolerateChanges()
		}
		err := untilSettled(e.snapshot, use)
		fault := e.snapshot.Err()
		if fault != nil || skipsIndex {
			e.dropSnapshot()
		}
		if fault == nil {
			return err
		}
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

// untilSettled makes sure that the last call of use knew from its start which files keep changing, and so could leave them out.
func untilSettled(snapshot *index.Snapshot, use func(*index.Snapshot) error) error {
	for {
		known := len(snapshot.Changed())
		err := use(snapshot)
		if snapshot.Err() != nil || len(snapshot.Changed()) == known {
			return err
		}
	}
}

// withFolder is With for a folder of documentation, which is read as a plain folder even if it is part of a repository.
func withFolder(ctx context.Context, root string, use func(*index.Snapshot) error) error {
	e := &Engine{Root: root, HasConsent: true, repo: git.Repo{Root: root}, isPlainFolder: true, turn: make(chan struct{}, 1)}
	defer e.Close()
	return e.With(ctx, use)
}

type asLastSeen struct{}

// AsLastSeen makes calls take the tree as the last call found it, for work that gives no text to a model:
// an answer that is only shown, and is renewed when State changes, or the record of a pack that has just been made.
func AsLastSeen(ctx context.Context) context.Context {
	return context.WithValue(ctx, asLastSeen{}, true)
}

func (e *Engine) refresh(ctx context.Context, skipsIndex bool) (err error) {
	if ctx.Value(asLastSeen{}) != nil && e.snapshot != nil && slices.Equal(e.snapshot.Pinned(), e.ignoredPins()) {
		return nil
	}
	if isFirstCall := e.snapshot == nil && time.Since(e.opened) < justOpened; !isFirstCall && !e.isPlainFolder {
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
	if e.snapshot != nil && e.checker.IsCurrent(e.snapshot, e.repo) && slices.Equal(e.snapshot.Pinned(), e.ignoredPins()) {
		return nil
	}
	e.dropSnapshot()
	if skipsIndex {
		e.snapshot, err = index.LoadTextOnly(ctx, e.repo)
		return err
	}
	e.snapshot, err = index.Load(ctx, e.repo, e.Observer)
	if err != nil {
		return err
	}
	if pinned := e.ignoredPins(); pinned != nil {
		e.dropSnapshot()
		e.snapshot, err = index.Load(ctx, e.repo, e.Observer, pinned...)
	}
	return err
}

// ignoredPins returns the admitted files that the project would lack.
func (e *Engine) ignoredPins() []string {
	if paths := e.admitted.Load(); paths != nil {
		return e.snapshot.Unlisted(*paths)
	}
	return nil
}

func (e *Engine) dropSnapshot() {
	if e.snapshot != nil {
		_ = e.snapshot.Close() // it was only read
		e.snapshot = nil
	}
}
