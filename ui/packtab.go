package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/ui/job"
	"ctxpan/views"
)

// What cannot be coloured in this time is shown plain.
const packColours = 10 * firstColours

// packTab shows the text that would leave, beside an account of it.
type packTab struct {
	views.Code
	account views.Scroll
	starts  map[string]int // the line on which each file starts
	of      *retrieve.Result
	loading job.Latest
}

// loadPackText highlights the pack, once it is looked at.
func (m *model) loadPackText() tea.Cmd {
	p, result, format := &m.pack, m.result, m.packOptions().Format
	if m.tab != PackTab || p.of == result {
		return nil
	}
	if p.of, p.Wrapped = result, true; result == nil {
		p.loading.Stop()
		p.Text, p.starts = nil, nil
		return nil
	}
	return p.loading.Start(m.ctx, func(ctx context.Context) job.Reply {
		var lines []views.Line
		var starts map[string]int
		ctx, cancel := context.WithTimeout(ctx, packColours)
		defer cancel()
		if format == pack.JSON {
			lines = views.Highlight(ctx, m.theme, "pack.json", result.Output(format, m.options.Explain))
		} else {
			lines, starts = views.PackText(ctx, m.theme, result.Pack)
		}
		return func() tea.Cmd {
			p.Text, p.starts = lines, starts
			return nil
		}
	})
}

func (m *model) account() []views.Entry {
	if m.result == nil {
		return nil
	}
	width, _ := m.inside(accountPane)
	return views.Account(m.theme, m.result.Pack, width)
}

func (m *model) entry() views.Entry {
	if entries := m.account(); m.pack.account.Cursor < len(entries) {
		return entries[m.pack.account.Cursor]
	}
	return views.Entry{}
}

// showEntry scrolls the text to what the account's cursor is on.
func (m *model) showEntry() {
	entry := m.entry()
	if start, isPacked := m.pack.starts[entry.Path]; isPacked {
		m.pack.Scroll = views.Scroll{Cursor: start, Top: start}
	} else if entry.Label == "User" {
		m.pack.Scroll = views.Scroll{Cursor: len(m.pack.Text)}
	} else if entry.Path == "" {
		m.pack.Scroll = views.Scroll{}
	}
}

// onEntry makes an action of the list of files work on the file under the account's cursor.
func onEntry(act func(*model) tea.Cmd) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		at := m.rowOf(m.entry().Path)
		if at < 0 {
			return m.say("there is no file under the cursor")
		}
		m.files.Cursor = at
		return act(m)
	}
}
