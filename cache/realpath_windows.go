package cache

import (
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// RealPath returns the one spelling of an existing path, as git has it.
// filepath.EvalSymlinks would leave junctions, and substituted and network drives, as they are.
func RealPath(path string) (string, error) {
	file, err := OpenAttributes(path, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = windows.CloseHandle(file) }()
	buffer := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(file, &buffer[0], uint32(len(buffer)), 0); err != nil {
		return filepath.EvalSymlinks(path) // some virtual drives cannot say
	}
	final := strings.TrimPrefix(windows.UTF16ToString(buffer), `\\?\`)
	if share, isRemote := strings.CutPrefix(final, `UNC\`); isRemote {
		return `\\` + share, nil
	}
	return final, nil
}

// ListedName returns the name of a folder's entry as git would list it.
func ListedName(name string) string { return name }

// OpenAttributes opens a file or folder only to ask about it, which stands in no other program's way.
func OpenAttributes(path string, flags uint32) (windows.Handle, error) {
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	name, err := windows.UTF16PtrFromString(path)
	file := windows.InvalidHandle
	if err == nil {
		file, err = windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, sharing, nil, windows.OPEN_EXISTING, flags|windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	}
	if err != nil {
		return file, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return file, nil
}
