package mcp

import (
	"context"
	"slices"

	"ctxpan/engine"
	"ctxpan/engine/selection"
)

func (s *server) uses(ctx context.Context, args arguments) (answer, error) {
	_, excludes, err := selection.ForAgents(ctx, s.engine)
	if err != nil {
		return answer{}, err
	}
	request := engine.UsesRequest{Name: args.Name, Within: args.Within, Excludes: slices.Concat(args.Excludes, excludes), AllSpellings: args.Spellings}
	list, err := s.engine.Uses(ctx, request)
	if err != nil {
		return answer{}, err
	}
	return answer{text: list.String(), remarks: list.Summary() + "\n"}, nil
}
