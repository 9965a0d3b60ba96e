package prime

import (
	"context"
	"fmt"
	"maps"
	"os"
	"sync"

	"ctxpan/index/git"
)

// advance is a move of a baseline that waits for the output to be delivered.
// It holds all that it needs, since the files may change meanwhile.
type advance struct {
	baseline *baseline
	files    map[string]version
	texts    map[string]string // new snapshots, by hash
}

// prepareAdvance prepares to record the present versions of paths, with no lines yet, or to forget those that have none.
func (b *baseline) prepareAdvance(ctx context.Context, scope Scope, paths []string, keepSnapshots bool) (*advance, error) {
	now := b.present(scope)
	a := &advance{baseline: b, files: maps.Clone(b.Files), texts: map[string]string{}}
	committed := sync.OnceValues(func() (map[string]git.Entry, error) { return blobsOfHead(ctx, scope.Repo, paths) })
	for _, name := range paths {
		known, isPresent := now[name]
		if !isPresent {
			delete(a.files, name)
			continue
		}
		if info, err := os.Lstat(scope.abs(name)); err == nil && info.ModTime().Year() < 9999 {
			known.Modified = info.ModTime().UTC()
		}
		var blob git.Entry
		if file, _ := scope.Lookup(name); file.Hash != "" && !file.Uncommitted {
			blobs, err := committed()
			if err != nil {
				return nil, err
			}
			blob = blobs[name]
		}
		known.Blob = blob.ID
		// A checkout whose size is not its blob's has been through a filter.
		if id, isText := scope.Find(name); isText && keepSnapshots && known.Size > 0 && blob.Size != known.Size {
			known.Snapshot = true
			a.texts[known.digits()] = scope.Text(id)
		}
		a.files[name] = known
	}
	for name, known := range a.files {
		if _, isNew := a.texts[known.digits()]; known.Snapshot && !keepSnapshots {
			known.Snapshot = false
		} else if known.Snapshot && !isNew && b.hasMoved() {
			a.texts[known.digits()], known.Snapshot = b.store.At(b.ProjectRoot).Snapshot(known.digits())
		}
		a.files[name] = known
	}
	return a, nil
}

// blobsOfHead returns the regular files of the last commit, by path: at least those among paths.
func blobsOfHead(ctx context.Context, repo git.Repo, paths []string) (map[string]git.Entry, error) {
	if repo.Head == "" {
		return nil, nil
	}
	const maxNamed = 100 // more may not fit a command line
	if len(paths) > maxNamed {
		paths = nil
	}
	entries, err := git.ListTree(ctx, repo.Root, repo.Head, paths...)
	blobs := make(map[string]git.Entry, len(entries))
	for _, entry := range entries {
		if entry.Mode != git.LinkMode {
			blobs[entry.Path] = entry
		}
	}
	return blobs, err
}

func (b *baseline) hasMoved() bool { return b.ProjectRoot != b.repo.Root }

// commit moves the baseline, now that the output was delivered.
func (a *advance) commit(ctx context.Context) error {
	b := a.baseline
	unlock, err := b.store.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := b.save(a.files, a.texts); err != nil {
		return fmt.Errorf("cannot save the baseline, so the next pack or prime will repeat this one: %w", err)
	}
	if b.hasMoved() {
		b.store.At(b.ProjectRoot).Abandon()
	}
	return nil
}
