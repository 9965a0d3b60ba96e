// Package dialog is the box that floats over any tab and takes the keyboard: a menu, a prompt or a finder.
package dialog

import (
	"context"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/browse"
	"ctxpan/ui/keys"
	"ctxpan/views"
)

// Dialog is one question to the user. Answering or dismissing it closes it.
type Dialog struct {
	Title       string
	Advice      string
	Placeholder string // stands in an empty field

	field  *Field               // nil for a menu
	submit func(string) tea.Cmd // only for a prompt
	finder *finder              // only for a finder
	picker *Picker              // only for a finder of code

	choices  []Choice
	scroll   views.Scroll
	screen   views.Rect // the area that it floats over
	isClosed bool
}

// Choice is a row of a menu or a finder.
type Choice struct {
	Label, Note string
	Place       string      // a path in a column before the label
	Hit         *browse.Hit // for a Picker
	IsPath      bool        // a long label loses its start, not its end
	Matched     []int       // the byte offsets in Label of the letters that the query matched
	Run         func() tea.Cmd
	Delete      func() tea.Cmd // nil if it cannot be deleted
}

// Menu offers a few choices, which can also be taken by number.
func Menu(title string, choices []Choice, cursor int) *Dialog {
	return &Dialog{Title: title, choices: choices, scroll: views.Scroll{Cursor: cursor}}
}

// Confirm offers to do one thing. The cursor starts on the safe answer.
func Confirm(title, advice, label string, run func() tea.Cmd) *Dialog {
	d := Menu(title, []Choice{{Label: "Cancel", Run: keys.Do(func() {})}, {Label: label, Run: run}}, 0)
	d.Advice = advice
	return d
}

// Prompt asks for a line of text. An empty answer does nothing.
func Prompt(title, advice, value string, submit func(string) tea.Cmd) *Dialog {
	return &Dialog{Title: title, Advice: advice, field: NewField(value), submit: submit}
}

// Start begins a finder's first search.
func (d *Dialog) Start(ctx context.Context) tea.Cmd {
	if d.finder == nil {
		return nil
	}
	d.finder.ctx = ctx
	return d.search()
}

// IsOpen is false for a nil dialog too.
func (d *Dialog) IsOpen() bool { return d != nil && !d.isClosed }

// IsTyping reports whether letters are text.
func (d *Dialog) IsTyping() bool { return d.field != nil }

// Sync tells the dialog the area that it floats over, and loads its preview.
func (d *Dialog) Sync(screen views.Rect) tea.Cmd {
	d.screen = screen
	d.move(0, 0)
	if d.picker == nil {
		return nil
	}
	return d.loadPreview()
}

// IsBusy reports whether a finder waits for its matches or its preview.
func (d *Dialog) IsBusy() bool {
	return d.IsOpen() && (d.isSearching() || d.picker != nil && d.picker.loading.Running())
}

func (d *Dialog) isSearching() bool { return d.finder != nil && d.finder.searching.Running() }

// Keys returns the dialog's bindings. Any other key goes to Type.
func (d *Dialog) Keys() []keys.Binding {
	bindings := []keys.Binding{keys.On("enter", "confirm", "", d.accept)}
	if d.picker != nil {
		bindings = d.pickerKeys()
	}
	if remove := d.current().Delete; remove != nil {
		bindings = append(bindings, keys.On("ctrl+x", "delete", "", remove))
	}
	cancel := keys.On("esc", "cancel", "", keys.Do(d.close))
	if d.field == nil {
		return slices.Concat(bindings, []keys.Binding{cancel, keys.On("q", "", "", cancel.Run)}, keys.Cursor(d.move))
	}
	by := func(rows, pages int) func() tea.Cmd { return keys.Do(func() { d.move(rows, pages) }) }
	bindings = append(bindings,
		keys.On("down ctrl+n ctrl+j tab", "", "", by(1, 0)), keys.On("up ctrl+p shift+tab", "", "", by(-1, 0)),
		keys.On("pgdown", "", "", by(0, 1)), keys.On("pgup", "", "", by(0, -1)))
	return append(keys.After(d.isSearching, bindings...), cancel)
}

// Type edits the text or, in a menu, takes a choice by its number.
func (d *Dialog) Type(msg tea.KeyMsg) tea.Cmd {
	if d.field == nil {
		number, _ := strconv.Atoi(msg.String())
		if number < 1 || number > len(d.choices) {
			return nil
		}
		d.scroll.Cursor = number - 1
		return d.accept()
	}
	isChanged := d.field.Type(msg)
	if isChanged && d.finder != nil {
		return d.search()
	}
	return nil
}

// Point handles the mouse. A click outside dismisses the dialog.
func (d *Dialog) Point(msg tea.MouseMsg) tea.Cmd {
	box, list, preview := d.layout()
	switch {
	case !keys.IsClick(msg):
		d.move(keys.Wheel(msg), 0)
	case !box.Has(msg.X, msg.Y) && !preview.Has(msg.X, msg.Y):
		d.close()
	case list.Has(msg.X, msg.Y) && d.scroll.Top+msg.Y-list.Y < len(d.choices):
		d.scroll.Cursor = d.scroll.Top + msg.Y - list.Y
		if d.picker == nil {
			return d.accept()
		}
		d.toggleMark()
	}
	return nil
}

func (d *Dialog) move(rows, pages int) {
	_, list, _ := d.layout()
	d.scroll = d.scroll.To(d.scroll.Cursor+rows+pages*list.Height, len(d.choices), list.Height)
}

func (d *Dialog) current() Choice {
	if len(d.choices) == 0 {
		return Choice{}
	}
	return d.choices[d.scroll.Cursor]
}

func (d *Dialog) accept() tea.Cmd {
	switch {
	case d.submit != nil:
		d.close()
		if answer := strings.TrimSpace(d.field.Value()); answer != "" {
			return d.submit(answer)
		}
	case len(d.choices) > 0:
		d.close()
		return d.current().Run()
	}
	return nil
}

func (d *Dialog) close() {
	d.isClosed = true
	if d.finder != nil {
		d.finder.searching.Stop()
	}
	if d.picker != nil {
		d.picker.loading.Stop()
	}
}
