package listing

import (
	"context"
	"path"
	"slices"
	"strings"

	"ctxpan/index/git"
)

// Withheld returns those of the deleted files whose old text may not be read: the denied ones, and those that
// git's rules ignore. A file is often taken out of git, ignored, and replaced by an example without its secrets.
func (a *Access) Withheld(ctx context.Context, deleted []string) map[string]bool {
	withheld := map[string]bool{}
	byRepository := map[string][]string{}
	for _, name := range deleted {
		repository, isIgnored := a.ownerOf(name)
		withheld[name] = isIgnored || a.Denied(name) != ""
		if !withheld[name] && repository != "" {
			byRepository[repository] = append(byRepository[repository], strings.TrimPrefix(name, repository+"/"))
		}
	}
	for repository, names := range byRepository {
		ignored, err := git.Ignored(ctx, a.tree.Abs(repository), names)
		if err != nil {
			ignored = names
		}
		for _, name := range ignored {
			withheld[path.Join(repository, name)] = true
		}
	}
	return withheld
}

// ownerOf returns the folder of the repository that a file belongs to, if any,
// and whether a .gitignore in a plain folder above it ignores the file.
func (a *Access) ownerOf(name string) (repository string, isIgnored bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var plain rules
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		if a.folder(dir).repository == "" {
			plain = slices.Concat(a.readRules(dir, ".gitignore"), plain)
		}
	}
	return a.folder(path.Dir(name)).repository, plain.ignoreTree(name)
}
