package views

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"ctxpan/engine/diff"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// PrimeFiles is a window on the files of a prime.
type PrimeFiles struct {
	Files []prime.File
	Scroll
	Focused bool
}

// Lines draws the rows that show.
func (p PrimeFiles) Lines(t *themes.Theme, width, height int) (lines []Line) {
	shown := p.Files[min(p.Top, len(p.Files)):min(p.Top+max(height, 0), len(p.Files))]
	var added, removed, cost int // the widths of the columns
	for _, file := range p.Files {
		added, removed, cost = max(added, file.Added), max(removed, file.Removed), max(cost, file.Tokens)
	}
	column := func(style themes.Style, sign string, count, widest int) Span {
		if widest == 0 {
			return Span{}
		}
		written := ""
		if count > 0 {
			written = sign + strconv.Itoa(count)
		}
		return Span{fmt.Sprintf(" %*s", len(strconv.Itoa(widest))+1, written), style}
	}
	figures := func(file prime.File) Line {
		return Line{column(t.Added, "+", file.Added, added), column(t.Removed, "−", file.Removed, removed),
			{fmt.Sprintf(" %*s ", len(text.Number(cost))+1, text.Number(file.Tokens)), t.Muted}}
	}
	var paths []string
	pathWidth := width
	for _, file := range shown {
		paths = append(paths, file.Path)
		marks := len(" x ")
		if file.Status != "" {
			marks += len("M ")
		}
		pathWidth = min(pathWidth, width-1-marks-figures(file).Width())
	}
	paths = ShortenPaths(paths, pathWidth)
	for i, file := range shown {
		left, name := Line{extentMark(t, file.Extent), Gap(1)}, t.Text
		if file.Status != "" {
			left = append(left, statusLetter(t, file.Status), Gap(1))
		}
		if file.Extent == prime.LeftOut || file.Extent == pack.Pending {
			name = t.Muted
		}
		left = append(left, Path(t, name, paths[i], pathWidth)...)
		lines = append(lines, Row(t, Spread(left, figures(file), width-1), width, p.Top+i == p.Cursor, p.Focused))
	}
	return lines
}

func extentMark(t *themes.Theme, extent pack.Extent) Span {
	switch extent {
	case prime.LeftOut:
		return Span{"✕", t.Bad}
	case pack.Pending:
		return Span{"!", t.Warning}
	case pack.HunksOnly, prime.Outlined:
		return Span{"○", t.Good}
	}
	return Span{"●", t.Good}
}

func statusLetter(t *themes.Theme, status diff.Status) Span {
	return map[diff.Status]Span{
		diff.Added: {"A", t.Added}, diff.Modified: {"M", t.Warning}, diff.Renamed: {"R", t.Key}, diff.Deleted: {"D", t.Removed}, diff.Hidden: {"H", t.Muted},
	}[status]
}

// PrimeFileTitle names a file above its diff, in at most width cells.
func PrimeFileTitle(t *themes.Theme, file prime.File, width int, focused bool) Line {
	name := t.Strong
	if focused {
		name = t.Accent
	}
	title := Path(t, name, file.Path, width)
	if room := width - title.Width() - 3; file.OldPath != "" && room > 3 {
		return slices.Concat(Path(t, t.Muted, file.OldPath, room), Line{{" → ", t.Muted}}, title)
	}
	return title
}

// PrimeDetail says what the reader will get of a file.
func PrimeDetail(t *themes.Theme, file prime.File) Line {
	words := map[pack.Extent]string{
		pack.InFull: "goes whole", pack.HunksOnly: "goes as hunks", prime.Outlined: "goes as an outline", pack.NameOnly: "is only named",
		pack.Pending: "has no room", prime.LeftOut: "is left out",
	}[file.Extent]
	if file.OldLost {
		words += ", as " + file.Note
	}
	return Line{extentMark(t, file.Extent), {" " + words, t.Muted}}
}

// PrimeNoLines explains a file that has no lines to show.
func PrimeNoLines(t *themes.Theme, file prime.File, width, height int) []Line {
	if file.Status == "" {
		return Notice(t, width, height, "Left out", "It stays pending, and a later prime gives it.")
	}
	return Notice(t, width, height, "No lines to show", fmt.Sprintf("%s: %s", file.Status, cmp.Or(file.Note, "no text")))
}

// PrimeTotals gives the lines that a prime's files add and remove.
func PrimeTotals(t *themes.Theme, files []prime.File) Line {
	added, removed := 0, 0
	for _, file := range files {
		added, removed = added+file.Added, removed+file.Removed
	}
	totals := Line{{text.Plural(len(files), "file"), t.Muted}}
	if added+removed > 0 {
		totals = append(totals, Span{" +" + text.Number(added), t.Added}, Span{" −" + text.Number(removed), t.Removed})
	}
	return totals
}

// PrimeCost is the line of what a prime costs and saves, with what the user must know of it first.
func PrimeCost(t *themes.Theme, p *prime.Result) Line {
	line := Line{{" " + text.Number(p.Pack.Tokens), t.Strong}}
	if p.Pack.Budget > 0 {
		line = append(line, Span{" / " + text.Number(p.Pack.Budget), t.Muted})
	}
	line = append(line, Span{" tokens", t.Muted})
	add := func(applies bool, style themes.Style, words string) {
		if applies {
			line = append(line, Span{" · ", t.Muted}, S(style, words))
		}
	}
	add(p.Pack.Estimate, t.Muted, "estimated")
	add(len(p.Pack.Dropped) > 0, t.Warning, text.Number(len(p.Pack.Dropped))+" without room")
	add(len(p.Pack.Redacted) > 0, t.Warning, text.Plural(len(p.Pack.Redacted), "secret")+" redacted")
	add(len(p.Pack.Flagged) > 0, t.Warning, text.Plural(len(p.Pack.Flagged), "instruction-like line"))
	for _, note := range p.Pack.Notes {
		add(true, t.Warning, note)
	}
	add(!p.IsFull, t.Good, p.Saving())
	return line
}
