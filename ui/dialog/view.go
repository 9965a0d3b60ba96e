package dialog

import (
	"fmt"
	"unicode/utf8"

	"ctxpan/index/text"
	"ctxpan/themes"
	"ctxpan/views"
)

const (
	finderWidth, menuWidth = 90, 68
	finderRows             = 14
)

// Place tells the dialog the area that it floats over.
func (d *Dialog) Place(screen views.Rect) { d.screen = screen }

// layout returns the dialog's box, and within it the rows of its choices.
func (d *Dialog) layout() (box, list views.Rect) {
	box.Width, list.Height = min(menuWidth, d.screen.Width), len(d.choices)
	if d.finder != nil {
		box.Width, list.Height = min(finderWidth, max(d.screen.Width-8, box.Width)), finderRows
	}
	head := len(d.advice(nil, box.Width))
	if d.field != nil {
		head++
	}
	box.Height = min(head+list.Height+2, d.screen.Height)
	box.X, box.Y = (d.screen.Width-box.Width)/2, (d.screen.Height-box.Height+2)/3
	return box, views.Rect{X: box.X + 1, Y: box.Y + 1 + head, Width: box.Width - 2, Height: max(box.Height-2-head, 0)}
}

func (d *Dialog) advice(style themes.Style, width int) []views.Line {
	if d.Advice == "" {
		return nil
	}
	return views.Paragraph(style, d.Advice, width-2)
}

// Over draws the dialog over a dimmed screen.
func (d *Dialog) Over(t *themes.Theme, screen views.Block) views.Block {
	box, list := d.layout()
	pane := views.Pane{Title: views.Title(t, d.Title, true), Focused: true}
	if d.field != nil {
		pane.Rows = []views.Line{append(views.Line{views.S(t.Accent, " ❯ ")}, d.field.Line(t, "", box.Width-6)...)}
	}
	pane.Rows = append(pane.Rows, d.advice(t.Muted, box.Width)...)
	for at := d.scroll.Top; at < min(d.scroll.Top+list.Height, len(d.choices)); at++ {
		pane.Rows = append(pane.Rows, views.Row(t, d.row(t, at, list.Width-1), list.Width, at == d.scroll.Cursor, true))
	}
	if d.finder != nil {
		pane.Note = views.Muted(t, text.Number(len(d.choices))+" / "+text.Number(d.finder.total))
		pane.Rows = append(pane.Rows, d.notice(t, list)...)
	}
	return views.Overlay(views.Dim(t, screen), pane.Render(t, box.Width, box.Height), box.X, box.Y)
}

func (d *Dialog) row(t *themes.Theme, at, width int) views.Line {
	choice := d.choices[at]
	label := views.Line{views.S(t.Text, choice.Label)}
	if choice.IsPath {
		label = views.Path(t, t.Text, choice.Label, width-2)
	}
	if label.Text() == choice.Label { // otherwise the offsets no longer hold
		for _, offset := range choice.Matched {
			_, size := utf8.DecodeRuneInString(choice.Label[offset:])
			label = label.Mark(offset, offset+size, t.Accent)
		}
	}
	lead := views.Gap(2)
	if d.field == nil {
		lead = views.S(t.Muted, fmt.Sprintf(" %d ", at+1))
	}
	return views.Spread(append(views.Line{lead}, label...), views.Muted(t, choice.Note+" "), width)
}

// notice says why a finder lists nothing.
func (d *Dialog) notice(t *themes.Theme, list views.Rect) []views.Line {
	switch f := d.finder; {
	case len(d.choices) > 0:
		return nil
	case !f.hasAnswer:
		return views.Notice(t, list.Width, list.Height, "Loading…")
	case f.failure != nil:
		return views.Notice(t, list.Width, list.Height, f.failure.Error())
	case f.total == 0:
		return views.Notice(t, list.Width, list.Height, f.empty)
	}
	return views.Notice(t, list.Width, list.Height, "Nothing matches", "Try fewer letters.")
}
