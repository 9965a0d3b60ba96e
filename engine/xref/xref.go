// Package xref resolves names: where each is defined, and which code uses it.
//
// The index stores how each name is reached, file by file (see index/refs). Here those expressions are evaluated
// on demand, across files, into the symbols and types that they stand for. No build is needed, and where the
// syntax does not tell, the answer is "unknown" and a use is only possible.
package xref

import (
	"path"
	"slices"
	"strings"
	"sync"

	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
)

// Resolver answers questions about the names of one snapshot, and remembers what it has worked out. It serves one goroutine.
type Resolver struct {
	*index.Snapshot
	units    map[index.ID]*unit
	sources  map[index.ID]string
	definers *sync.Map
	words    map[string][]fileOccurrences
	defined  map[string][]symbol
	own      map[typeMember][]symbol
	bases    map[symbol][]value
	lineages map[symbol]lineage
	visiting map[wildcardVisit]bool
	depth    int
}

// New returns a resolver for a snapshot.
func New(snapshot *index.Snapshot) *Resolver {
	return &Resolver{
		Snapshot: snapshot, units: map[index.ID]*unit{}, sources: map[index.ID]string{}, definers: definersOf(snapshot),
		words: map[string][]fileOccurrences{}, defined: map[string][]symbol{}, own: map[typeMember][]symbol{},
		bases: map[symbol][]value{}, lineages: map[symbol]lineage{}, visiting: map[wildcardVisit]bool{},
	}
}

// Site is where something is defined.
type Site struct {
	File index.ID
	syntax.Definition
}

// Noun says what sort of thing is defined: a function, a method, a type, a value, a field or a declaration.
func (s Site) Noun() string {
	switch {
	case s.Role == syntax.Function && s.Owner != "":
		return "method"
	case s.Role == syntax.Value && s.Owner != "":
		return "field"
	case s.IsSymbol():
		return [...]string{syntax.Function: "function", syntax.Type: "type", syntax.Value: "value", syntax.Declaration: "declaration"}[s.Role]
	}
	return "block"
}

// Source is Text, but reads no file again in which a name was found. It may be called on all cores at once.
func (r *Resolver) Source(file index.ID) string {
	if content, isRead := r.sources[file]; isRead {
		return content
	}
	return r.Text(file)
}

// definersOf holds, by name, the answers of Definers. A look-up visits every shard, and the same names come up in task after task.
var definersOf = index.OncePerSnapshot(func(*index.Snapshot) *sync.Map { return &sync.Map{} })

// Definers returns the files that define name, in order. It may be called on all cores at once, and its callers share the list.
func (r *Resolver) Definers(name string) []index.Posting {
	if known, isKnown := r.definers.Load(name); isKnown {
		return known.([]index.Posting)
	}
	definers := r.Postings(lexical.Defines, name)
	slices.SortFunc(definers, func(a, b index.Posting) int { return int(a.File - b.File) })
	r.definers.Store(strings.Clone(name), definers) // the name may be part of a long text
	return definers
}

// DefinesIn reports whether a file defines name.
func (r *Resolver) DefinesIn(file index.ID, name string) bool {
	_, found := slices.BinarySearchFunc(r.Definers(name), file, func(p index.Posting, file index.ID) int { return int(p.File - file) })
	return found
}

// Stem returns a file's name without its extension or, where that name says nothing, its folder's.
func Stem(name string) string {
	dir, base := path.Split(name)
	stem := base
	if dot := strings.LastIndexByte(base, '.'); dot > 0 {
		stem = base[:dot]
	}
	if dir != "" && (lang.NamesFolder(stem) || stem == "tests") {
		return path.Base(dir)
	}
	return stem
}
