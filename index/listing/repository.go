package listing

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"ctxpan/cache"
	"ctxpan/index/git"
)

// MaxFiles is the most files that one project may have.
const MaxFiles = 500_000

// ErrTooManyFiles refuses a folder that is unlikely to be one project.
var ErrTooManyFiles = errors.New("more than 500,000 files: run ctxpan in one project, or ignore some folders in .gitignore")

// The reasons why something that git tracks is not on disk.
const (
	OutsideSparse = "outside the sparse checkout"
	NotCheckedOut = "submodule that is not checked out"
)

// repository lists the repository whose work tree is at dir.
func (l *lister) repository(ctx context.Context, repo git.Repo, dir string) error {
	var staged []git.Entry
	var status string
	var group errgroup.Group
	group.Go(func() (err error) {
		status, err = git.Run(ctx, repo.Root, "status", "--porcelain", "-z", "--no-renames",
			"--untracked-files=all", "--ignored=matching", "--ignore-submodules=all")
		return err
	})
	group.Go(func() (err error) {
		staged, err = git.ListIndex(ctx, repo.Root)
		return err
	})
	excludes := l.watchControlFiles(ctx, repo, dir)
	if err := group.Wait(); err != nil {
		return err
	}

	var children []Child
	unwatched, changes := map[string]bool{}, map[string]string{}
	optIns := map[string]string{} // for each place, the ignored path that it is in
	for _, record := range git.Records(status) {
		code, name, isFolder := record[:2], path.Join(dir, record[3:]), strings.HasSuffix(record, "/")
		switch {
		case code == "!!" && path.Base(name) == ".gitignore":
			l.watch(name)
		case code == "!!":
			unwatched[name] = true
			for _, place := range l.access.optIns(name, isFolder) {
				optIns[place] = name
			}
		case code == "??" && isFolder:
			children = append(children, Child{Path: name})
		case code == "??":
			l.Entries = append(l.Entries, Entry{Path: name, Uncommitted: true})
		default:
			changes[name] = code
		}
	}
	absent := "" // the last path that was found to be outside a sparse checkout
	for _, entry := range staged {
		name := path.Join(dir, entry.Path)
		switch code := changes[name]; {
		case entry.SkipsWorkTree && absent != "" && strings.HasPrefix(name, absent+"/"):
		case entry.SkipsWorkTree && l.tree.Stat(name).Stamp == Absent:
			absent = l.outermostAbsent(name)
			l.Entries = append(l.Entries, Entry{Path: absent, Skip: OutsideSparse, IsFolder: absent != name})
		case entry.Mode == git.SubmoduleMode:
			if !unwatched[name] { // a conflict lists it several times
				children = append(children, Child{Path: name, Commit: entry.ID, IsSubmodule: true})
			}
			unwatched[name] = true
		case strings.HasSuffix(code, "D") && code != "UD":
			l.watch(name) // its folder may be an ignored one, which is not watched
		default:
			l.Entries = append(l.Entries, Entry{Path: name, Uncommitted: code != ""})
		}
	}
	letIn, err := l.letInIgnored(ctx, repo, dir, optIns, excludes)
	if err != nil {
		return err
	}
	children = append(children, letIn...)
	if len(l.Entries) > MaxFiles {
		return ErrTooManyFiles
	}
	for _, child := range children {
		unwatched[child.Path] = true
		isRepository, err := l.child(ctx, child)
		if err != nil {
			return err
		}
		if !isRepository {
			l.watch(child.Path)
			l.skipFolder(child.Path, NotCheckedOut)
		}
		if !isRepository && child.IsSubmodule && l.tree.Stat(child.Path).Stamp != Absent {
			l.Children = append(l.Children, child)
		}
	}
	l.watchFolders(dir, unwatched)
	for place := range optIns {
		l.watchPlace(place, unwatched)
	}
	return nil
}

// outermostAbsent returns the highest folder above an absent file that is absent too, or else the file.
// One entry then stands for all that a sparse checkout leaves out there, which may be most of a very large repository.
func (l *lister) outermostAbsent(name string) string {
	for dir := path.Dir(name); dir != "." && l.tree.Stat(dir).Stamp == Absent; dir = path.Dir(dir) {
		name = dir
	}
	return name
}

// child lists a repository inside the project by its own rules, or says why it is skipped.
// It does nothing if the folder is no repository.
func (l *lister) child(ctx context.Context, child Child) (isRepository bool, err error) {
	if reason := l.access.denied(child.Path, true); reason != "" {
		l.skipFolder(child.Path, reason)
		return true, nil
	}
	if l.tree.Stat(child.Path+"/.git").Stamp == Absent {
		return false, nil
	}
	repo, err := git.Find(ctx, l.tree.Abs(child.Path))
	if err != nil { // without git's answer, its ignore rules are unknown
		l.Watches = append(l.Watches, Watch{Path: child.Path, Stamp: Unsettled}) // the cause may lie anywhere, so ask again next time
		l.skipFolder(child.Path, Unreadable(err))
		return true, ctx.Err()
	}
	if repo.Dir == "" || repo.Root != l.tree.Abs(child.Path) {
		return false, nil
	}
	child.Commit, child.IsPresent = repo.Head, true
	l.Children = append(l.Children, child)
	return true, l.repository(ctx, repo, child.Path)
}

// watchControlFiles watches what git consults outside the work tree, and returns the files of the user's own excludes.
func (l *lister) watchControlFiles(ctx context.Context, repo git.Repo, dir string) (excludes []string) {
	home, _ := os.UserHomeDir()
	home = cmp.Or(os.Getenv("HOME"), home) // git prefers it on Windows too
	settings := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	globalRules, _ := git.Run(ctx, repo.Root, "config", "--path", "core.excludesFile")
	globalRules = cmp.Or(strings.TrimSpace(globalRules), filepath.Join(settings, "ignore"))
	if !filepath.IsAbs(globalRules) {
		globalRules = filepath.Join(repo.Root, globalRules)
	}
	excludes = []string{globalRules, filepath.Join(repo.CommonDir, "info", "exclude")}
	names := []string{
		filepath.Join(repo.Dir, "index"),
		filepath.Join(repo.CommonDir, "config"),
		filepath.Join(repo.CommonDir, "shallow"),
		cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig")),
		filepath.Join(settings, "config"),
	}
	if dir != "." { // the caller compares the outermost HEAD itself
		names = append(names, filepath.Join(repo.Dir, "HEAD"), filepath.Join(repo.Dir, "logs", "HEAD"))
	}
	for _, name := range slices.Concat(names, excludes) {
		l.watch(name)
		if target, err := cache.RealPath(name); err == nil && target != name {
			l.watch(target)
		}
	}
	return excludes
}
