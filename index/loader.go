package index

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"

	"ctxpan/cache"
	"ctxpan/index/git"
)

// loader gets one tree's snapshot from a store.
type loader struct {
	store    store
	name     string // of the tree's manifest
	previous string // the manifest to update from
	repo     git.Repo
	source   source
	observer Observer
	tidy     bool // whether to delete what is no longer needed
}

func (l loader) load(ctx context.Context) (*Snapshot, error) {
	// Most calls find nothing changed, and need no lock.
	first, err := l.compareStored(l.name, storedTree{})
	if err == nil && first.drift.isEmpty() {
		if snapshot, err := l.open(first.known); err == nil {
			return snapshot, nil
		}
	}
	unlock, err := cache.Lock(ctx, filepath.Join(l.store.dir, lockName))
	if err != nil {
		return nil, err
	}
	defer unlock()
	update := func() (*Snapshot, error) {
		m, err := l.refresh(ctx, first)
		if err != nil {
			return nil, err
		}
		return l.open(m)
	}
	if !l.store.exists() {
		if err := git.CheckVersion(ctx); err != nil && l.repo.Dir != "" {
			return nil, err
		}
		l.observer.notice("no index yet, building it")
	} else if snapshot, err := update(); errors.Is(err, ErrDamaged) {
		l.observer.notice("the index was damaged, rebuilding it")
	} else {
		return snapshot, err
	}
	if err := l.store.erase(); err != nil {
		return nil, err
	}
	return update()
}

// storedTree is a stored manifest, and how the tree differs from it.
type storedTree struct {
	version string // the record's length and checksum
	known   manifest
	drift   drift
}

// compareStored compares the tree with the manifest of that name, unless earlier is already the result for the same record.
func (l loader) compareStored(name string, earlier storedTree) (storedTree, error) {
	sealed, err := l.store.open(manifests, name)
	if errors.Is(err, ErrNoRecord) {
		return storedTree{drift: drift{needsRelist: true}}, nil
	} else if err != nil {
		return storedTree{}, err
	}
	defer sealed.Close()
	version := fmt.Sprintf("%d %x", len(sealed), sealed[max(len(sealed)-crc32.Size, 0):])
	if version == earlier.version {
		return earlier, nil
	}
	known, err := decode[manifest](sealed)
	if err != nil {
		return storedTree{}, err
	}
	return storedTree{version, known, l.source.compare(&known)}, nil
}

func (l loader) open(m manifest) (*Snapshot, error) {
	snapshot := &Snapshot{Repo: l.repo, store: l.store, source: l.source}
	if err := snapshot.open(m); err != nil {
		return nil, errors.Join(err, snapshot.Close())
	}
	return snapshot, nil
}
