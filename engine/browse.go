package engine

import (
	"context"
	"fmt"

	"ctxpan/engine/xref"
	"ctxpan/index"
)

// State brings the index up to date, and returns what differs whenever any answer could.
func (e *Engine) State(ctx context.Context) (state string, err error) {
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		state = snapshot.State
		return nil
	})
	return state, err
}

// Paths lists the searchable files.
func (e *Engine) Paths(ctx context.Context) (paths []string, err error) {
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		paths = make([]string, len(snapshot.Files))
		for id := range paths {
			paths[id] = snapshot.Files[id].Path
		}
		return nil
	})
	return paths, err
}

// Document returns a file as it was indexed. Nothing in it is redacted: it is for the user's eyes, not for a model.
func (e *Engine) Document(ctx context.Context, path string) (doc *index.Document, err error) {
	err = e.withFile(ctx, path, func(snapshot *index.Snapshot, id index.ID) { doc = snapshot.Document(id) })
	return doc, err
}

// Relatives returns the lines that tie the closest few files to one, and how many more files there are.
func (e *Engine) Relatives(ctx context.Context, query xref.RelatedQuery) (places []xref.Place, more int, err error) {
	err = e.withFile(ctx, query.Path, func(snapshot *index.Snapshot, id index.ID) { places, more = xref.Related(snapshot, id, query) })
	return places, more, err
}

func (e *Engine) withFile(ctx context.Context, path string, use func(*index.Snapshot, index.ID)) error {
	return e.With(ctx, func(snapshot *index.Snapshot) error {
		id, found := snapshot.Find(path)
		if !found {
			return fmt.Errorf("%s is not in the index", path)
		}
		use(snapshot, id)
		return nil
	})
}
