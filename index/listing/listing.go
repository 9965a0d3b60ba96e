// Package listing says which files a project has, and cheaply tells whether that may have changed.
package listing

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/cache"
	"ctxpan/index/git"
)

// Entry is one file, named by its slash-separated path from the root.
type Entry struct {
	Path        string
	Uncommitted bool
	Skip        string // why it must not be read
	IsFolder    bool   // it stands for a folder whose files are not listed, for the reason in Skip
}

// Child is a repository inside the project.
type Child struct {
	Path        string
	Commit      string // its HEAD or, if it is not checked out, the commit that its parent records
	IsSubmodule bool
	IsPresent   bool // it is checked out
}

// Watch is a folder or a control file whose change could change the listing.
type Watch struct {
	Path       string // from the root, or absolute
	Stamp      Stamp
	Children   string // a digest of a folder's names
	Subfolders []string
	Skip       string // why the folder cannot be read
}

// IsFolder is false for a control file.
func (w Watch) IsFolder() bool { return w.Children != "" }

// Listing is a project's files in path order, and what must stay the same for it to hold.
type Listing struct {
	Entries  []Entry
	Children []Child // each before those inside it
	Watches  []Watch
	Pinned   []string // as given to List
	Ignored  []string // the entries that git ignores, but that were let in
}

type lister struct {
	Listing
	tree     *Tree
	access   *Access
	earlier  map[string]Watch
	lacksGit bool // a repository was listed without it, so the user's own excludes are unknown
}

// List lists repo as git would, with the repositories inside it. Earlier watches spare re-reading unchanged folders.
// The pinned files are listed although git ignores them.
func List(ctx context.Context, tree *Tree, repo git.Repo, earlier []Watch, pinned ...string) (Listing, error) {
	l := &lister{tree: tree, access: NewAccess(tree, repo), earlier: make(map[string]Watch, len(earlier))}
	for _, watch := range earlier {
		l.earlier[watch.Path] = watch
	}
	var err error
	if repo.Dir == "" {
		err = l.plainFolder(ctx, ".", nil)
	} else {
		err = l.repository(ctx, repo, ".")
	}
	l.Pinned = pinned
	for _, name := range pinned {
		l.Entries, l.Ignored = append(l.Entries, Entry{Path: name}), append(l.Ignored, name)
	}
	l.Entries = slices.DeleteFunc(l.Entries, func(entry Entry) bool { return l.access.isOurs(entry.Path) })
	slices.SortFunc(l.Entries, func(a, b Entry) int { return cmp.Compare(a.Path, b.Path) })
	l.Entries = slices.CompactFunc(l.Entries, func(a, b Entry) bool { return a.Path == b.Path })
	for i, entry := range l.Entries {
		l.Entries[i].Skip = cmp.Or(l.access.denied(entry.Path, entry.IsFolder), entry.Skip)
	}
	l.Watches = append(l.Watches, l.access.watches...)
	return l.Listing, cmp.Or(err, l.access.err)
}

func (l *lister) skipFolder(dir, reason string) {
	l.Entries = append(l.Entries, Entry{Path: dir, Skip: reason, IsFolder: true})
}

func (l *lister) addFolderWatch(watch Watch) {
	l.Watches = append(l.Watches, watch)
	if watch.Skip != "" {
		l.skipFolder(watch.Path, watch.Skip)
	}
}

func (l *lister) watch(name string) {
	l.Watches = append(l.Watches, Watch{Path: name, Stamp: l.tree.Stat(name).Stamp})
}

