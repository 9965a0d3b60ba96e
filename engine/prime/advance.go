package prime

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"ctxpan/index"
)

// Advance is a move of a baseline that waits for the output to be delivered.
// It holds all that it needs, since the files may change meanwhile.
type Advance struct {
	baseline *Baseline
	files    map[string]entry
	texts    map[string]string // new snapshots, by hash
}

// Advance prepares to record the files at paths as snapshot has them, or to forget those that it lacks.
func (b *Baseline) Advance(ctx context.Context, snapshot *index.Snapshot, paths []string, keepSnapshots bool) (*Advance, error) {
	a := &Advance{baseline: b, files: maps.Clone(b.Files), texts: map[string]string{}}
	var committed map[string]blob
	for _, name := range paths {
		file, _ := snapshot.Lookup(name)
		if file.Hash == "" {
			delete(a.files, name)
			continue
		}
		if committed == nil && !file.Uncommitted && snapshot.Repo.Head != "" {
			var err error
			if committed, err = listTree(ctx, snapshot.Repo.Root, snapshot.Repo.Head); err != nil {
				return nil, err
			}
		}
		known := entry{Hash: inHex(file.Hash), Size: file.Size, Binary: file.Skip != ""}
		if info, err := os.Lstat(filepath.Join(b.repo.Root, name)); err == nil && info.ModTime().Year() < 9999 {
			known.Modified = info.ModTime().UTC()
		}
		if !file.Uncommitted {
			known.Blob = committed[name].id
		}
		// A checkout whose size is not its blob's has been through a filter.
		if id, isText := snapshot.Find(name); isText && keepSnapshots && file.Size > 0 && (known.Blob == "" || committed[name].size != file.Size) {
			known.Snapshot, a.texts[known.digits()] = true, snapshot.Text(id)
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

func (b *Baseline) hasMoved() bool { return b.ProjectRoot != b.repo.Root }

// Commit moves the baseline, now that the prime was delivered.
func (a *Advance) Commit(ctx context.Context) error {
	b := a.baseline
	unlock, err := b.store.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := b.save(a.files, a.texts); err != nil {
		return fmt.Errorf("cannot save the baseline, so the next prime will repeat this one: %w", err)
	}
	if b.hasMoved() {
		b.store.At(b.ProjectRoot).Abandon()
	}
	return nil
}
