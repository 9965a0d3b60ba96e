package index

import (
	"os"
	"path/filepath"
	"slices"

	"ctxpan/index/listing"
)

// Pinned returns the git-ignored files that the snapshot was loaded with.
func (s *Snapshot) Pinned() []string { return s.manifest.Pinned }

// Unlisted returns, in order, those of paths that are files on disk, but are no part of the project unless pinned.
func (s *Snapshot) Unlisted(paths []string) (unlisted []string) {
	for _, name := range paths {
		_, isListed := s.Lookup(name)
		if isListed && !slices.Contains(s.Pinned(), name) || !filepath.IsLocal(name) || listing.IsInVersionControl(name) {
			continue
		}
		if info, err := os.Lstat(filepath.Join(s.Repo.Root, name)); err == nil && !info.IsDir() {
			unlisted = append(unlisted, name)
		}
	}
	slices.Sort(unlisted)
	return slices.Compact(unlisted)
}

// GitIgnored returns the files that are listed although git ignores them. No commit has them, and none will.
func (s *Snapshot) GitIgnored() []string { return s.manifest.Ignored }
