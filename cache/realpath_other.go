//go:build !darwin && !windows

package cache

import "path/filepath"

// RealPath returns the one spelling of an existing path, as git has it.
func RealPath(path string) (string, error) { return filepath.EvalSymlinks(path) }

// ListedName returns the name of a folder's entry as git would list it.
func ListedName(name string) string { return name }
