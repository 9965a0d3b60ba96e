package index

import (
	"cmp"
	"sync"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Document is a file's text and structure.
type Document struct {
	text.Lines
	*syntax.Outline
	Regions []syntax.Region
}

// How much text a long-lived snapshot keeps in memory.
const maxHeldBytes = 64 << 20

// recall is what has been read of one file, each part at most once.
type recall struct {
	outline  func() *syntax.Outline
	document func() *Document
}

func (s *Snapshot) recall(id ID) recall {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, known := s.recalled[id]
	if known {
		return r
	}
	if s.held += s.Files[id].Size; s.recalled == nil || s.held > maxHeldBytes {
		s.recalled, s.held = map[ID]recall{}, 0
	}
	r.outline = sync.OnceValue(func() *syntax.Outline { return s.readOutline(&s.Files[id]) })
	r.document = sync.OnceValue(func() *Document {
		lines, outline := text.NewLines(s.Text(id)), r.outline()
		if lines.Count() == 0 {
			outline = &syntax.Outline{}
		}
		return &Document{lines, outline, outline.Regions(lines)}
	})
	s.recalled[id] = r
	return r
}

// Outline returns a file's structure, without reading the file.
func (s *Snapshot) Outline(id ID) *syntax.Outline { return s.recall(id).outline() }

// Document returns a file's text and structure.
func (s *Snapshot) Document(id ID) *Document { return s.recall(id).document() }

func (s *Snapshot) readOutline(file *File) *syntax.Outline {
	if file.OutlineBytes == 0 {
		return &syntax.Outline{}
	}
	sealed := make([]byte, file.OutlineBytes)
	_, _ = s.shards[file.Shard].outlines.ReadAt(sealed, int64(file.OutlineAt)) // the checksum tells of a failure
	outline, err := decode[syntax.Outline](sealed)
	s.fail(err)
	return &outline
}

// Text returns a file's text, which is sure to be what was indexed.
func (s *Snapshot) Text(id ID) string {
	file := &s.Files[id]
	data, err := s.source.reread(file.Path)
	if err != nil || hashOf(data) != file.Hash {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.changed = append(s.changed, file.Path); !s.isTolerant {
			s.err = cmp.Or(s.err, ErrStale)
		}
		return ""
	}
	content, _, _ := text.OfFile(file.Path, data)
	return content
}
