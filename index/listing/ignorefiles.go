package listing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"ctxpan/cache"
	"ctxpan/index/git"
	"ctxpan/index/text"
)

// sparseFile is an ignore file that git tracks, but does not expect on disk.
type sparseFile struct{ repository, blob string }

// findSparseRules notes the ignore files that a sparse checkout of the repository at dir leaves out. They count all the same.
func (a *Access) findSparseRules(dir string) {
	if a.tree.Stat(filepath.Join(a.tree.checkoutAt(dir).gitDir, "info", "sparse-checkout")).Stamp == Absent {
		return
	}
	entries, err := git.ListIndex(context.Background(), a.tree.Abs(dir), ":(glob)**/"+IgnoreFile)
	a.err = cmp.Or(a.err, err)
	for _, entry := range entries {
		if entry.SkipsWorkTree {
			a.sparse[path.Join(dir, path.Dir(entry.Path))] = sparseFile{a.tree.Abs(dir), entry.ID}
		}
	}
}

// ownRules returns those of the .ctxpanignore in dir.
func (a *Access) ownRules(dir string) rules {
	name := path.Join(dir, IgnoreFile)
	file, isSparse := a.sparse[dir]
	if !isSparse || a.tree.Stat(name).Stamp != Absent {
		return a.readRules(dir, IgnoreFile)
	}
	content, err := git.Run(context.Background(), file.repository, "cat-file", "blob", file.blob)
	if err != nil && a.tree.Stat(dir).Stamp == Absent {
		return nil // nothing of the folder is on disk, so nothing of it can be read
	} else if err != nil {
		err = errors.New("this partial clone lacks it; add it to the sparse checkout")
	}
	return a.parse(dir, name, []byte(content), err)
}

// readRules reads and watches one ignore file.
func (a *Access) readRules(dir, base string) rules {
	name := path.Join(dir, base)
	stamp := a.tree.Stat(name).Stamp
	if stamp == Absent {
		return nil // the watch on its folder sees it come
	}
	a.watches = append(a.watches, Watch{Path: name, Stamp: stamp})
	data, err := a.readThroughLinks(name)
	return a.parse(dir, name, data, err)
}

// parse takes the result of reading an ignore file. One that cannot be read fails the listing, which would otherwise hold what it hides.
func (a *Access) parse(dir, name string, data []byte, err error) rules {
	if err == nil && len(data) > 0 {
		_, _, err = text.Decode(data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		a.err = cmp.Or(a.err, fmt.Errorf("%s is %s", name, Unreadable(err)))
		return parseRules(dir, []byte("*"))
	}
	return parseRules(dir, data)
}

// readThroughLinks lets an ignore file be a link to one that several projects share.
func (a *Access) readThroughLinks(name string) ([]byte, error) {
	if a.tree.Stat(name).Type != fs.ModeSymlink {
		return a.tree.Read(name)
	}
	target, err := cache.RealPath(a.tree.Abs(name))
	if err != nil {
		return nil, err
	}
	a.watches = append(a.watches, Watch{Path: target, Stamp: a.tree.Stat(target).Stamp})
	elsewhere, err := OpenTree(filepath.Dir(target))
	if err != nil {
		return nil, err
	}
	defer elsewhere.Close()
	return elsewhere.Read(filepath.Base(target))
}
