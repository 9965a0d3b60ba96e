package prime

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/blake3"

	"ctxpan/index"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// version is the state of one path: now, in a commit, or as a baseline stores it.
type version struct {
	Hash       string    `json:"hash"`
	Size       int64     `json:"size"`
	Modified   time.Time `json:"modified"`
	Blob       string    `json:"blob,omitzero"`     // the git object that should hold it
	Snapshot   bool      `json:"snapshot,omitzero"` // its text is in the cache directory
	Binary     bool      `json:"binary,omitzero"`   // it has no text to show, for whatever reason
	Executable bool      `json:"executable,omitzero"`
	Link       string    `json:"link,omitzero"`      // the target of a symbolic link
	Submodule  string    `json:"submodule,omitzero"` // the commit of a submodule
	Lines      lineSet   `json:"lines,omitzero"`     // those that the reader was sent, or can work out from diffs
	// Stamp spares hashing an oversized file again.
	Stamp listing.Stamp `json:"stamp,omitzero,string"`
	// JSON cannot hold a path that is not UTF-8, so its key is quoted as in Go.
	Quoted bool `json:"quoted,omitzero"`

	skip string // why a present file has no text
}

func linkVersion(target string) version {
	return version{Hash: hashOf([]byte("link\x00" + target)), Binary: true, Link: text.VisibleLine(target)}
}

func submoduleVersion(commit string) version {
	return version{Hash: hashOf([]byte("submodule\x00" + commit)), Binary: true, Submodule: commit}
}

// versions returns the present version of every path whose changes can be told: files, links and submodules.
// The index does not read oversized files, so identify gives their hashes.
func (s Scope) versions(identify func(index.File) string) map[string]version {
	files := s.listed()
	now := make(map[string]version, len(files))
	for _, file := range files {
		if !s.Allowed(file.Path) {
			continue
		}
		v := version{Size: file.Size, Binary: file.Skip != "", Executable: file.Executable, skip: file.Skip}
		switch {
		case file.Hash != "":
			v.Hash = inHex(file.Hash)
			now[file.Path] = v
		case file.Skip == index.TooLarge:
			v.Hash, v.Stamp = identify(file), file.Stamp
			now[file.Path] = v
		case file.Skip == index.SymbolicLink:
			if target, err := os.Readlink(s.abs(file.Path)); err == nil {
				now[file.Path] = linkVersion(filepath.ToSlash(target))
			}
		}
	}
	for _, child := range s.Children() {
		if child.IsSubmodule && child.Commit != "" && s.Allowed(child.Path) {
			now[child.Path] = submoduleVersion(child.Commit)
		}
	}
	return now
}

// narrowedTo returns a scope whose versions are those of a few paths, which is quick in a project of any size.
func (s Scope) narrowedTo(paths []string) Scope {
	s.only, s.isNarrowed = paths, true
	return s
}

func (s Scope) listed() (files []index.File) {
	if !s.isNarrowed {
		return slices.Concat(s.Files, s.Skipped)
	}
	for _, name := range s.only {
		if file, isListed := s.Lookup(name); isListed {
			files = append(files, file)
		}
	}
	return files
}

func (s Scope) abs(name string) string { return filepath.Join(s.Repo.Root, filepath.FromSlash(name)) }

// A file that is larger than this is known by its size and time, since reading it would hold up the prime.
const maxHashedBytes = 64 << 20

// hashOversized identifies the content of a file that the index does not read.
func hashOversized(absolute string) string {
	info, err := os.Lstat(absolute)
	if err != nil {
		return hashOf([]byte("absent"))
	}
	if info.Mode().IsRegular() && info.Size() <= maxHashedBytes {
		if file, err := os.Open(absolute); err == nil {
			defer file.Close()
			hasher := blake3.New()
			if _, err := io.CopyN(hasher, file, info.Size()); err == nil {
				return inHex(string(hasher.Sum(nil)))
			}
		}
	}
	return hashOf(fmt.Append(nil, info.Size(), info.ModTime().UnixNano()))
}

func (v version) isFile() bool { return v.Link == "" && v.Submodule == "" }

// typeName says what a path is, unless it is a file.
func (v version) typeName() string {
	switch {
	case v.Link != "":
		return "symbolic link to " + v.Link
	case v.Submodule != "":
		return "submodule at " + shortID(v.Submodule)
	}
	return ""
}

func (v version) mode() string {
	if v.Executable {
		return "755"
	}
	return "644"
}

func shortID(commit string) string { return commit[:min(len(commit), 10)] }

// describeVersions says what a diff of the texts cannot show. old is zero for an added path, and now for a deleted one.
func describeVersions(old, now version) string {
	switch {
	case old.Hash == "" || old.Hash == unknownHash:
		return cmp.Or(now.typeName(), now.skip)
	case now.Hash == "":
		return old.typeName()
	case old.Hash == now.Hash && !now.isFile():
		return now.typeName()
	case old.Submodule != "" && now.Submodule != "":
		return "submodule " + shortID(old.Submodule) + " → " + shortID(now.Submodule)
	case !old.isFile() || !now.isFile():
		return joinNotes(cmp.Or(now.typeName(), now.skip), "was a "+cmp.Or(old.typeName(), "file"))
	case old.Executable != now.Executable:
		return joinNotes("mode "+old.mode()+" → "+now.mode(), now.skip)
	case old.Binary && !now.Binary && old.Hash != now.Hash:
		return "was binary or too large"
	}
	return now.skip
}

func joinNotes(notes ...string) string {
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}
