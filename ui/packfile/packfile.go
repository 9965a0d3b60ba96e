// Package packfile writes a pack or a prime to a file that the user names in the app.
package packfile

import (
	"errors"
	"os"
	"path/filepath"

	"ctxpan/cache"
	"ctxpan/engine/pack"
)

// Suggest returns a file name with the format's extension.
func Suggest(stem string, format pack.Format) string {
	return stem + format.Extension()
}

// Write writes to a name as typed in dir, and returns the file's full path.
// Unless mayReplace is set, a file that is there already gives fs.ErrExist.
func Write(dir, name, content string, mayReplace bool) (path string, err error) {
	if path = cache.ExpandHome(name); !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	mode := os.O_EXCL
	if info, err := os.Stat(path); mayReplace || err == nil && info.IsDir() { // nobody should be asked to replace a folder
		mode = os.O_TRUNC
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return path, err
	}
	_, err = file.WriteString(content)
	return path, errors.Join(err, file.Close())
}
