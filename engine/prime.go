package engine

import (
	"cmp"
	"context"

	"ctxpan/engine/guard"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/index"
)

// Prime writes the project's overview or, for a reader who has had that, the changes since.
// With neither a budget nor a window in options, everything goes in.
func (e *Engine) Prime(ctx context.Context, request prime.Request, options pack.Options) (result *prime.Result, err error) {
	limits := request.PackOptions(options)
	if err := cmp.Or(request.Check(), limits.Check()); err != nil {
		return nil, err
	}
	counter, _ := options.Counter()
	go counter.Load()
	go guard.Load()
	needsOnlyText := limits.Unlimited() && !request.Review
	err = e.with(ctx, needsOnlyText, func(snapshot *index.Snapshot) (err error) {
		result, err = prime.Build(ctx, snapshot, e.Settings, request, options)
		return err
	})
	return result, err
}

// Bases lists what a prime can start from. It is empty if the project cannot be read, which a prime then reports.
func (e *Engine) Bases(ctx context.Context) (bases []prime.Base) {
	_ = e.With(ctx, func(snapshot *index.Snapshot) error {
		bases = prime.Bases(ctx, snapshot)
		return nil
	})
	return bases
}

// ForgetBaseline makes a reader's next prime a full one.
func (e *Engine) ForgetBaseline(name string) error { return prime.Forget(e.Root, name) }
