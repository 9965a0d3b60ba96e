package index

import (
	"cmp"
	"context"
	"errors"
	"io"

	"ctxpan/index/git"
	"ctxpan/index/history"
	"ctxpan/index/imports"
	"ctxpan/index/listing"
)

// LoadTextOnly returns a snapshot of repo's files and their texts alone, in a small part of the time that indexing them takes.
// It stores nothing, and has no terms, outlines, imports or history.
func LoadTextOnly(ctx context.Context, repo git.Repo) (*Snapshot, error) {
	tree, err := listing.OpenTree(repo.Root)
	if err != nil {
		return nil, err
	}
	l, m := loader{source: newWorkTree(tree, repo)}, manifest{}
	err = l.relist(ctx, &m)
	InParallel(len(m.Files), func(at int) {
		if file := &m.Files[at]; file.Skip == "" && ctx.Err() == nil {
			if data, isRead := l.readFile(file); isRead {
				file.describe(data)
			}
		}
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, errors.Join(err, tree.Close())
	}
	m.moveSkipped()
	l.classify(&m, true, nil)
	m.digest()
	return &Snapshot{
		Repo: repo, Files: m.Files, Skipped: m.Skipped, State: m.State, manifest: m, source: l.source, closers: []io.Closer{tree},
		graph:   func() imports.Graph { return make(imports.Graph, len(m.Files)) },
		history: history.Record{}.Log,
	}, nil
}
