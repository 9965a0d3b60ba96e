package mcp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ctxpan/engine"
	"ctxpan/engine/agent"
	"ctxpan/engine/glob"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
)

const defaultFiles = 10

// getPack and search stand alone, since a subagent that has seen nothing may share the server.
func (s *server) getPack(ctx context.Context, args arguments) (answer, error) {
	args.Full = true
	return s.retrieve(ctx, retrieval{packs: true}, args)
}

func (s *server) search(ctx context.Context, args arguments) (answer, error) {
	args.Full = true
	return s.retrieve(ctx, retrieval{}, args)
}

func (s *server) refine(ctx context.Context, args arguments) (answer, error) {
	if s.last == nil && args.Task == "" {
		return answer{}, errors.New("there is nothing to refine yet: call get_pack or search first")
	}
	return s.retrieve(ctx, *cmp.Or(s.last, &retrieval{packs: true}), args)
}

func (s *server) retrieve(ctx context.Context, r retrieval, args arguments) (answer, error) {
	r, err := s.change(ctx, r, args)
	if err != nil {
		return answer{}, err
	}
	result, err := s.ask(ctx, r, args)
	if err != nil {
		return answer{}, err
	}
	verdict := agent.VerdictOn(result)
	// Asking for the needs again is worth a call only if this one brought any.
	verdict.IsExhausted = args.Needs && len(result.Pack.Files) == 0
	a := answer{remarks: verdict.String(), grade: result.Grade}
	if args.Full {
		r.listed = nil
	}
	switch p := result.Pack; {
	case p == nil:
		a.text, r.listed = agent.Listing(result.Listing(cmp.Or(r.limit, defaultFiles)), r.listed)
	case len(p.Files) > 0 || p.FollowUp != nil && len(p.FollowUp.LeftOut) > 0:
		a.text = p.Text
	}
	r.unmet = nil
	for _, need := range verdict.Unmet {
		r.unmet = append(r.unmet, need.ID)
	}
	s.last = &r
	// An agent may never read a stored result, so that does not count as seen.
	isSeen := result.Pack != nil && s.fits(a.text+a.remarks)
	// If the record cannot be kept, the next answer only repeats more. The tree was checked a moment ago.
	if isSeen && result.Delivered(engine.AsLastSeen(ctx)) == nil || !args.Full {
		return a, ctx.Err()
	}
	return a, s.engine.ForgetBaseline(s.packBaseline())
}

// ask puts a retrieval to the engine, with the pins and excludes that the user has made active for agents.
func (s *server) ask(ctx context.Context, r retrieval, args arguments) (*retrieve.Result, error) {
	pins, excludes, err := selection.ForAgents(ctx, s.engine)
	if err != nil {
		return nil, err
	}
	request := r.request
	pins = slices.DeleteFunc(pins, func(pin retrieve.Pin) bool { return glob.Matches(request.Excludes, pin.Path) })
	request.Pins, request.Excludes = slices.Concat(request.Pins, pins), slices.Concat(request.Excludes, excludes)
	if !r.packs && !args.Needs {
		return s.engine.Search(ctx, request)
	}
	request.Reader = prime.Reader{Baseline: s.packBaseline(), Fresh: args.Full, PackedOnly: true}
	options := s.packOptions(r.budget)
	if args.Needs {
		request.Chased = r.unmet
		options.Budget = cmp.Or(int(args.Budget), max(options.Budget, s.packOptions(0).Budget))
		options.NeedsOnly = !args.Full && args.Pins == nil
	}
	options.Format, options.Bare = r.format, true
	return s.engine.Pack(ctx, request, options)
}

// packBaseline names the record of what the agent has been sent. It is apart from that of prime, which a new pack must not reset.
func (s *server) packBaseline() string { return s.baseline + "-packs" }
