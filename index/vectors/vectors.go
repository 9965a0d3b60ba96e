// Package vectors embeds the regions of a snapshot's files, keeps their vectors beside the index, and compares a query with them.
package vectors

import (
	"context"
	"errors"
	"hash/fnv"
	"math"
	"os"
	"path/filepath"
	"time"

	"ctxpan/cache"
	"ctxpan/index"
	"ctxpan/index/embed"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

const (
	// The log is rewritten when what no tree needs passes this, plus a quarter of what they do.
	slackBytes = 1 << 20
	// Another embedder's vectors are deleted when they have not changed for this long.
	maxIdle = 30 * 24 * time.Hour
)

// A server can swap its model and keep the name. The vector of this text is stored, and asked for again with each query.
const (
	probeText      = "def find(user): return the account that a name belongs to"
	minProbeCosine = 0.98
)

func probeKey() blockKey { return blockKey{path: shortHash{1}} }

// ErrOtherModel means that an embedder has changed behind its ID. The stored vectors have been dropped.
var ErrOtherModel = errors.New("the model has changed")

// Embedding says how a tree is embedded.
type Embedding struct {
	embed.Embedder
	Prefixes Prefixes
	// Only limits the files further, if set. Generated, vendored and data files are never embedded.
	Only func(*index.File) bool
	// Screen, if set, returns a text without its secrets, line for line. The path is empty if the text is no file.
	Screen   func(path string, lines text.Lines) string
	Observer index.Observer
}

// Prefixes tell a model which texts are searched for, and which are searched.
type Prefixes struct{ Query, Document string }

// embed returns the vectors of some queries, and then those of some documents.
func (e *Embedding) embed(ctx context.Context, queries, documents []string) ([][]float32, error) {
	texts := make([]string, 0, len(queries)+len(documents))
	for _, query := range queries {
		texts = append(texts, e.Prefixes.Query+e.screen("", query))
	}
	for _, document := range documents {
		texts = append(texts, e.Prefixes.Document+document)
	}
	return e.Embed(ctx, texts)
}

func (e *Embedding) covers(file *index.File) bool {
	return file.Kind != kind.Generated && file.Kind != kind.Vendored && file.Kind != kind.Data && (e.Only == nil || e.Only(file))
}

func (e *Embedding) screen(path, content string) string {
	if e.Screen == nil {
		return content
	}
	return e.Screen(path, text.NewLines(content))
}

func (e *Embedding) progress(done, total int) {
	if e.Observer.Progress != nil {
		e.Observer.Progress(done, total)
	}
}

// Vectors are the embedded regions of one snapshot. They are safe for concurrent use.
type Vectors struct {
	embedding Embedding
	path      string
	log       *blockLog
	files     []block    // by ID; nil if the file is not embedded
	missing   []index.ID // those that should be
	probe     block
}

// Open embeds whatever of a snapshot has not been yet. If ctx ends first, the next call carries on from there.
func Open(ctx context.Context, s *index.Snapshot, embedding Embedding) (*Vectors, error) {
	dir, indexVersion := s.Store()
	path := filepath.Join(dir, "vectors", cache.Key(indexVersion, formatVersion, embedding.ID(), embedding.Prefixes.Document))
	v := &Vectors{embedding: embedding, log: &blockLog{}, path: path}
	// Most calls find nothing missing, and need no lock.
	err := v.read(s.Files)
	if err == nil && !v.isComplete() {
		err = v.update(ctx, s)
	}
	if err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

// Close releases the vectors. What Compare has returned stays valid.
func (v *Vectors) Close() { v.log.data.Close() }

// Comparison is how similar a query is to a project, and to what is not code at all.
type Comparison struct {
	// Cosines has one for each region of each file: by ID, then in the order of Document.Regions. A file that is not embedded has none.
	Cosines [][]float32
	// Everyday has a cosine for each of some topics such as food, sport and small talk.
	Everyday []float32
}

// Compare embeds query, and compares it with every region.
func (v *Vectors) Compare(ctx context.Context, query string) (Comparison, error) {
	embedded, err := v.embedding.embed(ctx, []string{query}, []string{probeText})
	if err != nil {
		return Comparison{}, err
	}
	if !v.probe.resembles(embedded[1]) {
		return Comparison{}, v.discard()
	}
	regions := 0
	for _, b := range v.files {
		if b == nil || b.regions() == 0 {
			continue
		}
		regions += b.regions()
		if b.dimensions() != len(embedded[0]) {
			return Comparison{}, v.discard()
		}
	}
	prepared, cosines, room := embed.NewQuery(embedded[0]), make([][]float32, len(v.files)), make([]float32, regions)
	for id, b := range v.files {
		if b != nil && b.regions() > 0 {
			cosines[id], room = room[:b.regions():b.regions()], room[b.regions():]
			prepared.Cosines(cosines[id], b.rows(), b.scales())
		}
	}
	fixed := make([]float32, v.probe.regions())
	prepared.Cosines(fixed, v.probe.rows(), v.probe.scales())
	return Comparison{Cosines: cosines, Everyday: fixed[1:]}, nil
}

// resembles reports whether the block's first row was made from about this vector.
func (b block) resembles(vector []float32) bool {
	if b.dimensions() != len(vector) {
		return false
	}
	var cosine [1]float32
	embed.NewQuery(vector).Cosines(cosine[:], b.rows(), b.scales())
	return cosine[0] >= minProbeCosine || b.scales()[0] == 0
}

func (v *Vectors) discard() error {
	_ = os.Remove(v.path) // if it stays, the next call finds the same
	return ErrOtherModel
}

func keyOf(f *index.File) (key blockKey) {
	hasher := fnv.New64a()
	_, _ = hasher.Write([]byte(f.Path))
	hasher.Sum(key.path[:0])
	copy(key.content[:], f.Hash)
	return key
}

// read opens the log afresh, and finds files in it.
func (v *Vectors) read(files []index.File) error {
	v.Close()
	log, err := openLog(v.path)
	if err != nil {
		return err
	}
	v.log, v.files, v.missing, v.probe = log, make([]block, len(files)), nil, log.find(probeKey())
	for id := range files {
		if file := &files[id]; v.embedding.covers(file) {
			v.files[id] = log.find(keyOf(file))
			if v.files[id] == nil {
				v.missing = append(v.missing, index.ID(id))
			}
		}
	}
	return nil
}

func (v *Vectors) isComplete() bool { return v.probe != nil && v.missing == nil }

func (v *Vectors) update(ctx context.Context, s *index.Snapshot) error {
	dir := filepath.Dir(v.path)
	if err := os.MkdirAll(dir, cache.PrivateDir); err != nil {
		return err
	}
	// A lock of their own, so that a slow endpoint does not hold up the index.
	unlock, err := cache.Lock(ctx, dir+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	if err := v.read(s.Files); err != nil || v.isComplete() {
		return err
	}
	if v.log.hasBrokenTail {
		if err := v.rewrite(s, func(blockKey) bool { return true }); err != nil {
			return err
		}
	}
	if err := v.embedMissing(ctx, s); err != nil {
		return err
	}
	cache.Expire(dir, maxIdle, math.MaxInt64)
	err = v.read(s.Files)
	if err == nil {
		err = v.tidy(s)
	}
	if err == nil && !v.isComplete() { // the index was erased meanwhile
		err = index.ErrStale
		s.Invalidate(err)
	}
	return err
}

// rewrite replaces the log with those of its intact blocks that pass keep.
func (v *Vectors) rewrite(s *index.Snapshot, keep func(blockKey) bool) error {
	kept := v.log.only(keep)
	v.Close() // Windows replaces no file that is mapped
	if err := cache.WriteFile(v.path, kept); err != nil {
		return err
	}
	return v.read(s.Files)
}

// tidy drops the blocks that no work tree needs, once there are many.
// An archive goes back and forth between its commits, and keeps everything.
func (v *Vectors) tidy(s *index.Snapshot) error {
	used := 0
	for _, b := range v.files {
		used += len(b)
	}
	if !s.IsWorkTree() || !isWasteful(used, len(v.log.data)) {
		return nil
	}
	needed, err := neededBlocks(s)
	if err != nil {
		return err
	}
	used = 0
	for key := range needed {
		if place, found := v.log.places[key]; found {
			used += len(v.log.blocks[place])
		}
	}
	if !isWasteful(used, len(v.log.data)) {
		return nil
	}
	if err := v.rewrite(s, func(key blockKey) bool { return needed[key] }); err != nil {
		return v.read(s.Files) // the long log serves as well
	}
	return nil
}

func isWasteful(used, total int) bool { return total-used > used/4+slackBytes }

// neededBlocks returns the keys of the probe, and of the files of every work tree.
func neededBlocks(s *index.Snapshot) (map[blockKey]bool, error) {
	needed := map[blockKey]bool{probeKey(): true}
	err := s.EachTree(func(files []index.File) {
		for i := range files {
			needed[keyOf(&files[i])] = true
		}
	})
	return needed, err
}
