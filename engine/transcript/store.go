package transcript

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"ctxpan/cache"
)

// The store is a folder of shards, each beside a catalogue of the stretches of transcripts that it covers.
// It holds no text: turns are read from the transcripts, so what the user deletes is gone.
// Bringing it up to date is dropping the shards that are no longer true, and indexing what nothing covers.
const (
	formatVersion = "2"
	shardBytes    = 4 << 20
	thinBytes     = 256 << 10
	maxThinShards = 8
	maxTurnBytes  = 256 << 10 // the rest of a turn is not searched
	sampleBytes   = 1024
)

type catalogue struct {
	Stretches []stretch
	Turns     []entry // in the order of their stretches
	Bytes     int     // of text
	Stored    int64   // the size of the shard, which exposes damage

	dir string
}

type stretch struct {
	Path       string
	From, To   int64
	Compaction int64 // the offset of the last one in it, or 0
	// What the transcript looked like.
	Size, Modified int64
	Sample         string
}

type entry struct {
	Stretch, Doc, Terms int32
	Offset, End         int64
	Role                Role
}

// refresh brings the store in dir up to date. The caller holds its lock.
func refresh(ctx context.Context, dir string, sources map[string]source) ([]*catalogue, error) {
	catalogues, covered := trueCatalogues(dir, sources), map[string][]stretch{}
	for _, c := range catalogues {
		for _, s := range c.Stretches {
			covered[s.Path] = append(covered[s.Path], s)
		}
	}
	var gaps []stretch
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		slices.SortFunc(covered[path], func(a, b stretch) int { return cmp.Compare(a.From, b.From) })
		src, from := sources[path], int64(0)
		for _, next := range append(covered[path], stretch{From: src.end()}) {
			if from < next.From {
				gaps = append(gaps, stretch{Path: path, From: from, To: next.From, Size: src.Size(), Modified: src.ModTime().UnixNano()})
			}
			from = next.To
		}
	}
	added, err := indexGaps(ctx, dir, gaps)
	return append(catalogues, added...), err
}

// trueCatalogues deletes the shards that are damaged, outdated or too many, and returns the others.
func trueCatalogues(dir string, sources map[string]source) (kept []*catalogue) {
	folders, _ := os.ReadDir(dir)
	thin := 0
	for _, folder := range folders {
		c := &catalogue{dir: filepath.Join(dir, folder.Name())}
		sealed, _ := os.ReadFile(c.file())
		data, intact := cache.Unseal(sealed)
		if intact && gob.NewDecoder(bytes.NewReader(data)).Decode(c) == nil && c.Stored == cache.Size(c.shard()) &&
			!slices.ContainsFunc(c.Stretches, func(s stretch) bool { return !s.holds(sources[s.Path]) }) {
			kept = append(kept, c)
			if c.Bytes < thinBytes {
				thin++
			}
		} else if folder.IsDir() {
			_ = os.RemoveAll(c.dir)
		}
	}
	return slices.DeleteFunc(kept, func(c *catalogue) bool {
		return thin > maxThinShards && c.Bytes < thinBytes && os.RemoveAll(c.dir) == nil
	})
}

func (c *catalogue) file() string  { return filepath.Join(c.dir, "catalogue") }
func (c *catalogue) shard() string { return filepath.Join(c.dir, "shard") }

// holds reports whether the transcript is as it was, or has only grown.
func (s stretch) holds(now source) bool {
	switch {
	case now.FileInfo == nil:
		return false
	case now.Size() <= s.Size || isCompressed(s.Path):
		return now.Size() == s.Size && now.ModTime().UnixNano() == s.Modified
	}
	return s.Sample == s.sample()
}

// sample tells a transcript that has grown from one that was rewritten.
func (s stretch) sample() string {
	file, err := os.Open(s.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	size := min(sampleBytes, s.To-s.From)
	ends := make([]byte, 2*size)
	_, _ = file.ReadAt(ends[:size], s.From) // a short read gives another sample
	_, _ = file.ReadAt(ends[size:], s.To-size)
	return cache.Key(string(ends))
}
