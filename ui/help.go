package ui

import (
	"ctxpan/ui/keys"
	"ctxpan/views"
)

func (m *Model) openHelp() { m.help = &views.Scroll{} }

func (m *Model) helpKeys() []keys.Binding {
	return append([]keys.Binding{
		keys.On("esc ? q", "close", "", keys.Do(func() { m.help = nil })),
		keys.On("j", "scroll", "", keys.Do(func() { m.scrollHelp(1, 0) })),
	}, keys.Cursor(m.scrollHelp)...)
}

func (m *Model) helpHeight() int { return max(m.height-1-footerRows, 0) }

func (m *Model) scrollHelp(rows, pages int) {
	page := m.helpHeight() - 2
	m.help.Top = max(min(m.help.Top+rows+pages*page, len(m.helpPage())-page), 0)
}

// helpPage lists the keys of the open tab and of the app.
func (m *Model) helpPage() views.Block {
	var groups []views.KeyGroup
	for _, group := range append(m.openTab().Help(), keys.Section("The app", m.appKeys(), m.lastKeys(), m.signalKeys())) {
		section := views.KeyGroup{Title: group.Title}
		for _, binding := range group.Bindings {
			section.Bindings = append(section.Bindings, binding.Binding)
		}
		groups = append(groups, section)
	}
	return views.Help(m.Theme, groups, m.width-2)
}

func (m *Model) helpView() views.Block {
	page := m.helpPage()
	frame := views.Pane{Title: views.Title(m.Theme, "Keys", true), Focused: true, Top: m.help.Top, Total: len(page)}
	return frame.Around(m.Theme, page[min(m.help.Top, len(page)):], m.width, m.helpHeight())
}
