// Package views turns data and a size into text. It does no I/O, and keeps no state.
package views

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"ctxpan/index/text"
	"ctxpan/themes"
)

// Span is text in one style. It holds nothing that a terminal would obey.
type Span struct {
	Text  string
	Style themes.Style // nil for none
}

// Line is one row of spans. Its methods return a new line.
type Line []Span

// S makes a span of any text, however hostile.
func S(style themes.Style, content string) Span { return Span{text.VisibleLine(content), style} }

// Gap makes a span of spaces.
func Gap(cells int) Span { return Span{Text: repeat(" ", cells)} }

func repeat(s string, count int) string { return strings.Repeat(s, max(count, 0)) }

func (s Span) width() int {
	for i := range len(s.Text) {
		if s.Text[i] >= utf8.RuneSelf {
			return ansi.StringWidth(s.Text)
		}
	}
	return len(s.Text)
}

// Text returns the line without its styles.
func (l Line) Text() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(span.Text)
	}
	return out.String()
}

// Width is the number of cells that the line takes.
func (l Line) Width() (cells int) {
	for _, span := range l {
		cells += span.width()
	}
	return cells
}

// String returns the line as it is sent to the terminal.
func (l Line) String() string {
	var out strings.Builder
	for _, span := range l {
		if span.Style == nil || span.Text == "" {
			out.WriteString(span.Text)
		} else {
			out.WriteString(span.Style.Render(span.Text))
		}
	}
	return out.String()
}

// Clip cuts a line that is wider than width, and ends it with an ellipsis.
func (l Line) Clip(width int) Line {
	if width <= 0 {
		return nil
	}
	if _, isCut := l.head(width); !isCut {
		return l[:len(l):len(l)]
	}
	head, _ := l.head(width - 1)
	return append(head, Span{"…", head[len(head)-1].Style})
}

func (l Line) head(width int) (head Line, isCut bool) {
	for _, span := range l {
		cells := span.width()
		if cells > width {
			return append(head, Span{ansi.Truncate(span.Text, width, ""), span.Style}), true
		}
		head, width = append(head, span), width-cells
	}
	return head, false
}

// Fit clips or pads the line to exactly width cells.
func (l Line) Fit(width int) Line {
	l = l.Clip(width)
	return append(l, Gap(width-l.Width()))
}

// Skip drops the first cells of the line.
func (l Line) Skip(cells int) Line {
	for i, span := range l {
		if cells <= 0 {
			return l[i:]
		}
		if width := span.width(); width <= cells {
			cells -= width
			continue
		}
		return append(Line{{ansi.TruncateLeft(span.Text, cells, ""), span.Style}}, l[i+1:]...)
	}
	return nil
}

// Spread puts left and right at the two ends of width cells. Left gives way.
func Spread(left, right Line, width int) Line {
	right = right.Clip(width)
	if len(right) == 0 {
		return left.Fit(width)
	}
	room := width - right.Width()
	return append(left.Clip(room-1).Fit(room), right...)
}

// On puts a style behind the line. What a span sets itself stays.
func (l Line) On(behind themes.Style) Line {
	laid := make(Line, len(l))
	for i, span := range l {
		laid[i] = (Span{span.Text, behind})
		if span.Style != nil {
			laid[i].Style = new(span.Style.Inherit(*behind))
		}
	}
	return laid
}

// Mark lays a style over the bytes from start up to end of the line's Text.
func (l Line) Mark(start, end int, over themes.Style) Line {
	marked := make(Line, 0, len(l)+2)
	for _, span := range l {
		from, to := max(start, 0), min(end, len(span.Text))
		start, end = start-len(span.Text), end-len(span.Text)
		if from >= to {
			marked = append(marked, span)
			continue
		}
		style := over
		if span.Style != nil {
			style = new(over.Inherit(*span.Style))
		}
		marked = append(marked, Span{span.Text[:from], span.Style}, Span{span.Text[from:to], style}, Span{span.Text[to:], span.Style})
	}
	return marked
}

// Wrap breaks prose into lines of at most width cells.
func Wrap(style themes.Style, prose string, width int) (lines []Line) {
	for row := range strings.SplitSeq(ansi.Wrap(text.VisibleLine(prose), max(width, 1), ""), "\n") {
		lines = append(lines, Line{{row, style}})
	}
	return lines
}

// Paragraph is Wrap with a margin of one cell on each side.
func Paragraph(style themes.Style, prose string, width int) []Line {
	lines := Wrap(style, prose, width-2)
	for i, line := range lines {
		lines[i] = append(Line{Gap(1)}, line...)
	}
	return lines
}

// between returns the bytes from start up to end of the line's Text.
func (l Line) between(start, end int) (part Line) {
	for _, span := range l {
		if from, to := max(start, 0), min(end, len(span.Text)); from < to {
			part = append(part, Span{span.Text[from:to], span.Style})
		}
		start, end = start-len(span.Text), end-len(span.Text)
	}
	return part
}
