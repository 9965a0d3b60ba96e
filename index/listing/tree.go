package listing

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"ctxpan/index/text"
)

// Stamp condenses a file's size, times and identity. An equal stamp means equal content.
type Stamp uint64

const (
	// Unsettled marks a file changed so lately that another change might not move its times.
	Unsettled Stamp = iota
	// Absent marks a file that does not exist.
	Absent
)

// Same reports whether two stamps prove that nothing changed between them.
func (s Stamp) Same(other Stamp) bool { return s == other && s != Unsettled }

// Info is what the file system says of a file without opening it.
type Info struct {
	Stamp      Stamp
	Size       int64
	Type       fs.FileMode // zero for a regular file
	Executable bool
}

// Tree reads below one root, and never through a link that leaves it.
type Tree struct {
	root   *os.Root
	folder *os.File
	opened time.Time
}

// OpenTree opens root. Files that change from about now on get an Unsettled stamp.
func OpenTree(root string) (*Tree, error) {
	opened := time.Now()
	confined, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	folder, err := confined.Open(".")
	if err != nil {
		return nil, errors.Join(err, confined.Close())
	}
	return &Tree{confined, folder, opened}, nil
}

// Close releases the root.
func (t *Tree) Close() error { return errors.Join(t.folder.Close(), t.root.Close()) }

// Abs returns the absolute form of a path from the root.
func (t *Tree) Abs(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(t.root.Name(), filepath.FromSlash(name))
}

// Read returns a regular file's bytes.
func (t *Tree) Read(name string) ([]byte, error) { return t.ReadInto(nil, name) }

// ReadInto is Read, but uses buffer if the file fits in it.
func (t *Tree) ReadInto(buffer []byte, name string) ([]byte, error) {
	file, err := t.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Mode().Type()&^fs.ModeIrregular != 0 { // on Windows, Go calls a file in OneDrive irregular
		return nil, errors.New("not a regular file")
	}
	if info.Size() > text.MaxBytes {
		return nil, text.ErrTooLarge
	}
	if buffer == nil || int64(cap(buffer)) < info.Size() {
		buffer = make([]byte, info.Size())
	}
	data := buffer[:info.Size()]
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		err = nil // it shrank meanwhile, which its stamp will show
	}
	return data[:n], err
}

func (t *Tree) openInRoot(name string) (*os.File, error) {
	return t.root.OpenFile(name, os.O_RDONLY|withoutBlocking, 0)
}

// File times advance in ticks: a few milliseconds on most systems, two seconds on the coarsest.
const (
	fineTick   = 20 * time.Millisecond
	coarseTick = 2 * time.Second
)

func (t *Tree) stamp(changed time.Time, facts ...uint64) Stamp {
	tick := fineTick
	if changed.Nanosecond() == 0 {
		tick = coarseTick
	}
	if changed.After(t.opened.Add(-tick)) && changed.Before(time.Now().Add(coarseTick)) {
		return Unsettled
	}
	sum := uint64(changed.UnixNano())
	for _, fact := range facts {
		sum = (sum^sum>>29)*0x9E3779B97F4A7C15 + fact
	}
	return max(Stamp(sum), Absent+1)
}
