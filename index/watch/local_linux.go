package watch

import "golang.org/x/sys/unix"

const zfsMagic, bcachefsMagic = 0x2fc12fc1, 0xca451a4e

// reportsEveryChange is true of the file systems that only this kernel writes to.
// A network share, or a folder that a virtual machine shares with its host, accepts a watch and stays silent.
func reportsEveryChange(dir string) bool {
	var system unix.Statfs_t
	if unix.Statfs(dir, &system) != nil {
		return false
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfsMagic, bcachefsMagic:
		return true
	}
	return false
}
