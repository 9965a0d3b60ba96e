package listing

import (
	"os"

	"golang.org/x/sys/unix"
)

// open has the kernel keep the path below the root, in one call. os.Root makes two for each folder on the way.
func (t *Tree) open(name string) (*os.File, error) {
	how := unix.OpenHow{Flags: unix.O_RDONLY | unix.O_CLOEXEC | withoutBlocking, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS}
	descriptor, err := unix.Openat2(int(t.folder.Fd()), name, &how)
	if err != nil { // a link, a kernel before 5.6, or a failure that os.Root will describe
		return t.openInRoot(name)
	}
	return os.NewFile(uintptr(descriptor), t.Abs(name)), nil
}
