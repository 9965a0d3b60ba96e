// Package job runs the app's slow work in commands, so that Update never waits.
package job

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Reply is the end of a command's work, for Update to run.
type Reply func() tea.Cmd

// Latest is work of which only the latest counts. Starting it cancels the one before, whose reply is then dropped.
type Latest struct {
	cancel context.CancelFunc // nil while there is none
}

// Running reports whether a reply is still to come.
func (l *Latest) Running() bool { return l.cancel != nil }

// Stop cancels the work, if there is any.
func (l *Latest) Stop() {
	if l.Running() {
		l.cancel()
		l.cancel = nil
	}
}

// Start returns the command that does work.
func (l *Latest) Start(ctx context.Context, work func(context.Context) Reply) tea.Cmd {
	l.Stop()
	ctx, l.cancel = context.WithCancel(ctx)
	return func() tea.Msg {
		finish := work(ctx)
		return Reply(func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			l.Stop()
			return finish()
		})
	}
}

// Sleep waits for a pause, or until ctx ends.
func Sleep(ctx context.Context, pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
}
