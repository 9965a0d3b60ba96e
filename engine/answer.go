package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"ctxpan/cache"
	"ctxpan/engine/agent"
	"ctxpan/engine/config"
	"ctxpan/engine/escalate"
	"ctxpan/engine/glob"
	"ctxpan/engine/guard"
	"ctxpan/engine/models"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
	"ctxpan/index/vectors"
)

// PackOptions returns the options that the settings give.
func (e *Engine) PackOptions() pack.Options {
	return pack.Options{Budget: e.Settings.Budget, Format: pack.Format(e.Settings.Format), Tokenizer: e.Settings.Tokenizer}
}

// Search ranks files for a request.
func (e *Engine) Search(ctx context.Context, request retrieve.Request) (*retrieve.Result, error) {
	return e.answer(ctx, request, nil)
}

// Pack ranks files for a request, and packs the best of them. If the request names a reader, call Delivered once they have it.
func (e *Engine) Pack(ctx context.Context, request retrieve.Request, options pack.Options) (*retrieve.Result, error) {
	if err := cmp.Or(options.Check(), checkReader(request.Reader, options)); err != nil {
		return nil, err
	}
	counter, _ := options.Counter()
	go counter.Load()
	if options.Format.Is(pack.Brief) {
		result, _, err := e.Brief(ctx, request, agent.BriefOptions{Options: options})
		return result, err
	}
	return e.answer(ctx, request, &options)
}

func (e *Engine) answer(ctx context.Context, request retrieve.Request, options *pack.Options) (result *retrieve.Result, err error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	go guard.Load()
	err = e.With(ctx, func(snapshot *index.Snapshot) (err error) {
		request := request.WithImpliedDiff(ctx, snapshot)
		if options != nil && request.Reader.Baseline != "" {
			result, err = e.packForReader(ctx, snapshot, request, options)
		} else {
			result, err = e.recall(ctx, snapshot, request, options)
		}
		return err
	})
	return result, err
}

// recall takes an answer from the query cache, or computes it and leaves it there.
func (e *Engine) recall(ctx context.Context, snapshot *index.Snapshot, request retrieve.Request, options *pack.Options) (*retrieve.Result, error) {
	base, err := request.DiffBase(ctx, snapshot) // a branch can move while the tree stays the same
	if err != nil {
		return nil, err
	}
	question, err := json.Marshal(struct {
		Request     retrieve.Request
		Options     *pack.Options
		Settings    config.Settings
		Build, Base string
	}{request, options, e.Settings, buildStamp + e.modelStamp(), base})
	if err != nil {
		return nil, err
	}
	answers := cache.Queries{Root: e.Root, State: snapshot.State}
	result := &retrieve.Result{Cached: true}
	if stored, found := answers.Get(string(question)); found && json.Unmarshal(stored, result) == nil {
		e.checkPackedFiles(snapshot, result)
		return result, nil
	}
	result, err = e.compute(ctx, snapshot, request, options, nil)
	if err != nil {
		return nil, err
	}
	if stored, err := json.Marshal(result); err == nil && snapshot.Err() == nil && !result.Volatile {
		answers.Put(string(question), stored)
	}
	return result, nil
}

// compute searches and, if there are options, packs. reader is nil unless the pack is a follow-up.
func (e *Engine) compute(ctx context.Context, snapshot *index.Snapshot, request retrieve.Request, options *pack.Options, reader *pack.Reader) (*retrieve.Result, error) {
	retrieval, err := e.retrieve(ctx, snapshot, request)
	if err != nil {
		return nil, err
	}
	result := retrieval.Result
	if options != nil {
		retrieval.Reader = reader
		result.Pack, err = retrieval.Build(*options)
	}
	noteChangingFiles(result, snapshot)
	return result, err
}

func noteChangingFiles(result *retrieve.Result, snapshot *index.Snapshot) {
	for _, name := range snapshot.Changed() {
		result.Notices = append(result.Notices, name+" keeps changing, so its text was left out")
		result.Volatile = true
	}
}

// retrieve runs the loop, and then whatever levels the settings add to it.
func (e *Engine) retrieve(ctx context.Context, snapshot *index.Snapshot, request retrieve.Request) (*retrieve.Retrieval, error) {
	scorers := retrieve.Scorers{Weights: rank.Fitted()}
	if embedder, err := models.Find(e.Settings.Model); embedder != nil || err != nil {
		scorers.Compare = func(query string) (vectors.Comparison, error) {
			if err != nil {
				return vectors.Comparison{}, err
			}
			// What is excluded must not be sent to an endpoint.
			excludes := glob.Resolve(slices.Concat(e.Settings.Exclude, request.Excludes), snapshot.Paths())
			isIncluded := func(file *index.File) bool { return !glob.Matches(excludes, file.Path) }
			return embedder.Compare(ctx, snapshot, query, isIncluded, e.Observer)
		}
	}
	return escalate.Run(ctx, snapshot, request, e.Settings, scorers, withFolder)
}

// modelStamp differs whenever the model in use does.
func (e *Engine) modelStamp() string {
	embedder, err := models.Find(e.Settings.Model)
	if embedder == nil {
		return fmt.Sprint(err)
	}
	return embedder.Stamp
}

// buildStamp tells this program from another build of it, whose answers may differ.
// It is taken at the start, since an upgrade may replace the file while the app or a server runs.
var buildStamp = executableStamp()

func executableStamp() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// checkPackedFiles reads the files of a cached pack, which fails the snapshot if one has changed.
// A watcher hears nothing of a write through a mapping or another hard link.
func (e *Engine) checkPackedFiles(snapshot *index.Snapshot, result *retrieve.Result) {
	if !e.checker.Watches || result.Pack == nil {
		return
	}
	for _, file := range result.Pack.Files {
		if id, found := snapshot.Find(file.Path); found {
			snapshot.Document(id)
		}
	}
}
