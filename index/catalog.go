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
	// Every edit adds a small shard, and every shard slows each query a little. So those that hold
	// under thinShardBytes of a tree's files are replaced by one, when there are over maxThinShards.
	thinShardBytes = 256 << 10
	maxThinShards  = 8
	// Shards that no tree uses are kept a while, for the switch back to a branch.
	// Large ones have their own limit, or the small shards of a few edits would evict those of a whole branch.
	maxUnusedSmall, maxUnusedLarge = 4, 8
	// Analysing a few files again is quicker than looking for them in the large content lists.
	fewFiles, smallContentListBytes = 4, 16 << 10
)

// shardCatalog finds the store's documents by key. It knows only those of the content lists that it has read.
type shardCatalog struct {
	store   store
	names   []string        // of the shards, in order
	retired map[string]bool // shards that are being replaced; see shardsToRetire

	mu        sync.Mutex
	isRead    map[string]bool
	documents map[string]storedDocument
	last      int // the highest shard number
}

// storedDocument is a document and the shard that holds it. It is zero while a worker has only claimed it.
type storedDocument struct {
	*document
	shard shardRef
}

func openShardCatalog(s store, retired map[string]bool) *shardCatalog {
	c := &shardCatalog{store: s, names: s.names(contentLists), retired: retired, isRead: map[string]bool{}, documents: map[string]storedDocument{}}
	for _, name := range s.names(shards) {
		number, _ := strconv.Atoi(name)
		c.last = max(c.last, number)
		if !slices.Contains(c.names, name) { // it has no content list, so its build was interrupted
			s.remove(shards, name)
		}
	}
	return c
}

func (c *shardCatalog) isSmall(name string) bool {
	return cache.Size(c.store.path(contentLists, name)) <= smallContentListBytes
}

// read adds the content lists of the wanted shards.
func (c *shardCatalog) read(isWanted func(name string) bool) error {
	for _, name := range c.names {
		if c.isRead[name] || c.retired[name] || !isWanted(name) {
			continue
		}
		listed, err := load[shardContents](c.store, contentLists, name)
		if err != nil {
			return damaged(err)
		}
		if err := c.store.verify(shardRef{name, listed.Stamp}); err != nil {
			return err
		}
		c.add(name, listed)
	}
	return nil
}

// add registers a shard. A content that is in several shards is found in the one added last.
func (c *shardCatalog) add(name string, listed shardContents) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isRead[name] = true
	for i := range listed.Documents {
		c.documents[listed.Documents[i].Key] = storedDocument{&listed.Documents[i], shardRef{name, listed.Stamp}}
	}
}

func (c *shardCatalog) newShardName() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.last++
	return fmt.Sprintf("%08d", c.last)
}

func (c *shardCatalog) has(key string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, ok := c.documents[key]
	return ok
}

// claim reports whether the caller is the first to want key indexed.
func (c *shardCatalog) claim(key string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, taken := c.documents[key]
	if !taken {
		c.documents[key] = storedDocument{}
	}
	return !taken
}

// link resolves the imports of m's files, and stores where they lead.
func (c *shardCatalog) link(m *manifest) error {
	if err := c.read(m.uses); err != nil {
		return err
	}
	linked := make([]imports.File, len(m.Files))
	for i, file := range m.Files {
		doc, found := c.documents[file.key()]
		if !found {
			return damaged(ErrNoRecord)
		}
		linked[i] = imports.File{Path: file.Path, Rules: lang.Named(file.Language).Imports, Facts: doc.Facts}
	}
	graph, byImport := imports.Resolve(linked)
	if err := save(c.store, targets, m.Layout, byImport); err != nil {
		return err
	}
	return save(c.store, graphs, m.Layout, graph)
}

// shardsToRetire names the shards that hold little of m's files, once there are many.
// Their files are then indexed again into one shard, which takes the place of merging.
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
func (c *shardCatalog) tidy(currentName string, current *manifest) error {
	s := c.store
	needed := map[string]bool{}
	for _, name := range s.names(manifests) {
		tree := *current
		if name != currentName {
			var err error
			tree, err = load[manifest](s, manifests, name)
			if err != nil {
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
	for _, folder := range []string{histories, graphs, targets} {
		for _, name := range s.names(folder) {
			if !needed[name] {
				s.remove(folder, name)
			}
		}
	}
	c.dropUnused(needed)
	return nil
}

// dropUnused deletes the shards that are not needed, but for the newest few.
func (c *shardCatalog) dropUnused(needed map[string]bool) {
	small, large := 0, 0
	for _, name := range slices.Backward(c.names) {
		if needed[name] {
			continue
		}
		switch isSmall := c.isSmall(name); {
		case !c.retired[name] && isSmall && small < maxUnusedSmall:
			small++
		case !c.retired[name] && !isSmall && large < maxUnusedLarge:
			large++
		default:
			c.store.remove(contentLists, name)
			c.store.remove(shards, name)
		}
	}
}
