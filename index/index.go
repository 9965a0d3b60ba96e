package index

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"ctxpan/cache"
	"ctxpan/index/git"
	"ctxpan/index/listing"
)

const lockName = "lock"

// Observer hears of slow work. Either function may be nil, and both may be called from any goroutine.
type Observer struct {
	Notice   func(message string)
	Progress func(done, total int) // in files
}

func (o Observer) notice(message string) {
	if o.Notice != nil {
		o.Notice(message)
	}
}

func (o Observer) progress(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// Location returns the folder of repo's store, which all its work trees share.
func Location(repo git.Repo) (string, error) {
	return cache.Folder("index", cmp.Or(repo.CommonDir, repo.Root))
}

// Exists reports whether repo has been indexed, without looking at its files.
func Exists(repo git.Repo) bool {
	dir, err := Location(repo)
	if err == nil {
		_, err = os.Stat(databaseIn(dir))
	}
	return err == nil
}

// Load brings the index up to date with repo's work tree, and returns a snapshot of it.
func Load(ctx context.Context, repo git.Repo, observer Observer) (*Snapshot, error) {
	dir, err := Location(repo)
	if err != nil {
		return nil, err
	}
	cache.PruneDaily()
	tree, err := listing.OpenTree(repo.Root)
	if err != nil {
		return nil, err
	}
	loader := loader{dir: dir, name: repo.Root, previous: repo.Root, repo: repo, source: workTree{tree, repo}, observer: observer, tidy: true}
	snapshot, err := loader.load(ctx)
	if err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	snapshot.closers = append(snapshot.closers, tree)
	return snapshot, nil
}

// Erase removes repo's index, so that the next Load builds it afresh.
func Erase(ctx context.Context, repo git.Repo) error {
	dir, err := Location(repo)
	if err != nil {
		return err
	}
	unlock, err := cache.Lock(ctx, filepath.Join(dir, lockName))
	if err != nil {
		return err
	}
	defer unlock()
	return erase(dir)
}

// Archive gives snapshots of a repository's past commits. It serves one goroutine.
type Archive struct {
	repo, dir string
	last      string
	objects   *git.Objects
}

// OpenArchive reads the repository at repo, which may be bare, and keeps its index in dir.
func OpenArchive(ctx context.Context, repo, dir string) (*Archive, error) {
	if err := os.MkdirAll(dir, cache.PrivateDir); err != nil {
		return nil, err
	}
	objects, err := git.OpenObjects(ctx, repo)
	return &Archive{repo: repo, dir: dir, objects: objects}, err
}

// At returns a snapshot of the commit with the given id. It is quickest when the last one was close to it.
func (a *Archive) At(ctx context.Context, commit string) (*Snapshot, error) {
	loader := loader{dir: a.dir, name: commit, previous: a.last, repo: git.Repo{Root: a.repo, Head: commit}, source: commitTree{a.repo, commit, a.objects}}
	a.last = commit
	return loader.load(ctx)
}

// Close ends the archive. Its snapshots can no longer read files.
func (a *Archive) Close() error { return a.objects.Close() }

// loader gets one tree's snapshot from a store.
type loader struct {
	dir      string
	name     string // of the tree
	previous string // the tree to update from
	repo     git.Repo
	source   source
	observer Observer
	tidy     bool // whether to delete what is no longer needed
}

// survey is a stored manifest, and how the tree differs from it.
type survey struct {
	sealed []byte
	known  manifest
	drift  drift
}

// survey compares the tree with the manifest of that name, unless the earlier survey did.
func (l loader) survey(s *store, name string, earlier survey) (survey, error) {
	sealed, err := s.read(manifests, name)
	if errors.Is(err, ErrNoRecord) {
		return survey{drift: drift{isWide: true}}, nil
	} else if err != nil || earlier.sealed != nil && bytes.Equal(sealed, earlier.sealed) {
		return earlier, err
	}
	known, err := decode[manifest](sealed)
	if err != nil {
		return survey{}, err
	}
	return survey{sealed, known, l.source.compare(&known)}, nil
}

func (l loader) load(ctx context.Context) (*Snapshot, error) {
	// Most calls find nothing changed, and need no lock.
	var first survey
	snapshot, err := l.open(func(s *store) (_ manifest, err error) {
		if _, err := os.Stat(databaseIn(l.dir)); err != nil {
			return manifest{}, err
		}
		if first, err = l.survey(s, l.name, survey{}); err == nil && !first.drift.isNone() {
			err = ErrStale
		}
		return first.known, err
	})
	if err == nil {
		return snapshot, nil
	}
	unlock, err := cache.Lock(ctx, filepath.Join(l.dir, lockName))
	if err != nil {
		return nil, err
	}
	defer unlock()
	refresh := func(s *store) (manifest, error) { return l.refresh(ctx, s, first) }
	if _, err := os.Stat(databaseIn(l.dir)); err != nil {
		l.observer.notice("no index yet, building it")
	} else if snapshot, err = l.open(refresh); errors.Is(err, ErrDamaged) {
		l.observer.notice("the index was damaged, rebuilding it")
	} else {
		return snapshot, err
	}
	if err := erase(l.dir); err != nil {
		return nil, err
	}
	return l.open(refresh)
}

func (l loader) open(describe func(*store) (manifest, error)) (*Snapshot, error) {
	s, err := openStore(l.dir)
	if err != nil {
		return nil, err
	}
	snapshot := &Snapshot{Repo: l.repo, store: s, source: l.source}
	snapshot.closers = append(snapshot.closers, s.db)
	m, err := describe(s)
	if err == nil {
		err = snapshot.open(m)
	}
	if err != nil {
		return nil, errors.Join(err, snapshot.Close())
	}
	return snapshot, nil
}
