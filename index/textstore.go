package index

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"

	"ctxpan/cache"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

// TextStore is a store whose documents are not the files of a tree, but any texts, such as the turns of conversations.
// It keeps their terms, and not the texts themselves. Each shard has a label, in which its owner says where they came from.
type TextStore[Label any] struct {
	catalog *shardCatalog
	unlock  func()
}

// TextShard is the content list of one shard of a TextStore.
type TextShard[Label any] struct {
	Name, Stamp string
	Label       Label
	Bytes       int     // of all its texts
	Docs, Terms []int32 // of each text, in the order of adding: its document number and its length
}

// OpenTextStore locks the store in dir until Close. One of another format is emptied.
func OpenTextStore[Label any](ctx context.Context, dir string) (*TextStore[Label], error) {
	unlock, err := cache.Lock(ctx, filepath.Join(dir, lockName))
	if err != nil {
		return nil, err
	}
	s := store{dir}
	if !s.exists() {
		err = s.erase()
	}
	if err := errors.Join(err, s.prepare()); err != nil {
		unlock()
		return nil, err
	}
	return &TextStore[Label]{openShardCatalog(s, nil), unlock}, nil
}

// Close releases the lock.
func (t *TextStore[Label]) Close() { t.unlock() }

// Shards deletes the shards that are damaged or outdated, and the thin ones if there are too many. It returns the others.
// The owner then adds again whatever texts those no longer cover.
func (t *TextStore[Label]) Shards(isCurrent func(Label) bool) (kept []*TextShard[Label]) {
	s := t.catalog.store
	thin := 0
	for _, name := range t.catalog.names {
		shard, err := load[TextShard[Label]](s, contentLists, name)
		if err != nil || s.verify(shardRef{name, shard.Stamp}) != nil || !isCurrent(shard.Label) {
			t.remove(name)
			continue
		}
		kept = append(kept, &shard)
		if shard.Bytes < thinShardBytes {
			thin++
		}
	}
	return slices.DeleteFunc(kept, func(shard *TextShard[Label]) bool {
		isRetired := thin > maxThinShards && shard.Bytes < thinShardBytes
		if isRetired {
			t.remove(shard.Name)
		}
		return isRetired
	})
}

func (t *TextStore[Label]) remove(name string) {
	t.catalog.store.remove(contentLists, name)
	t.catalog.store.remove(shards, name)
}

// Postings calls found for each of the wanted terms in each text of a shard that has it, with the positions of both.
// A shard that cannot be read is deleted, so that the next search makes it anew.
func (t *TextStore[Label]) Postings(shard *TextShard[Label], wanted []string, found func(term, text, count int)) (err error) {
	if len(shard.Docs) == 0 {
		return nil
	}
	defer func() {
		if err != nil {
			t.remove(shard.Name)
		}
	}()
	textOf := make([]int, len(shard.Docs))
	for text, doc := range shard.Docs {
		textOf[doc] = text
	}
	opened, err := lexical.Open(t.catalog.store.path(shards, shard.Name))
	if err != nil {
		return err
	}
	for at, term := range wanted {
		err = errors.Join(err, opened.Postings(lexical.Body, term, func(doc, count int32) { found(at, textOf[doc], int(count)) }))
	}
	return errors.Join(err, opened.Close())
}

// Writers returns as many writers as are worth running side by side for about so many bytes of text.
func (t *TextStore[Label]) Writers(bytes int64) []*TextWriter[Label] {
	writers := make([]*TextWriter[Label], min(runtime.GOMAXPROCS(0), 1+int(bytes/shardBytes)))
	for i := range writers {
		writers[i] = &TextWriter[Label]{catalog: t.catalog}
	}
	return writers
}

// TextWriter adds shards to a TextStore. It serves one goroutine.
type TextWriter[Label any] struct {
	catalog *shardCatalog
	counter *terms.Counter
	builder *lexical.Builder
	shard   TextShard[Label]
}

// Add adds a text to the current shard.
func (w *TextWriter[Label]) Add(content string) (err error) {
	if w.builder == nil {
		w.shard.Name = w.catalog.newShardName()
		w.counter = w.counter.OrNew()
		w.builder, err = lexical.NewBuilder(w.catalog.store.path(shards, w.shard.Name), w.counter)
		if err != nil {
			return unwritable(err)
		}
	}
	w.counter.AddText(content)
	counts, total := w.counter.Take()
	w.shard.Terms = append(w.shard.Terms, total)
	w.shard.Bytes += len(content)
	return w.builder.Add(lexical.Counts{lexical.Body: counts})
}

// IsFull reports whether the current shard is due to be flushed.
func (w *TextWriter[Label]) IsFull() bool { return w.shard.Bytes >= shardBytes }

// Flush stores the current shard under a label, even if it has no text, and starts another.
func (w *TextWriter[Label]) Flush(label Label) (_ *TextShard[Label], err error) {
	shard, builder := w.shard, w.builder
	w.shard, w.builder = TextShard[Label]{}, nil
	if builder == nil {
		shard.Name = w.catalog.newShardName()
	} else {
		shard.Docs, err = builder.Finish()
	}
	if err != nil {
		return nil, unwritable(err)
	}
	shard.Label, shard.Stamp = label, w.catalog.store.shardStamp(shard.Name)
	return &shard, save(w.catalog.store, contentLists, shard.Name, shard)
}
