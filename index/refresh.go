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
func (l loader) refresh(ctx context.Context, earlier storedTree) (manifest, error) {
	if err := l.store.prepare(); err != nil {
		return manifest{}, err
	}
	stored, err := l.compareStored(l.previous, earlier)
	if err != nil || stored.drift.isEmpty() && l.previous == l.name { // another process has just refreshed it
		return stored.known, err
	}
	m, past := stored.known, l.historyKey()
	m.Root, m.Head, m.Past = l.repo.Root, l.repo.Head, past
	edited := stored.drift.apply(&m)
	var catalog *shardCatalog
	var uncommitted []string
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return l.saveHistory(ctx, stored.known.Past, past) })
	group.Go(func() (err error) {
		uncommitted, err = uncommittedAmong(ctx, l.repo, stored.known.Children, edited)
		return err
	})
	group.Go(func() (err error) {
		if stored.drift.needsRelist {
			err = l.relist(ctx, &m)
		}
		if err == nil {
			catalog, err = l.analysePending(ctx, &m)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return manifest{}, err
	}
	l.classify(&m, stored.drift.needsRelist, edited)
	for _, name := range uncommitted {
		if file := m.file(name); file != nil {
			file.Uncommitted = true
		}
	}
	m.digest()
	if m.Layout != stored.known.Layout {
		if err := catalog.link(&m); err != nil {
			return m, err
		}
	}
	if err := save(l.store, manifests, l.name, m); err != nil || !l.tidy {
		return m, err
	}
	return m, catalog.tidy(l.name, &m)
}

// historyKey names the history of the tree, which also changes when a shallow clone is deepened.
func (l loader) historyKey() string {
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
	m.Pinned, m.Ignored = listed.Pinned, listed.Ignored
	return err
}

// analysePending analyses those of m's files that have no analysis yet, and moves those that cannot be searched to Skipped.
func (l loader) analysePending(ctx context.Context, m *manifest) (*shardCatalog, error) {
	catalog := openShardCatalog(l.store, shardsToRetire(m))
	var pending []*File
	for i := range m.Files {
		if file := &m.Files[i]; file.Skip == "" && (!file.isKnown() || catalog.retired[m.Shards[file.Shard].Name]) {
			pending = append(pending, file)
		}
	}
	if err := catalog.read(func(name string) bool { return len(pending) > fewFiles || catalog.isSmall(name) }); err != nil {
		return nil, err
	}
	if err := l.analyse(ctx, catalog, pending); err != nil {
		return nil, err
	}
	for _, file := range pending {
		if file.Skip == "" {
			m.place(file, catalog.documents[file.key()])
		}
	}
	m.moveSkipped()
	m.dropUnusedShards()
	return catalog, nil
}
