package cache

import "os"

// Mapped is a file's bytes. Windows lets nobody replace or delete a file that is mapped, so here they are a copy.
type Mapped []byte

// Map reads the file at path.
func Map(path string) (data Mapped, err error) {
	err = whenFree(func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// Close releases the bytes.
func (m *Mapped) Close() { *m = nil }
