package engine

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

// Holding says how much a reader has been sent. The default reader's name is "".
func (e *Engine) Holding(ctx context.Context, baseline string) (prime.Holding, error) {
	return prime.HoldingOf(ctx, e.Root, baseline)
}

// checkReader rejects a pack whose lines could not be recorded.
func checkReader(reader prime.Reader, options pack.Options) error {
	switch {
	case reader.Baseline == "":
		return nil
	case options.Format.Is(pack.Brief):
		return errors.New("a brief shortens what it quotes, so it cannot go with a baseline")
	case options.Template != "" && !reader.Fresh:
		return errors.New("a follow-up cannot use a template, which might leave out what has changed")
	}
	return nil
}

// packForReader answers a request that names a baseline. The result can record its own delivery.
func (e *Engine) packForReader(ctx context.Context, snapshot *index.Snapshot, request retrieve.Request, options *pack.Options) (*retrieve.Result, error) {
	turn, err := prime.StartTurn(ctx, scopeOf(snapshot, slices.Concat(e.Settings.Exclude, request.Excludes), request.Pins), e.Settings, request.Reader)
	if err != nil {
		return nil, err
	}
	request.Reader = prime.Reader{}
	var result *retrieve.Result
	if turn.Has == nil {
		result, err = e.recall(ctx, snapshot, request, options)
	} else { // a baseline moves while the tree stays the same, so the query cache cannot hold a follow-up
		result, err = e.compute(ctx, snapshot, request, options, turn.Has)
	}
	if err != nil {
		return nil, err
	}
	result.Holding, result.Notices = turn.Holding, append(result.Notices, turn.Notes...)
	result.Record = e.recorder(turn.Receipt(snapshot, result.Pack), request.Pins)
	return result, nil
}

// recorder returns a function that records a delivery, however often the same text is sent.
func (e *Engine) recorder(receipt *prime.Receipt, pins []retrieve.Pin) func(context.Context) error {
	var isRecorded atomic.Bool
	return func(ctx context.Context) error {
		return e.With(ctx, func(snapshot *index.Snapshot) error {
			if isRecorded.Load() {
				return nil
			}
			err := receipt.Record(ctx, scopeOf(snapshot, e.Settings.Exclude, pins), e.Settings.Prime.Snapshots)
			isRecorded.Store(err == nil)
			return err
		})
	}
}

// scopeOf returns the files that are not excluded, or are pinned all the same.
func scopeOf(snapshot *index.Snapshot, excludes []string, pins []retrieve.Pin) prime.Scope {
	excludes = glob.Resolve(excludes, snapshot.Paths())
	return prime.NewScope(snapshot, func(path string) bool {
		return !glob.Matches(excludes, path) || slices.ContainsFunc(pins, func(pin retrieve.Pin) bool { return pin.Path == path })
	})
}
