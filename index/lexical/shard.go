package lexical

import (
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleveindex "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// Shard is an open index. It is safe for concurrent use.
type Shard struct {
	index  bleveindex.Index
	reader *scorch.IndexSnapshot
	// A builder merges all into one segment. Look-ups go straight to it, since setting up a reader for several costs more than most of them.
	segment segment.Segment
}

// Open opens the shard in dir.
func Open(dir string) (*Shard, error) {
	index, err := scorch.NewScorch(scorch.Name, map[string]any{"path": dir, "read_only": true}, nil)
	if err != nil {
		return nil, err
	}
	if err := index.Open(); err != nil {
		return nil, err
	}
	reader, err := index.Reader()
	if err != nil {
		return nil, errors.Join(err, index.Close())
	}
	s := &Shard{index: index, reader: reader.(*scorch.IndexSnapshot)}
	segments := s.reader.Segments()
	if len(segments) != 1 {
		return nil, errors.Join(fmt.Errorf("%s has %d segments", dir, len(segments)), s.Close())
	}
	s.segment = segments[0].Segment()
	return s, nil
}

// Close releases the shard.
func (s *Shard) Close() error { return errors.Join(s.reader.Close(), s.index.Close()) }

// Postings calls found with each document that has term in field.
func (s *Shard) Postings(field Field, term string, found func(doc, count int32)) error {
	dictionary, err := s.segment.Dictionary(string(field))
	if err != nil {
		return err
	}
	list, err := dictionary.PostingsList([]byte(term), nil, nil)
	if err != nil {
		return err
	}
	postings := list.Iterator(true, false, false, nil)
	for {
		posting, err := postings.Next()
		if posting == nil {
			return err
		}
		found(int32(posting.Number()), int32(posting.Frequency()))
	}
}

// Neighbourhood stands for all terms that are near one. It takes longer to make than to look for, and serves any shard.
type Neighbourhood struct{ automaton segment.Automaton }

// Around returns the neighbourhood within a number of edits (one or two) of term.
func (s *Shard) Around(term string, edits int) (Neighbourhood, error) {
	const noField = "" // only the automaton is wanted
	dictionary, automaton, err := s.reader.FieldDictFuzzyAutomaton(noField, term, edits, "")
	if err != nil {
		return Neighbourhood{}, err
	}
	return Neighbourhood{automaton.(segment.Automaton)}, dictionary.Close()
}

// Near returns the terms of field that are in a neighbourhood.
func (s *Shard) Near(field Field, around Neighbourhood) (near []string, err error) {
	dictionary, err := s.segment.Dictionary(string(field))
	if err != nil {
		return nil, err
	}
	entries := dictionary.AutomatonIterator(around.automaton, nil, nil)
	for {
		entry, err := entries.Next()
		if entry == nil {
			return near, err
		}
		near = append(near, entry.Term)
	}
}
