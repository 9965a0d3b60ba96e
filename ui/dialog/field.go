package dialog

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/themes"
	"ctxpan/views"
)

// Field is the app's one-line text field, in dialogs and on the task line.
// bubbles edits the text. Its own View is not used, as that passes bidirectional controls to the terminal.
type Field struct{ textinput.Model }

// NewField returns a field with the cursor after value.
func NewField(value string) *Field {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // the terminal pastes
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	input.SetValue(value)
	return &Field{input}
}

// Type applies a key, and reports whether the text changed.
func (f *Field) Type(msg tea.KeyMsg) bool {
	before := f.Value()
	// Letters that arrive together could spell the name of a key, such as "end". As a paste they stay text.
	msg.Paste = msg.Type == tea.KeyRunes && !msg.Alt
	f.Model, _ = f.Update(msg)
	return f.Value() != before
}

// Line draws the field with its cursor.
func (f *Field) Line(t *themes.Theme, placeholder string, width int) views.Line {
	return views.Input(t, f.Value(), f.Position(), placeholder, width)
}
