package prime

import (
	"cmp"
	"slices"

	"ctxpan/index"
	"ctxpan/index/kind"
)

// Scope is the part of a snapshot that a prime speaks of.
type Scope struct {
	*index.Snapshot
	Allowed func(path string) bool
}

// NewScope leaves out the packs and primes that were saved in the project, or each prime would tell of the one before.
func NewScope(snapshot *index.Snapshot, allowed func(path string) bool) Scope {
	return Scope{snapshot, func(path string) bool {
		file, _ := snapshot.Lookup(path)
		return file.Skip != kind.OwnPack && allowed(path)
	}}
}

// Visible returns the files whose changes can be told, in path order. A binary one can only be named.
func (s Scope) Visible() []index.File {
	files := slices.DeleteFunc(slices.Concat(s.Files, s.Skipped), func(file index.File) bool { return !s.has(file) })
	slices.SortFunc(files, func(a, b index.File) int { return cmp.Compare(a.Path, b.Path) })
	return files
}

func (s Scope) has(file index.File) bool { return file.Hash != "" && s.Allowed(file.Path) }
