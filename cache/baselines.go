package cache

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// PrimeFile holds a project's default baseline, in its root.
const PrimeFile = ".prime-cache.json"

const (
	baselineEnding = ".json"
	// A named baseline that has not moved for this long is removed. Agents leave one for each conversation.
	baselineLife = 30 * 24 * time.Hour
)

// ErrNotAFile marks a baseline whose place is taken by something else, such as a link.
var ErrNotAFile = errors.New("not a regular file")

// Baselines keeps what each reader of one project has been told. A reader is a person or an agent's conversation;
// the default one's name is empty.
type Baselines struct {
	root, dir string
}

// OpenBaselines returns the baselines of the project at root.
func OpenBaselines(root string) (Baselines, error) {
	dir, err := Folder("prime", root)
	return Baselines{root, dir}, err
}

// CheckBaselineName rejects a name that could not be that of a file everywhere.
func CheckBaselineName(name string) error {
	if name != "" && !regexp.MustCompile(`^\w[\w.-]*$`).MatchString(name) || len(name) > 100 {
		return errors.New("a baseline's name is at most 100 letters, digits, dots, dashes and underscores, and starts with no dot or dash")
	}
	if !filepath.IsLocal(name + baselineEnding) {
		return errors.New("a baseline cannot have the name of a device")
	}
	return nil
}

// Lock keeps other processes from the project's baselines and snapshots.
func (b Baselines) Lock(ctx context.Context) (unlock func(), err error) {
	return Lock(ctx, filepath.Join(b.dir, "lock"))
}

func (b Baselines) path(name string) string {
	if name == "" {
		return filepath.Join(b.root, PrimeFile)
	}
	return filepath.Join(b.dir, name+baselineEnding)
}

// Read returns a baseline as it was written, or fs.ErrNotExist.
func (b Baselines) Read(name string) ([]byte, error) {
	if info, err := os.Lstat(b.path(name)); err == nil && !info.Mode().IsRegular() {
		return nil, ErrNotAFile
	}
	return os.ReadFile(b.path(name))
}

// Write replaces a baseline, which is JSON. The caller holds the lock.
func (b Baselines) Write(name string, data []byte) error {
	if name != "" {
		return WriteFile(b.path(name), data)
	}
	// A rename would change the project's root folder, and so make the next call list every file again.
	// Padding keeps the file valid until it is cut to length.
	padded := data
	if info, err := os.Lstat(b.path(name)); err == nil && info.Mode().IsRegular() && info.Size() < 2*int64(len(data)) {
		padded = append(padded, bytes.Repeat([]byte{' '}, max(int(info.Size())-len(data), 0))...)
	} else if err := ignoreAbsence(os.Remove(b.path(name))); err != nil {
		return err
	}
	file, err := os.OpenFile(b.path(name), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(padded)
	if err == nil {
		err = file.Truncate(int64(len(data)))
	}
	return errors.Join(err, file.Close())
}

// Remove forgets a baseline. Its snapshots go when the next ones are kept.
func (b Baselines) Remove(name string) error {
	return errors.Join(ignoreAbsence(os.Remove(b.path(name))), ignoreAbsence(os.Remove(b.claimPath(name))))
}

// Names lists the named baselines, and removes those that have long been out of use.
func (b Baselines) Names() []string {
	var names []string
	entries, _ := os.ReadDir(b.dir)
	for _, entry := range entries {
		name, isBaseline := strings.CutSuffix(entry.Name(), baselineEnding)
		info, err := entry.Info()
		if err != nil || !isBaseline || name == "" {
			continue
		}
		if time.Since(info.ModTime()) > baselineLife {
			if err := b.Remove(name); err == nil {
				continue
			}
		}
		names = append(names, name)
	}
	return names
}

func ignoreAbsence(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
