// Package lexical is the text index: immutable bleve indexes, called shards, searched as one.
//
// A shard is written once and only ever opened read-only, so readers never wait for a writer,
// and a crash leaves at worst a folder that nothing refers to.
package lexical

import (
	"errors"
	"math"
	"path/filepath"
	"strconv"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

// Field is one searchable aspect of a document.
type Field string

// The fields of every document.
const (
	Body    Field = "body"    // the terms of the whole text
	Names   Field = "names"   // the terms of the names that it defines
	Defines Field = "defines" // those names as spelled
	Uses    Field = "uses"    // the names that it refers to, as spelled
)

// Builder writes one shard.
type Builder struct {
	dir     string
	builder *scorch.Builder
	count   int
}

// NewBuilder starts a shard in dir.
func NewBuilder(dir string) (*Builder, error) {
	builder, err := scorch.NewBuilder(map[string]any{"path": dir, "buildPathPrefix": filepath.Dir(dir), "batchSize": math.MaxInt32})
	return &Builder{dir: dir, builder: builder}, err
}

// Add adds a document, given as the count of each term in each field.
func (b *Builder) Add(fields map[Field]map[string]int) error {
	doc := document.NewDocument(strconv.Itoa(b.count))
	b.count++
	for name, counts := range fields {
		doc.AddField(newCountedField(name, counts))
	}
	return b.builder.Index(doc)
}

// Finish writes the shard, and returns the number that it gave each document, in the order of adding.
func (b *Builder) Finish() (numbers []int32, err error) {
	if err := b.builder.Close(); err != nil {
		return nil, err
	}
	shard, err := Open(b.dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, shard.Close()) }()
	numbers = make([]int32, b.count)
	for number := range b.count {
		id, err := shard.reader.ExternalID(bleveindex.NewIndexInternalID(nil, uint64(number)))
		if err != nil {
			return nil, err
		}
		added, err := strconv.Atoi(id)
		if err != nil {
			return nil, err
		}
		numbers[added] = int32(number)
	}
	return numbers, nil
}

// countedField hands bleve terms that are already counted, which is four times as fast as a token stream.
type countedField struct {
	*document.TextField
	frequencies bleveindex.TokenFrequencies
}

func newCountedField(name Field, counts map[string]int) countedField {
	frequencies := make(bleveindex.TokenFrequencies, len(counts))
	entries := make([]bleveindex.TokenFreq, len(counts))
	for term, count := range counts {
		entry := &entries[len(frequencies)]
		entry.SetFrequency(count)
		frequencies[term] = entry
	}
	return countedField{document.NewTextFieldWithIndexingOptions(string(name), nil, nil, bleveindex.IndexField), frequencies}
}

func (countedField) Analyze() {}

// AnalyzedLength is stored with every posting, so it is kept small. BM25 takes the true length from the manifest.
func (countedField) AnalyzedLength() int { return 1 }

func (f countedField) AnalyzedTokenFrequencies() bleveindex.TokenFrequencies { return f.frequencies }
