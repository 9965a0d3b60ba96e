package index

import (
	"strings"

	"ctxpan/index/kind"
	"ctxpan/index/listing"
	"ctxpan/index/wire"
)

// tailed is a record whose long lists follow its gob value, in a form that is quicker to read.
type tailed interface {
	moveToTail(w *wire.Writer)
	readTail(r *wire.Reader)
}

// Every command reads the manifest. Its strings are parts of one, which also spares the collector.
func (m *manifest) moveToTail(w *wire.Writer) {
	var all strings.Builder
	lists := listWriter{&wire.Writer{}, &all}
	lists.files(m.Files)
	lists.files(m.Skipped)
	lists.watches(m.Watches)
	m.Files, m.Skipped, m.Watches = nil, nil, nil
	w.String(all.String())
	w.Data = append(w.Data, lists.Data...)
}

func (m *manifest) readTail(r *wire.Reader) {
	lists := listReader{r, r.String()}
	m.Files = readList(r, lists.file)
	m.Skipped = readList(r, lists.file)
	m.Watches = readList(r, lists.watch)
}

// listWriter writes only the length of a string in its place, and gathers the bytes apart.
type listWriter struct {
	*wire.Writer
	gathered *strings.Builder
}

func (w listWriter) parts(parts ...string) {
	for _, part := range parts {
		w.Int(len(part))
		w.gathered.WriteString(part)
	}
}

func (w listWriter) files(files []File) {
	w.Int(len(files))
	for i := range files {
		f := &files[i]
		w.parts(f.Path, f.Hash, f.Skip, f.Language, f.Encoding)
		for _, flag := range [...]bool{f.Uncommitted, f.Executable, f.IsFolder, f.Generated} {
			w.Bool(flag)
		}
		w.Wide(uint64(f.Size), uint64(f.Stamp), f.Links)
		w.Ints(int32(f.Kind), f.Terms, f.NameTerms, f.Shard, f.Doc, f.OutlineAt, f.OutlineBytes, f.ReferenceBytes)
	}
}

func (w listWriter) watches(watches []listing.Watch) {
	w.Int(len(watches))
	for _, watch := range watches {
		w.parts(watch.Path, watch.Children, watch.Skip)
		w.Wide(uint64(watch.Stamp))
		w.Int(len(watch.Subfolders))
		w.parts(watch.Subfolders...)
	}
}

type listReader struct {
	*wire.Reader
	gathered string // what is left of it
}

func (r *listReader) part() string {
	part := r.gathered[:r.Int()]
	r.gathered = r.gathered[len(part):]
	return part
}

func (r *listReader) file(f *File) {
	f.Path, f.Hash, f.Skip, f.Language, f.Encoding = r.part(), r.part(), r.part(), r.part(), r.part()
	f.Uncommitted, f.Executable, f.IsFolder, f.Generated = r.Bool(), r.Bool(), r.Bool(), r.Bool()
	f.Size, f.Stamp, f.Links = int64(r.Wide()), listing.Stamp(r.Wide()), r.Wide()
	f.Kind, f.Terms, f.NameTerms, f.Shard, f.Doc = kind.Kind(r.Int()), r.Int(), r.Int(), r.Int(), r.Int()
	f.OutlineAt, f.OutlineBytes, f.ReferenceBytes = r.Int(), r.Int(), r.Int()
}

func (r *listReader) watch(watch *listing.Watch) {
	watch.Path, watch.Children, watch.Skip, watch.Stamp = r.part(), r.part(), r.part(), listing.Stamp(r.Wide())
	watch.Subfolders = readList(r.Reader, func(name *string) { *name = r.part() })
}

// readList returns nil for an empty list, as gob does.
func readList[Item any](r *wire.Reader, read func(*Item)) []Item {
	count := r.Int()
	if count == 0 {
		return nil
	}
	items := make([]Item, count)
	for i := range items {
		read(&items[i])
	}
	return items
}
