package git

import (
	"context"
	"errors"
	"strconv"
	"strings"
)

// The modes of all but an ordinary file.
const (
	ExecutableMode = "100755"
	LinkMode       = "120000"
	SubmoduleMode  = "160000"
)

// ErrMissingTree means that a treeless clone has a commit, but not the list of its files.
var ErrMissingTree = errors.New("this partial clone lacks the commit's list of files")

// Entry is a file, link or submodule of a commit or of git's index.
type Entry struct {
	Path, Mode, ID string
	Size           int64 // only in a commit
	IsMissing      bool  // a partial clone lacks its content, and so its size
	SkipsWorkTree  bool  // only in the index: git does not expect it on disk, as outside a sparse checkout
}

// ListIndex returns what git's index has of pathspecs or, with none, all of it, in path order.
func ListIndex(ctx context.Context, dir string, pathspecs ...string) ([]Entry, error) {
	out, err := Run(ctx, dir, append([]string{"ls-files", "--stage", "-t", "-z", "--"}, pathspecs...)...)
	if err != nil {
		return nil, err
	}
	records := Records(out)
	entries := make([]Entry, len(records))
	for i, record := range records {
		details, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(details) // tag, mode, id, stage
		entries[i] = Entry{Path: name, Mode: fields[1], ID: fields[2], SkipsWorkTree: fields[0] == "S"}
	}
	return entries, nil
}

// ListTree returns what a commit has at paths or, with none, everything in it.
func ListTree(ctx context.Context, dir, commit string, paths ...string) ([]Entry, error) {
	wanted := []string{commit, "--"}
	for _, name := range paths {
		wanted = append(wanted, ":(literal)"+name)
	}
	entries, err := lsTree(ctx, dir, append([]string{"--long"}, wanted...)...)
	if err == nil || !IsPartial(ctx, dir) {
		return entries, err
	}
	// Git cannot give the size of a blob that the clone lacks.
	entries, err = lsTree(ctx, dir, wanted...)
	if err != nil {
		return nil, ErrMissingTree
	}
	sizes, err := sizesOnDisk(ctx, dir, commit)
	for i, entry := range entries {
		size, isOnDisk := sizes[entry.ID]
		entries[i].Size, entries[i].IsMissing = size, !isOnDisk && entry.Mode != SubmoduleMode
	}
	return entries, err
}

func lsTree(ctx context.Context, dir string, args ...string) (entries []Entry, err error) {
	out, err := Run(ctx, dir, append([]string{"ls-tree", "-r", "-z", "--full-tree"}, args...)...)
	if err != nil {
		return nil, err
	}
	for _, record := range Records(out) {
		details, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(details) // mode, type, id and, with --long, size
		entry := Entry{Path: name, Mode: fields[0], ID: fields[2]}
		if len(fields) > 3 {
			entry.Size, _ = strconv.ParseInt(fields[3], 10, 64)
			entry.IsMissing = fields[3] == "BAD"
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// sizesOnDisk returns the sizes, by id, of those of a commit's objects that a partial clone has.
func sizesOnDisk(ctx context.Context, dir, commit string) (map[string]int64, error) {
	ids, err := Run(ctx, dir, "rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=allow-any", commit, "--")
	if err != nil {
		return nil, err
	}
	out, err := Pipe(ctx, dir, ids, "cat-file", "--batch-check=%(objectname) %(objectsize)")
	sizes := map[string]int64{}
	for line := range strings.Lines(out) {
		id, size, _ := strings.Cut(strings.TrimSpace(line), " ")
		sizes[id], _ = strconv.ParseInt(size, 10, 64)
	}
	return sizes, err
}

// IsPartial reports whether the repository at dir is a partial clone, which fetches objects only when they are needed.
func IsPartial(ctx context.Context, dir string) bool {
	_, err := Run(ctx, dir, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	return err == nil
}
