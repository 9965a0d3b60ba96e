package cache

import (
	"os"
	"path/filepath"
	"strings"
)

// ExpandHome replaces a leading tilde with the user's home folder.
func ExpandHome(path string) string {
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(path), "~/"); inHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
