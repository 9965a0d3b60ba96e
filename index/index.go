package index

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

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
	return err == nil && store{dir}.exists()
}

// Load brings the index up to date with repo's work tree, and returns a snapshot of it.
// It also has the pinned files, as Unlisted gives them. Their manifest is apart from the tree's own, so no other caller sees them.
func Load(ctx context.Context, repo git.Repo, observer Observer, pinned ...string) (*Snapshot, error) {
	dir, err := Location(repo)
	if err != nil {
		return nil, err
	}
	cache.PruneDaily()
	tree, err := listing.OpenTree(repo.Root)
	if err != nil {
		return nil, err
	}
	loader := loader{store: store{dir}, name: cache.Key(repo.Root), previous: cache.Key(repo.Root), repo: repo, source: newWorkTree(tree, repo, pinned...), observer: observer, tidy: true}
	if pinned != nil {
		loader.name = cache.Key(repo.Root, "pinned")
		if slices.Contains(loader.store.names(manifests), loader.name) {
			loader.previous = loader.name
		}
	}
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
	return store{dir}.erase()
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
	return &Archive{repo: repo, dir: dir, objects: git.OpenObjects(ctx, repo)}, nil
}

// At returns a snapshot of the commit with the given id. It is quickest when the last one was close to it.
func (a *Archive) At(ctx context.Context, commit string) (*Snapshot, error) {
	loader := loader{store: store{a.dir}, name: commit, previous: cmp.Or(a.last, commit), repo: git.Repo{Root: a.repo, Head: commit}, source: commitTree{a.repo, commit, a.objects}}
	a.last = commit
	return loader.load(ctx)
}

// Close ends the archive. Its snapshots must not be used afterwards.
func (a *Archive) Close() error { return a.objects.Close() }
