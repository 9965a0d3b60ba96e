//go:build !linux

package listing

import "os"

func (t *Tree) open(name string) (*os.File, error) { return t.openInRoot(name) }