// plainFolder lists a folder that is not under git, still honouring .gitignore files.
func (l *lister) plainFolder(ctx context.Context, dir string, inherited rules) error {
	if len(l.Entries) > MaxFiles {
		return ErrTooManyFiles
	}
	watch, children := l.tree.readFolder(dir, l.tree.Stat(dir).Stamp)
	l.addFolderWatch(watch)
	has := func(name string) bool {
		return slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == name })
	}
	if has(".git") { // a repository, on a machine without git
		l.lacksGit = true
		inherited = slices.Concat(inherited, l.access.readRules(dir, ".git/info/exclude"))
	}
	if has(".gitignore") {
		inherited = slices.Concat(inherited, l.access.readRules(dir, ".gitignore"))
	}
	for _, child := range children {
		var err error
		name := path.Join(dir, cache.ListedName(child.Name()))
		switch {
		case isVersionControl(child.Name()) || l.access.isOurs(name):
		case inherited.ignore(name, child.IsDir()):
			if !l.lacksGit {
				err = l.letInFromPlainFolder(ctx, name, child.IsDir())
			}
		case child.IsDir() && l.tree.Stat(name+"/.git").Stamp != Absent:
			err = l.childOfPlainFolder(ctx, name, inherited)
		case child.IsDir():
			err = cmp.Or(ctx.Err(), l.plainFolder(ctx, name, inherited))
		default:
			l.Entries = append(l.Entries, Entry{Path: name})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// childOfPlainFolder lists a folder that holds a .git. The rules of the plain folders above it apply beside its own.
func (l *lister) childOfPlainFolder(ctx context.Context, dir string, inherited rules) error {
	first := len(l.Entries)
	isRepository, err := l.child(ctx, Child{Path: dir})
	if err == nil && !isRepository {
		return l.plainFolder(ctx, dir, inherited)
	}
	kept := slices.DeleteFunc(l.Entries[first:], func(entry Entry) bool { return inherited.ignoreTree(entry.Path) })
	l.Entries = l.Entries[:first+len(kept)]
	return err
}

func isVersionControl(name string) bool {
	return name == ".git" || name == ".hg" || name == ".svn" || name == ".jj"
}

// watchFolders watches dir and all below it but the unwatched folders, which are ignored or belong to another repository. Even an empty folder counts:
// a file created there changes no other stamp.
func (l *lister) watchFolders(dir string, unwatched map[string]bool) {
	watch := l.earlier[dir]
	if stamp := l.tree.Stat(dir).Stamp; !stamp.Same(watch.Stamp) {
		watch, _ = l.tree.readFolder(dir, stamp)
	}
	l.addFolderWatch(watch)
	for _, name := range watch.Subfolders {
		if sub := path.Join(dir, name); !unwatched[sub] && !l.access.isOurs(sub) {
			l.watchFolders(sub, unwatched)
		}
	}
}

func (t *Tree) readFolder(dir string, stamp Stamp) (Watch, []fs.DirEntry) {
	watch := Watch{Path: dir, Stamp: stamp}
	children, err := os.ReadDir(t.Abs(dir))
	if err != nil {
		watch.Skip = Unreadable(err)
	}
	names := []string{watch.Skip}
	for _, child := range children {
		names = append(names, child.Name())
		if child.IsDir() && child.Name() != ".git" {
			watch.Subfolders = append(watch.Subfolders, child.Name())
		}
	}
	watch.Children = cache.Key(strings.Join(slices.Concat(names, watch.Subfolders), "/"))[:12]
	return watch, children
}

// Renew returns a watch with today's stamp, and whether it still holds.
// Many editors save by renaming, which changes the stamp of a folder but not what is in it.
func (t *Tree) Renew(watch Watch) (renewed Watch, holds bool) {
	stamp := t.Stat(watch.Path).Stamp
	if stamp.Same(watch.Stamp) || !watch.IsFolder() {
		return watch, stamp.Same(watch.Stamp)
	}
	renewed, _ = t.readFolder(watch.Path, stamp)
	return renewed, renewed.Children == watch.Children
}

// Unreadable turns a failure to read into a reason for skipping.
func Unreadable(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return "unreadable: " + err.Error()
}

// Within returns name as a path from root, if it lies there.
func Within(root, name string) (string, bool) {
	relative, err := filepath.Rel(root, name)
	relative = filepath.ToSlash(relative)
	return relative, err == nil && relative != ".." && !strings.HasPrefix(relative, "../")
}
