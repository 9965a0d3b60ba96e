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

// IgnoreFile holds rules that add to git's, in the same syntax.
const IgnoreFile = ".ctxpanignore"

// Entry is one file, named by its slash-separated path from the root.
type Entry struct {
	Path        string
	Uncommitted bool
	Skip        string // why it must not be read
}

// Watch is a folder or a control file whose change could change the listing.
type Watch struct {
	Path       string // from the root, or absolute
	Stamp      Stamp
	Children   string // a digest of a folder's names
	Subfolders []string
	Skip       string // why the folder cannot be read
}

// Listing is a project's files in path order, and what must stay the same for it to hold.
type Listing struct {
	Entries []Entry
	Watches []Watch
}

type lister struct {
	Listing
	tree    *Tree
	earlier map[string]Watch
	cache   string // our own folder, if it is inside the project
}

// List lists repo as git would, with its submodules. Earlier watches spare re-reading unchanged folders.
func List(ctx context.Context, tree *Tree, repo git.Repo, earlier []Watch) (Listing, error) {
	l := &lister{tree: tree, earlier: make(map[string]Watch, len(earlier))}
	for _, watch := range earlier {
		l.earlier[watch.Path] = watch
	}
	if dir, err := cache.Dir(); err == nil {
		dir, _ = filepath.EvalSymlinks(dir)
		if name, inside := Within(repo.Root, dir); inside {
			l.cache = name + "/"
		}
	}
	var err error
	if repo.Dir == "" {
		err = l.plainFolder(ctx, ".", nil)
	} else {
		err = l.repository(ctx, repo, ".")
	}
	l.Entries = slices.DeleteFunc(l.Entries, func(entry Entry) bool { return l.isOurs(entry.Path) })
	slices.SortFunc(l.Entries, func(a, b Entry) int { return cmp.Compare(a.Path, b.Path) })
	l.Entries = slices.CompactFunc(l.Entries, func(a, b Entry) bool { return a.Path == b.Path })
	l.applyOwnRules()
	return l.Listing, err
}

// isOurs reports whether ctxpan wrote name, which must then never come back as part of the project.
func (l *lister) isOurs(name string) bool {
	return path.Base(name) == cache.PrimeFile || l.cache != "" && strings.HasPrefix(name+"/", l.cache)
}

func (l *lister) applyOwnRules() {
	l.watch(IgnoreFile)
	own := l.rulesIn(".", IgnoreFile)
	for i, entry := range l.Entries {
		if own.ignoreTree(entry.Path) {
			l.Entries[i].Skip = "ignored by " + IgnoreFile
		}
	}
}

func (l *lister) rulesIn(dir, name string) rules {
	data, _ := l.tree.Read(path.Join(dir, name))
	return parseRules(dir, data)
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
	if l.Watches = append(l.Watches, watch); watch.Skip != "" {
		l.Entries = append(l.Entries, Entry{Path: dir, Skip: watch.Skip})
	}
	if slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == ".gitignore" }) {
		l.watch(path.Join(dir, ".gitignore"))
		inherited = slices.Concat(inherited, l.rulesIn(dir, ".gitignore"))
	}
	for _, child := range children {
		var err error
		name := path.Join(dir, child.Name())
		switch {
		case isVersionControl(child.Name()) || l.isOurs(name) || inherited.ignore(name, child.IsDir()):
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

func isVersionControl(name string) bool {
	return name == ".git" || name == ".hg" || name == ".svn" || name == ".jj"
}

// watchFolders watches dir and all below it but the closed ones. Even an empty folder counts:
// a file created there changes no other stamp.
func (l *lister) watchFolders(dir string, closed map[string]bool) {
	watch := l.earlier[dir]
	if stamp := l.tree.Stat(dir).Stamp; !stamp.Same(watch.Stamp) {
		watch, _ = l.tree.readFolder(dir, stamp)
	}
	if l.Watches = append(l.Watches, watch); watch.Skip != "" {
		l.Entries = append(l.Entries, Entry{Path: dir, Skip: watch.Skip})
	}
	for _, name := range watch.Subfolders {
		if sub := path.Join(dir, name); !closed[sub] && !l.isOurs(sub) {
			l.watchFolders(sub, closed)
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
		if names = append(names, child.Name()); child.IsDir() && child.Name() != ".git" {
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
	if stamp.Same(watch.Stamp) || watch.Children == "" {
		return watch, stamp.Same(watch.Stamp)
	}
	renewed, _ = t.readFolder(watch.Path, stamp)
	return renewed, renewed.Children == watch.Children
}

// Unreadable words a failure to read as a reason for skipping.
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
