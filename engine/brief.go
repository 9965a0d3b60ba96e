package engine

import (
	"context"
	"errors"
	"math"
	"slices"

	"ctxpan/engine/agent"
	"ctxpan/engine/client"
	"ctxpan/engine/glob"
	"ctxpan/engine/guard"
	"ctxpan/engine/memory"
	"ctxpan/engine/models"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
	"ctxpan/index/vectors"
)

// Brief answers a request with code and the project's memory, in the shape that agents are given.
// It also returns the keys of what it told, for BriefOptions.Known.
// The memory is partly outside the repository, so the query cache cannot hold the answer.
func (e *Engine) Brief(ctx context.Context, request retrieve.Request, options agent.BriefOptions) (result *retrieve.Result, told []string, err error) {
	if err := request.Check(); err != nil {
		return nil, nil, err
	}
	if request.Diff != "" || options.Template != "" {
		return nil, nil, errors.New("a brief has a fixed shape, with no place for a diff or a template")
	}
	go guard.Load()
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		excludes := glob.Resolve(slices.Concat(e.Settings.Exclude, request.Excludes), snapshot.Paths())
		notes := make(chan []memory.Note, 1)
		go func() {
			notes <- memory.Load(snapshot, func(name string) bool { return !glob.Matches(excludes, name) }, client.ClaudeMemory(snapshot.Repo.Root, mainRoot(snapshot.Repo)))
		}()
		retrieval, err := e.retrieve(ctx, snapshot, request)
		if loaded := <-notes; err == nil {
			result = retrieval.Result
			result.Pack, told, err = agent.Brief(retrieval, agent.Memory{Notes: loaded, Compare: e.notesComparer(ctx, retrieval)}, options)
			noteChangingFiles(result, snapshot)
		}
		return err
	})
	return result, told, err
}

// notesComparer returns agent.Memory's Compare. An endpoint is sent only notes of files that it has been sent anyway.
func (e *Engine) notesComparer(ctx context.Context, r *retrieve.Retrieval) func([]*memory.Note) []float32 {
	model, _ := models.Find(e.Settings.Model)
	if model == nil {
		return nil
	}
	return func(notes []*memory.Note) []float32 {
		cosines := slices.Repeat([]float32{float32(math.NaN())}, len(notes))
		var chosen []int
		var passages []vectors.Passage
		for at, note := range notes {
			_, isIndexed := r.Search.Find(note.File.Path)
			if len(chosen) < model.Capacity() && (isIndexed || !model.IsServed()) {
				chosen = append(chosen, at)
				passages = append(passages, vectors.Passage{Path: note.File.Path, File: note.File.Lines, Lines: note.Lines})
			}
		}
		compared, err := model.ComparePassages(ctx, r.Search.Task.Sentences(), passages)
		if err != nil {
			r.Result.Notices = append(r.Result.Notices, "notes are ranked by their words alone: "+agent.Failure(err))
		}
		for i, cosine := range compared {
			cosines[chosen[i]] = cosine
		}
		return cosines
	}
}
