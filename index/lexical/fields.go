package lexical

import (
	"math/bits"

	"github.com/blevesearch/bleve/v2/document"
	bleveindex "github.com/blevesearch/bleve_index_api"

	"ctxpan/index/terms"
)

// countedField hands bleve terms that are already counted, which is four times as fast as a token stream.
type countedField struct {
	*document.TextField
	counts      []terms.Count
	frequencies *frequencies
}

func (countedField) Analyze() {}

// AnalyzedLength is stored with every posting, so it is kept small. BM25 takes the true length from the manifest.
func (countedField) AnalyzedLength() int { return 1 }

func (f countedField) AnalyzedTokenFrequencies() bleveindex.TokenFrequencies {
	return f.frequencies.of(f.Name(), f.counts)
}

// frequencies makes the maps that bleve reads. It reads one document at a time, so a few maps serve a whole shard.
type frequencies struct {
	counter *terms.Counter
	maps    map[mapKey]bleveindex.TokenFrequencies
	values  map[int32]*bleveindex.TokenFreq // one for all terms with that count
}

// Clearing and reading a map take as long as the most that it has held, so each size has its own.
type mapKey struct {
	field string
	size  int
}

func newFrequencies(counter *terms.Counter) *frequencies {
	return &frequencies{counter, map[mapKey]bleveindex.TokenFrequencies{}, map[int32]*bleveindex.TokenFreq{}}
}

// of returns a map that holds until the next call for that field.
func (f *frequencies) of(field string, counts []terms.Count) bleveindex.TokenFrequencies {
	key := mapKey{field, bits.Len(uint(len(counts)))}
	byTerm := f.maps[key]
	if byTerm == nil {
		byTerm = make(bleveindex.TokenFrequencies, len(counts))
		f.maps[key] = byTerm
	}
	clear(byTerm)
	for _, count := range counts {
		byTerm[f.counter.Terms[count.Term]] = f.value(count.Times)
	}
	return byTerm
}

func (f *frequencies) value(times int32) *bleveindex.TokenFreq {
	value := f.values[times]
	if value == nil {
		value = &bleveindex.TokenFreq{}
		value.SetFrequency(int(times))
		f.values[times] = value
	}
	return value
}
