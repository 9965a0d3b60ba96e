// Package index keeps what is known of a repository, and hands it out as snapshots.
//
// Analysis is stored by content, so a rename, a branch switch or a second work tree
// reuses it. The store is one folder:
//
//	vN/manifests/   a record for each tree: its files, and where their analysis is
//	vN/graphs/      the import graphs that those refer to
//	vN/targets/     for each graph, the files that each import leads to
//	vN/histories/   and the histories
//	vN/shards/      immutable bleve indexes, each with a file of outlines
//	vN/catalogues/  the content lists: for each shard that is complete, a record of its documents
//	lock            held by whoever changes any of them
//
// A record is one gob value, a tail if it has long lists, and a checksum. It is replaced in one step,
// after whatever it refers to is in place.
package index

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"ctxpan/cache"
	"ctxpan/index/wire"
)

// Raise formatVersion whenever the same files would be stored differently. Old stores are rebuilt.
const formatVersion = "14"

var (
	// ErrStale means that files changed under a snapshot. A new one will work.
	ErrStale = errors.New("files changed during the search")
	// ErrDamaged means that the store cannot be trusted, and must be rebuilt.
	ErrDamaged = errors.New("the index is damaged")
	// ErrNoRecord means that another process has moved on and tidied up or, if it lasts, that the store is damaged.
	ErrNoRecord = errors.New("the index lacks a record")
)

// The folders of a store.
const (
	manifests    = "manifests"
	graphs       = "graphs"
	targets      = "targets"
	histories    = "histories"
	contentLists = "catalogues"
	shards       = "shards"
)

type store struct{ dir string }

func (s store) path(parts ...string) string {
	return filepath.Join(s.dir, "v"+formatVersion, filepath.Join(parts...))
}

func (s store) exists() bool {
	_, err := os.Stat(s.path())
	return err == nil
}

// prepare creates whatever a new store lacks, and removes what a killed process was writing. The caller holds the lock.
func (s store) prepare() error {
	for _, folder := range []string{manifests, graphs, targets, histories, contentLists, shards} {
		if err := os.MkdirAll(s.path(folder), cache.PrivateDir); err != nil {
			return unwritable(err)
		}
		entries, _ := os.ReadDir(s.path(folder))
		for _, entry := range entries {
			if isDraft(entry) {
				s.remove(folder, entry.Name())
			}
		}
	}
	return nil
}

func isDraft(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

// erase empties the store, of whichever version. The caller holds the lock.
func (s store) erase() error {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if entry.Name() == lockName {
			continue
		}
		// Windows keeps the shards that another process has open. They have lost their content lists, so a later refresh removes them.
		if failure := os.RemoveAll(filepath.Join(s.dir, entry.Name())); !cache.IsInUse(failure) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// names lists a folder, in order.
func (s store) names(folder string) (names []string) {
	entries, _ := os.ReadDir(s.path(folder))
	for _, entry := range slices.DeleteFunc(entries, isDraft) {
		names = append(names, entry.Name())
	}
	return names
}

// remove deletes what is no longer needed. What stays is tried again by the next refresh.
func (s store) remove(folder, name string) { _ = os.RemoveAll(s.path(folder, name)) }

// shardStamp describes a shard's files well enough to notice that they were cut or overwritten.
func (s store) shardStamp(name string) string {
	entries, _ := os.ReadDir(s.path(shards, name))
	var stamp strings.Builder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			_, _ = fmt.Fprintln(&stamp, entry.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// verify reports a shard whose files are no longer as they were written.
func (s store) verify(ref shardRef) error {
	if s.shardStamp(ref.Name) != ref.Stamp {
		return damaged(fmt.Errorf("shard %s was altered", ref.Name))
	}
	return nil
}

// damaged blames the store for a failure to read it, unless the machine is at fault.
func damaged(cause error) error {
	if errors.Is(cause, syscall.EMFILE) || errors.Is(cause, syscall.ENOMEM) {
		return fmt.Errorf("cannot open the index: %w", cause)
	}
	return fmt.Errorf("%w: %w", ErrDamaged, cause)
}

func unwritable(cause error) error { return fmt.Errorf("cannot write the index: %w", cause) }

// open returns a record as it is stored, for the caller to close.
func (s store) open(folder, name string) (cache.Mapped, error) {
	sealed, err := cache.Map(s.path(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoRecord
	} else if err != nil {
		return nil, damaged(err)
	}
	return sealed, nil
}

func load[Record any](s store, folder, name string) (value Record, err error) {
	sealed, err := s.open(folder, name)
	if err != nil {
		return value, err
	}
	defer sealed.Close()
	return decode[Record](sealed)
}

func save[Record any](s store, folder, name string, value Record) error {
	if err := cache.WriteFile(s.path(folder, name), encode(value)); err != nil {
		return unwritable(err)
	}
	return nil
}

func encode[Record any](value Record) []byte {
	var tail wire.Writer
	if record, isTailed := any(&value).(tailed); isTailed {
		record.moveToTail(&tail)
	}
	var buffer bytes.Buffer
	if err := gob.NewEncoder(&buffer).Encode(value); err != nil {
		panic(err) // every record type can be encoded, and a buffer cannot fail
	}
	return cache.Seal(append(buffer.Bytes(), tail.Data...))
}

func decode[Record any](sealed []byte) (value Record, err error) {
	data, intact := cache.Unseal(sealed)
	if !intact {
		return value, damaged(errors.New("wrong checksum"))
	}
	rest := bytes.NewBuffer(data)
	if err := gob.NewDecoder(rest).Decode(&value); err != nil {
		return value, damaged(err)
	}
	if record, isTailed := any(&value).(tailed); isTailed {
		record.readTail(&wire.Reader{Data: rest.Bytes()})
	}
	return value, nil
}
