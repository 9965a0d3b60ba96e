package session

import (
	"context"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine"
	"ctxpan/engine/retrieve"
	"ctxpan/ui/job"
)

const (
	loneKeyPause = time.Millisecond       // before a query, if none is under way
	typingPause  = 10 * time.Millisecond  // if one is, keys closer than this make one query
	remotePause  = 400 * time.Millisecond // changes closer than this make one call to a remote service

	// The tree is checked every watchInterval. Where a check is slow, the pause is idleFactor times its length.
	watchInterval    = 500 * time.Millisecond
	maxWatchInterval = 5 * time.Second
	idleFactor       = 40
)

// AfterSearch searches once more and then acts, so that no pack leaves that is older than the last key or edit.
func (s *Session) AfterSearch(act func() tea.Cmd) tea.Cmd {
	if s.State == "" && s.Failure != nil { // there is no index to search
		return act()
	}
	s.waiting = append(s.waiting, act)
	return s.search(0)
}

// IsWaiting reports whether an action of AfterSearch has yet to run.
func (s *Session) IsWaiting() bool { return len(s.waiting) > 0 }

// IsSearching reports whether the result on screen is about to be replaced.
func (s *Session) IsSearching() bool { return s.query.Running() || s.State == "" && s.Failure == nil }

// IsAskingRemote reports whether a call to the LLM or a knowledge service is under way.
func (s *Session) IsAskingRemote() bool { return s.remote.Running() }

func (s *Session) search(pause time.Duration) tea.Cmd {
	if s.State == "" { // a query would build the index itself, and the next key would cancel that
		s.query.Stop()
		return s.skim(min(pause, typingPause))
	}
	chosen, defaults, reader := s.Chosen, s.Defaults, s.Conversation.Reader()
	chosen.Admit(s.Engine)
	return s.query.Start(s.Ctx, func(ctx context.Context) job.Reply {
		job.Sleep(ctx, pause)
		if pause > 0 { // a key does not wait for a check of the tree, as AfterSearch does
			ctx = engine.AsLastSeen(ctx)
		}
		followed, notices, err := chosen.Follow(ctx, s.Engine)
		if err != nil {
			return func() tea.Cmd { return s.SetResult(nil, err) }
		}
		var result *retrieve.Result
		if followed.AsksAnything() {
			request := followed.Request()
			request.CachedOnly, request.Reader = true, reader
			result, err = s.Engine.Pack(ctx, request, followed.Options(defaults))
		}
		if result != nil {
			notices = append(notices, result.Notices...)
		}
		return func() tea.Cmd {
			s.Chosen, s.Reader = followed, reader
			s.Notify(notices)
			return tea.Batch(s.SetResult(result, err), s.saveDraft(), s.askRemote())
		}
	})
}

// SetResult shows the engine's answer, and runs what was waiting for it.
func (s *Session) SetResult(result *retrieve.Result, err error) tea.Cmd {
	if err != nil {
		result = nil
	}
	s.Result, s.Answered, s.Failure = result, s.Chosen, err
	s.Provisional = nil
	s.Revision++
	waiting := s.waiting
	s.waiting = nil
	var cmds []tea.Cmd
	for _, act := range waiting {
		cmds = append(cmds, act())
	}
	return tea.Batch(cmds...)
}

// askRemote asks the LLM or Archon what the result still lacks, and searches again with the answer.
// No key waits for that, and a task that is still being typed is sent nowhere.
func (s *Session) askRemote() tea.Cmd {
	if s.Result == nil || s.Result.RemoteCalls == nil || s.isTyping || s.query.Running() {
		s.remote.Stop()
		return nil
	}
	calls := s.Result.RemoteCalls
	return s.remote.Start(s.Ctx, func(ctx context.Context) job.Reply {
		job.Sleep(ctx, remotePause)
		answered, notices := calls.Run(ctx)
		return func() tea.Cmd {
			if notices != nil {
				s.Warn(strings.Join(notices, "; "))
			}
			if answered {
				return s.search(0)
			}
			return nil
		}
	})
}

// WatchTree checks the work tree now and from then on, and searches again whenever it has changed.
func (s *Session) WatchTree() tea.Cmd { return s.watchAfter(0) }

// StopWatching ends WatchTree.
func (s *Session) StopWatching() { s.watch.Stop() }

// watchAfter asks the engine, which looks only at the folders that had events, where the system reports them.
func (s *Session) watchAfter(pause time.Duration) tea.Cmd {
	known := s.State
	return s.watch.Start(s.Ctx, func(ctx context.Context) job.Reply {
		job.Sleep(ctx, pause)
		started := time.Now()
		state, err := s.Engine.State(ctx)
		next := min(max(watchInterval, idleFactor*time.Since(started)), maxWatchInterval)
		var project engine.Status
		if err == nil && state != known {
			project, err = s.Engine.Status(ctx)
			next = watchInterval
		}
		return func() tea.Cmd {
			s.stopSkimming()
			switch {
			case err != nil:
				s.State = ""
				return tea.Batch(s.SetResult(nil, err), s.watchAfter(maxWatchInterval))
			case state == s.State:
				return s.watchAfter(next)
			}
			s.State, s.Project, s.Failure = state, project, nil
			s.Conversation.expireReceipt()
			return tea.Batch(s.search(0), s.watchAfter(next))
		}
	})
}
