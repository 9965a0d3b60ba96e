package prime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// Since finds how the work tree differs from a revision.
func Since(ctx context.Context, scope Scope, revision Revision) (Comparison, error) {
	s := &sides{
		Scope: scope, then: map[string]version{}, texts: map[string]string{}, submodules: map[string]string{},
		// Git's ids take the place of these hashes wherever an oversized file may be unchanged.
		now: scope.versions(func(file index.File) string { return "unread " + file.Path }),
	}
	for _, name := range scope.GitIgnored() { // git does not count them as added
		delete(s.now, name)
	}
	notes := slices.Clone(revision.notes)
	if scope.Repo.Dir == "" {
		if count := s.dropLooseFiles(); count > 0 {
			notes = append(notes, "not compared: "+text.Plural(count, "file")+" outside any repository")
		}
	} else if err := s.addRepository(ctx, ".", revision.commits["."], scope.Repo.Head); err != nil {
		return Comparison{}, err
	}
	for _, child := range scope.Children() {
		if !child.IsPresent {
			continue
		}
		// A new submodule is named as such, and only what differs from its HEAD is a change to its files.
		start := cmp.Or(revision.commits[child.Path], s.submodules[child.Path], child.Commit)
		if err := s.addRepository(ctx, child.Path, start, child.Commit); err != nil {
			return Comparison{}, err
		}
	}
	oldText := func(name string) (string, bool) {
		content, available := s.texts[name]
		return content, available
	}
	comparison := scope.compare(ctx, past{files: s.then, text: oldText, isCommit: true}, s.now)
	comparison.Gaps, comparison.Notes = append(comparison.Gaps, s.gaps...), notes
	return comparison, ctx.Err()
}

// sides collects both sides of a comparison with git, one repository at a time. Paths are from the project's root.
type sides struct {
	Scope
	then, now  map[string]version
	texts      map[string]string // the old texts that can and may be read
	submodules map[string]string // the commits that their parents recorded then
	gaps       []string
}

// dropLooseFiles leaves out the files of a plain folder that belong to none of its repositories, since they have no past.
func (s *sides) dropLooseFiles() (count int) {
	for name := range s.now {
		if !slices.ContainsFunc(s.Children(), func(child listing.Child) bool { return strings.HasPrefix(name, child.Path+"/") }) {
			delete(s.now, name)
			count++
		}
	}
	return count
}

// addRepository adds the repository at dir as it was in a commit or, if that is not on disk, at its HEAD.
func (s *sides) addRepository(ctx context.Context, dir, commit, head string) error {
	if commit == "" {
		return nil // all that it has is new
	}
	tree, err := git.ListTree(ctx, s.abs(dir), commit)
	if err != nil && commit != head && (dir != "." || errors.Is(err, git.ErrMissingTree)) {
		owner := "this partial clone"
		if dir != "." {
			owner = "the repository " + dir
		}
		s.gaps = append(s.gaps, fmt.Sprintf("%s lacks the files of commit %s, so only its uncommitted changes are shown", owner, shortID(commit)))
		tree, err = git.ListTree(ctx, s.abs(dir), head)
	}
	if err != nil {
		return err
	}
	return s.addTree(ctx, dir, tree)
}
