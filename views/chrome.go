package views

import (
	"slices"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"ctxpan/index/text"
	"ctxpan/themes"
)

// Tabs draws the program's name and its tabs. It also returns the column at which each tab starts, and the last ends.
func Tabs(t *themes.Theme, names []string, open int) (line Line, edges []int) {
	line = Line{{" ctxpan  ", t.Accent}}
	for i, name := range names {
		edges = append(edges, line.Width())
		if number := " " + strconv.Itoa(i+1) + " "; i == open {
			line = append(line, Span{number + name + " ", t.Tab})
		} else {
			line = append(line, Span{number, t.Muted}, Span{name + " ", t.Text})
		}
	}
	return line, append(edges, line.Width())
}

// Input draws a line of typing in width cells, scrolled so that the cursor shows. A cursor below 0 is not drawn.
func Input(t *themes.Theme, value string, cursor int, placeholder string, width int) Line {
	runes, style := []rune(value), t.Strong
	if value == "" {
		runes, style = []rune(placeholder), t.Muted
	}
	if cursor < 0 {
		return Line{S(style, string(runes))}.Clip(width)
	}
	if cursor >= len(runes) {
		runes, cursor = append(runes, ' '), len(runes)
	}
	under, _ := ansi.FirstGraphemeCluster(string(runes[cursor:]), ansi.GraphemeWidth)
	line := Line{S(style, string(runes[:cursor])), S(t.Tab, under), S(style, string(runes[cursor:])[len(under):])}
	if excess := line[:2].Width() + 1 - width; excess > 0 {
		line = append(Line{{"…", t.Muted}}, line.Skip(excess+2)...)
	}
	return line.Clip(width)
}

// Dim fades a block, so that what floats over it stands out.
func Dim(t *themes.Theme, block Block) Block {
	faded := make(Block, len(block))
	for i, row := range block {
		faded[i] = t.Border.Render(ansi.Strip(row))
	}
	return faded
}

// Overlay lays top over the block, with its corner at x and y.
func Overlay(under, top Block, x, y int) Block {
	laid := slices.Clone(under)
	for i, row := range top {
		if y+i < 0 || y+i >= len(laid) {
			continue
		}
		// A wide character that the edge cuts through becomes a space.
		below, end := laid[y+i], x+ansi.StringWidth(row)
		left, right, room := ansi.Truncate(below, x, ""), ansi.TruncateLeft(below, end, ""), ansi.StringWidth(below)-end
		if ansi.StringWidth(right) > room {
			right = " " + ansi.TruncateLeft(below, end+1, "")
		}
		laid[y+i] = left + repeat(" ", x-ansi.StringWidth(left)) + row + right
	}
	return laid
}

// Muted is a line of secondary text.
func Muted(t *themes.Theme, content string) Line { return Line{S(t.Muted, content)} }

// Position writes a cursor's place in a list, or nothing for an empty one.
func Position(t *themes.Theme, cursor, total int) Line {
	if total == 0 {
		return nil
	}
	return Muted(t, text.Number(cursor+1)+" of "+text.Number(total))
}
