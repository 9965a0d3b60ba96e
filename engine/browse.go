package engine

import (
	"context"
	"fmt"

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

// Document returns a file as it was indexed. Nothing in it is redacted: it is for the user's eyes, not for a model.
func (e *Engine) Document(ctx context.Context, path string) (doc *index.Document, err error) {
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		id, found := snapshot.Find(path)
		if !found {
			return fmt.Errorf("%s is not in the index", path)
		}
		doc = snapshot.Document(id)
		return nil
	})
	return doc, err
}
