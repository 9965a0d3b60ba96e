// Package keys binds keys to what they do. The footer and the help page are drawn from the same bindings.
package keys

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// Far is more rows than any list has, so moving by it reaches the end.
const Far = 1 << 30

// Binding is a key and what it does.
type Binding struct {
	key.Binding
	Hint  string // its name in the footer; empty to leave it to the help page
	Run   func() tea.Cmd
	Waits func() bool // while this is true, the key and those after it are held back; see After
}

// Group is one section of the help page.
type Group struct {
	Title    string
	Bindings []Binding
}

// On binds keys, separated by spaces. The first is the one that is shown.
func On(keys, hint, help string, run func() tea.Cmd) Binding {
	names := strings.Fields(keys)
	shown := names[0]
	if at := slices.Index(names, "space"); at >= 0 {
		names[at] = " "
	}
	return Binding{key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, help)), hint, run, func() bool { return false }}
}

// After makes bindings wait while something loads, so that keys typed ahead act on what the user expects.
func After(isLoading func() bool, bindings ...Binding) []Binding {
	waiting := slices.Clone(bindings)
	for i, binding := range bindings {
		waiting[i].Waits = func() bool { return isLoading() || binding.Waits() }
	}
	return waiting
}

// Do adapts a function that starts no command.
func Do(change func()) func() tea.Cmd {
	return func() tea.Cmd {
		change()
		return nil
	}
}

// With fixes the argument of an action, such as its direction.
func With[T any](act func(T) tea.Cmd, argument T) func() tea.Cmd {
	return func() tea.Cmd { return act(argument) }
}

// Section makes a group of several lists of bindings.
func Section(title string, lists ...[]Binding) Group { return Group{title, slices.Concat(lists...)} }

// Cursor binds the keys that move through a list or a text.
func Cursor(move func(rows, pages int)) []Binding {
	by := func(rows, pages int) func() tea.Cmd { return Do(func() { move(rows, pages) }) }
	return []Binding{
		On("j down", "", "down", by(1, 0)),
		On("k up", "", "up", by(-1, 0)),
		On("pgdown", "", "a page down", by(0, 1)),
		On("pgup", "", "a page up", by(0, -1)),
		On("g home", "", "to the top", by(-Far, 0)),
		On("G end", "", "to the bottom", by(Far, 0)),
	}
}

// Wheel returns -1 for a turn of the mouse's wheel up, 1 for down, and 0 for any other event.
func Wheel(msg tea.MouseMsg) int {
	switch msg.Button {
	case tea.MouseButtonWheelUp:
		return -1
	case tea.MouseButtonWheelDown:
		return 1
	}
	return 0
}

// IsClick reports whether the left button went down.
func IsClick(msg tea.MouseMsg) bool {
	return msg.Button == tea.MouseButtonLeft && msg.Action == tea.MouseActionPress
}
