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
	// A picker's preview goes beside its list from this width, and below it from this height.
	sideBySideWidth, stackedHeight = 110, 14
)

// layout returns the dialog's box, the rows of its choices within that, and the box of its preview.
func (d *Dialog) layout() (box, list, preview views.Rect) {
	box.Width, list.Height = min(menuWidth, d.screen.Width), len(d.choices)
	switch {
	case d.picker != nil:
		box, preview = d.pickerLayout()
	case d.finder != nil:
		box.Width, list.Height = min(finderWidth, max(d.screen.Width-8, box.Width)), finderRows
	}
	head := len(d.advice(nil, box.Width))
	if d.field != nil {
		head++
	}
	if d.picker == nil {
		box.Height = min(head+list.Height+2, d.screen.Height)
		box.X, box.Y = (d.screen.Width-box.Width)/2, (d.screen.Height-box.Height+2)/3
	}
	return box, views.Rect{X: box.X + 1, Y: box.Y + 1 + head, Width: box.Width - 2, Height: max(box.Height-2-head, 0)}, preview
}

// pickerLayout takes all of the screen but its header.
func (d *Dialog) pickerLayout() (box, preview views.Rect) {
	_, area := d.screen.Above(max(d.screen.Height-1, 0))
	switch {
	case area.Width >= sideBySideWidth:
		return area.Beside(area.Width * 55 / 100)
	case area.Height >= stackedHeight:
		return area.Above(area.Height * 45 / 100)
	}
	return area, views.Rect{}
}

func (d *Dialog) advice(style themes.Style, width int) []views.Line {
	if d.Advice == "" {
		return nil
	}
	return views.Paragraph(style, d.Advice, width-2)
}

// Over draws the dialog over a dimmed screen.
func (d *Dialog) Over(t *themes.Theme, screen views.Block) views.Block {
	box, list, preview := d.layout()
	pane := views.Pane{Title: views.Title(t, d.Title, true), Focused: true}
	if d.field != nil {
		pane.Rows = []views.Line{append(views.Line{views.S(t.Accent, " ❯ ")}, d.field.Line(t, d.Placeholder, box.Width-6)...)}
	}
	pane.Rows = append(pane.Rows, d.advice(t.Muted, box.Width)...)
	pane.Rows = append(pane.Rows, d.rows(t, list)...)
	if d.finder != nil {
		pane.Note = views.Muted(t, text.Number(len(d.choices))+" / "+text.Number(d.finder.total))
		pane.Rows = append(pane.Rows, d.notice(t, list)...)
	}
	screen = views.Dim(t, screen)
	if p := d.picker; p != nil {
		if len(p.marked) > 0 {
			pane.Foot = views.Line{views.S(t.Pin, text.Number(len(p.marked))+" marked")}
		}
		screen = views.Overlay(screen, p.view(t, preview), preview.X, preview.Y)
	}
	return views.Overlay(screen, pane.Render(t, box.Width, box.Height), box.X, box.Y)
}

func (p *Picker) view(t *themes.Theme, box views.Rect) views.Block {
	code, height := p.code, box.Height-2
	code.Focused = len(code.Pinned) > 0
	code.Top = max(min(code.Cursor-height/3, len(code.Text)-height), 0)
	pane := views.Pane{Title: views.Path(t, t.Strong, p.path, box.Width-6), Rows: code.Lines(t, box.Width-2, height), Top: code.Top, Total: len(code.Text)}
	if len(code.Pinned) > 0 {
		pane.Foot = views.Muted(t, "pins lines "+views.Spans(code.Pinned))
	}
	return pane.Render(t, box.Width, box.Height)
}

func (d *Dialog) rows(t *themes.Theme, list views.Rect) (rows []views.Line) {
	shown := d.choices[min(d.scroll.Top, len(d.choices)):min(d.scroll.Top+list.Height, len(d.choices))]
	var labels, places []string
	for _, choice := range shown {
		labels, places = append(labels, choice.Label), append(places, choice.Place)
	}
	width := list.Width - 4
	// The column of places takes what the labels leave, and no less than half.
	placeWidth := min(views.Widest(places), max(width-views.Widest(labels)-2, width/2))
	places, paths := views.ShortenPaths(places, placeWidth), views.ShortenPaths(labels, width)
	for i, choice := range shown {
		at := d.scroll.Top + i
		label := views.Line{views.S(t.Text, choice.Label)}
		if choice.IsPath {
			label = views.Path(t, t.Text, paths[i], width)
		}
		label = markMatched(t, label, choice)
		if choice.Place != "" {
			label = append(views.Path(t, t.Text, places[i], placeWidth).Fit(placeWidth+2), label...)
		}
		row := append(views.Line{d.rowPrefix(t, at)}, label...)
		if room := width - label.Width() - 2; choice.Note != "" { // the note gives way to the label
			row = views.Spread(row, append(views.Muted(t, choice.Note).Clip(max(room, width/3)), views.Gap(1)), list.Width-1)
		}
		rows = append(rows, views.Row(t, row, list.Width, at == d.scroll.Cursor, true))
	}
	return rows
}

// rowPrefix is what comes before a label: a menu's number, or a picker's mark.
func (d *Dialog) rowPrefix(t *themes.Theme, at int) views.Span {
	switch choice := d.choices[at]; {
	case d.field == nil:
		return views.S(t.Muted, fmt.Sprintf(" %d ", at+1))
	case d.picker != nil && d.picker.isMarked[placeOf(*choice.Hit)]:
		return views.S(t.Pin, "✓ ")
	case d.picker != nil && d.picker.IsPinned(*choice.Hit):
		return views.S(t.Pin, "● ")
	}
	return views.Gap(2)
}

func markMatched(t *themes.Theme, label views.Line, choice Choice) views.Line {
	if label.Text() != choice.Label { // the offsets no longer hold
		return label
	}
	for _, offset := range choice.Matched {
		_, size := utf8.DecodeRuneInString(choice.Label[offset:])
		label = label.Mark(offset, offset+size, t.Accent)
	}
	return label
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
