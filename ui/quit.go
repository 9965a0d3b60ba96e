package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/shell"
)

func (m *Model) quit() { m.isQuitting = true }

// quitWhenDone lets a copy or a save finish first, and stays if that raises a question.
func (m *Model) quitWhenDone() tea.Cmd {
	if !m.isQuitting || m.HasUnfinished() || m.IsWaiting() {
		return nil
	}
	m.isQuitting = false
	if m.Dialog.IsOpen() {
		return nil
	}
	m.Outcome.LastMessage = m.Message.Text()
	switch name := m.options.File; {
	case !m.options.WantsPack:
		return tea.Quit
	case name != "":
		return m.CheckOverwrite(shell.Destination{Name: name, Path: name}, m.handOver)
	}
	return m.handOver()
}

// handOver ends the app with the pack, for whoever started it.
func (m *Model) handOver() tea.Cmd {
	return m.AfterSearch(func() tea.Cmd {
		m.Outcome.Result, m.Outcome.Format, m.Outcome.Failure = m.Result, m.Options().Format, m.Failure
		return tea.Quit
	})
}

func (m *Model) cancel() tea.Cmd {
	m.Outcome.IsCancelled = true
	return tea.Quit
}
