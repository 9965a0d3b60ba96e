package engine

import (
	"context"
	"errors"
	"slices"

	"ctxpan/engine/retrieve"
	"ctxpan/engine/transcript"
	"ctxpan/index/git"
)

// History is the answer to a search of past conversations.
type History struct {
	Grade       retrieve.Grade   `json:"grade"`
	Transcripts int              `json:"transcripts"`
	Turns       []transcript.Hit `json:"turns"`
}

// History searches the project's conversations with coding agents. It needs no index of the code.
func (e *Engine) History(ctx context.Context, query string, limit int) (History, error) {
	if limit < 1 {
		return History{}, errors.New("the limit must be 1 or more")
	}
	repo, err := git.Find(ctx, e.Root)
	if err != nil {
		return History{}, err
	}
	hits, transcripts, err := transcript.Search(ctx, slices.Compact([]string{e.Root, mainRoot(repo)}), query, limit, e.Settings.AllowSecrets...)
	history := History{retrieve.Poor, transcripts, append([]transcript.Hit{}, hits...)}
	for _, hit := range hits {
		if hit.Relevance >= 0.75 {
			history.Grade = retrieve.Good
		} else if hit.Relevance >= 0.4 && history.Grade == retrieve.Poor {
			history.Grade = retrieve.Ambiguous
		}
	}
	return history, err
}
