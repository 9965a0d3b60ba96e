package index

import (
	"errors"
	"sync"

	"ctxpan/index/syntax"
)

// This file serves packages that keep data of their own beside the index, as package vectors does.

// OncePerSnapshot returns a function that calls compute once for each snapshot. Its callers share the value, and must not change it.
func OncePerSnapshot[Value any](compute func(*Snapshot) Value) func(*Snapshot) Value {
	key := &compute
	return func(s *Snapshot) Value {
		once, _ := s.derived.LoadOrStore(key, sync.OnceValue(func() Value { return compute(s) }))
		return once.(func() Value)()
	}
}

// Store returns the folder that is erased with the index, and the version of the format that outlines and regions have.
func (s *Snapshot) Store() (dir, version string) { return s.store.dir, formatVersion }

// IsWorkTree is false for a snapshot of a past commit.
func (s *Snapshot) IsWorkTree() bool {
	_, isWorkTree := s.source.(*workTree)
	return isWorkTree
}

// ReadOutline is Outline without the cache, for a pass over every file.
func (s *Snapshot) ReadOutline(id ID) *syntax.Outline { return s.readOutline(&s.Files[id]) }

// Invalidate sets Err, so that whoever delivers a result starts again with a new snapshot.
func (s *Snapshot) Invalidate(err error) { s.fail(err) }

// EachTree visits the files of this snapshot, and then those of every tree in its store. A failure also sets Err.
func (s *Snapshot) EachTree(visit func(files []File)) error {
	visit(s.Files)
	for _, name := range s.store.names(manifests) {
		tree, err := load[manifest](s.store, manifests, name)
		if err != nil && !errors.Is(err, ErrNoRecord) { // ErrNoRecord means that the tree has just been removed
			s.fail(err)
			return err
		}
		visit(tree.Files)
	}
	return nil
}
