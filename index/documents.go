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
const maxCachedBytes = 64 << 20

// cachedFile reads each part of a file at most once.
type cachedFile struct {
	outline  func() *syntax.Outline
	document func() *Document
}

// cachedFile returns a file's entry in the cache, which is emptied whenever it grows too large.
func (s *Snapshot) cachedFile(id ID) cachedFile {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, known := s.cached[id]
	if known {
		return r
	}
	s.cachedBytes += s.Files[id].Size
	if s.cached == nil || s.cachedBytes > maxCachedBytes {
		s.cached, s.cachedBytes, s.held = map[ID]cachedFile{}, 0, nil
	}
	r.outline = sync.OnceValue(func() *syntax.Outline { return s.readOutline(&s.Files[id]) })
	r.document = sync.OnceValue(func() *Document {
		s.noteText(id)
		lines, outline := text.NewLines(s.Text(id)), r.outline()
		if lines.Count() == 0 {
			outline = &syntax.Outline{}
		}
		return &Document{lines, outline, outline.Regions(lines)}
	})
	s.cached[id] = r
	return r
}

func (s *Snapshot) noteText(id ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = append(s.held, id)
}

// Outline returns a file's structure, without reading the file.
func (s *Snapshot) Outline(id ID) *syntax.Outline { return s.cachedFile(id).outline() }

// Document returns a file's text and structure.
func (s *Snapshot) Document(id ID) *Document { return s.cachedFile(id).document() }

// Decoding copies a file's bytes, so they are read into a buffer that is used again. Few files are larger.
const bufferBytes = 256 << 10

var buffers = sync.Pool{New: func() any { return new([bufferBytes]byte) }}

// Text returns a file's text as it was indexed. If the file has changed since, it returns nothing; see Err and Changed.
func (s *Snapshot) Text(id ID) string {
	file := &s.Files[id]
	buffer := buffers.Get().(*[bufferBytes]byte)
	defer buffers.Put(buffer)
	data, err := s.source.reread(buffer[:], file.Path)
	if err != nil || hashOf(data) != file.Hash {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.changed = append(s.changed, file.Path)
		if !s.isTolerant {
			s.err = cmp.Or(s.err, ErrStale)
		}
		return ""
	}
	content, _, _ := text.OfFile(file.Path, data)
	return content
}
