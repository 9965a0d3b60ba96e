package cache

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// What the rebuildable areas may hold.
const (
	MaxIdle  = 30 * 24 * time.Hour
	MaxBytes = 5 << 30
)

// Baselines, stored outputs and models are not here: they cannot be rebuilt, or have rules of their own.
var prunedAreas = []string{"index", "queries", "eval", ClonesArea, "replies", "transcripts"}

// PruneDaily prunes the cache if nobody has for a day.
func PruneDaily() {
	base, err := Dir()
	if err != nil {
		return
	}
	marker := filepath.Join(base, "last-pruned")
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()) <= 24*time.Hour {
		return
	}
	if err := WriteFile(marker, nil); err != nil {
		return
	}
	RemoveClonesWithCredentials()
	Prune(time.Now(), MaxBytes)
}

// Prune deletes what has not been used for MaxIdle and then, while there is more than maxBytes, the least recently used.
// What was used in the last hour may be in use now, and stays.
func Prune(now time.Time, maxBytes int64) {
	base, err := Dir()
	if err != nil {
		return
	}
	type folder struct {
		path string
		used time.Time
	}
	var folders []folder
	for _, area := range prunedAreas {
		entries, _ := os.ReadDir(filepath.Join(base, area))
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && entry.IsDir() && len(entry.Name()) == len(Key()) {
				folders = append(folders, folder{filepath.Join(base, area, entry.Name()), info.ModTime()})
			}
		}
	}
	slices.SortFunc(folders, func(a, b folder) int { return b.used.Compare(a.used) })
	var total int64
	for _, f := range folders {
		total += Size(f.path)
		if idle := now.Sub(f.used); idle > MaxIdle || total > maxBytes && idle > time.Hour {
			_ = os.RemoveAll(f.path) // what stays is tried again next time
		}
	}
}
