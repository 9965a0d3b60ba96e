package index

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"ctxpan/cache"
	"ctxpan/index/imports"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
	"ctxpan/index/listing"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// A shard is built in memory, from at most this much text. Less would mean more shards, and slower queries.
const shardBytes = 5 << 20

const outlinesFile = "outlines"

// analyse reads and hashes the pending files on all cores, and indexes the contents that are new.
func (l loader) analyse(ctx context.Context, catalog *shardCatalog, pending []*File) error {
	var done atomic.Int64
	taken := make([]atomic.Bool, len(pending))
	group, ctx := errgroup.WithContext(ctx)
	var size int64
	for _, file := range pending {
		size += file.Size
	}
	// Each worker writes its own shards, so little text gets few workers: small shards would soon be replaced.
	workers := min(runtime.GOMAXPROCS(0), 1+int(size/(2*thinShardBytes)))
	for worker := range workers {
		group.Go(func() error {
			writer := shardWriter{catalog: catalog}
			// Neighbours share their words, and each new word is costly. So workers start far apart, and meet only at the end.
			for step := range pending {
				at := (worker*len(pending)/workers + step) % len(pending)
				if taken[at].Swap(true) {
					continue
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := l.analyseFile(&writer, pending[at]); err != nil {
					return err
				}
				l.observer.progress(int(done.Add(1)), len(pending))
			}
			return writer.flush()
		})
	}
	return group.Wait()
}

func (l loader) analyseFile(writer *shardWriter, file *File) error {
	data, isRead := l.readFile(file)
	if !isRead || writer.catalog.has(file.key()) {
		return nil
	}
	content := file.describe(data)
	if file.Skip != "" || !writer.catalog.claim(file.key()) {
		return nil
	}
	doc := document{Key: file.key(), Content: file.Content}
	return writer.add(doc, file.Path, content)
}

// readFile sets a file's hash, or the reason to skip it.
func (l loader) readFile(file *File) (data []byte, isRead bool) {
	data, err := l.source.read(file.Path)
	if err == nil {
		file.Hash = hashOf(data)
		return data, true
	}
	file.Hash, file.Skip = "", listing.Unreadable(err)
	if !errors.Is(err, os.ErrPermission) { // it may pass without the file changing
		file.Stamp = listing.Unsettled
	}
	return nil, false
}

// describe returns a file's text. It sets the file's language, encoding and Generated, or the reason to skip it.
func (f *File) describe(data []byte) (content string) {
	content, encoding, err := text.OfFile(f.Path, data)
	switch {
	case err != nil:
		f.Skip = err.Error()
	case kind.IsPack(content):
		f.Skip = kind.OwnPack
	default:
		f.Content = Content{Language: lang.Of(f.Path, content).Name, Encoding: encoding, Generated: kind.LooksGenerated(content)}
	}
	return content
}

// shardWriter turns texts into shards, content lists and outlines. It serves one goroutine.
type shardWriter struct {
	catalog   *shardCatalog
	counter   *terms.Counter
	name      string
	builder   *lexical.Builder
	documents []document
	outlines  []byte
	spare     []byte // in which one record is encoded
	size      int
}

func (w *shardWriter) add(doc document, name, content string) (err error) {
	if w.builder == nil {
		w.name = w.catalog.newShardName()
		w.counter = w.counter.OrNew()
		w.builder, err = lexical.NewBuilder(w.catalog.store.path(shards, w.name), w.counter)
		if err != nil {
			return unwritable(err)
		}
	}
	language := lang.Named(doc.Language)
	outline := language.Outline(content)
	doc.Facts = language.Links(name, content, &outline)
	doc.Links = digestOf(doc.Facts)
	w.store(&doc, &outline)
	err = w.builder.Add(w.count(&doc, content, &outline))
	w.documents = append(w.documents, doc)
	w.size += len(content)
	if err == nil && (w.size >= shardBytes || w.builder.IsFull()) {
		err = w.flush()
	}
	return err
}

// count returns a document's fields, and sets its lengths.
func (w *shardWriter) count(doc *document, content string, outline *syntax.Outline) lexical.Counts {
	fields := lexical.Counts{}
	w.counter.AddText(content)
	fields[lexical.Body], doc.Terms = w.counter.Take()
	for _, def := range outline.Definitions {
		if def.Role != syntax.Key {
			w.counter.AddText(def.Name)
		}
	}
	fields[lexical.Names], doc.NameTerms = w.counter.Take()
	for _, def := range outline.Definitions {
		if def.IsSymbol() {
			w.counter.AddTerm(def.Name, 1)
		}
	}
	fields[lexical.Defines], _ = w.counter.Take()
	for _, use := range outline.Uses {
		w.counter.AddTerm(use.Name, len(use.Lines))
	}
	fields[lexical.Uses], _ = w.counter.Take()
	return fields
}

func digestOf(facts imports.Facts) uint64 {
	digest := fnv.New64a()
	_, _ = fmt.Fprintf(digest, "%q %q %q %q %v", facts.Imports, facts.Packages, facts.Exports, facts.Unqualified, facts.Manifest)
	return digest.Sum64()
}

// flush stores the shard at once, so that an interrupted build resumes where it stopped.
func (w *shardWriter) flush() error {
	if w.builder == nil {
		return nil
	}
	numbers, err := w.builder.Finish()
	if err == nil {
		err = os.WriteFile(w.catalog.store.path(shards, w.name, outlinesFile), w.outlines, cache.PrivateFile)
	}
	if err != nil {
		return unwritable(err)
	}
	for i, number := range numbers {
		w.documents[i].Doc = number
	}
	listed := shardContents{w.catalog.store.shardStamp(w.name), w.documents}
	err = save(w.catalog.store, contentLists, w.name, listed)
	w.catalog.add(w.name, listed)
	*w = shardWriter{catalog: w.catalog, counter: w.counter}
	return err
}
