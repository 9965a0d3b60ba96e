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
		return bindings, []keys.Binding{keys.On("ctrl+c", "quit", "", m.cancel)}
	}
	return append(bindings, m.appKeys()...), append(last, m.lastKeys()...)
}

func (m *Model) appKeys() (bindings []keys.Binding) {
	for i, name := range tabNames() {
		bindings = append(bindings, keys.On(strconv.Itoa(i+1), "", "the "+name+" tab", keys.With(m.switchTo, shell.Tab(i))))
	}
	return append(bindings, m.Conversation.NewKey(), keys.On("M", "", "switch the mouse off or on", m.toggleMouse))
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
		keys.On("ctrl+c", "", "quit at once", m.cancel),
		keys.On("ctrl+z", "", "suspend", func() tea.Cmd { return tea.Suspend }),
	}
}

func (m *Model) isTyping() bool {
	if m.Dialog.IsOpen() {
		return m.Dialog.IsTyping()
	}
	return m.help == nil && m.retrieve.IsTyping()
}

// receive queues a key behind any that are held back. Only the keys that end or suspend the app jump the queue.
func (m *Model) receive(msg tea.KeyMsg) tea.Cmd {
	if binding, found := m.find(msg, m.signalKeys()); found {
		return binding.Run()
	}
	if msg.Paste {
		msg.Runes = []rune(clipboard.Pasted(m.Ctx, string(msg.Runes)))
	}
	m.heldKeys = append(m.heldKeys, msg)
	return nil
}

// pressHeldKeys handles the queued keys, up to one that must wait.
func (m *Model) pressHeldKeys() tea.Cmd {
	var cmds []tea.Cmd
	for len(m.heldKeys) > 0 {
		msg := m.heldKeys[0]
		if isText(msg) && len(msg.Runes) > 1 && !msg.Paste && !m.isTyping() { // letters that arrived together are separate keys
			first, rest := tea.KeyMsg{Type: tea.KeyRunes, Runes: msg.Runes[:1]}, tea.KeyMsg{Type: tea.KeyRunes, Runes: msg.Runes[1:]}
			m.heldKeys = slices.Replace(m.heldKeys, 0, 1, first, rest)
			continue
		}
		bindings, last := m.Keys()
		binding, isBound := m.find(msg, append(bindings, last...))
		if isBound && binding.Waits() {
			break
		}
		m.heldKeys = m.heldKeys[1:]
		m.Message, m.isQuitting = nil, false
		if !isBound {
			binding.Run = keys.With(m.typeText, msg)
		}
		cmds = append(cmds, binding.Run(), m.sync())
	}
	return tea.Batch(cmds...)
}

func isText(msg tea.KeyMsg) bool { return msg.Type == tea.KeyRunes && !msg.Alt }

func (m *Model) find(msg tea.KeyMsg, bindings []keys.Binding) (binding keys.Binding, found bool) {
	at := slices.IndexFunc(bindings, func(binding keys.Binding) bool { return key.Matches(msg, binding.Binding) })
	if at < 0 || isText(msg) && (m.isTyping() || len(msg.Runes) > 1) { // text that spells the name of a key, such as "up", is still text
		return binding, false
	}
	return bindings[at], true
}

// typeText gives a key that is bound to nothing to whatever takes text.
func (m *Model) typeText(msg tea.KeyMsg) tea.Cmd {
	switch {
	case m.Dialog.IsOpen():
		return m.Dialog.Type(msg)
	case m.isTyping(), msg.Paste && m.help == nil && m.Tab != shell.PrimeTab:
		return m.retrieve.Type(msg)
	}
	return nil
}
