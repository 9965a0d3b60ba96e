package ui

import (
	"context"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/job"
)

// A run of pins and exclusions closer than this costs one question.
const consultPause = 400 * time.Millisecond

// consult asks the LLM or Archon what the result still lacks, and searches again with the answer.
// No key waits for that, and a task that is still being typed is sent nowhere.
func (m *model) consult() tea.Cmd {
	if m.result == nil || m.result.RemoteCalls == nil || m.task.isEditing || m.query.Running() {
		m.errands.Stop()
		return nil
	}
	errands := m.result.RemoteCalls
	return m.errands.Start(m.ctx, func(ctx context.Context) job.Reply {
		wait(ctx, consultPause)
		answered, notices := errands.Run(ctx)
		return func() (cmd tea.Cmd) {
			if notices != nil {
				cmd = m.warn(strings.Join(notices, "; "))
			}
			if answered {
				return tea.Batch(cmd, m.search(0))
			}
			return cmd
		}
	})
}
