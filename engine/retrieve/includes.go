package retrieve

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/index"
	"ctxpan/index/listing"
)

// ignoredIncludes warns of each "include" of the settings that names something on disk which is no part of the project.
func ignoredIncludes(snapshot *index.Snapshot, patterns []string) (warnings []string) {
	for _, pattern := range patterns {
		place := strings.Trim(pattern, "/")
		if strings.ContainsAny(place, "*?{") {
			place, _ = doublestar.SplitPattern(place)
		}
		if _, err := os.Lstat(filepath.Join(snapshot.Repo.Root, place)); err != nil || snapshot.Denied(place) != "" {
			continue
		}
		if !isListed(snapshot, place) {
			warnings = append(warnings, fmt.Sprintf(`"include" names %s, which git ignores: let it in with the line !%s in %s`, pattern, pattern, listing.IgnoreFile))
		}
	}
	return warnings
}

// isListed reports whether a snapshot has a file, or any file of a folder.
func isListed(snapshot *index.Snapshot, place string) bool {
	if _, found := snapshot.Lookup(place); found || place == "." {
		return true
	}
	return slices.ContainsFunc(snapshot.Files, func(file index.File) bool { return strings.HasPrefix(file.Path, place+"/") })
}
