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

	"ctxpan/index/terms"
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

	postings    int
	frequencies *frequencies
}

// Counts is a document: the terms of each of its fields.
type Counts map[Field][]terms.Count

// NewBuilder starts a shard in dir, for counts that come from counter.
func NewBuilder(dir string, counter *terms.Counter) (*Builder, error) {
	builder, err := scorch.NewBuilder(map[string]any{"path": dir, "buildPathPrefix": filepath.Dir(dir), "batchSize": math.MaxInt32})
	return &Builder{dir: dir, builder: builder, frequencies: newFrequencies(counter)}, err
}

// Add adds a document.
func (b *Builder) Add(fields Counts) error {
	doc := document.NewDocument(strconv.Itoa(b.count))
	b.count++
	for name, counts := range fields {
		field := document.NewTextFieldWithIndexingOptions(string(name), nil, nil, bleveindex.IndexField)
		doc.AddField(countedField{field, counts, b.frequencies})
		b.postings += len(counts)
	}
	return b.builder.Index(doc)
}

// IsFull reports whether the shard takes as much memory as one should. Many small files get there with little text.
func (b *Builder) IsFull() bool {
	const maxPostings, postingsPerDocument = 500_000, 40 // a document's own maps and fields weigh as much as that many
	return b.postings+postingsPerDocument*b.count >= maxPostings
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
