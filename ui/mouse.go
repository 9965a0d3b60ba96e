package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/keys"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

func (m *Model) applyMouse() tea.Cmd {
	if m.hasMouse {
		return tea.EnableMouseCellMotion
	}
	return tea.DisableMouse
}

func (m *Model) toggleMouse() tea.Cmd {
	m.hasMouse = !m.hasMouse
	if m.hasMouse {
		m.Say("the mouse is on")
	} else {
		m.Say("the mouse is off, so the terminal can select text")
	}
	return m.applyMouse()
}

func (m *Model) point(msg tea.MouseMsg) tea.Cmd {
	if !m.hasMouse {
		return nil
	}
	isClick := keys.IsClick(msg)
	if isClick {
		m.Message = nil
	}
	switch {
	case m.Dialog.IsOpen():
		return m.Dialog.Point(msg)
	case isClick && msg.Y == 0:
		return m.clickTab(msg.X)
	case m.help != nil:
		m.scrollHelp(keys.Wheel(msg), 0)
		return nil
	case isClick && msg.Y < m.tabArea().Y:
		return m.retrieve.EditTask()
	}
	return m.openTab().Point(msg)
}

func (m *Model) clickTab(x int) tea.Cmd {
	_, edges := views.Tabs(m.Theme, tabNames(), int(m.Tab))
	for i := range len(edges) - 1 {
		if edges[i] <= x && x < edges[i+1] {
			return m.switchTo(shell.Tab(i))
		}
	}
	return nil
}
