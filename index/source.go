package index

import (
	"context"
	"io/fs"
	"slices"
	"strconv"

	"ctxpan/index/git"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// source is where a tree's files come from.
type source interface {
	compare(known *manifest) drift
	// list returns the files in path order, with their stamps, but not yet read.
	list(ctx context.Context, known *manifest) ([]File, []listing.Watch, error)
	read(name string) ([]byte, error)
}

func skipReason(name string, fileType fs.FileMode, size int64) string {
	switch {
	case fileType == fs.ModeSymlink:
		return "symbolic link"
	case fileType != 0:
		return "not a regular file"
	case size > maxNotebookBytes || size > MaxFileBytes && !text.IsNotebook(name):
		return "larger than the size limit"
	}
	return ""
}

type workTree struct {
	*listing.Tree
	repo git.Repo
}

func (w workTree) read(name string) ([]byte, error) { return w.Read(name) }

func (w workTree) list(ctx context.Context, known *manifest) ([]File, []listing.Watch, error) {
	listed, err := listing.List(ctx, w.Tree, w.repo, known.Watches)
	if err != nil {
		return nil, nil, err
	}
	files := make([]File, len(listed.Entries))
	InParallel(len(files), func(i int) {
		entry := listed.Entries[i]
		info := w.Stat(entry.Path)
		files[i] = File{Path: entry.Path, Size: info.Size, Stamp: info.Stamp, Uncommitted: entry.Uncommitted, Skip: entry.Skip}
		if entry.Skip == "" {
			files[i].Skip = skipReason(entry.Path, info.Type, info.Size)
		}
	})
	// A sparse checkout lists files that are not there.
	return slices.DeleteFunc(files, func(f File) bool { return f.Stamp == listing.Absent }), listed.Watches, nil
}

// commitTree reads a commit from git's objects, and leaves every work tree alone.
type commitTree struct {
	dir, commit string
	objects     *git.Objects
}

func (c commitTree) read(name string) ([]byte, error) { return c.objects.Read(c.commit + ":" + name) }

func (c commitTree) compare(known *manifest) drift { return drift{isWide: known.Head != c.commit} }

func (c commitTree) list(ctx context.Context, _ *manifest) ([]File, []listing.Watch, error) {
	entries, err := git.ListTree(ctx, c.dir, c.commit)
	var files []File
	for _, entry := range entries {
		id, _ := strconv.ParseUint(entry.ID[:16], 16, 64)
		var fileType fs.FileMode
		if entry.Mode == git.LinkMode || entry.Mode == git.SubmoduleMode {
			fileType = fs.ModeIrregular
		}
		files = append(files, File{Path: entry.Path, Size: entry.Size, Stamp: listing.Stamp(id), Skip: skipReason(entry.Path, fileType, entry.Size)})
	}
	slices.SortFunc(files, byPath)
	return files, nil, err
}
