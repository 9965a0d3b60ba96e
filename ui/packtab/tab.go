// Package packtab is the Pack tab: the text that would leave, beside an account of its tokens.
package packtab

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/actions"
	"ctxpan/ui/keys"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

// Below this width the account goes above the text.
const sideBySideWidth = 110

const (
	accountPane = iota
	textPane
)

// Tab is the Pack tab.
type Tab struct {
	*session.Session
	set     panes.Set
	area    views.Rect
	account *account
	text    *packText
}

// New returns the tab. It loads nothing until it is opened.
func New(s *session.Session) *Tab {
	t := &Tab{Session: s, text: newPackText(s)}
	t.account = &account{Session: s, text: t.text}
	t.set.Panes = []panes.Pane{t.account, t.text}
	return t
}

// Enter is called when the user opens the tab.
func (t *Tab) Enter() tea.Cmd {
	t.set.Focus = accountPane
	return nil
}

// Sync brings the tab into line with the session and its area.
func (t *Tab) Sync(area views.Rect) tea.Cmd {
	if t.Tab != shell.PackTab {
		return nil
	}
	cmd := t.text.load()
	first, second := area.Above(area.Height * 55 / 100)
	if area.Width >= sideBySideWidth {
		first, second = area.Beside(min(area.Width*38/100, 72))
	}
	t.area = area
	t.set.Place(area, []views.Rect{first, second})
	return cmd
}

// IsBusy reports whether the text is being highlighted.
func (t *Tab) IsBusy() bool { return t.text.loading.Running() }

// Keys returns the bindings that apply now, the most useful first, and the one that copies.
func (t *Tab) Keys() (bindings, last []keys.Binding) {
	pack := actions.Pack{Session: t.Session}
	bindings = slices.Concat(t.textKeys(), pack.Keys())
	if t.set.Focus == accountPane {
		bindings = slices.Concat(pack.Keys(), t.account.keys(), t.textKeys())
	}
	bindings = slices.Insert(bindings, 2, t.set.NextKey())
	return slices.Concat(bindings, actions.Selection{Session: t.Session}.Keys(), t.moveKeys()), []keys.Binding{pack.CopyKey()}
}

// Help returns the tab's sections of the help page.
func (t *Tab) Help() []keys.Group {
	pack := actions.Pack{Session: t.Session}
	return []keys.Group{
		keys.Section("Pack tab", t.account.keys(), t.textKeys()),
		keys.Section("The pack", []keys.Binding{pack.CopyKey()}, pack.Keys()),
		keys.Section("The selection", actions.Selection{Session: t.Session}.Keys()),
		keys.Section("Moving", []keys.Binding{t.set.NextKey()}, t.moveKeys()),
	}
}

func (t *Tab) textKeys() []keys.Binding {
	return append([]keys.Binding{t.text.SearchKey()}, t.text.StepKeys()...)
}

func (t *Tab) moveKeys() []keys.Binding {
	return append(t.set.Keys(), keys.On("esc", "", "back", t.back))
}

// back leaves whatever was entered last.
func (t *Tab) back() tea.Cmd {
	switch {
	case t.text.Code.Search != nil:
		t.text.Code.Search = nil
	case t.set.Zoomed:
		t.set.Zoomed = false
	case t.set.Focus == textPane:
		t.set.Focus = accountPane
	default:
		return t.Retrieve.ShowFile("")
	}
	return nil
}

// Point handles the mouse.
func (t *Tab) Point(msg tea.MouseMsg) tea.Cmd { return t.set.Point(msg) }

// View draws the tab in exactly its area.
func (t *Tab) View() views.Block {
	if t.Result == nil {
		return views.Pane{Rows: t.Advice(t.area.Width-2, t.area.Height-2)}.Render(t.Theme, t.area.Width, t.area.Height)
	}
	return t.set.View(t.Theme, true)
}
