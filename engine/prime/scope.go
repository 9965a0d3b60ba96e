package prime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/listing"
)

// Scope is the part of a snapshot that a prime covers.
type Scope struct {
	*index.Snapshot
	Allowed  func(path string) bool
	changing []string // files that are being written, and so have no text to rely on

	only       []string // see narrowedTo
	isNarrowed bool
}

// NewScope narrows a snapshot to the allowed paths. It leaves out the packs and primes that were saved in the project,
// or each prime would report the one before as a change, and the files that keep changing, which stay pending.
func NewScope(snapshot *index.Snapshot, allowed func(path string) bool) Scope {
	changing := slices.DeleteFunc(snapshot.Changed(), func(path string) bool { return !allowed(path) })
	return Scope{Snapshot: snapshot, changing: changing, Allowed: func(path string) bool {
		file, _ := snapshot.Lookup(path)
		return file.Skip != kind.OwnPack && !slices.Contains(changing, path) && allowed(path)
	}}
}

// gaps names what belongs to the project, but has no text on disk to show.
func (s Scope) gaps() (lines []string) {
	for _, reason := range []string{listing.OutsideSparse, listing.NotCheckedOut} {
		var names []string
		for _, file := range s.Skipped {
			if file.Skip != reason || !s.Allowed(file.Path) {
				continue
			}
			if file.IsFolder {
				file.Path += "/"
			}
			names = append(names, file.Path)
		}
		lines = append(lines, gap(reason, names)...)
	}
	return append(lines, s.changingFiles()...)
}

func (s Scope) changingFiles() []string { return gap("keeps changing, so it was left out", s.changing) }

// gap returns one line for the paths that are missing for a reason, or none if there are none.
func gap(reason string, names []string) []string {
	const maxNames = 8
	if len(names) == 0 {
		return nil
	}
	line := reason + ": " + strings.Join(names[:min(len(names), maxNames)], ", ")
	if len(names) > maxNames {
		line += fmt.Sprintf(" and %d more", len(names)-maxNames)
	}
	return []string{line}
}

// visible returns the files that were read, text or binary, in path order.
func (s Scope) visible() []index.File {
	files := slices.DeleteFunc(slices.Concat(s.Files, s.Skipped), func(file index.File) bool { return !s.has(file) })
	slices.SortFunc(files, func(a, b index.File) int { return cmp.Compare(a.Path, b.Path) })
	return files
}

func (s Scope) has(file index.File) bool { return file.Hash != "" && s.Allowed(file.Path) }
