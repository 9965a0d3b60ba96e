//go:build unix

package cache

import (
	"os"

	"github.com/blevesearch/mmap-go"
)

// Mapped is a file's bytes, read as they are needed. The file may be replaced or grow meanwhile, but not shrink.
type Mapped []byte

// Map maps the file at path.
func Map(path string) (Mapped, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() == 0 {
		return nil, err
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	return Mapped(data), err
}

// Close releases the bytes, which must no longer be in use.
func (m *Mapped) Close() {
	if data := mmap.MMap(*m); data != nil {
		_ = data.Unmap() // it was only read
	}
	*m = nil
}
