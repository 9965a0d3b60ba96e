package index

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"

	"ctxpan/cache"
	"ctxpan/index/imports"
	"ctxpan/index/lang"
)

const (
	// Every edit adds a small shard, and every shard costs each query a little.
	thinShardBytes = 256 << 10
	maxThinShards  = 8
	// Shards that no tree uses are kept a while, for the switch back to a branch.
	// The large are counted apart, or those of a few edits would push out a whole branch.
	maxUnusedSmall, maxUnusedLarge = 4, 8
	// Analysing a few files again is quicker than looking for them in the large catalogues.
	fewFiles, smallCatalogueBytes = 4, 16 << 10
)

// shelf finds the store's documents by key. It knows only those of the catalogues that it has read.
type shelf struct {
	store   store
	names   []string // of the shards, in order
	retired map[string]bool

	mu        sync.Mutex
	isRead    map[string]bool
	documents map[string]shelved
	last      int // the highest shard number
}

type shelved struct {
	*document
	shard shardRef
}

func openShelf(s store, retired map[string]bool) *shelf {
	sh := &shelf{store: s, names: s.names(catalogues), retired: retired, isRead: map[string]bool{}, documents: map[string]shelved{}}
	for _, name := range s.names(shards) {
		number, _ := strconv.Atoi(name)
		if sh.last = max(sh.last, number); !slices.Contains(sh.names, name) { // an interrupted build left it
			s.remove(shards, name)
		}
	}
	return sh
}

func (sh *shelf) isSmall(name string) bool {
	return cache.Size(sh.store.path(catalogues, name)) <= smallCatalogueBytes
}

// read adds the catalogues of the wanted shards.
func (sh *shelf) read(isWanted func(name string) bool) error {
	for _, name := range sh.names {
		if sh.isRead[name] || sh.retired[name] || !isWanted(name) {
			continue
		}
		listed, err := load[catalogue](sh.store, catalogues, name)
		if err != nil {
			return damaged(err)
		}
		if err := sh.store.verify(shardRef{name, listed.Stamp}); err != nil {
			return err
		}
		sh.add(name, listed)
	}
	return nil
}

// add registers a shard. A content that is in several shards is found in the one added last.
func (sh *shelf) add(name string, listed catalogue) {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.isRead[name] = true
	for i := range listed.Documents {
		sh.documents[listed.Documents[i].Key] = shelved{&listed.Documents[i], shardRef{name, listed.Stamp}}
	}
}

func (sh *shelf) newShardName() string {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.last++
	return fmt.Sprintf("%08d", sh.last)
}

func (sh *shelf) has(key string) bool {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	_, ok := sh.documents[key]
	return ok
}

// claim reports whether the caller is the first to want key indexed.
func (sh *shelf) claim(key string) bool {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	_, taken := sh.documents[key]
	if !taken {
		sh.documents[key] = shelved{}
	}
	return !taken
}

// link resolves the imports of m's files.
func (sh *shelf) link(m *manifest) (imports.Graph, error) {
	if err := sh.read(m.uses); err != nil {
		return nil, err
	}
	linked := make([]imports.File, len(m.Files))
	for i, file := range m.Files {
		doc, found := sh.documents[file.key()]
		if !found {
			return nil, damaged(ErrNoRecord)
		}
		linked[i] = imports.File{Path: file.Path, Rules: lang.Named(file.Language).Imports, Imports: doc.Imports, Module: doc.Module}
	}
	return imports.Resolve(linked), nil
}

// shardsToRetire names the shards that hold little of m's files, once there are many.
// What they held is then indexed again into one, which is all the merging there is.
func shardsToRetire(m *manifest) map[string]bool {
	used := make([]int64, len(m.Shards))
	for i := range m.Files {
		if file := &m.Files[i]; file.isKnown() {
			used[file.Shard] += file.Size
		}
	}
	thin := map[string]bool{}
	for at, size := range used {
		if size > 0 && size < thinShardBytes {
			thin[m.Shards[at].Name] = true
		}
	}
	if len(thin) <= maxThinShards {
		return nil
	}
	return thin
}

// tidy deletes what neither current nor any other existing work tree needs.
func (sh *shelf) tidy(currentName string, current *manifest) error {
	s := sh.store
	needed := map[string]bool{}
	for _, name := range s.names(manifests) {
		tree := *current
		if name != currentName {
			var err error
			if tree, err = load[manifest](s, manifests, name); err != nil {
				return damaged(err)
			}
		}
		if _, err := os.Stat(tree.Root); errors.Is(err, os.ErrNotExist) {
			s.remove(manifests, name)
			continue
		}
		needed[tree.Past], needed[tree.Layout] = true, true
		for _, shard := range tree.Shards {
			needed[shard.Name] = true
		}
	}
	for _, folder := range []string{histories, graphs} {
		for _, name := range s.names(folder) {
			if !needed[name] {
				s.remove(folder, name)
			}
		}
	}
	sh.dropUnused(needed)
	return nil
}

// dropUnused deletes the shards that are not needed, but for the newest few.
func (sh *shelf) dropUnused(needed map[string]bool) {
	small, large := 0, 0
	for _, name := range slices.Backward(sh.names) {
		if needed[name] {
			continue
		}
		switch isSmall := sh.isSmall(name); {
		case !sh.retired[name] && isSmall && small < maxUnusedSmall:
			small++
		case !sh.retired[name] && !isSmall && large < maxUnusedLarge:
			large++
		default:
			sh.store.remove(catalogues, name)
			sh.store.remove(shards, name)
		}
	}
}
