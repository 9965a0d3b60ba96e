package index

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"sync"

	"ctxpan/index/git"
	"ctxpan/index/history"
	"ctxpan/index/imports"
	"ctxpan/index/lexical"
	"ctxpan/index/listing"
)

// ID is a file's position in Snapshot.Files. It means nothing in another snapshot.
type ID = int32

// Snapshot is one tree at one moment. It never changes, and is safe for concurrent use.
//
// Its look-ups return no errors, so that ranking reads plainly. A failed one returns nothing
// and sets Err, which whoever delivers a result must check.
type Snapshot struct {
	Repo    git.Repo
	Files   []File // searchable, in path order
	Skipped []File
	State   string // differs whenever any answer could

	manifest manifest
	store    store
	source   source
	shards   []openShard
	twins    []ID // files with equal content share a document: this is the next such file of each, or noFile
	closers  []io.Closer
	graph    func() imports.Graph
	targets  func() *imports.Targets
	history  func() *history.Log
	derived  sync.Map // see OncePerSnapshot

	mu          sync.Mutex
	err         error
	changed     []string
	isTolerant  bool
	cached      map[ID]cachedFile
	cachedBytes int64 // the size of the cached files
	held        []ID  // those among them whose text was read
}

const noFile ID = -1

type openShard struct {
	*lexical.Shard
	outlines *os.File
	first    []ID // the first file of each document, or noFile
}

// Posting says how often a term occurs in a file.
type Posting struct {
	File  ID
	Count int32
}

func (s *Snapshot) open(m manifest) error {
	s.manifest, s.Files, s.Skipped, s.State = m, m.Files, m.Skipped, m.State
	for _, ref := range m.Shards {
		if err := s.store.verify(ref); err != nil {
			return err
		}
		outlines, err := os.Open(s.store.path(shards, ref.Name, outlinesFile))
		if err != nil {
			return damaged(err)
		}
		s.closers = append(s.closers, outlines)
		shard, err := lexical.Open(s.store.path(shards, ref.Name))
		if err != nil {
			return damaged(err)
		}
		s.shards, s.closers = append(s.shards, openShard{Shard: shard, outlines: outlines}), append(s.closers, shard)
	}
	s.twins = make([]ID, len(s.Files))
	for id := len(s.Files) - 1; id >= 0; id-- {
		shard, doc := &s.shards[s.Files[id].Shard], s.Files[id].Doc
		for len(shard.first) <= int(doc) {
			shard.first = append(shard.first, noFile)
		}
		s.twins[id], shard.first[doc] = shard.first[doc], ID(id)
	}
	s.graph = sync.OnceValue(func() imports.Graph {
		graph, err := load[imports.Graph](s.store, graphs, m.Layout)
		if s.fail(err) {
			return make(imports.Graph, len(s.Files))
		}
		return graph
	})
	s.targets = sync.OnceValue(func() *imports.Targets {
		byImport, err := load[imports.Targets](s.store, targets, m.Layout)
		s.fail(err)
		return &byImport
	})
	s.history = sync.OnceValue(func() *history.Log {
		record, err := load[history.Record](s.store, histories, m.Past)
		s.fail(err)
		return record.Log()
	})
	return nil
}

// Close releases the snapshot.
func (s *Snapshot) Close() (err error) {
	for _, closer := range s.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// Err returns the first failure of any look-up, such as ErrStale or ErrDamaged.
func (s *Snapshot) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

func (s *Snapshot) fail(err error) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = cmp.Or(s.err, err)
	return err != nil
}

// TolerateChanges makes a file that has changed read as empty, and be listed by Changed, where it would set Err.
func (s *Snapshot) TolerateChanges() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isTolerant = true
}

// Changed returns the files that were found to have changed when they were read.
func (s *Snapshot) Changed() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(s.changed)))
}

// Find returns the searchable file at path.
func (s *Snapshot) Find(path string) (ID, bool) {
	at, found := findFile(s.Files, path)
	return ID(at), found
}

// Lookup returns the file at path, searchable or skipped.
func (s *Snapshot) Lookup(path string) (File, bool) {
	if file := s.manifest.file(path); file != nil {
		return *file, true
	}
	return File{}, false
}

// Denied says why the file at path may not be read, or returns "". The file need not be listed, or exist.
// Whoever reads anything but the snapshot's own Files asks here first: see listing.Access.
func (s *Snapshot) Denied(path string) string {
	if tree, isWorkTree := s.source.(*workTree); isWorkTree {
		return tree.access().Denied(path)
	}
	return listing.DeniedByName(path)
}

// Withheld returns those of the deleted files whose old text may not be read.
func (s *Snapshot) Withheld(ctx context.Context, deleted []string) map[string]bool {
	if tree, isWorkTree := s.source.(*workTree); isWorkTree && len(deleted) > 0 {
		return tree.access().Withheld(ctx, deleted)
	}
	return nil
}

// SkippedFolder returns the folder above path whose files are not listed, if there is one.
func (s *Snapshot) SkippedFolder(name string) (File, bool) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if folder, _ := s.Lookup(dir); folder.IsFolder {
			return folder, true
		}
	}
	return File{}, false
}

// Children returns the repositories inside the project, each before those inside it.
func (s *Snapshot) Children() []listing.Child { return s.manifest.Children }

// Graph returns the import graph.
func (s *Snapshot) Graph() imports.Graph { return s.graph() }

var reversedGraph = OncePerSnapshot(func(s *Snapshot) imports.Graph { return s.Graph().Reversed() })

// Importers returns, in order, the files that import a file.
func (s *Snapshot) Importers(id ID) []ID { return reversedGraph(s)[id] }

// History returns the commits that led to the tree.
func (s *Snapshot) History() *history.Log { return s.history() }

// Postings returns the files that have term in field, in an order that depends on how the index grew.
func (s *Snapshot) Postings(field lexical.Field, term string) []Posting {
	var postings []Posting
	for _, shard := range s.shards {
		err := shard.Postings(field, term, func(doc, count int32) {
			if int(doc) < len(shard.first) {
				for file := shard.first[doc]; file != noFile; file = s.twins[file] {
					postings = append(postings, Posting{file, count})
				}
			}
		})
		if err != nil {
			s.fail(damaged(err))
		}
	}
	return postings
}

// Near returns, in order, the terms of field that are within one or two edits of term.
func (s *Snapshot) Near(field lexical.Field, term string, edits int) []string {
	if len(s.shards) == 0 {
		return nil
	}
	around, err := s.shards[0].Around(term, edits)
	if err != nil {
		s.fail(damaged(err))
		return nil
	}
	found := make([][]string, len(s.shards))
	InParallel(len(s.shards), func(at int) {
		var err error
		found[at], err = s.shards[at].Near(field, around)
		if err != nil {
			s.fail(damaged(err))
		}
	})
	near := slices.Concat(found...)
	slices.Sort(near)
	// A shard also holds the terms of files that have since changed.
	return slices.DeleteFunc(slices.Compact(near), func(term string) bool { return s.Postings(field, term) == nil })
}
