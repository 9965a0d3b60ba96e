// Package panes is how every tab shares out the keyboard and the mouse among its panes.
package panes

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/themes"
	"ctxpan/ui/keys"
	"ctxpan/views"
)

const (
	wheelRows = 3
	// In a lower area only the pane with the keyboard is shown.
	minSharedHeight = 12
)

// Pane is a framed part of a tab.
type Pane interface {
	Resize(width, height int)
	Move(rows int)            // with 0, it only brings the cursor into sight
	Click(x, row int) tea.Cmd // counted from the top left within the frame
	View(focused bool) views.Pane
}

// Scroller is a pane of text, which the wheel and the page keys move under its cursor.
type Scroller interface{ Scroll(rows int) }

// Dragger is a pane in which dragging the mouse marks rows.
type Dragger interface{ Drag(row int) }

// Size is the room within a pane's frame. Panes embed it.
type Size struct{ Width, Height int }

// Resize sets the size.
func (s *Size) Resize(width, height int) { s.Width, s.Height = width, height }

// Set is the panes of one tab. The first is a list, and the second the text that belongs to its cursor.
type Set struct {
	Panes  []Pane
	Focus  int
	Zoomed bool

	area   views.Rect
	places []views.Rect
}

// Place lays the panes out in an area. One of height 1 is folded, and one of height 0 hidden.
func (s *Set) Place(area views.Rect, places []views.Rect) {
	if s.Zoomed || area.Height < minSharedHeight {
		places = make([]views.Rect, len(s.Panes))
		places[s.Focus] = area
	}
	s.area, s.places = area, places
	for i, pane := range s.Panes {
		pane.Resize(s.inside(i))
		pane.Move(0)
	}
}

// inside returns the room within a pane's frame. A pane that is out of sight has that of the whole area.
func (s *Set) inside(pane int) (width, height int) {
	place := s.places[pane]
	if place.Height < 3 {
		place = s.area
	}
	return max(place.Width-2, 1), max(place.Height-2, 1)
}

// NextKey is apart from Keys, so that a tab can put it early in the footer.
func (s *Set) NextKey() keys.Binding {
	return keys.On("tab", "pane", "next pane", keys.Do(func() { s.moveFocus(1) }))
}

// Keys returns the bindings that move in and between panes.
func (s *Set) Keys() []keys.Binding {
	return append([]keys.Binding{
		keys.On("shift+tab", "", "previous pane", keys.Do(func() { s.moveFocus(-1) })),
		keys.On("ctrl+d", "", "scroll the text down", keys.Do(func() { s.scrollText(1) })),
		keys.On("ctrl+u", "", "scroll the text up", keys.Do(func() { s.scrollText(-1) })),
		keys.On("+", "", "fill the screen with the pane", keys.Do(func() { s.Zoomed = !s.Zoomed })),
	}, keys.Cursor(s.move)...)
}

func (s *Set) moveFocus(step int) { s.Focus = (s.Focus + step + len(s.Panes)) % len(s.Panes) }

func (s *Set) move(rows, pages int) {
	_, height := s.inside(s.Focus)
	if text, isText := s.Panes[s.Focus].(Scroller); isText && pages != 0 {
		text.Scroll(pages * height)
		return
	}
	s.Panes[s.Focus].Move(rows + pages*height)
}

// scrollText scrolls the tab's text by half a page, whichever pane has the keyboard.
func (s *Set) scrollText(direction int) {
	_, height := s.inside(1)
	if text, isText := s.Panes[1].(Scroller); isText {
		text.Scroll(direction * (height + 1) / 2)
	}
}

// Point hands a mouse event to the pane under it.
func (s *Set) Point(msg tea.MouseMsg) tea.Cmd {
	at := slices.IndexFunc(s.places, func(place views.Rect) bool { return place.Has(msg.X, msg.Y) })
	if at < 0 {
		return nil
	}
	pane, place, wheel := s.Panes[at], s.places[at], keys.Wheel(msg)
	x, row := msg.X-place.X-1, msg.Y-place.Y-1
	text, isText := pane.(Scroller)
	dragger, canDrag := pane.(Dragger)
	switch {
	case wheel != 0 && isText:
		text.Scroll(wheel * wheelRows)
	case wheel != 0:
		pane.Move(wheel)
	case keys.IsClick(msg):
		s.Focus = at
		if 0 <= row && row < place.Height-2 {
			return pane.Click(x, row)
		}
	case canDrag && at == s.Focus && msg.Button == tea.MouseButtonLeft && msg.Action == tea.MouseActionMotion:
		dragger.Drag(row)
	}
	return nil
}

// View draws the panes in exactly their area. Without the keyboard, none has the focus.
func (s *Set) View(t *themes.Theme, hasKeyboard bool) views.Block {
	screen := make(views.Block, s.area.Height)
	leftToRight := make([]int, len(s.Panes))
	for i := range leftToRight {
		leftToRight[i] = i
	}
	slices.SortStableFunc(leftToRight, func(a, b int) int { return s.places[a].X - s.places[b].X })
	for _, i := range leftToRight {
		place, focused := s.places[i], hasKeyboard && i == s.Focus
		if place.Height == 0 {
			continue
		}
		pane := s.Panes[i].View(focused)
		pane.Focused = focused
		for y, row := range pane.Render(t, place.Width, place.Height) {
			screen[place.Y-s.area.Y+y] += row
		}
	}
	return screen
}
