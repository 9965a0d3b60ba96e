package transcript

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"

	"ctxpan/cache"
	"ctxpan/index"
)

// Turns are indexed in an index.TextStore, which holds no text: they are read from the transcripts, so what the user deletes is gone.
// Each shard is labelled with the stretches of transcripts that it covers. To bring the store up to date,
// the shards whose transcripts have changed are dropped, and whatever no shard covers is indexed.
const (
	formatVersion = "3"
	maxTurnBytes  = 256 << 10 // the rest of a turn is not searched
	sampleBytes   = 1024
)

type (
	store = index.TextStore[coverage]
	shard = index.TextShard[coverage]
)

// coverage is the label of a shard.
type coverage struct {
	Stretches []stretch
	Turns     []entry // one for each text of the shard, in the order of their stretches
}

// stretch is the bytes of a transcript between two offsets.
type stretch struct {
	Path       string
	From, To   int64
	Compaction int64 // the offset of the last one in it, or 0
	// What the transcript looked like.
	Size, Modified int64
	Sample         string
}

// entry says where a turn is.
type entry struct {
	Stretch     int32
	Offset, End int64
	Role        Role
}

// refresh brings the store up to date, and returns its shards.
func refresh(ctx context.Context, turns *store, sources map[string]source) ([]*shard, error) {
	shards := turns.Shards(func(c coverage) bool {
		return !slices.ContainsFunc(c.Stretches, func(s stretch) bool { return !s.isCurrent(sources[s.Path]) })
	})
	covered := map[string][]stretch{}
	for _, kept := range shards {
		for _, s := range kept.Label.Stretches {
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
	added, err := indexGaps(ctx, turns, gaps)
	return append(shards, added...), err
}

// isCurrent reports whether the transcript is as it was, or has only grown.
func (s stretch) isCurrent(now source) bool {
	switch {
	case now.FileInfo == nil:
		return false
	case now.Size() <= s.Size || isCompressed(s.Path):
		return now.Size() == s.Size && now.ModTime().UnixNano() == s.Modified
	}
	return s.Sample == s.sample()
}

// sample hashes both ends of the stretch, which tells a transcript that has grown from one that was rewritten.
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
