//go:build !linux

package watch

// reportsEveryChange is false, since fsnotify cannot serve here. On macOS and BSD it holds every file of a watched folder open.
// On Windows each folder has a queue of its own, so that no marker shows when all events are in.
func reportsEveryChange(string) bool { return false }
