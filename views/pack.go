package views

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// Entry is a row of a pack's account.
type Entry struct {
	Label  string
	Style  themes.Style
	Path   string // the file that it is about, if any
	Tokens int
	Remark string
}

// Account lists where a pack's tokens went, what was left out, and what the guard did.
func Account(t *themes.Theme, p *pack.Pack, width int) (entries []Entry) {
	for _, note := range p.Notes {
		for _, line := range Wrap(nil, "! "+note, width-2) {
			entries = append(entries, Entry{Label: line.Text(), Style: t.Warning})
		}
	}
	heading := func(style themes.Style, label string, count int) {
		if count > 0 {
			entries = append(entries, Entry{Label: label + ": " + text.Number(count), Style: style})
		}
	}
	findings := func(label string, found []pack.Finding) {
		heading(t.Warning, label, len(found))
		for _, finding := range found {
			entries = append(entries, Entry{Label: fmt.Sprintf("%s:%d", finding.Path, finding.Line), Style: t.Text, Path: finding.Path, Remark: finding.Rule})
		}
	}
	findings("Secrets redacted", p.Redacted)
	findings("Lines that read as instructions", p.Flagged)
	entries = append(entries, Entry{Label: "System", Style: t.Strong, Tokens: p.Sections.System}, Entry{Label: "Context", Style: t.Strong, Tokens: p.Sections.Context})
	for _, file := range p.Files {
		entries = append(entries, Entry{Label: file.Path, Style: t.Text, Path: file.Path, Tokens: file.Tokens})
	}
	entries = append(entries, Entry{Label: "User", Style: t.Strong, Tokens: p.Sections.User})
	heading(t.Strong, "Dropped for lack of room", len(p.Dropped))
	for _, path := range p.Dropped {
		entries = append(entries, Entry{Label: path, Style: t.Muted, Path: path})
	}
	return entries
}

const roomForBar = 64

// Line draws the entry, with its share of total tokens.
func (e Entry) Line(t *themes.Theme, total, width int) Line {
	var right Line
	if e.Remark != "" {
		right = Line{S(t.Muted, e.Remark+" ")}
	} else if e.Tokens > 0 {
		share := float64(e.Tokens) / float64(max(total, 1))
		right = Line{{fmt.Sprintf("%7s", text.Number(e.Tokens)), e.Style}, {strings.Replace(fmt.Sprintf(" %3.0f%% ", 100*share), "  0%", " <1%", 1), t.Muted}}
		if width >= roomForBar {
			right = append(right, Line{{Bar(share, 10), t.Key}}.Fit(11)...)
		}
	}
	if e.Path == "" {
		return Spread(Line{S(e.Style, e.Label)}, right, width)
	}
	return Spread(append(Line{Gap(2)}, Path(t, e.Style, e.Label, width-right.Width()-3)...), right, width)
}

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

// Gauge shows how much of its budget a result's pack takes, and how much of that is pinned files.
func Gauge(t *themes.Theme, result *retrieve.Result, cells int) Line {
	p, about, pinned := result.Pack, "", 0
	if p.Estimate {
		about = "≈"
	}
	isPinned := map[string]bool{}
	for _, file := range result.Files {
		if file.IsPinned() {
			isPinned[file.Path] = true
		}
	}
	for _, file := range p.Files {
		if isPinned[file.Path] {
			pinned += file.Tokens
		}
	}
	pins := Progress(t, t.Pin, pinned, p.Budget, cells)[:1]
	line := slices.Concat(pins, Progress(t, t.Key, p.Tokens, p.Budget, cells).Skip(pins.Width()),
		Line{{" " + about + text.Number(p.Tokens), t.Strong}, {" / " + text.Number(p.Budget) + " tokens · " + text.Plural(len(p.Files), "file"), t.Muted}})
	if pinned > 0 {
		line = append(line, Span{" · ", t.Muted}, Span{shortCount(pinned) + " pinned", t.Pin})
	}
	return line
}

// Progress draws done out of total in some cells.
func Progress(t *themes.Theme, style themes.Style, done, total, cells int) Line {
	filled := min((done*cells+max(total, 1)-1)/max(total, 1), cells)
	return Line{{repeat("█", filled), style}, {repeat("░", cells-filled), t.Border}}
}
