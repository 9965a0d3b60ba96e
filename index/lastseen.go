package index

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"

	"ctxpan/cache"
)

// Sighting is a work tree as it was when it was last indexed.
type Sighting struct {
	Root, Head string // as in a manifest
	IsLinked   bool   // it was not its repository's main work tree
}

// LastSeen looks in the stores of every version for the work tree whose root has the given cache.Key.
func LastSeen(key string) (seen Sighting, found bool) {
	base, err := cache.Dir()
	if err != nil {
		return seen, false
	}
	stores, _ := os.ReadDir(filepath.Join(base, "index"))
	for _, entry := range stores {
		dir := filepath.Join(base, "index", entry.Name())
		versions, _ := os.ReadDir(dir)
		for _, version := range versions {
			sealed, _ := os.ReadFile(filepath.Join(dir, version.Name(), manifests, key))
			data, intact := cache.Unseal(sealed)
			if intact && gob.NewDecoder(bytes.NewReader(data)).Decode(&seen) == nil {
				seen.IsLinked = entry.Name() != cache.Key(filepath.Join(seen.Root, ".git"))
				return seen, true
			}
		}
	}
	return Sighting{}, false
}
