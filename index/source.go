package index

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strconv"
	"sync"

	"ctxpan/index/git"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// source is where a tree's files come from.
type source interface {
	compare(known *manifest) drift
	// list returns the files in path order, with their stamps, but not yet read, and the listing that they come from.
	list(ctx context.Context, known *manifest) ([]File, listing.Listing, error)
	// read returns a file as it is now.
	read(name string) ([]byte, error)
	// reread returns what read last returned for a file, if that is at hand, or else the file as it is now. It may use buffer.
	reread(buffer []byte, name string) ([]byte, error)
}

// Reasons to skip a file whose changes can still be named.
const (
	SymbolicLink = "symbolic link"
	TooLarge     = "larger than the size limit"
)

// IsTooLarge reports whether a file of that name and size is skipped.
func IsTooLarge(name string, size int64) bool {
	return size > maxNotebookBytes || size > MaxFileBytes && !text.IsNotebook(name)
}

func skipReason(name string, fileType fs.FileMode, size int64) string {
	switch {
	case fileType == fs.ModeSymlink:
		return SymbolicLink
	case fileType != 0:
		return "not a regular file"
	case IsTooLarge(name, size):
		return TooLarge
	}
	return ""
}

// How much of what was read to update the index stays in memory.
const maxKeptBytes = 16 << 20

// workTree reads the files on disk. It keeps what it reads to update the index, so that the snapshot still has
// the indexed version of a file that is being written, such as a log.
type workTree struct {
	*listing.Tree
	repo   git.Repo
	pinned []string // see Load
	access func() *listing.Access
	// isQuiet is true of a folder in which nothing has changed since the manifest was last found to hold.
	isQuiet func(dir string) bool

	mu        sync.Mutex
	kept      map[string][]byte
	keptBytes int
}

func newWorkTree(tree *listing.Tree, repo git.Repo, pinned ...string) *workTree {
	access := sync.OnceValue(func() *listing.Access { return listing.NewAccess(tree, repo) })
	return &workTree{Tree: tree, repo: repo, pinned: pinned, access: access, isQuiet: func(string) bool { return false }, kept: map[string][]byte{}}
}

func (w *workTree) read(name string) ([]byte, error) {
	data, err := w.Read(name)
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.kept, name)
	if err == nil && w.keptBytes+len(data) <= maxKeptBytes {
		w.kept[name] = data
		w.keptBytes += len(data)
	}
	return data, err
}

func (w *workTree) reread(buffer []byte, name string) ([]byte, error) {
	w.mu.Lock()
	data, isKept := w.kept[name]
	w.mu.Unlock()
	if isKept {
		return data, nil
	}
	return w.ReadInto(buffer, name)
}

// forget drops what read has kept.
func (w *workTree) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	clear(w.kept)
	w.keptBytes = 0
}

func (w *workTree) list(ctx context.Context, known *manifest) ([]File, listing.Listing, error) {
	listed, err := listing.List(ctx, w.Tree, w.repo, known.Watches, w.pinned...)
	if err != nil {
		return nil, listed, err
	}
	files := make([]File, len(listed.Entries))
	InParallel(len(files), func(i int) {
		entry := listed.Entries[i]
		info := w.Stat(entry.Path)
		files[i] = File{
			Path: entry.Path, Uncommitted: entry.Uncommitted, IsFolder: entry.IsFolder,
			Size: info.Size, Stamp: info.Stamp, Executable: info.Executable,
			Skip: cmp.Or(entry.Skip, skipReason(entry.Path, info.Type, info.Size)),
		}
	})
	hasVanished := func(f File) bool { return f.Stamp == listing.Absent && f.Skip != listing.OutsideSparse }
	return slices.DeleteFunc(files, hasVanished), listed, nil
}

// commitTree reads a commit from git's objects, and leaves every work tree alone.
type commitTree struct {
	dir, commit string
	objects     *git.Objects
}

func (c commitTree) read(name string) ([]byte, error) { return c.objects.Read(c.commit + ":" + name) }

func (c commitTree) reread(_ []byte, name string) ([]byte, error) { return c.read(name) }

func (c commitTree) compare(known *manifest) drift { return drift{needsRelist: known.Head != c.commit} }

func (c commitTree) list(ctx context.Context, _ *manifest) ([]File, listing.Listing, error) {
	entries, err := git.ListTree(ctx, c.dir, c.commit)
	var files []File
	for _, entry := range entries {
		id, _ := strconv.ParseUint(entry.ID[:16], 16, 64)
		var fileType fs.FileMode
		if entry.Mode == git.LinkMode || entry.Mode == git.SubmoduleMode {
			fileType = fs.ModeIrregular
		}
		skip := cmp.Or(skipReason(entry.Path, fileType, entry.Size), listing.DeniedByName(entry.Path))
		files = append(files, File{Path: entry.Path, Size: entry.Size, Stamp: listing.Stamp(id), Skip: skip})
	}
	slices.SortFunc(files, byPath)
	return files, listing.Listing{}, err
}
