package ui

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
	typingPause = 40 * time.Millisecond // keys closer than this make one query
	// The tree is checked this often, or less if checking would take over a part in idleShare of the time.
	watchInterval    = 500 * time.Millisecond
	maxWatchInterval = 5 * time.Second
	idleShare        = 40
)

func (m *model) search(pause time.Duration) tea.Cmd {
	if m.state == "" { // a query would build the index itself, and the next key would cancel that
		m.query.Stop()
		return nil
	}
	chosen := m.chosen
	return m.query.Start(m.ctx, func(ctx context.Context) job.Reply {
		wait(ctx, pause)
		followed, notes, err := chosen.Follow(ctx, m.engine)
		if err != nil {
			return func() tea.Cmd { return m.answer(nil, err) }
		}
		var result *retrieve.Result
		if followed.AsksAnything() {
			request := followed.Request()
			request.CachedOnly = true
			result, err = m.engine.Pack(ctx, request, followed.Options(m.options.Pack))
		}
		return func() tea.Cmd {
			if result != nil {
				notes = append(notes, result.Notices...)
			}
			m.chosen = followed
			if notes != nil {
				m.warn(strings.Join(notes, "; "))
				m.isNotice = true
			} else if m.isNotice {
				m.message = nil
			}
			return tea.Batch(m.answer(result, err), m.keep(), m.consult())
		}
	})
}

func wait(ctx context.Context, pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
}

func (m *model) answer(result *retrieve.Result, err error) tea.Cmd {
	isNewTask := m.result == nil || result == nil || m.result.Task != result.Task
	if m.result, m.failure = result, err; err != nil {
		m.result = nil
	}
	if m.result != nil {
		m.cycle = len(result.Cycles) - 1
	}
	if m.listFiles(); isNewTask {
		m.files.Cursor, m.preview.wasMoved = 0, false
	}
	var cmds []tea.Cmd
	waiting := m.waiting
	m.waiting = nil
	for _, act := range waiting {
		cmds = append(cmds, act())
	}
	return tea.Batch(cmds...)
}

// watchTree waits, brings the index up to date, and searches again if anything changed.
// Polling sees what file events miss, such as network mounts and trees over the limit of watches.
func (m *model) watchTree(pause time.Duration) tea.Cmd {
	known := m.state
	return m.watch.Start(m.ctx, func(ctx context.Context) job.Reply {
		wait(ctx, pause)
		started := time.Now()
		state, err := m.engine.State(ctx)
		next := min(max(watchInterval, idleShare*time.Since(started)), maxWatchInterval)
		var project engine.Status
		if err == nil && state != known {
			project, err = m.engine.Status(ctx)
			next = watchInterval
		}
		return func() tea.Cmd {
			switch {
			case err != nil:
				m.state = ""
				return tea.Batch(m.answer(nil, err), m.watchTree(maxWatchInterval))
			case state == m.state:
				return m.watchTree(next)
			}
			m.state, m.project, m.failure = state, project, nil
			return tea.Batch(m.search(0), m.watchTree(next))
		}
	})
}
