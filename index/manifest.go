package index

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/blake3"

	"ctxpan/cache"
	"ctxpan/index/imports"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// MaxFileBytes is the size above which a file is skipped.
const MaxFileBytes = 4 << 20

// Most of a large notebook is images, which are left out.
const maxNotebookBytes = text.MaxBytes

// File is one file of a tree.
type File struct {
	Path        string // from the root, with slashes
	Size        int64
	Hash        string // BLAKE3 of its bytes, not in hex; empty if it was not read
	Skip        string // why it is not searchable
	Uncommitted bool
	Executable  bool
	IsFolder    bool // it is a skipped folder, and stands for all that is in it
	Kind        kind.Kind
	Stamp       listing.Stamp
	Content
}

// Content is what analysing a file's text gave, and where that is stored.
type Content struct {
	Language                string
	Encoding                string // empty for UTF-8
	Generated               bool
	Links                   uint64 // a digest of what the import graph takes from it
	Terms                   int32  // the lengths that BM25 needs
	NameTerms               int32
	Shard                   int32 // a position in the manifest's shards
	Doc                     int32 // the document's number there
	OutlineAt, OutlineBytes int32 // in that shard's file of outlines; no bytes for an empty one
	ReferenceBytes          int32 // the references follow the outline
}

func (c *Content) isKnown() bool { return c.Language != "" }

// key names a file's analysis: the same bytes give another in another language.
func (f *File) key() string { return f.Hash[:16] + contentType(f.Path) }

func contentType(name string) string {
	base := name[strings.LastIndexByte(name, '/')+1:]
	if lang.IsManifestName(base) {
		return base
	}
	return strings.ToLower(base[min(uint(strings.LastIndexByte(base, '.')), uint(len(base))):])
}

func hashOf(data []byte) string {
	sum := blake3.Sum256(data)
	return string(sum[:])
}

// manifest describes one tree: a work tree as last seen, or a commit.
type manifest struct {
	Root     string
	Head     string
	Files    []File // searchable, in path order
	Skipped  []File
	Shards   []shardRef
	Children []listing.Child
	Watches  []listing.Watch
	Pinned   []string // see Load
	Ignored  []string // as in listing.Listing
	State    string   // differs whenever any answer could
	Layout   string   // differs whenever the import graph could
	Past     string   // differs whenever the history could
}

// shardRef carries the stamp that the shard had when it was written, which exposes any later damage.
type shardRef struct {
	Name  string
	Stamp string
}

// shardContents lists the documents of one shard.
type shardContents struct {
	Stamp     string
	Documents []document
}

type document struct {
	Key   string
	Facts imports.Facts
	Content
}

func byPath(a, b File) int { return strings.Compare(a.Path, b.Path) }

func findFile(files []File, name string) (int, bool) {
	return slices.BinarySearchFunc(files, name, func(f File, name string) int { return strings.Compare(f.Path, name) })
}

// file returns the file of that name, searchable or skipped, or nil.
func (m *manifest) file(name string) *File {
	for _, files := range [][]File{m.Files, m.Skipped} {
		if at, found := findFile(files, name); found {
			return &files[at]
		}
	}
	return nil
}

func (m *manifest) uses(shard string) bool {
	return slices.ContainsFunc(m.Shards, func(ref shardRef) bool { return ref.Name == shard })
}

// place records where the analysis of one of m's files is.
func (m *manifest) place(file *File, doc storedDocument) {
	file.Content = doc.Content
	file.Shard = int32(slices.Index(m.Shards, doc.shard))
	if file.Shard < 0 {
		file.Shard, m.Shards = int32(len(m.Shards)), append(m.Shards, doc.shard)
	}
}

// moveSkipped moves the files that have a reason to be skipped from Files to Skipped.
func (m *manifest) moveSkipped() {
	for _, file := range m.Files {
		if file.Skip != "" {
			file.Content, file.Kind = Content{}, 0
			m.Skipped = append(m.Skipped, file)
		}
	}
	m.Files = slices.DeleteFunc(m.Files, func(file File) bool { return file.Skip != "" })
	slices.SortFunc(m.Skipped, byPath)
}

func (m *manifest) dropUnusedShards() {
	var used []shardRef
	places := slices.Repeat([]int32{-1}, len(m.Shards))
	for i := range m.Files {
		file := &m.Files[i]
		if places[file.Shard] < 0 {
			places[file.Shard], used = int32(len(used)), append(used, m.Shards[file.Shard])
		}
		file.Shard = places[file.Shard]
	}
	m.Shards = used
}

// digest sets State and Layout.
func (m *manifest) digest() {
	state, layout := blake3.New(), blake3.New()
	var line []byte
	for i := range m.Files {
		file := &m.Files[i]
		line = append(append(line[:0], file.Path...), 0)
		_, _ = layout.Write(binary.LittleEndian.AppendUint64(append(line, file.Language...), file.Links))
		line = strconv.AppendBool(append(line, file.Hash...), file.Uncommitted)
		_, _ = state.Write(strconv.AppendBool(line, file.Executable))
	}
	for i := range m.Skipped {
		file := &m.Skipped[i]
		_, _ = fmt.Fprintln(state, file.Path, file.Skip, file.Hash, file.Uncommitted, file.Executable)
		if file.Skip == SymbolicLink || file.Skip == TooLarge { // a diff names their changes, and they have no hash
			_, _ = fmt.Fprintln(state, file.Size, file.Stamp)
		}
	}
	for _, child := range m.Children {
		_, _ = fmt.Fprintln(state, child)
	}
	m.State, m.Layout = cache.Key(m.Past, string(state.Sum(nil))), cache.Key(string(layout.Sum(nil)))
}
