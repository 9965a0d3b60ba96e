package primetab

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

type keyMap struct {
	down, up, first, last, pageDown, pageUp key.Binding
	pane, enter, back                       key.Binding
	nextHunk, previousHunk                  key.Binding
	sides, unfold                           key.Binding
	leaveOut, leaveAll, hunks, base         key.Binding
	larger, smaller                         key.Binding
	copy, write, refresh                    key.Binding
	accept, cancel                          key.Binding
}

func newKeyMap() keyMap {
	bind := func(shown, does string, keys ...string) key.Binding {
		return key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, does))
	}
	return keyMap{
		down: bind("j/k", "move, or scroll the diff", "j", "down"), up: bind("", "", "k", "up"),
		first: bind("g/G", "first, last", "g", "home"), last: bind("", "", "G", "end"),
		pageDown: bind("ctrl+d/u", "scroll the diff", "ctrl+d", "pgdown"), pageUp: bind("", "", "ctrl+u", "pgup"),
		pane:  bind("tab", "list or diff", "tab", "shift+tab"),
		enter: bind("enter", "go to the diff, open a fold", "enter", "right", "l"), back: bind("esc", "back to the list", "esc", "left", "h"),
		nextHunk: bind("n/N", "hunk", "n", "]"), previousHunk: bind("", "", "N", "["),
		sides: bind("s", "side by side", "s"), unfold: bind("z", "unfold", "z"),
		leaveOut: bind("space", "leave out", " ", "x"), leaveAll: bind("a", "leave out all, or none", "a"),
		hunks: bind("f", "whole files or hunks", "f"), base: bind("b", "baseline", "b"),
		larger: bind("</>", "budget", ">"), smaller: bind("", "", "<"),
		copy: bind("y", "copy", "y"), write: bind("w", "write", "w"), refresh: bind("r", "compare again", "r"),
		accept: bind("enter", "accept", "enter"), cancel: bind("esc", "cancel", "esc"),
	}
}

// Hints returns the bindings for the footer, the most useful first.
func (m *Model) Hints() []key.Binding {
	k := m.keys
	switch {
	case m.prompt != nil:
		return []key.Binding{k.accept, k.cancel}
	case len(m.files()) == 0:
		return []key.Binding{k.base, k.refresh}
	case len(m.prime.Pack.Dropped) > 0:
		return []key.Binding{k.copy, k.write, k.larger, k.leaveOut, k.base, k.nextHunk, k.sides, k.unfold, k.pane}
	}
	return []key.Binding{k.copy, k.write, k.leaveOut, k.base, k.nextHunk, k.sides, k.unfold, k.pane, k.hunks, k.larger}
}

// Keys returns every binding, for the help page.
func (m *Model) Keys() []key.Binding {
	k := m.keys
	return []key.Binding{
		k.down, k.first, k.pageDown, k.pane, k.enter, k.back, k.nextHunk, k.sides, k.unfold,
		k.leaveOut, k.leaveAll, k.hunks, k.larger, k.base, k.copy, k.write, k.refresh,
	}
}

// Press handles a key.
func (m *Model) Press(msg tea.KeyMsg) tea.Cmd {
	m.message = nil
	switch k, page := m.keys, max(m.panes().diff.rows()/2, 1); {
	case m.prompt != nil:
		return m.typed(msg)
	case key.Matches(msg, k.down):
		return m.move(1)
	case key.Matches(msg, k.up):
		return m.move(-1)
	case key.Matches(msg, k.first):
		return m.move(-len(m.files()) - len(m.diff.Rows))
	case key.Matches(msg, k.last):
		return m.move(len(m.files()) + len(m.diff.Rows))
	case key.Matches(msg, k.pageDown):
		m.scrollTo(min(m.diff.Top+page, max(m.lastShown(), m.diff.Top+1)))
	case key.Matches(msg, k.pageUp):
		m.scrollTo(m.diff.Top - page)
	case key.Matches(msg, k.enter) && m.inDiff:
		m.openFold(m.diff.Top, m.lastShown())
	case key.Matches(msg, k.pane, k.enter):
		m.inDiff = !m.inDiff && m.diff.File != nil
	case key.Matches(msg, k.back):
		m.inDiff = false
	case key.Matches(msg, k.nextHunk):
		return m.goToHunk(1)
	case key.Matches(msg, k.previousHunk):
		return m.goToHunk(-1)
	case key.Matches(msg, k.sides):
		m.sides = new(!m.wantsSides())
		m.layOutDiff()
	case key.Matches(msg, k.unfold):
		m.unfolded, m.opened = !m.unfolded, map[int]bool{}
		m.layOutDiff()
	case key.Matches(msg, k.leaveOut):
		return m.toggleFile()
	case key.Matches(msg, k.leaveAll):
		return m.toggleAll()
	case key.Matches(msg, k.hunks):
		m.Request.Hunks = !m.Request.Hunks
		return m.Refresh()
	case key.Matches(msg, k.larger):
		return m.stepBudget(1)
	case key.Matches(msg, k.smaller):
		return m.stepBudget(-1)
	case key.Matches(msg, k.base):
		return m.askForBase()
	case key.Matches(msg, k.copy):
		return m.send(toClipboard)
	case key.Matches(msg, k.write):
		m.askForFile()
	case key.Matches(msg, k.refresh):
		return m.Refresh()
	}
	return nil
}

const wheelRows = 3

// Point handles a mouse event, counted from the top left of the tab's area.
func (m *Model) Point(msg tea.MouseMsg) tea.Cmd {
	if msg.Action != tea.MouseActionPress || m.prompt != nil {
		return nil
	}
	step := map[tea.MouseButton]int{tea.MouseButtonWheelDown: 1, tea.MouseButtonWheelUp: -1}[msg.Button]
	switch p, isClick := m.panes(), msg.Button == tea.MouseButtonLeft; {
	case p.list.holds(msg.X, msg.Y) && isClick:
		if row := m.list.Top + msg.Y - p.list.y - 1; row < len(m.files()) {
			m.inDiff = false
			return m.move(row - m.list.Cursor)
		}
	case p.list.holds(msg.X, msg.Y):
		return m.choose(m.list.Cursor + step)
	case p.diff.holds(msg.X, msg.Y) && isClick && m.diff.File != nil:
		row := m.diff.RowAt(m.theme, msg.Y-p.diff.y-1, p.diff.columns())
		m.inDiff = true
		m.openFold(row, row)
	case p.diff.holds(msg.X, msg.Y):
		m.scrollTo(m.diff.Top + wheelRows*step)
	}
	return nil
}
