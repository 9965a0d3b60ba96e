package listing

import (
	"io/fs"
	"os"
	"path/filepath"

	"ctxpan/cache"
)

// Resolve is Within for a path as somebody wrote it: in any case that the system accepts, and through linked folders.
// Its last part need not exist, and is not followed if it is a link.
func Resolve(root, absolute string) (string, bool) {
	dir, last := absolute, ""
	if info, err := os.Lstat(absolute); err != nil || info.Mode()&fs.ModeSymlink != 0 {
		dir, last = filepath.Split(absolute)
	}
	if resolved, err := cache.RealPath(dir); err == nil {
		absolute = filepath.Join(resolved, cache.ListedName(last))
	}
	return Within(root, absolute)
}
