package index

import (
	"ctxpan/index/git"
	"ctxpan/index/listing"
	"ctxpan/index/watch"
)

// Checker tells whether snapshots still match their work tree. It serves one goroutine at a time.
// The zero one looks at the stamp of every file.
type Checker struct {
	Watches bool // ask the system which folders have changed, which pays in a process that stays

	folders   *watch.Folders
	root      string
	followed  *Snapshot
	unwatched *manifest // the part of its manifest that must be looked at even when no folder has changed
}

// IsCurrent reports whether s matches the work tree of repo. If it does not, s must not be asked about again.
func (c *Checker) IsCurrent(s *Snapshot, repo git.Repo) bool {
	isIntact := all(len(s.manifest.Shards), func(at int) bool { return s.store.verify(s.manifest.Shards[at]) == nil })
	if !isIntact || s.isTolerant || s.Err() != nil || repo != s.Repo {
		return false
	}
	tree, err := listing.OpenTree(repo.Root)
	if err != nil {
		return false
	}
	defer tree.Close()
	now, doubtful := newWorkTree(tree, repo, s.Pinned()...), &s.manifest
	if c.Watches {
		doubtful = c.narrow(s, now)
	}
	return s.holdsNoOldText(tree) && now.compare(doubtful).isEmpty()
}

// narrow tells now which folders are quiet, and returns as much of the manifest as is left to compare.
func (c *Checker) narrow(s *Snapshot, now *workTree) *manifest {
	c.follow(s)
	isQuiet, isStill := c.folders.Quiet()
	now.isQuiet = isQuiet
	if !isStill {
		c.unwatched = nil
		return &s.manifest
	}
	if c.unwatched == nil {
		c.unwatched = now.withoutQuiet(s.manifest)
	}
	return c.unwatched
}

func (c *Checker) follow(s *Snapshot) {
	if c.root != s.Repo.Root {
		c.Close()
		c.folders, c.root = watch.New(s.Repo.Root), s.Repo.Root
	}
	if c.followed != s {
		c.folders.Follow(s.manifest.Watches)
		c.followed, c.unwatched = s, nil
	}
}

// Close stops watching.
func (c *Checker) Close() {
	if c.folders != nil {
		c.folders.Close()
	}
	*c = Checker{Watches: c.Watches}
}

// holdsNoOldText looks at the files whose text is in memory; the others are hashed when they are read.
// So no old text is given out even after a write that causes no event, as one through a mapping or another hard link does.
func (s *Snapshot) holdsNoOldText(tree *listing.Tree) bool {
	if source, isWorkTree := s.source.(*workTree); isWorkTree {
		source.forget()
	}
	s.mu.Lock()
	held := s.held
	s.mu.Unlock()
	return all(len(held), func(at int) bool {
		file := &s.Files[held[at]]
		return tree.Stat(file.Path).Stamp.Same(file.Stamp)
	})
}
