package ui

import (
	"slices"
	"strconv"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/clipboard"
	"ctxpan/ui/keys"
	"ctxpan/ui/shell"
)

// Keys returns the bindings that apply now, the most particular first, and those that end the footer.
func (m *Model) Keys() (bindings, last []keys.Binding) {
	switch {
	case m.Dialog.IsOpen():
		return m.Dialog.Keys(), nil
	case m.help != nil:
		return slices.Concat(m.helpKeys(), m.appKeys()), nil
	}
	bindings, last = m.openTab().Keys()
	if m.isTyping() {
		return bindings, []keys.Binding{keys.On("ctrl+c", "quit", "", m.abandon)}
	}
	return append(bindings, m.appKeys()...), append(last, m.lastKeys()...)
}

func (m *Model) appKeys() (bindings []keys.Binding) {
	for i, name := range tabNames() {
		bindings = append(bindings, keys.On(strconv.Itoa(i+1), "", "the "+name+" tab", keys.With(m.switchTo, shell.Tab(i))))
	}
	return append(bindings, keys.On("M", "", "switch the mouse off or on", m.toggleMouse))
}

func (m *Model) lastKeys() []keys.Binding {
	quit := keys.On("q", "quit", "quit; the selection is kept", keys.Do(m.quit))
	if m.options.WantsPack {
		quit = keys.On("q", "done", "hand over the pack and quit", keys.Do(m.quit))
	}
	return []keys.Binding{keys.On("?", "help", "this page", keys.Do(m.openHelp)), quit}
}

// signalKeys work whatever has the keyboard.
func (m *Model) signalKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("ctrl+c", "", "quit at once", m.abandon),
		keys.On("ctrl+z", "", "suspend", func() tea.Cmd { return tea.Suspend }),
	}
}

func (m *Model) isTyping() bool {
	if m.Dialog.IsOpen() {
		return m.Dialog.IsTyping()
	}
	return m.help == nil && m.retrieve.IsTyping()
}

func (m *Model) press(msg tea.KeyMsg) tea.Cmd {
	if msg.Paste {
		msg.Runes = []rune(clipboard.Pasted(m.Ctx, string(msg.Runes)))
	}
	isText := msg.Type == tea.KeyRunes && !msg.Alt
	if isText && len(msg.Runes) > 1 && !msg.Paste && !m.isTyping() { // keys that arrived together
		first := m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: msg.Runes[:1]})
		return tea.Batch(first, m.sync(), m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: msg.Runes[1:]}))
	}
	if !isText || !m.isTyping() { // typed text that spells the name of a key, such as "up", is still text
		bindings, last := m.Keys()
		for _, binding := range slices.Concat(m.signalKeys(), bindings, last) {
			if key.Matches(msg, binding.Binding) {
				return binding.Run()
			}
		}
	}
	switch {
	case m.Dialog.IsOpen():
		return m.Dialog.Type(msg)
	case m.isTyping(), msg.Paste && m.help == nil && m.Tab != shell.PrimeTab:
		return m.retrieve.Type(msg)
	}
	return nil
}
