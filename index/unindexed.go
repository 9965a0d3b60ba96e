package index

import (
	"context"
	"errors"
	"slices"

	"ctxpan/cache"
	"ctxpan/index/git"
	"ctxpan/index/listing"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// IsBuilt reports whether repo's work tree has ever been indexed to the end.
func IsBuilt(repo git.Repo) bool {
	dir, err := Location(repo)
	return err == nil && slices.Contains(store{dir}.names(manifests), cache.Key(repo.Root))
}

// Unindexed is a tree's files before any is read: something to show while its first index is built.
// Unlike a snapshot it follows no change and checks no hash, so nothing that leaves the program may come from it.
type Unindexed struct {
	Files []File // in path order, with only their paths, sizes and kinds
	tree  *listing.Tree
}

// ListUnindexed lists the files that may be read. It does not wait for whoever is indexing them.
func ListUnindexed(ctx context.Context, repo git.Repo) (*Unindexed, error) {
	tree, err := listing.OpenTree(repo.Root)
	if err != nil {
		return nil, err
	}
	l, m := loader{source: newWorkTree(tree, repo)}, manifest{}
	if err := l.relist(ctx, &m); err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	m.moveSkipped()
	l.classify(&m, true, nil)
	return &Unindexed{m.Files, tree}, nil
}

// Close releases the tree. Files then read as empty.
func (u *Unindexed) Close() { _ = u.tree.Close() }

// Text returns a listed file's text as it is now, or nothing if the index would skip it.
func (u *Unindexed) Text(path string) string {
	if _, isListed := findFile(u.Files, path); !isListed {
		return ""
	}
	data, _ := u.tree.Read(path)
	file := File{Path: path}
	content := file.describe(data)
	if file.Skip != "" {
		return ""
	}
	return content
}

// Document returns a file's lines, with no outline.
func (u *Unindexed) Document(path string) *Document {
	return &Document{Lines: text.NewLines(u.Text(path)), Outline: &syntax.Outline{}}
}
