package views

import (
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// UserSection is the label of the entry for the end of the pack.
const UserSection = "User"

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
	entries = append(entries, Entry{Label: UserSection, Style: t.Strong, Tokens: p.Sections.User})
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
		line = append(line, Span{" · ", t.Muted}, Span{ShortCount(pinned) + " pinned", t.Pin})
	}
	return line
}

// Cautions counts what the guard and the budget did to a pack. With withPointer it says where to read more, if there is room.
func Cautions(t *themes.Theme, p *pack.Pack, withPointer bool, room int) Line {
	var parts []string
	if len(p.Redacted) > 0 {
		parts = append(parts, text.Plural(len(p.Redacted), "secret")+" redacted")
	}
	if len(p.Flagged) > 0 {
		parts = append(parts, text.Plural(len(p.Flagged), "line")+" flagged")
	}
	if len(p.Notes) > 0 {
		parts = append(parts, text.Plural(len(p.Notes), "note"))
	}
	if parts == nil {
		return nil
	}
	const pointer = " · see Pack"
	caution := "! " + strings.Join(parts, " · ")
	if withPointer && len(caution+pointer) <= room {
		caution += pointer
	}
	return Line{S(t.Warning, caution)}.Clip(max(room, 12))
}

// Progress draws done out of total in some cells. Unlike bubbles' bar it is made of spans, so that two can overlap.
func Progress(t *themes.Theme, style themes.Style, done, total, cells int) Line {
	filled := min((done*cells+max(total, 1)-1)/max(total, 1), cells)
	return Line{{repeat("█", filled), style}, {repeat("░", cells-filled), t.Border}}
}
