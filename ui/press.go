package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

func (m *model) isTyping() bool {
	if m.dialog != nil {
		return m.dialog.input != nil
	}
	return m.help == nil && (m.focus == taskPane || m.tab == PrimeTab && m.prime.Typing())
}

func (m *model) press(msg tea.KeyMsg) tea.Cmd {
	isText := msg.Type == tea.KeyRunes && !msg.Alt
	if isText && len(msg.Runes) > 1 && !msg.Paste && !m.isTyping() { // keys that arrived together
		first := m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: msg.Runes[:1]})
		return tea.Batch(first, m.settle(), m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: msg.Runes[1:]}))
	}
	actions, last := m.keys()
	for _, a := range slices.Concat(signalKeys(), actions, last) {
		// Typed text that spells the name of a key, such as "up", is still text.
		if key.Matches(msg, a.Binding) && (!isText || !m.isTyping()) {
			return a.run(m)
		}
	}
	switch {
	case m.dialog != nil:
		return m.typeInDialog(msg)
	case m.help != nil:
	case m.tab == PrimeTab:
		return m.prime.Press(msg)
	case m.isTyping():
		return m.typeTask(msg)
	case msg.Paste: // a new task
		m.editTask()
		m.task.set("")
		return m.typeTask(msg)
	}
	return nil
}
