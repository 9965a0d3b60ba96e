package cache

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Windows' codes for a file that another program has open.
const (
	accessDenied     = syscall.Errno(5)
	sharingViolation = syscall.Errno(32)
)

const inUsePatience = 2 * time.Second

// IsInUse reports whether Windows refused to touch a file, as it does while another program has it open.
func IsInUse(err error) bool {
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// Rename is os.Rename, but waits for a reader or a virus scanner that is in its way.
func Rename(from, to string) error {
	return whenFree(func() error { return os.Rename(from, to) })
}

func whenFree(try func() error) error {
	deadline := time.Now().Add(inUsePatience)
	err := try()
	for IsInUse(err) && time.Now().Before(deadline) {
		time.Sleep(5 * time.Millisecond)
		err = try()
	}
	return err
}
