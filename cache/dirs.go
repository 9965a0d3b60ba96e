// Package cache decides where ctxpan keeps things on disk, and writes them safely.
package cache

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/zeebo/blake3"
)

// Everything here is derived from the user's code, so it is private to them.
const (
	PrivateDir  = 0o700
	PrivateFile = 0o600
)

// Dir is the home of everything that can be rebuilt.
func Dir() (string, error) {
	if dir := os.Getenv("CTXPAN_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache directory, set CTXPAN_CACHE_DIR: %w", err)
	}
	return filepath.Join(base, "ctxpan"), nil
}

// Folder creates and returns the folder of one area of the cache for the thing at path.
func Folder(area, path string) (string, error) {
	base, err := Dir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(base, area, Key(path))
	if err := os.MkdirAll(dir, PrivateDir); err != nil {
		return "", fmt.Errorf("cannot create the cache, set CTXPAN_CACHE_DIR to a writable folder: %w", err)
	}
	_ = os.Chtimes(dir, time.Time{}, time.Now()) // tells Prune that it is in use
	return dir, nil
}

// Key condenses parts into a name that is safe on every file system.
func Key(parts ...string) string {
	var joined []byte
	for _, part := range parts {
		joined = fmt.Appendf(joined, "%d:%s", len(part), part)
	}
	sum := blake3.Sum256(joined) // a new Hasher takes over 8 kB, and the history takes a key for each commit
	return hex.EncodeToString(sum[:12])
}

// Size adds up the files below dir.
func Size(dir string) int64 {
	var total int64
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}
