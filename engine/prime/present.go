package prime

import (
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"ctxpan/index"
)

// unknownHash stands for a version that the baseline did not record.
var unknownHash = hashPrefix + strings.Repeat("0", hashDigits)

// present returns the versions in scope, found once, so that the baseline records the same ones that the prime showed.
func (b *baseline) present(scope Scope) map[string]version {
	if b.now != nil {
		return b.now
	}
	b.now = scope.versions(func(file index.File) string {
		if known := b.Files[file.Path]; known.Stamp.Same(file.Stamp) {
			return known.Hash
		}
		return hashOversized(scope.abs(file.Path))
	})
	if b.exists && !b.HasModes {
		b.upgrade(scope)
	}
	return b.now
}

// paths returns every path that the baseline knows, or that scope has.
func (b *baseline) paths(scope Scope) []string {
	paths := slices.Collect(maps.Keys(b.present(scope)))
	return slices.AppendSeq(paths, maps.Keys(b.Files))
}

// upgrade completes a baseline that recorded no modes, links, submodules or oversized files.
// They count as known, except for a link or file that was modified after the baseline last moved.
func (b *baseline) upgrade(scope Scope) {
	moved := b.UpdatedAt.Add(time.Second) // it was rounded down
	for name, now := range b.now {
		file, _ := scope.Lookup(name)
		if known, isKnown := b.Files[name]; isKnown {
			known.Executable = now.Executable
			b.Files[name] = known
		} else if file.Hash == "" {
			if info, err := os.Lstat(scope.abs(name)); err == nil && now.Submodule == "" && info.ModTime().After(moved) {
				now = version{Hash: unknownHash, Binary: true}
			}
			b.Files[name] = now
		}
	}
}
