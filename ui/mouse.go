package ui

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/views"
)

const wheelRows = 3

func (m *model) applyMouse() tea.Cmd {
	if m.mouse {
		return tea.EnableMouseCellMotion
	}
	return tea.DisableMouse
}

func (m *model) toggleMouse() tea.Cmd {
	if m.mouse = !m.mouse; m.mouse {
		m.say("the mouse is on")
	} else {
		m.say("the mouse is off, so the terminal can select text")
	}
	return m.applyMouse()
}

func (m *model) point(msg tea.MouseMsg) tea.Cmd {
	wheel := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: 1}[msg.Button]
	isClick := msg.Button == tea.MouseButtonLeft && msg.Action == tea.MouseActionPress
	switch {
	case !m.mouse:
		return nil
	case wheel != 0 && (m.dialog != nil || m.help != nil):
		return step(wheel, 0)(m)
	case isClick && m.dialog != nil:
		return m.clickDialog(msg)
	case isClick && msg.Y == 0:
		return m.clickTab(msg.X)
	case m.dialog != nil || m.help != nil:
		return nil
	case m.tab == PrimeTab:
		msg.Y--
		return m.prime.Point(msg)
	case isClick && msg.Y == 1:
		return m.editTask()
	}
	for p, place := range m.layout() {
		switch p := pane(p); {
		case !place.has(msg.X, msg.Y):
		case wheel != 0 && (p == previewPane || p == textPane):
			m.scroll(p, wheel*wheelRows)
		case wheel != 0:
			m.move(p, wheel)
		case isClick:
			return tea.Batch(m.click(p, place, msg), m.focusOn(p))
		case p == previewPane && m.focus == p && msg.Button == tea.MouseButtonLeft && msg.Action == tea.MouseActionMotion:
			if line := m.preview.Top + msg.Y - place.y - 1; line != m.preview.Cursor && len(m.preview.Text) > 0 {
				m.preview.anchor = cmp.Or(m.preview.anchor, m.preview.Cursor+1)
				m.move(p, line-m.preview.Cursor)
			}
		}
	}
	return nil
}

func (m *model) click(p pane, place rect, msg tea.MouseMsg) tea.Cmd {
	x, row := msg.X-place.x-1, msg.Y-place.y-1
	if m.message = nil; row < 0 || row >= place.height-2 {
		return nil
	}
	switch p {
	case filesPane:
		if m.files.Top+row < len(m.files.Rows) {
			if m.files.Cursor = m.files.Top + row; x == 1 { // the column of pins
				return m.togglePin()
			}
		}
	case previewPane, textPane:
		m.viewer().Cursor, m.preview.anchor, m.preview.wasMoved = m.viewer().At(row, place.width-2), 0, true
	case loopPane:
		m.loopAt.Cursor = m.loop().Near(m.loopAt.Top+row, x)
	case accountPane:
		m.move(p, m.pack.account.Top+row-m.pack.account.Cursor)
	}
	return nil
}

func (m *model) clickTab(x int) tea.Cmd {
	_, edges := views.Tabs(m.theme, tabNames(), int(m.tab))
	for tab := range len(edges) - 1 {
		if edges[tab] <= x && x < edges[tab+1] {
			return openTab(Tab(tab))(m)
		}
	}
	return nil
}

func (m *model) clickDialog(msg tea.MouseMsg) tea.Cmd {
	place, head := m.dialogLayout()
	if !place.has(msg.X, msg.Y) {
		return m.dismiss()
	}
	if row := msg.Y - place.y - 1 - len(head); row >= 0 && msg.Y < place.y+place.height-1 && m.dialog.Top+row < len(m.dialog.matches) {
		m.dialog.Cursor = m.dialog.Top + row
		return m.accept()
	}
	return nil
}
