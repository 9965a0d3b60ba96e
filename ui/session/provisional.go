package session

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/skim"
	"ctxpan/index"
	"ctxpan/ui/job"
)

// provisional is what the app shows until the first index is whole. It is no Result, so it cannot be packed.
type provisional struct {
	Provisional []skim.Hit
	Unindexed   *index.Unindexed // nil once there is an index

	listing, skimming job.Latest
}

// listUnindexed starts on provisional rows, if the project has no index yet.
func (s *Session) listUnindexed() tea.Cmd {
	return s.listing.Start(s.Ctx, func(ctx context.Context) job.Reply {
		tree, _ := s.Engine.Unindexed(ctx) // the index meets the same failure, and reports it
		return func() tea.Cmd {
			s.Unindexed = tree
			return s.skim(0)
		}
	})
}

// skim looks for provisional rows for the selection.
func (s *Session) skim(pause time.Duration) tea.Cmd {
	if s.Unindexed == nil {
		return nil
	}
	tree, request := s.Unindexed, s.Chosen.Request()
	return s.skimming.Start(s.Ctx, func(ctx context.Context) job.Reply {
		job.Sleep(ctx, pause)
		if ctx.Err() != nil {
			return nil
		}
		return s.skimFurther(ctx, s.Engine.Skim(tree, request))
	})
}

// skimFurther takes one step. Its reply shows the rows so far, and starts the next.
func (s *Session) skimFurther(ctx context.Context, search *skim.Search) job.Reply {
	hits := search.Step(ctx)
	return func() tea.Cmd {
		s.Provisional = hits
		s.Revision++
		if search.IsDone() {
			return nil
		}
		return s.skimming.Start(s.Ctx, func(ctx context.Context) job.Reply { return s.skimFurther(ctx, search) })
	}
}

// DocumentReader returns how a command gets a file to show, without waiting for a first index.
func (s *Session) DocumentReader() func(ctx context.Context, path string) (*index.Document, error) {
	tree := s.Unindexed
	if tree == nil {
		return s.Engine.Document
	}
	return func(_ context.Context, path string) (*index.Document, error) { return tree.Document(path), nil }
}

// stopSkimming leaves the rows on screen, for the first result to replace.
func (s *Session) stopSkimming() {
	s.listing.Stop()
	s.skimming.Stop()
	if s.Unindexed != nil {
		s.Unindexed.Close()
		s.Unindexed = nil
	}
}
