package listing

import (
	"io/fs"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"ctxpan/cache"
)

const withoutBlocking = 0

// This bit of a reparse tag marks one that stands for another name: a link or a junction, but not a file in OneDrive.
const nameSurrogate = 1 << 29

// Stat describes name without following it. The change time, which os.Lstat leaves out, catches edits that keep size and modification time.
func (t *Tree) Stat(name string) Info {
	file, err := cache.OpenAttributes(t.Abs(name), windows.FILE_FLAG_OPEN_REPARSE_POINT)
	if err != nil {
		return Info{Stamp: Absent}
	}
	defer func() { _ = windows.CloseHandle(file) }()
	var stat windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(file, &stat); err != nil {
		return Info{Stamp: Absent}
	}
	var basic struct { // FILE_BASIC_INFO
		_                                   [0]int64 // Windows wants it aligned
		created, accessed, written, changed windows.Filetime
		attributes                          uint32
	}
	changed := stat.LastWriteTime
	if query(file, windows.FileBasicInfo, &basic) && basic.changed != (windows.Filetime{}) { // FAT keeps none
		changed = basic.changed
	}
	info := Info{Size: int64(stat.FileSizeHigh)<<32 | int64(stat.FileSizeLow)}
	info.Stamp = t.stamp(time.Unix(0, changed.Nanoseconds()), uint64(stat.LastWriteTime.Nanoseconds()), uint64(info.Size), uint64(stat.CreationTime.Nanoseconds()))
	var reparse struct{ attributes, tag uint32 } // FILE_ATTRIBUTE_TAG_INFO
	isReparsePoint := stat.FileAttributes&windows.FILE_ATTRIBUTE_REPARSE_POINT != 0
	switch {
	case isReparsePoint && (!query(file, windows.FileAttributeTagInfo, &reparse) || reparse.tag&nameSurrogate != 0):
		info.Type = fs.ModeSymlink
	case stat.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0:
		info.Type = fs.ModeIrregular
	}
	return info
}

func query[Record any](file windows.Handle, class uint32, into *Record) bool {
	return windows.GetFileInformationByHandleEx(file, class, (*byte)(unsafe.Pointer(into)), uint32(unsafe.Sizeof(*into))) == nil
}
