package index

import (
	"errors"

	"ctxpan/cache"
	"ctxpan/index/refs"
	"ctxpan/index/syntax"
)

// store appends a document's outline to the shard's file of outlines, and its references right after it.
func (w *shardWriter) store(doc *document, outline *syntax.Outline) {
	if len(outline.Definitions)+len(outline.Uses)+len(outline.Imports) == 0 && outline.References == nil {
		return
	}
	doc.OutlineAt = int32(len(w.outlines))
	doc.OutlineBytes = w.seal(outline.Append(w.spare[:0]))
	if outline.References != nil {
		doc.ReferenceBytes = w.seal(outline.References.Append(w.spare[:0]))
	}
}

func (w *shardWriter) seal(data []byte) (size int32) {
	w.spare = cache.Seal(data)
	w.outlines = append(w.outlines, w.spare...)
	return int32(len(w.spare))
}

// readPart returns some bytes of a file's shard of outlines, or nothing if there are none or they are damaged.
func (s *Snapshot) readPart(file *File, at, size int32) []byte {
	if size == 0 {
		return nil
	}
	sealed := make([]byte, size)
	_, _ = s.shards[file.Shard].outlines.ReadAt(sealed, int64(at)) // a failed read shows as a wrong checksum
	data, intact := cache.Unseal(sealed)
	if !intact {
		s.fail(damaged(errors.New("wrong checksum")))
		return nil
	}
	return data
}

func (s *Snapshot) readOutline(file *File) *syntax.Outline {
	data := s.readPart(file, file.OutlineAt, file.OutlineBytes)
	if data == nil {
		return &syntax.Outline{}
	}
	return syntax.Decode(data)
}

// References reads what a file declares and how it reaches each name. It returns nil for a file whose code was not parsed.
func (s *Snapshot) References(id ID) *refs.File {
	file := &s.Files[id]
	data := s.readPart(file, file.OutlineAt+file.OutlineBytes, file.ReferenceBytes)
	if data == nil {
		return nil
	}
	return refs.Decode(data)
}

// ImportTargets returns the files that each of the imports in a file's outline leads to.
func (s *Snapshot) ImportTargets(id ID) [][]ID { return s.targets().Of(id) }
