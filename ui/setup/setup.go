// Package setup registers ctxpan with coding agents. It changes only its own entries in their files, and can take them out again.
package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode/utf8"

	"ctxpan/cache"
	"ctxpan/engine/client"
	"ctxpan/index/listing"
)

// Request says what to register, and where.
type Request struct {
	Client  string
	Root    string // of the project
	User    bool   // for all the user's projects instead
	Remove  bool
	Program string // what the client should run
	// Variables are the names of those that the server needs, for the clients that keep them from it.
	Variables []string
}

// Change is what happens to one file.
type Change struct {
	Name     string // as shown to the user
	What     string // what the file registers
	Old, New string // without a BOM, and "" for no file
	Skipped  string // why it is left alone, if it is somebody else's

	path   string // without links
	folder string // that it is in
	keep   string // the folder above it at which the removal of empty folders stops
	isLink bool
	bom    string
	mode   fs.FileMode
}

// edit is one file's part in a setup. Its function returns "" to delete the file.
type edit struct {
	path, what string
	apply      func(old string) (string, error)
}

// notOurs is an edit's reason for leaving a file alone while the others go ahead.
type notOurs string

func (reason notOurs) Error() string { return string(reason) }

// Plan works out every change before any is made, so that one unreadable file leaves all untouched.
func Plan(request Request) (changes []Change, err error) {
	edits, err := request.edits()
	if err != nil {
		return nil, err
	}
	for _, e := range edits {
		change := Change{Name: client.Abbreviate(e.path), What: e.what, mode: 0o644, folder: filepath.Dir(e.path), keep: request.Root}
		if request.User {
			change.keep = strings.TrimSuffix(change.folder, filepath.FromSlash("/prime"))
		}
		if name, inside := listing.Within(request.Root, e.path); inside && !request.User {
			change.Name = name
		}
		err := change.read(e.path, request)
		if err == nil {
			change.New, err = e.apply(change.Old)
		}
		if reason, isSkip := errors.AsType[notOurs](err); isSkip {
			change.New, change.Skipped = change.Old, string(reason)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w. Nothing was changed", change.Name, err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (c *Change) read(path string, request Request) error {
	if !filepath.IsAbs(path) {
		return errors.New("the folder for the client's settings is unknown, or is not an absolute path")
	}
	var err error
	c.path, err = resolve(path)
	if err != nil {
		return err
	}
	if _, inside := listing.Within(request.Root, c.path); !inside && !request.User {
		return errors.New("it is a link out of the project")
	}
	info, err := os.Stat(c.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if request.User {
			c.mode = cache.PrivateFile // clients go on to keep keys there
		}
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	}
	data, err := os.ReadFile(c.path)
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return errors.New("it is not in UTF-8, which is what the client reads")
	}
	c.Old, c.mode = strings.TrimPrefix(string(data), "\uFEFF"), info.Mode().Perm()
	c.bom = string(data[:len(data)-len(c.Old)])
	_, linkErr := os.Readlink(path)
	c.isLink = linkErr == nil
	return err
}

// resolve follows the links in a path whose end may not exist yet.
func resolve(path string) (string, error) {
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path { // a drive may be missing too
		return cache.RealPath(path)
	}
	dir, err := resolve(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}

// Apply makes the change. It deletes a file that has nothing left in it, and then the folders that this leaves empty.
func (c Change) Apply() error {
	switch {
	case c.New == c.Old:
		return nil
	case c.New == "" && !c.isLink:
		err := os.Remove(c.path)
		for dir := c.folder; len(dir) > len(c.keep); dir = filepath.Dir(dir) {
			if err := syscall.Rmdir(dir); err != nil { // it is not empty
				break
			}
		}
		return err
	case c.New == "" && filepath.Ext(c.Name) == ".json":
		c.New = "{}\n"
	}
	if err := os.MkdirAll(filepath.Dir(c.path), 0o755); err != nil {
		return err
	}
	if err := cache.WriteFile(c.path, []byte(c.bom+c.New)); err != nil {
		return err
	}
	return os.Chmod(c.path, c.mode)
}

// lineEnd is the one that content uses.
func lineEnd(content string) string {
	if strings.Contains(content, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
