package ui

import (
	"os"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/job"
)

func (m *model) quit() tea.Cmd {
	m.isQuitting = true
	return nil
}

// quitWhenDone lets a copy or a save finish first, and stays if that raises a question.
func (m *model) quitWhenDone() tea.Cmd {
	if !m.isQuitting || m.unfinished > 0 || len(m.waiting) > 0 || m.tab == PrimeTab && m.prime.Busy() && m.state != "" {
		return nil
	}
	if m.isQuitting = false; m.dialog != nil {
		return nil
	}
	m.outcome.LastWords = m.message.Text()
	return m.handOver()
}

// handOver ends the app, with the pack if whoever started it is waiting for one.
func (m *model) handOver() tea.Cmd {
	finish := func() tea.Cmd {
		return m.afresh(func() tea.Cmd {
			m.outcome.Result, m.outcome.Format, m.outcome.Failure = m.result, m.packOptions().Format, m.failure
			return tea.Quit
		})
	}
	switch name := m.options.File; {
	case !m.options.WantsPack:
		return tea.Quit
	case name != "":
		return m.later(func() job.Reply {
			if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
				return func() tea.Cmd { return m.askOverwrite(name, finish) }
			}
			return finish
		})
	}
	return finish()
}

func (m *model) abandon() tea.Cmd {
	m.outcome.IsCancelled = true
	return tea.Quit
}
