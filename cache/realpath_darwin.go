package cache

// #include <stdlib.h>
import "C"

import (
	"io/fs"
	"unsafe"

	"golang.org/x/text/unicode/norm"
)

// RealPath returns the one spelling of an existing path, as git has it.
// Names ignore case and composition here, and filepath.EvalSymlinks would leave both as they were typed.
func RealPath(path string) (string, error) {
	typed := C.CString(path)
	defer C.free(unsafe.Pointer(typed))
	resolved, err := C.realpath(typed, nil)
	if resolved == nil {
		return "", &fs.PathError{Op: "realpath", Path: path, Err: err}
	}
	defer C.free(unsafe.Pointer(resolved))
	return ListedName(C.GoString(resolved)), nil
}

// ListedName returns the name of a folder's entry as git would list it, which on macOS is composed.
func ListedName(name string) string { return norm.NFC.String(name) }
