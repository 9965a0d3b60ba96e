package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"ctxpan/index/text"
	"ctxpan/themes"
	"ctxpan/ui/keys"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

const footerRows = 2 // the status line and the keys

// tabArea is what the header, the task line and the footer leave to the open tab.
func (m *Model) tabArea() views.Rect {
	top := 2
	if m.Tab == shell.PrimeTab { // it has no task
		top = 1
	}
	return views.Rect{Y: top, Width: m.width, Height: max(m.height-top-footerRows-len(m.conversationRow()), 0)}
}

// conversationRow is empty until the model has been sent something.
func (m *Model) conversationRow() views.Block {
	line := m.Conversation.Line(m.Tab != shell.PrimeTab, m.width)
	return views.Rows([]views.Line{line}, m.width, min(len(line), 1))
}

// View returns exactly as many rows and columns as the terminal has.
func (m *Model) View() string {
	if m.width <= 0 || m.height <= 0 {
		return ""
	}
	head := []views.Line{m.header(), m.retrieve.TaskLine(m.width)}
	var screen views.Block
	if m.help != nil {
		screen = append(views.Rows(head, m.width, 1), m.helpView()...)
	} else {
		screen = slices.Concat(views.Rows(head, m.width, m.tabArea().Y), m.openTab().View(), m.conversationRow())
	}
	if m.Dialog.IsOpen() {
		screen = m.Dialog.Over(m.Theme, screen)
	}
	return strings.Join(append(screen, m.footer()...)[:m.height], "\n")
}

func (m *Model) header() views.Line {
	t := m.Theme
	tabs, _ := views.Tabs(t, tabNames(), int(m.Tab))
	var facts views.Line
	add := func(style themes.Style, fact string) {
		if fact == "" || tabs.Width()+facts.Width()+len(fact)+4 >= m.width {
			return
		}
		if facts != nil {
			facts = append(facts, views.S(t.Muted, " · "))
		}
		facts = append(facts, views.S(style, fact))
	}
	if shared := m.ForAgents.Summary(); shared != "" {
		add(t.Pin, "agents: "+shared)
	}
	add(t.Key, m.Name)
	if m.Chosen.Diff != "" {
		add(t.Key, "changes since "+m.Chosen.Diff)
	}
	add(t.Text, filepath.Base(m.Engine.Root))
	add(t.Muted, m.Project.Branch)
	if m.State != "" {
		add(t.Muted, text.Plural(m.Project.Files, "file"))
	}
	return views.Spread(tabs, append(facts, views.Gap(1)), m.width)
}

// footer draws the status line and the keys. A message that does not fit beside the status takes the place of the keys.
func (m *Model) footer() views.Block {
	status, remark := m.openTab().Status(m.width)
	if indexing := m.Indexing(m.width); indexing != nil {
		status = indexing
	}
	if m.Message != nil {
		remark = m.Message
		if status.Width()+remark.Width()+3 > m.width {
			rows := views.Paragraph(remark[0].Style, remark.Text(), m.width)
			if len(rows) == 1 {
				rows = []views.Line{status, rows[0]}
			}
			return views.Rows(rows, m.width, footerRows)
		}
	}
	if remark != nil {
		status = views.Spread(status, append(slices.Clip(remark), views.Gap(1)), m.width)
	}
	bindings, last := m.Keys()
	return append(views.Rows([]views.Line{status}, m.width, 1), views.Hints(m.Theme, hints(bindings), hints(last), m.width))
}

// hints returns the bindings that the footer shows, under their short names.
func hints(bindings []keys.Binding) (shown []key.Binding) {
	for _, binding := range bindings {
		if binding.Hint != "" {
			binding.SetHelp(binding.Help().Key, binding.Hint)
			shown = append(shown, binding.Binding)
		}
	}
	return shown
}
