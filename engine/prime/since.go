package prime

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// MergeBase returns the commit at which HEAD and a revision parted.
func MergeBase(ctx context.Context, repo git.Repo, revision string) (string, error) {
	switch {
	case repo.Dir == "":
		return "", fmt.Errorf("cannot compare with %s: this folder is not a git repository", revision)
	case repo.Head == "":
		return "", fmt.Errorf("cannot compare with %s: there are no commits yet", revision)
	case revision == "HEAD":
		return repo.Head, nil
	}
	commit, err := git.Commit(ctx, repo.Root, revision)
	if err != nil {
		return "", err
	}
	base, err := git.Run(ctx, repo.Root, "merge-base", commit, repo.Head)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s has no commit in common with HEAD; in a shallow clone, fetch more history", revision)
	}
	return strings.TrimSpace(base), err
}

// Since finds how the work tree differs from a commit.
func Since(ctx context.Context, scope Scope, commit string) (Comparison, error) {
	r := commitReader{scope, map[string]entry{}, map[string]string{}}
	if err := r.read(ctx, ".", commit); err != nil {
		return Comparison{}, err
	}
	return scope.compare(past{r.files, func(name string) (string, bool) {
		content, available := r.texts[name]
		return content, available
	}}), nil
}

// commitReader makes a baseline of a commit, reading only the files that may differ.
type commitReader struct {
	Scope
	files map[string]entry
	texts map[string]string
}

// read adds a commit of the repository at dir, which is the root or a submodule.
func (r commitReader) read(ctx context.Context, dir, commit string) error {
	root := filepath.Join(r.Repo.Root, dir)
	then, err := listTree(ctx, root, commit)
	now := then
	if err == nil && commit != r.Repo.Head {
		now, err = listTree(ctx, root, "HEAD")
	}
	tags, tagsErr := git.Run(ctx, root, "ls-files", "-t", "-z")
	if err = errors.Join(err, tagsErr); err != nil {
		return err
	}
	sparse := map[string]bool{}
	for _, record := range git.Records(tags) {
		sparse[record[2:]] = record[0] == 'S'
	}
	blobs := blobReader{ctx: ctx, dir: root}
	defer blobs.close()
	for inRepo, old := range then {
		name := path.Join(dir, inRepo)
		file, listed := r.Lookup(name)
		switch untouched := now[inRepo] == old && !file.Uncommitted; {
		case old.isSubmodule:
			if sub, err := git.Find(ctx, filepath.Join(root, inRepo)); err == nil && sub.Root == filepath.Join(root, inRepo) && r.read(ctx, name, old.id) != nil {
				return fmt.Errorf("the submodule %s lacks commit %s: fetch it", name, old.id)
			}
		case !r.Allowed(name) || !listed && sparse[inRepo] || listed && file.Hash == "" && untouched:
		case listed && untouched:
			r.files[name] = entry{Hash: inHex(file.Hash)}
		default:
			r.files[name] = r.readBlob(&blobs, name, old, file)
		}
	}
	return ctx.Err()
}

func (r commitReader) readBlob(blobs *blobReader, name string, old blob, current index.File) entry {
	if old.size > index.MaxFileBytes || kind.HoldsSecrets(name) {
		return entry{Hash: old.id, Binary: true}
	}
	data, err := blobs.read(old.id)
	if err != nil {
		return entry{Hash: old.id} // a partial clone lacks it
	}
	content, _, err := text.OfFile(name, data)
	r.texts[name] = content
	if current.Hash != "" && hashOf(withCRLF(data)) == inHex(current.Hash) {
		return entry{Hash: inHex(current.Hash)}
	}
	return entry{Hash: hashOf(data), Binary: err != nil}
}
