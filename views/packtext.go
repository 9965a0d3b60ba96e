package views

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxpan/engine/pack"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// PackText highlights a pack, each file in its own language. It also returns the line, from 0, on which each file starts.
func PackText(ctx context.Context, t *themes.Theme, p *pack.Pack) (lines []Line, starts map[string]int) {
	source := text.NewLines(p.Text)
	lines, starts = Unhighlighted(t, p.Text), map[string]int{}
	from := 0
	for _, file := range p.Files {
		name := text.VisibleLine(file.Path)
		at := slices.IndexFunc(lines[from:], func(l Line) bool {
			return strings.HasPrefix(l[0].Text, `<file path="`+name+`"`) || strings.HasPrefix(l[0].Text+" ", "## "+name+" ")
		})
		if at < 0 { // a template may write files as it likes
			continue
		}
		start, end := from+at, "</file>"
		starts[file.Path], lines[start][0].Style, from = start, t.Accent, start+1
		if lines[start][0].Text[0] == '#' && start+2 < len(lines) {
			fence := lines[start+2][0].Text
			end, from = fence[:len(fence)-len(strings.TrimLeft(fence, "`"))], start+3
		}
		length := slices.IndexFunc(lines[from:], func(l Line) bool { return l[0].Text == end })
		if length <= 0 {
			continue
		}
		// Each excerpt is lexed alone, since one may end inside a string or a comment.
		for first, last := from, from; last <= from+length; last++ {
			if last == from+length || strings.HasPrefix(lines[last][0].Text, "⋮") {
				copy(lines[first:last], Highlight(ctx, t, file.Path, source.Slice(text.Range{Start: first + 1, End: last})))
				lines[last][0].Style, first = t.Key, last+1
			}
		}
		from += length
	}
	return foldLong(t, lines, source, starts)
}

// JSONText is PackText for the JSON format.
func JSONText(ctx context.Context, t *themes.Theme, output string) []Line {
	lines, _ := foldLong(t, Highlight(ctx, t, "pack.json", output), text.NewLines(output), nil)
	return lines
}

// A longer line of the pack is broken up, so that all of it can be scrolled to and searched.
const maxPackLineBytes = 600

// foldLong breaks up long lines, which Highlight would cut, and moves starts to match.
func foldLong(t *themes.Theme, lines []Line, source text.Lines, starts map[string]int) ([]Line, map[string]int) {
	folded, places := make([]Line, 0, len(lines)), make([]int, len(lines))
	for i, line := range lines {
		places[i] = len(folded)
		rest := source.Slice(text.Range{Start: i + 1, End: i + 1})
		if len(rest) <= maxPackLineBytes {
			folded = append(folded, line)
			continue
		}
		for rest = strings.TrimSuffix(rest, "\n"); rest != ""; {
			end := min(len(rest), maxPackLineBytes)
			for end < len(rest) && !utf8.RuneStart(rest[end]) {
				end++
			}
			if space := strings.LastIndexByte(rest[:end], ' '); end < len(rest) && space > end/2 {
				end = space + 1
			}
			folded = append(folded, Unhighlighted(t, rest[:end])...)
			rest = rest[end:]
		}
	}
	for path, start := range starts {
		starts[path] = places[start]
	}
	return folded, starts
}
