//go:build !linux

package heap

func useLargePages() {}
