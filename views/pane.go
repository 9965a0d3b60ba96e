package views

import (
	"slices"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"ctxpan/themes"
)

// Block is rows that are ready for the terminal, all of one width.
type Block []string

// Rows makes a block of exactly width by height cells.
func Rows(lines []Line, width, height int) Block {
	block := make(Block, max(height, 0))
	for i := range block {
		block[i] = repeat(" ", width)
		if i < len(lines) {
			block[i] = lines[i].Fit(width).String()
		}
	}
	return block
}

// fit cuts or pads a styled row to exactly width cells.
func fit(row string, width int) string {
	row = ansi.Truncate(row, max(width, 0), "")
	return row + repeat(" ", width-ansi.StringWidth(row))
}

// Pane is a frame around some rows. The rows get two cells less each way.
type Pane struct {
	Title, Note Line // in the top edge, left and right
	Foot        Line // in the bottom edge, right
	Summary     Line // stands beside the title when the pane is folded to one row
	Focused     bool
	Rows        []Line // only those that show
	Top, Total  int    // the first row's position among all, for the scroll bar
}

// Render draws the pane in exactly width by height cells. Focus shows in the frame's weight as well as its colour.
func (p Pane) Render(t *themes.Theme, width, height int) Block {
	if height == 1 {
		return Rows([]Line{slices.Concat(Line{{" ▸ ", t.Muted}}, p.Title, Line{Gap(2)}, p.Summary)}, width, 1)
	}
	return p.frame(t, Rows(p.Rows, width-2, height-2), width, height)
}

// Around is Render with rows that are already styled, in place of the pane's own.
func (p Pane) Around(t *themes.Theme, content Block, width, height int) Block {
	rows := Rows(nil, width-2, height-2)
	for i := range min(len(rows), len(content)) {
		rows[i] = fit(content[i], width-2)
	}
	return p.frame(t, rows, width, height)
}

// frame puts the edges around rows that fill the pane exactly.
func (p Pane) frame(t *themes.Theme, rows Block, width, height int) Block {
	if width < 4 || height < 2 {
		return Rows(nil, width, height)
	}
	frame, style, thumb := lipgloss.RoundedBorder(), t.Border, t.Muted.Render("┃")
	if p.Focused {
		frame, style, thumb = lipgloss.ThickBorder(), t.Focus, t.Focus.Render("▐")
	}
	edge := func(start string, left, right Line, end string) string {
		room := width - 4
		left = padded(left.Clip(room - 2))
		right = padded(right)
		if left.Width()+right.Width() > room {
			right = nil
		}
		rule := Span{repeat(frame.Top, room-left.Width()-right.Width()), style}
		return slices.Concat(Line{{start + frame.Top, style}}, left, Line{rule}, right, Line{{frame.Top + end, style}}).String()
	}
	inner, side := height-2, style.Render(frame.Left)
	thumbStart, thumbSize := 0, 0
	if p.Total > inner {
		thumbSize = max(inner*inner/p.Total, 1)
		thumbStart = (inner - thumbSize) * min(p.Top, p.Total-inner) / (p.Total - inner)
	}
	block := Block{edge(frame.TopLeft, p.Title, p.Note, frame.TopRight)}
	for i, row := range rows {
		if thumbStart <= i && i < thumbStart+thumbSize {
			block = append(block, side+row+thumb)
		} else {
			block = append(block, side+row+side)
		}
	}
	return append(block, edge(frame.BottomLeft, nil, p.Foot, frame.BottomRight))
}

func padded(l Line) Line {
	if l.Width() == 0 {
		return nil
	}
	return slices.Concat(Line{Gap(1)}, l, Line{Gap(1)})
}

// Title is a pane's name, which stands out while the pane has the keyboard.
func Title(t *themes.Theme, name string, focused bool) Line {
	if focused {
		return Line{S(t.Accent, name)}
	}
	return Line{S(t.Strong, name)}
}

// Row fits a row of a list to width. The one under the cursor gets a mark and, while its list has the keyboard, a background.
func Row(t *themes.Theme, content Line, width int, isCursor, focused bool) Line {
	mark := Gap(1)
	if isCursor {
		mark = Span{"›", t.Accent}
	}
	row := append(Line{mark}, content...).Fit(width)
	if isCursor && focused {
		return row.On(t.Cursor)
	}
	return row
}

// Notice centres a heading and advice in an empty pane.
func Notice(t *themes.Theme, width, height int, heading string, advice ...string) []Line {
	lines := Wrap(t.Strong, heading, width-2)
	for _, paragraph := range advice {
		lines = append(append(lines, nil), Wrap(t.Muted, paragraph, min(width-2, 64))...)
	}
	for i, line := range lines {
		lines[i] = append(Line{Gap((width - line.Width()) / 2)}, line...)
	}
	return append(make([]Line, max(height-len(lines), 0)/3), lines...)
}

// Scroll is a cursor in a list, and the first row that shows.
type Scroll struct{ Cursor, Top int }

// To puts the cursor on one of total rows, and scrolls as little as keeps it and its neighbours among the height that show.
func (s Scroll) To(cursor, total, height int) Scroll {
	s.Cursor = max(min(cursor, total-1), 0)
	margin := max(min(2, (height-1)/2), 0)
	s.Top = max(min(s.Top, s.Cursor-margin), s.Cursor+margin-max(height, 1)+1)
	s.Top = max(min(s.Top, total-height, s.Cursor), 0)
	return s
}
