package selection

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"ctxpan/cache"
	"ctxpan/index"
	"ctxpan/index/git"
)

// A store's folder is named after the project's path. This file in it says whose it is, for when that path is gone.
const ownerFile = "project.json"

// owner identifies a checkout wherever it is moved. The zero owner's folder is never taken over.
type owner struct {
	Root     string `json:"root,omitempty"`
	Commit   string `json:"commit,omitempty"`    // an old one, which every clone has
	WorkTree string `json:"work_tree,omitempty"` // git's name for a linked work tree; empty for the main one
}

func readOwner(dir string) (o owner, found bool) {
	data, err := os.ReadFile(filepath.Join(dir, ownerFile))
	if err != nil {
		return o, false
	}
	err = json.Unmarshal(data, &o)
	return o, err == nil
}

// writeOwner is tried again by the next call if it fails.
func writeOwner(dir string, o owner) {
	if data, err := json.Marshal(o); err == nil {
		_ = cache.WriteFile(filepath.Join(dir, ownerFile), append(data, '\n'))
	}
}

// ownerOf also serves folders that were saved without an owner, by asking the index of the same name.
func ownerOf(dir string) owner {
	o, found := readOwner(dir)
	if found {
		return o
	}
	seen, _ := index.LastSeen(filepath.Base(dir))
	o = owner{Root: seen.Root, Commit: seen.Head}
	if seen.IsLinked {
		o.WorkTree = filepath.Base(seen.Root)
	}
	writeOwner(dir, o)
	return o
}

func workTreeName(repo git.Repo) string {
	if repo.Dir == repo.CommonDir {
		return ""
	}
	return filepath.Base(repo.Dir)
}

// recordOwner marks the store's folder, if there is one, as this checkout's.
func (s Store) recordOwner() {
	dir, err := s.path()
	if o, _ := readOwner(dir); err != nil || !exists(dir) || o.Root == s.Root && o.Commit != "" {
		return
	}
	ctx := context.Background()
	repo, err := git.Find(ctx, s.Root)
	if err != nil {
		return
	}
	o := owner{Root: s.Root, WorkTree: workTreeName(repo)}
	if repo.Head != "" {
		// The first commit would do too, but a long history takes seconds to walk.
		out, _ := git.Run(ctx, s.Root, "rev-list", "--first-parent", "--max-count=1000", repo.Head, "--")
		commits := strings.TrimSpace(out)
		o.Commit = commits[strings.LastIndexByte(commits, '\n')+1:]
	}
	writeOwner(dir, o)
}

// reclaim takes over what was saved for this repository at paths that no longer exist.
func (s Store) reclaim() {
	own, err := s.path()
	if err != nil {
		return
	}
	folders, _ := os.ReadDir(filepath.Dir(own))
	for _, folder := range folders {
		dir := filepath.Join(filepath.Dir(own), folder.Name())
		if dir == own || !folder.IsDir() || !s.succeeds(ownerOf(dir)) {
			continue
		}
		if err := moveFiles(dir, own); err == nil { // otherwise the next call moves the rest
			writeOwner(dir, owner{})
		}
	}
	s.recordOwner()
}

// succeeds reports whether the project is an earlier checkout, moved to a new path.
func (s Store) succeeds(earlier owner) bool {
	if earlier.Commit == "" || exists(earlier.Root) {
		return false
	}
	ctx := context.Background()
	if _, err := git.Commit(ctx, s.Root, earlier.Commit); err != nil {
		return false
	}
	repo, err := git.Find(ctx, s.Root)
	return err == nil && workTreeName(repo) == earlier.WorkTree
}

// moveFiles replaces nothing. A selection whose name is taken gets another; any other such file stays where it is.
func moveFiles(from, to string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(to, name)
		switch {
		case err != nil || name == ownerFile:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, cache.PrivateDir)
		}
		for strings.HasPrefix(name, namedFolder+"/") && exists(target) {
			target = strings.TrimSuffix(target, ".json") + "-moved.json"
		}
		if exists(target) {
			return nil
		}
		return os.Rename(filepath.Join(from, name), target)
	})
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}
