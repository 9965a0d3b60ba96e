// Package watch says which folders the system has seen no change in, so that their files need not be looked at.
//
// It errs on one side only: a folder that it cannot vouch for is reported as not quiet.
package watch

import (
	"crypto/rand"
	"errors"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"ctxpan/cache"
	"ctxpan/index/listing"
)

// A marker's event takes well under a millisecond, unless it was lost.
const markerTimeout = time.Second

// Folders watches some folders of one tree. Its methods serve one goroutine at a time.
type Folders struct {
	root     string
	events   *fsnotify.Watcher        // nil once watching has failed
	followed map[string]listing.Stamp // by path from the root; a folder with another stamp may be another folder
	marked   chan struct{}

	mu      sync.Mutex
	marker  string          // the file whose event is awaited
	changed map[string]bool // since the last call of Quiet
	hasLost bool            // events were dropped since then
}

// New returns a watcher of no folders yet. Where the system cannot watch, it finds none quiet.
func New(root string) *Folders {
	f := &Folders{root: root, followed: map[string]listing.Stamp{}, marked: make(chan struct{}, 1), changed: map[string]bool{}}
	if !reportsEveryChange(root) {
		return f
	}
	if events, err := fsnotify.NewWatcher(); err == nil {
		f.events = events
		go f.listen(events)
	}
	return f
}

// Close gives the watches back to the system.
func (f *Folders) Close() {
	if f.events != nil {
		_ = f.events.Close() // nothing depends on it any more
		f.events = nil
	}
}

func (f *Folders) listen(events *fsnotify.Watcher) {
	for {
		select {
		case event, isOpen := <-events.Events:
			if !isOpen {
				return
			}
			f.note(event)
		case <-events.Errors: //nolint:errcheck // whatever the error, events may have been lost
			f.mu.Lock()
			f.hasLost = true
			f.mu.Unlock()
		}
	}
}

func (f *Folders) note(event fsnotify.Event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if event.Name == f.marker {
		f.marker = ""
		f.marked <- struct{}{}
	} else if name, isInside := listing.Within(f.root, event.Name); isInside {
		f.changed[name], f.changed[path.Dir(name)] = true, true
	}
}

// Follow watches the folders among watches, and no others. One that is new is not quiet until Quiet has said so once.
func (f *Folders) Follow(watches []listing.Watch) {
	if f.events == nil {
		return
	}
	wanted := make(map[string]listing.Stamp, len(watches))
	for _, watch := range watches {
		if watch.IsFolder() {
			wanted[watch.Path] = watch.Stamp
		}
	}
	// All that go must go first: a folder that was renamed has one watch under both names.
	for dir, stamp := range f.followed {
		if !stamp.Same(wanted[dir]) {
			_ = f.events.Remove(filepath.Join(f.root, dir)) // the watch of a deleted folder has gone already
			delete(f.followed, dir)
		}
	}
	for dir, stamp := range wanted {
		if err := f.add(dir, stamp); errors.Is(err, syscall.ENOSPC) {
			f.Close() // the user's limit is reached, and their editor needs watches more than we do
			return
		}
	}
}

func (f *Folders) add(dir string, stamp listing.Stamp) error {
	if _, isFollowed := f.followed[dir]; isFollowed {
		return nil
	}
	name := filepath.Join(f.root, dir)
	if !reportsEveryChange(name) {
		return errors.ErrUnsupported
	}
	if err := f.events.Add(name); err != nil {
		return err
	}
	f.followed[dir] = stamp
	f.mu.Lock()
	defer f.mu.Unlock()
	f.changed[dir] = true
	return nil
}

// Quiet returns a test of whether nothing in a folder has changed since the last call. It holds until the next Follow.
// isStill says that all the folders are watched as before, and that every one is quiet.
func (f *Folders) Quiet() (isQuiet func(dir string) bool, isStill bool) {
	hasCaughtUp := f.events != nil && f.catchUp()
	f.mu.Lock()
	defer f.mu.Unlock()
	changed := f.changed
	isStill = hasCaughtUp && len(changed) == 0 && !f.hasLost
	if f.hasLost { // among the events may have been the end of a watch
		clear(f.followed)
	}
	f.changed, f.hasLost = map[string]bool{}, false
	return func(dir string) bool {
		_, isFollowed := f.followed[dir]
		return hasCaughtUp && isFollowed && !changed[dir]
	}, isStill
}

// catchUp waits for the events of all that has happened so far. They come late but in order, so it causes one more and waits for that.
func (f *Folders) catchUp() bool {
	dir, err := cache.Folder("watch", "markers")
	if err != nil || f.events.Add(dir) != nil {
		return false
	}
	marker := filepath.Join(dir, rand.Text())
	f.await(marker)
	defer f.await("")
	if os.WriteFile(marker, nil, cache.PrivateFile) != nil {
		return false
	}
	defer func() { _ = os.Remove(marker) }() // one that stays behind does no harm
	select {
	case <-f.marked:
		return true
	case <-time.After(markerTimeout):
		return false
	}
}

// await sets the marker, and forgets any earlier one that came too late.
func (f *Folders) await(marker string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.marker = marker
	if len(f.marked) > 0 {
		<-f.marked
	}
}
