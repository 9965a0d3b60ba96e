// Package xref resolves names: where each is defined, and which code uses it.
package xref

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
)

// Resolver answers questions about the names of one snapshot. It serves one goroutine.
type Resolver struct {
	*index.Snapshot
	definers map[string][]index.Posting
}

// New returns a resolver for a snapshot.
func New(snapshot *index.Snapshot) *Resolver {
	return &Resolver{Snapshot: snapshot, definers: map[string][]index.Posting{}}
}

// Definers returns the files that define name, in order.
func (r *Resolver) Definers(name string) []index.Posting {
	definers, known := r.definers[name]
	if !known {
		definers = r.Postings(lexical.Defines, name)
		slices.SortFunc(definers, func(a, b index.Posting) int { return int(a.File - b.File) })
		r.definers[name] = definers
	}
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
