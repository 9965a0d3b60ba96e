package index

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ctxpan/index/git"
	"ctxpan/index/listing"
)

// With more edited files than this, listing afresh is as quick.
const maxEdited = 40

// drift is how a tree differs from its manifest. Its maps are keyed by position in the manifest's Files and Watches.
type drift struct {
	needsRelist bool // files may have come or gone, so the tree must be listed again
	edited      map[int]listing.Info
	renewed     map[int]listing.Watch // folders that hold the same names under a new stamp
}

func (d drift) isEmpty() bool { return !d.needsRelist && len(d.edited)+len(d.renewed) == 0 }

// compare looks at the stamp of every known file and folder but the quiet ones, and opens no file.
func (w *workTree) compare(known *manifest) drift {
	d := drift{edited: map[int]listing.Info{}, renewed: map[int]listing.Watch{}}
	var mu sync.Mutex
	fileIsKnown := func(i int) bool {
		file := &known.Files[i]
		if w.isUntouched(file) {
			return true
		}
		info := w.Stat(file.Path)
		if info.Stamp.Same(file.Stamp) {
			return true
		}
		mu.Lock()
		defer mu.Unlock()
		d.edited[i] = info
		return len(d.edited) <= maxEdited && isPlainEdit(file.Path, info)
	}
	watchIsValid := func(i int) bool {
		if w.isQuietFolder(&known.Watches[i]) {
			return true
		}
		watch, holds := w.Renew(known.Watches[i])
		if holds && !watch.Stamp.Same(known.Watches[i].Stamp) {
			mu.Lock()
			defer mu.Unlock()
			d.renewed[i] = watch
		}
		return holds
	}
	skippedIsSame := func(i int) bool {
		file := &known.Skipped[i]
		return w.isUntouched(file) || w.Stat(file.Path).Stamp.Same(file.Stamp)
	}
	if known.Head != w.repo.Head || known.Watches == nil || !slices.Equal(known.Pinned, w.pinned) ||
		!all(len(known.Watches), watchIsValid) || !all(len(known.Skipped), skippedIsSame) || !all(len(known.Files), fileIsKnown) {
		return drift{needsRelist: true}
	}
	return d
}

// withoutQuiet returns a manifest of only those files and folders that compare would look at.
func (w *workTree) withoutQuiet(m manifest) *manifest {
	m.Files, m.Skipped, m.Watches = without(m.Files, w.isUntouched), without(m.Skipped, w.isUntouched), without(m.Watches, w.isQuietFolder)
	return &m
}

func without[Item any](items []Item, isDropped func(*Item) bool) (kept []Item) {
	for i := range items {
		if !isDropped(&items[i]) {
			kept = append(kept, items[i])
		}
	}
	return kept
}

// isQuietFolder is never true of the root, since no event tells that a folder above it was replaced.
func (w *workTree) isQuietFolder(watch *listing.Watch) bool {
	return watch.IsFolder() && watch.Path != "." && w.isQuiet(watch.Path)
}

// isUntouched reports whether a file's stamp is sure to hold. That of a skipped folder changes with no event in its parent.
func (w *workTree) isUntouched(file *File) bool {
	dir := "."
	if end := strings.LastIndexByte(file.Path, '/'); end >= 0 {
		dir = file.Path[:end]
	}
	return !file.IsFolder && file.Stamp != listing.Unsettled && w.isQuiet(dir)
}

// isPlainEdit reports whether a file's change leaves the listing as it was.
func isPlainEdit(name string, info listing.Info) bool {
	return info.Stamp != listing.Absent && skipReason(name, info.Type, info.Size) == "" && !strings.HasPrefix(path.Base(name), ".git")
}

// apply brings m's stamps up to date, and forgets what it knew of the edited files.
func (d drift) apply(m *manifest) (edited []string) {
	for i, watch := range d.renewed {
		m.Watches[i] = watch
	}
	for i, info := range d.edited {
		m.Files[i] = File{Path: m.Files[i].Path, Size: info.Size, Stamp: info.Stamp, Executable: info.Executable}
		edited = append(edited, m.Files[i].Path)
	}
	return edited
}

// uncommittedAmong returns those of names that differ from the last commit of the repository that each belongs to.
func uncommittedAmong(ctx context.Context, repo git.Repo, children []listing.Child, names []string) (uncommitted []string, err error) {
	pathspecs := map[string][]string{} // by the folder of the repository
	for _, name := range names {
		owner, inOwner := ".", name
		for _, child := range children { // the innermost comes last
			if below, isInside := strings.CutPrefix(name, child.Path+"/"); isInside {
				owner, inOwner = child.Path, below
			}
		}
		if owner != "." || repo.Dir != "" {
			pathspecs[owner] = append(pathspecs[owner], ":(literal)"+inOwner)
		}
	}
	for owner, specs := range pathspecs {
		args := append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}, specs...)
		out, err := git.Run(ctx, filepath.Join(repo.Root, owner), args...)
		if err != nil {
			return nil, err
		}
		for _, record := range git.Records(out) {
			uncommitted = append(uncommitted, path.Join(owner, record[3:]))
		}
	}
	return uncommitted, nil
}
