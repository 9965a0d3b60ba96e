//go:build unix

package listing

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

// Opening a named pipe would otherwise wait for a writer.
const withoutBlocking = unix.O_NONBLOCK

// Stat describes name without following it. The change time catches edits that keep size and modification time.
func (t *Tree) Stat(name string) Info {
	var stat unix.Stat_t
	if unix.Fstatat(int(t.folder.Fd()), name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return Info{Stamp: Absent}
	}
	info := Info{Size: stat.Size, Stamp: t.stamp(time.Unix(stat.Ctim.Unix()), uint64(stat.Mtim.Nano()), uint64(stat.Size), stat.Ino)}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		info.Executable = stat.Mode&unix.S_IXUSR != 0
	case unix.S_IFLNK:
		info.Type = fs.ModeSymlink
	default:
		info.Type = fs.ModeIrregular
	}
	return info
}
