package index

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"ctxpan/cache"
	"ctxpan/index/history"
	"ctxpan/index/text"
)

// refresh updates the tree's manifest, analysing only content that the store has not seen. The caller holds the lock.
func (l loader) refresh(ctx context.Context, earlier survey) (manifest, error) {
	if err := l.store.prepare(); err != nil {
		return manifest{}, err
	}
	seen, err := l.survey(l.previous, earlier)
	if err != nil || seen.drift.isNone() && l.previous == l.name { // another process has just done it
		return seen.known, err
	}
	m, past := seen.known, l.pastKey()
	m.Root, m.Head, m.Past = l.repo.Root, l.repo.Head, past
	edited := seen.drift.apply(&m)
	var shelf *shelf
	var uncommitted []string
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return l.saveHistory(ctx, seen.known.Past, past) })
	group.Go(func() (err error) {
		uncommitted, err = uncommittedAmong(ctx, l.repo, seen.known.Children, edited)
		return err
	})
	group.Go(func() (err error) {
		if seen.drift.isWide {
			err = l.relist(ctx, &m)
		}
		if err == nil {
			shelf, err = l.fillIn(ctx, &m)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return manifest{}, err
	}
	l.classify(&m, seen.drift.isWide, edited)
	for _, name := range uncommitted {
		if file := m.file(name); file != nil {
			file.Uncommitted = true
		}
	}
	if m.digest(); m.Layout != seen.known.Layout {
		graph, err := shelf.link(&m)
		if err == nil {
			err = save(l.store, graphs, m.Layout, graph)
		}
		if err != nil {
			return m, err
		}
	}
	if err := save(l.store, manifests, l.name, m); err != nil || !l.tidy {
		return m, err
	}
	return m, shelf.tidy(l.name, &m)
}

// pastKey names the history of the tree, which also changes when a shallow clone is deepened.
func (l loader) pastKey() string {
	var boundary []byte
	if l.repo.CommonDir != "" {
		boundary, _ = os.ReadFile(filepath.Join(l.repo.CommonDir, "shallow"))
	}
	return cache.Key(l.repo.Head, string(boundary))
}

// saveHistory reads the tree's history if the store lacks it. A new work tree starts from another's.
func (l loader) saveHistory(ctx context.Context, earlierKey, key string) error {
	stored := l.store.names(histories)
	if slices.Contains(stored, key) {
		return nil
	}
	var record history.Record
	var err error
	if len(stored) > 0 {
		record, err = load[history.Record](l.store, histories, stored[max(slices.Index(stored, earlierKey), 0)])
	}
	if err == nil {
		record, err = history.Read(ctx, l.repo.Root, l.repo.Head, record.Log())
	}
	if err != nil {
		return err
	}
	if count := record.Incomplete(); count > 0 && len(stored) == 0 {
		l.observer.notice("this partial clone lacks the file lists of " + text.Plural(count, "commit") + ", so ranking uses only their subjects")
	}
	return save(l.store, histories, key, record)
}

// relist replaces m's files with those that the tree has now, and keeps what it knew of the unchanged ones.
func (l loader) relist(ctx context.Context, m *manifest) error {
	files, listed, err := l.source.list(ctx, m)
	for i := range files {
		file := &files[i]
		if before := m.file(file.Path); before != nil && file.Skip == "" && before.Stamp.Same(file.Stamp) && before.Hash != "" {
			before.Uncommitted = file.Uncommitted
			*file = *before
		}
	}
	m.Files, m.Skipped, m.Children, m.Watches = files, nil, listed.Children, listed.Watches
	return err
}

// fillIn analyses those of m's files that it knows nothing of, and sets aside the ones that cannot be searched.
func (l loader) fillIn(ctx context.Context, m *manifest) (*shelf, error) {
	shelf := openShelf(l.store, shardsToRetire(m))
	var pending []*File
	for i := range m.Files {
		if file := &m.Files[i]; file.Skip == "" && (!file.isKnown() || shelf.retired[m.Shards[file.Shard].Name]) {
			pending = append(pending, file)
		}
	}
	if err := shelf.read(func(name string) bool { return len(pending) > fewFiles || shelf.isSmall(name) }); err != nil {
		return nil, err
	}
	if err := l.analyse(ctx, shelf, pending); err != nil {
		return nil, err
	}
	for _, file := range pending {
		if file.Skip == "" {
			m.place(file, shelf.documents[file.key()])
		}
	}
	m.setAside()
	m.dropUnusedShards()
	return shelf, nil
}
