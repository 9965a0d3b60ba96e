package index

import (
	"slices"

	"ctxpan/index/git"
	"ctxpan/index/listing"
	"ctxpan/index/watch"
)

// Checker tells whether snapshots still match their work tree. It serves one goroutine at a time.
// The zero one looks at the stamp of every file.
type Checker struct {
	Watches bool // ask the system which folders have changed, which pays in a process that stays

	folders  *watch.Folders
	root     string
	followed *Snapshot
}

// IsCurrent reports whether s matches the work tree of repo. If it does not, s must not be asked about again.
func (c *Checker) IsCurrent(s *Snapshot, repo git.Repo) bool {
	isAltered := slices.ContainsFunc(s.manifest.Shards, func(ref shardRef) bool { return s.store.verify(ref) != nil })
	if isAltered || s.isTolerant || s.Err() != nil || repo != s.Repo {
		return false
	}
	tree, err := listing.OpenTree(repo.Root)
	if err != nil {
		return false
	}
	defer tree.Close()
	now := newWorkTree(tree, repo, s.Pinned()...)
	if c.Watches {
		now.isQuiet = c.quietFolders(s)
	}
	return s.holdsNoOldText(tree) && now.compare(&s.manifest).isEmpty()
}

func (c *Checker) quietFolders(s *Snapshot) func(dir string) bool {
	if c.root != s.Repo.Root {
		c.Close()
		c.folders, c.root = watch.New(s.Repo.Root), s.Repo.Root
	}
	if c.followed != s {
		c.folders.Follow(s.manifest.Watches)
		c.followed = s
	}
	return c.folders.Quiet()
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
