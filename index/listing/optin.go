package listing

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/index/git"
)

// What git ignores comes into a project in two ways: by a "!" line in a .ctxpanignore, and when the user pins its path.
// Either way, Access has the last word.

// How many paths one call of git is given.
const pathsPerCall = 500

// optIns returns the places in a git-ignored file or folder that "!" lines may let in: all of it, or those that they name inside.
// A pattern such as "!*.ts" does not reach into an ignored folder, or it would bring in all of node_modules.
func (a *Access) optIns(ignored string, isFolder bool) (places []string) {
	for _, rs := range a.rulesAbove(ignored) {
		if rs.letIn(ignored, isFolder) {
			return []string{ignored}
		}
		for _, r := range rs {
			if !r.negated || !isFolder {
				continue
			}
			start := r.glob
			if strings.ContainsAny(start, `*?[\`) {
				start, _ = doublestar.SplitPattern(start)
			}
			if place := path.Join(r.dir, start); strings.HasPrefix(place+"/", ignored+"/") && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

// letsIn reports whether a "!" line lets in name, which is at or below an ignored path. Ignore files down there have no say.
func (a *Access) letsIn(ignored, name string, isFolder bool) bool {
	return slices.ContainsFunc(a.rulesAbove(ignored), func(rs rules) bool { return rs.letIn(name, isFolder) })
}

func (a *Access) rulesAbove(name string) []rules {
	a.mu.Lock()
	defer a.mu.Unlock()
	if parent := a.folder(path.Dir(name)); parent.denied == "" {
		return parent.rules
	}
	return nil
}

// letIn reports whether a "!" line matches a path or a folder above it. A line that undoes another of the same file,
// as in "*" and then "!src/", serves only that purpose, unless it spells out the path.
func (rs rules) letIn(name string, isFolder bool) bool {
	for _, r := range rs {
		if !r.negated {
			continue
		}
		r.negated = false
		if r.dir+r.glob == name && (isFolder || !r.foldersOnly) {
			return true
		}
		if (rules{r}).ignoreAt(name, isFolder) && !rs.withoutNegations().ignoreAt(name, isFolder) {
			return true
		}
	}
	return false
}

func (rs rules) withoutNegations() rules {
	return slices.DeleteFunc(slices.Clone(rs), func(r rule) bool { return r.negated })
}

// ignoreAt is ignoreTree for a path that may be a folder.
func (rs rules) ignoreAt(name string, isFolder bool) bool {
	return rs.ignoreTree(name) || isFolder && rs.ignore(name, true)
}

// letInIgnored lists the files at places, which are the optIns of the ignored paths that they map to, and returns the repositories there.
// Git is asked with the user's own excludes and without the project's, so that a repository cannot overrule them.
func (l *lister) letInIgnored(ctx context.Context, repo git.Repo, dir string, places map[string]string, excludes []string) (children []Child, err error) {
	if len(places) == 0 {
		return nil, nil
	}
	command := []string{"ls-files", "-z", "--others"}
	for _, name := range excludes {
		if _, err := os.Stat(name); !os.IsNotExist(err) {
			command = append(command, "--exclude-from="+name)
		}
	}
	var pathspecs []string
	for place := range places {
		pathspecs = append(pathspecs, ":(literal)"+strings.TrimPrefix(place, dir+"/"))
	}
	for chunk := range slices.Chunk(pathspecs, pathsPerCall) {
		out, err := git.Run(ctx, repo.Root, slices.Concat(command, []string{"--"}, chunk)...)
		if err != nil {
			return nil, err
		}
		for _, record := range git.Records(out) {
			name, isRepository := path.Join(dir, record), strings.HasSuffix(record, "/")
			switch ignored := enclosing(places, name); {
			case ignored == "" || !l.access.letsIn(ignored, name, isRepository):
			case isRepository:
				children = append(children, Child{Path: name})
			default:
				l.Entries, l.Ignored = append(l.Entries, Entry{Path: name}), append(l.Ignored, name)
			}
		}
	}
	return children, nil
}

// enclosing returns the value for a path, or for the nearest folder above it.
func enclosing(places map[string]string, name string) string {
	for name != "." && places[name] == "" {
		name = path.Dir(name)
	}
	return places[name]
}

// watchPlace watches a place that may not exist yet, inside a folder that is not watched.
func (l *lister) watchPlace(place string, unwatched map[string]bool) {
	if info, err := os.Lstat(l.tree.Abs(place)); err != nil || !info.IsDir() {
		l.watch(place)
	} else if l.tree.Stat(place+"/.git").Stamp == Absent {
		l.watchFolders(place, unwatched)
	}
}

// letInFromPlainFolder is letInIgnored for what a .gitignore hides outside any repository.
func (l *lister) letInFromPlainFolder(ctx context.Context, ignored string, isFolder bool) error {
	first := len(l.Entries)
	for _, place := range l.access.optIns(ignored, isFolder) {
		var err error
		if info, statErr := os.Lstat(l.tree.Abs(place)); statErr != nil || !info.IsDir() {
			l.Entries = append(l.Entries, Entry{Path: place})
			l.watch(place)
		} else if l.tree.Stat(place+"/.git").Stamp != Absent {
			err = l.childOfPlainFolder(ctx, place, nil)
		} else {
			err = l.plainFolder(ctx, place, nil)
		}
		if err != nil {
			return err
		}
	}
	kept := slices.DeleteFunc(l.Entries[first:], func(entry Entry) bool {
		return IsInVersionControl(entry.Path) || !l.access.letsIn(ignored, entry.Path, entry.IsFolder)
	})
	l.Entries = l.Entries[:first+len(kept)]
	return nil
}

// IsInVersionControl reports whether a path is among the records of git or its like, which are never part of a project.
func IsInVersionControl(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), isVersionControl)
}
