package index

import (
	"context"
	"path"
	"strings"
	"sync"

	"ctxpan/index/git"
	"ctxpan/index/listing"
)

// With more edited files than this, listing afresh is as quick.
const maxEdited = 40

// drift is how a tree differs from its manifest. Its maps are by position there.
type drift struct {
	isWide  bool // files may have come or gone, so the tree must be listed again
	edited  map[int]listing.Info
	renewed map[int]listing.Watch // folders that hold the same names under a new stamp
}

func (d drift) isNone() bool { return !d.isWide && len(d.edited)+len(d.renewed) == 0 }

// compare looks at the stamp of every known file and folder, and opens no file.
func (w *workTree) compare(known *manifest) drift {
	d := drift{edited: map[int]listing.Info{}, renewed: map[int]listing.Watch{}}
	var mu sync.Mutex
	fileHolds := func(i int) bool {
		file := &known.Files[i]
		info := w.Stat(file.Path)
		if info.Stamp.Same(file.Stamp) {
			return true
		}
		mu.Lock()
		defer mu.Unlock()
		d.edited[i] = info
		return len(d.edited) <= maxEdited && w.isPlainEdit(file.Path, info)
	}
	watchHolds := func(i int) bool {
		watch, holds := w.Renew(known.Watches[i])
		if holds && !watch.Stamp.Same(known.Watches[i].Stamp) {
			mu.Lock()
			defer mu.Unlock()
			d.renewed[i] = watch
		}
		return holds
	}
	skipHolds := func(i int) bool { return w.Stat(known.Skipped[i].Path).Stamp.Same(known.Skipped[i].Stamp) }
	if known.Head != w.repo.Head || known.Watches == nil ||
		!all(len(known.Watches), watchHolds) || !all(len(known.Skipped), skipHolds) || !all(len(known.Files), fileHolds) {
		return drift{isWide: true}
	}
	return d
}

// isPlainEdit reports whether a file's change leaves the listing as it was.
func (w *workTree) isPlainEdit(name string, info listing.Info) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if w.Stat(dir+"/.git").Stamp != listing.Absent { // another repository knows whether it is committed
			return false
		}
	}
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

func uncommittedAmong(ctx context.Context, repo git.Repo, names []string) (uncommitted []string, err error) {
	if repo.Dir == "" || len(names) == 0 {
		return nil, nil
	}
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}
	for _, name := range names {
		args = append(args, ":(literal)"+name)
	}
	out, err := git.Run(ctx, repo.Root, args...)
	for _, record := range git.Records(out) {
		uncommitted = append(uncommitted, record[3:])
	}
	return uncommitted, err
}
