package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/views"
)

const (
	headerRows = 2 // the tabs and the task
	footerRows = 2 // the gauge and the keys
	sideBySide = 110
	far        = 1 << 30
)

type rect struct{ x, y, width, height int }

func (r rect) has(x, y int) bool {
	return r.x <= x && x < r.x+r.width && r.y <= y && y < r.y+r.height
}

// panes lists those of the open tab, in the order that tab visits them.
func (m *model) panes() []pane {
	switch m.tab {
	case RetrieveTab:
		return []pane{filesPane, previewPane, loopPane, whyPane}
	case PackTab:
		return []pane{accountPane, textPane}
	}
	return nil
}

func (m *model) body() rect {
	return rect{0, headerRows, m.width, max(m.height-headerRows-footerRows, 0)}
}

// layout places the panes. One of height 1 is folded, and one of height 0 hidden.
func (m *model) layout() (places [paneCount]rect) {
	body := m.body()
	// stack fills a column from the top. The first pane takes what the others leave.
	stack := func(x, width int, panes []pane, heights ...int) {
		first := body.height
		for _, height := range heights {
			first -= height
		}
		y := body.y
		for i, height := range slices.Insert(heights, 0, first) {
			places[panes[i]], y = rect{x, y, width, height}, y+height
		}
	}
	left := body.width * 48 / 100
	// lower is the height of a pane below the list or the preview, which grows while it has the keyboard.
	lower := func(p pane) int {
		if m.focus == p {
			return min(body.height*45/100, 18)
		}
		return min(max(body.height*30/100, 6), 13)
	}
	switch {
	case m.tab == PrimeTab: // it lays itself out
	case m.zoomed || body.height < 12:
		places[max(m.focus, filesPane)] = body
	case m.tab == PackTab && body.width >= sideBySide:
		left = min(body.width*38/100, 72)
		stack(0, left, []pane{accountPane})
		stack(left, body.width-left, []pane{textPane})
	case m.tab == PackTab:
		stack(0, body.width, m.panes(), body.height*55/100)
	case body.width >= sideBySide:
		stack(0, left, []pane{filesPane, loopPane}, lower(loopPane))
		stack(left, body.width-left, []pane{previewPane, whyPane}, lower(whyPane))
	default: // the lower pane that has the keyboard is open, and the others are folded
		heights, open := []int{1, 1, 1}, max(m.focus, previewPane)-previewPane
		if heights[open] = (body.height - 2) / 2; m.focus >= previewPane {
			heights[open] = (body.height - 2) * 2 / 3
		}
		stack(0, body.width, m.panes(), heights...)
	}
	return places
}

// inside returns the room within a pane's frame. A pane that is out of sight has that of the whole screen.
func (m *model) inside(p pane) (width, height int) {
	place := m.layout()[p]
	if place.height < 3 {
		place = m.body()
	}
	return max(place.width-2, 1), max(place.height-2, 1)
}

// move moves a pane's cursor by some rows. With 0 it only brings the cursor into sight.
func (m *model) move(p pane, by int) {
	width, height := m.inside(p)
	switch p {
	case taskPane, filesPane:
		_, height = m.inside(filesPane)
		if m.files.Scroll = m.files.To(m.files.Cursor+by, len(m.files.Rows), height); by != 0 {
			m.why.Top = 0
		}
	case previewPane:
		m.preview.Scroll, m.preview.wasMoved = m.preview.Move(m.preview.Cursor+by, width, height), m.preview.wasMoved || by != 0
	case textPane:
		m.pack.Scroll = m.pack.Move(m.pack.Cursor+by, width, height)
	case accountPane:
		if m.pack.account = m.pack.account.To(m.pack.account.Cursor+by, len(m.account()), height); by != 0 {
			m.showEntry()
		}
	case whyPane:
		row, _ := m.row()
		m.why.Top = max(min(m.why.Top+by, len(views.Why(m.theme, row, width))-height), 0)
	case loopPane:
		loop := m.loop()
		if len(loop.Items) == 0 {
			m.loopAt = views.Scroll{}
			return
		}
		m.loopAt.Cursor = min(m.loopAt.Cursor, len(loop.Items)-1)
		item := loop.Items[m.loopAt.Cursor]
		m.loopAt.Cursor = loop.Near(item.Row+by, item.X)
		m.loopAt.Top = views.Scroll{Top: m.loopAt.Top}.To(loop.Items[m.loopAt.Cursor].Row, loop.Rows, height).Top
	}
}

// scroll is move, except that text moves under its cursor.
func (m *model) scroll(p pane, by int) {
	if p == previewPane || p == textPane {
		m.viewer().Top = max(min(m.viewer().Top+by, len(m.viewer().Text)-1), 0)
	}
	m.move(p, by)
}

// step makes an action that moves whatever has the keyboard by some rows and some pages.
func step(rows, pages int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		_, height := m.inside(m.focus)
		switch by := rows + pages*height; {
		case m.dialog != nil:
			m.moveInDialog(rows + pages*finderRows)
		case m.help != nil:
			m.help.Top = max(min(m.help.Top+by, len(m.helpLines())-(m.body().height-1)), 0)
		case pages != 0:
			m.scroll(m.focus, by)
		default:
			m.move(m.focus, by)
		}
		return nil
	}
}

// scrollText makes an action that scrolls the tab's text by half a page, whichever pane has the keyboard.
func scrollText(direction int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		text := m.panes()[1]
		_, height := m.inside(text)
		m.scroll(text, direction*(height+1)/2)
		return nil
	}
}

func nextPane(step int) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		panes := m.panes()
		return m.focusOn(panes[(slices.Index(panes, m.focus)+step+len(panes))%len(panes)])
	}
}
