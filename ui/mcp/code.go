package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ctxpan/engine"
	"ctxpan/engine/escalate"
	"ctxpan/engine/glob"
	"ctxpan/engine/guard"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/index/text"
)

// What a result keeps free for its remarks.
const remarkTokens = 300

// retrieval is a pack or a search as the agent has shaped it so far.
type retrieval struct {
	request       retrieve.Request
	packs         bool
	budget, limit int
	format        pack.Format

	unmet  []string // the IDs of the needs that the last answer left
	listed []string // the places that its searches have given
}

// indexed makes a tool wait its turn at the index.
func indexed(run handle) handle {
	return func(s *server, ctx context.Context, args arguments) (a answer, err error) {
		err = s.inTurn(ctx, func() error {
			a, err = run(s, ctx, args)
			return err
		})
		return a, err
	}
}

// change applies args to a copy of r, so that a call that fails changes nothing.
func (s *server) change(ctx context.Context, r retrieval, args arguments) (_ retrieval, err error) {
	q := &r.request
	q.Task, q.Intent, q.Role = cmp.Or(args.Task, q.Task), cmp.Or(args.Intent, q.Intent), cmp.Or(args.Role, q.Role)
	r.budget, r.limit = cmp.Or(int(args.Budget), r.budget), cmp.Or(args.Limit, r.limit)
	if args.Output != "" {
		q.Task, err = s.engine.TaskFromOutput(ctx, q.Task, args.Output)
		if err != nil {
			return r, err
		}
	}
	r.format = cmp.Or(pack.Format(args.Format), r.format)
	if !pack.InMCP.Offers(r.format) {
		return r, fmt.Errorf("the format must be %s", pack.InMCP)
	}
	args.Terms, args.Undo = redacted(args.Terms), redacted(args.Undo) // gaps and reasons repeat them
	args.Excludes, args.Within = s.anchored(args.Excludes), s.anchored(args.Within)
	undone := slices.Concat(args.Undo, s.anchored(args.Undo))
	isUndone := func(written string) bool { return slices.Contains(undone, written) }
	q.Excludes = slices.DeleteFunc(slices.Concat(q.Excludes, args.Excludes), isUndone)
	q.Within = slices.DeleteFunc(slices.Concat(q.Within, args.Within), isUndone)
	q.Uses = slices.DeleteFunc(slices.Concat(q.Uses, args.Uses), isUndone)
	q.Like = slices.DeleteFunc(slices.Concat(q.Like, args.Like), isUndone)
	q.AddedTerms = slices.DeleteFunc(slices.Concat(q.AddedTerms, args.Terms), isUndone)
	q.Pins = slices.DeleteFunc(slices.Clone(q.Pins), func(pin retrieve.Pin) bool {
		return isUndone(pin.Path) || isUndone(pin.String()) || glob.Matches(args.Excludes, pin.Path)
	})
	for _, written := range args.Pins {
		pin, err := s.engine.ParsePin(written)
		if err != nil {
			return r, err
		}
		q.Pins = append(q.Pins, pin)
	}
	return r, q.Check()
}

func (s *server) anchored(written []string) (patterns []string) {
	for _, pattern := range written {
		patterns = append(patterns, s.engine.AnchorAtRoot(pattern))
	}
	return patterns
}

func redacted(words []string) (safe []string) {
	for _, word := range words {
		word, _ = guard.Redact(word)
		safe = append(safe, word)
	}
	return safe
}

// packOptions keeps the default budget within the client's cap. A larger one that was asked for gives a stored result.
func (s *server) packOptions(budget int) pack.Options {
	usual := min(s.engine.Settings.Agents.MCPBudget, max(s.cap-remarkTokens, s.cap/2))
	return pack.Options{Budget: cmp.Or(budget, usual), Tokenizer: s.engine.Settings.Tokenizer}
}

func (s *server) prime(ctx context.Context, args arguments) (answer, error) {
	_, excludes, err := selection.ForAgents(ctx, s.engine)
	if err != nil {
		return answer{}, err
	}
	request := prime.Request{Since: args.Since, Full: args.Full, Excludes: excludes}
	if args.Since == "" {
		request.Baseline = s.baseline
	}
	p, err := s.engine.Prime(ctx, request, s.packOptions(int(args.Budget)))
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return answer{}, err
	}
	a := answer{text: p.Pack.Text, remarks: p.Summary() + "\n"}
	if !s.fits(a.text + a.remarks) { // an agent may never read a stored result, so that does not count as told
		return a, nil
	}
	return a, p.Delivered(ctx)
}

// checkContext reads the settings for itself, since it does not wait its turn.
func (s *server) checkContext(ctx context.Context, args arguments) (answer, error) {
	settings, _ := engine.LoadSettings(s.engine.Root)
	return answer{text: escalate.Route(ctx, text.Clip(args.Task, retrieve.MaxTaskBytes), settings).String()}, nil
}
