package packtab

import (
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/index/text"
	"ctxpan/ui/actions"
	"ctxpan/ui/keys"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/views"
)

// account is the pane that lists where the pack's tokens went.
type account struct {
	*session.Session
	panes.Size
	scroll views.Scroll
	text   *packText
}

func (a *account) entries() []views.Entry {
	if a.Result == nil {
		return nil
	}
	return views.Account(a.Theme, a.Result.Pack, a.Width)
}

func (a *account) current() views.Entry {
	if entries := a.entries(); a.scroll.Cursor < len(entries) {
		return entries[a.scroll.Cursor]
	}
	return views.Entry{}
}

func (a *account) keys() []keys.Binding {
	file := actions.File{Session: a.Session}
	onFile := func(act func(path string) tea.Cmd) func() tea.Cmd {
		return func() tea.Cmd {
			if path := a.current().Path; path != "" {
				return act(path)
			}
			return a.Say("there is no file under the cursor")
		}
	}
	return []keys.Binding{
		keys.On("enter", "show file", "show the file in Retrieve", onFile(a.Retrieve.ShowFile)),
		keys.On("space", "pin", "pin or unpin", onFile(file.TogglePin)),
		keys.On("x", "exclude", "exclude", onFile(file.Exclude)),
		keys.On("d", "detail", "whole, regions, outline, automatic", onFile(file.NextDetail)),
	}
}

func (a *account) Move(rows int) {
	a.scroll = a.scroll.To(a.scroll.Cursor+rows, len(a.entries()), a.Height)
	if rows != 0 {
		a.text.show(a.current())
	}
}

func (a *account) Click(_, row int) tea.Cmd {
	a.Move(a.scroll.Top + row - a.scroll.Cursor)
	return nil
}

func (a *account) View(focused bool) views.Pane {
	t, entries := a.Theme, a.entries()
	pane := views.Pane{Title: views.Title(t, "Tokens", focused), Top: a.scroll.Top, Total: len(entries)}
	for i := a.scroll.Top; i < min(a.scroll.Top+a.Height, len(entries)); i++ {
		pane.Rows = append(pane.Rows, views.Row(t, entries[i].Line(t, a.Result.Pack.Tokens, a.Width-1), a.Width, i == a.scroll.Cursor, focused))
	}
	if dropped := len(a.Result.Pack.Dropped); dropped > 0 {
		pane.Note = views.Muted(t, text.Plural(dropped, "file")+" dropped")
	}
	return pane
}
