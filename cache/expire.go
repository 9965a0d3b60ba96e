package cache

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Expire deletes the entries of dir that were last written over maxAge ago,
// and then the oldest of those that take it past maxBytes. The newest may be of any size.
func Expire(dir string, maxAge time.Duration, maxBytes int64) {
	var total int64
	for i, entry := range NewestFirst(dir) {
		path := filepath.Join(dir, entry.Name())
		total += Size(path)
		if time.Since(entry.ModTime()) > maxAge || i > 0 && total > maxBytes {
			_ = os.RemoveAll(path) // what stays is tried again next time
		}
	}
}

// NewestFirst lists dir by the time of the last write.
func NewestFirst(dir string) (infos []os.FileInfo) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortStableFunc(infos, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return infos
}
