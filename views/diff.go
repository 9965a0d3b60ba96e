package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ctxpan/engine/diff"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// A shorter stretch of unchanged lines is not worth folding.
const minFold = 3

// Diff is a window on a file's change. Long lines wrap, so that no changed word is out of sight.
type Diff struct {
	File       *diff.File
	Code       DiffCode
	Rows       []DiffRow
	SideBySide bool
	Top        int
	Hunk       int // the row that starts the change last gone to, or -1
}

// DiffRow is one line of a diff, two side by side, or a fold. It holds positions in the file's Lines.
type DiffRow struct {
	Old, New int // -1 for an empty side
	Folded   int // how many lines a fold stands for, from Old on
	IsChange bool
}

// At is the position of the row's first line.
func (r DiffRow) At() int {
	if r.Old < 0 {
		return r.New
	}
	return r.Old
}

// LayOut returns the rows. Unchanged stretches are folded, unless isOpen holds for the position where they start.
func (d Diff) LayOut(isOpen func(at int) bool) (rows []DiffRow) {
	lines, near := d.File.Lines, diff.Near(d.File.Lines, diff.Context)
	for at := 0; at < len(lines); {
		if lines[at].Op != diff.Keep {
			added, end := changeAt(lines, at)
			rows, at = append(rows, d.changeRows(at, added, end)...), end
			continue
		}
		end := at + 1
		for !near[at] && end < len(lines) && !near[end] {
			end++
		}
		if end-at >= minFold && d.File.Added+d.File.Removed > 0 && !isOpen(at) {
			rows, at = append(rows, DiffRow{Old: at, New: at, Folded: end - at}), end
		}
		for ; at < end; at++ {
			rows = append(rows, DiffRow{Old: at, New: at})
		}
	}
	return rows
}

// changeAt returns where the removed lines that start at a position give way to added ones, and where those end.
func changeAt(lines []diff.Line, at int) (added, end int) {
	for added = at; added < len(lines) && lines[added].Op == diff.Remove; {
		added++
	}
	for end = added; end < len(lines) && lines[end].Op == diff.Add; {
		end++
	}
	return added, end
}

// changeRows lays out one change. Side by side, a line waits until its partner comes up.
func (d Diff) changeRows(removed, added, end int) (rows []DiffRow) {
	for old, current := removed, added; old < added || current < end; {
		row := DiffRow{Old: -1, New: -1, IsChange: true}
		oldWaits, newWaits := d.SideBySide && d.Code.Partners[old] > current, old < added && (!d.SideBySide || d.Code.Partners[current] > old)
		if old < added && !oldWaits {
			row.Old, old = old, old+1
		}
		if current < end && !newWaits {
			row.New, current = current, current+1
		}
		rows = append(rows, row)
	}
	return rows
}

// Lines draws the rows that show.
func (d Diff) Lines(t *themes.Theme, width, height int) (lines []Line) {
	for at := d.Top; at < len(d.Rows) && len(lines) < height; at++ {
		lines = append(lines, d.row(t, at, width)...)
	}
	return lines[:min(len(lines), max(height, 0))]
}

// LastTop is the row from which the last one just shows.
func (d Diff) LastTop(t *themes.Theme, width, height int) int {
	for top := len(d.Rows) - 1; top >= 0; top-- {
		height -= len(d.row(t, top, width))
		if height < 0 {
			return min(top+1, len(d.Rows)-1)
		}
	}
	return 0
}

// RowAt returns the row that is drawn y lines from the top, or len(d.Rows) below the last.
func (d Diff) RowAt(t *themes.Theme, y, width int) int {
	at := d.Top
	for ; at < len(d.Rows); at++ {
		y -= len(d.row(t, at, width))
		if y < 0 {
			break
		}
	}
	return at
}

// Hunks returns the rows at which runs of changed lines start.
func (d Diff) Hunks() (starts []int) {
	for at, row := range d.Rows {
		if row.IsChange && (at == 0 || !d.Rows[at-1].IsChange) {
			starts = append(starts, at)
		}
	}
	return starts
}

func (d Diff) row(t *themes.Theme, at, width int) []Line {
	row, mark := d.Rows[at], Gap(1)
	if at == d.Hunk {
		mark = Span{"›", t.Accent}
	}
	if row.Folded > 0 {
		return []Line{d.fold(t, row, width)}
	}
	if !d.SideBySide {
		line := d.File.Lines[row.At()]
		numbers := d.number(line.Old, line.Op != diff.Add, d.File.Removed > 0 || d.File.Added > 0 && d.File.Old.Count() > 0) +
			d.number(line.New, line.Op != diff.Remove, d.File.New.Count() > 0)
		return d.cell(t, row.At(), mark, numbers, width)
	}
	var left, right []Line
	half := (width - 1) / 2
	if row.Old >= 0 {
		left = d.cell(t, row.Old, mark, d.number(d.File.Lines[row.Old].Old, true, true), half)
	} else {
		left = []Line{{mark}}
	}
	if row.New >= 0 {
		right = d.cell(t, row.New, Gap(1), d.number(d.File.Lines[row.New].New, true, true), half)
	}
	lines := make([]Line, max(len(left), len(right)))
	left, right = append(left, lines...), append(right, lines...)
	for i := range lines {
		lines[i] = slices.Concat(left[i].Fit(half), Line{{"│", t.Border}}, right[i])
	}
	return lines
}

func (d Diff) number(number int, hasLine, hasColumn bool) string {
	digits := len(strconv.Itoa(max(d.File.Old.Count(), d.File.New.Count())))
	switch {
	case !hasColumn:
		return ""
	case !hasLine:
		return repeat(" ", digits+1)
	}
	return fmt.Sprintf("%*d ", digits, number)
}

// cell draws one line of the file in as many rows of width cells as it needs.
func (d Diff) cell(t *themes.Theme, at int, mark Span, numbers string, width int) (rows []Line) {
	line, code := d.File.Lines[at], d.Code.Text[at]
	signStyle, background := t.Muted, themes.Style(nil)
	switch line.Op {
	case diff.Add:
		signStyle, background = t.Added, t.AddedLine
	case diff.Remove:
		signStyle, background = t.Removed, t.RemovedLine
	}
	if !strings.HasSuffix(line.Text, "\n") && line.Op != diff.Keep {
		code = append(slices.Clip(code), Span{" (no line end)", t.Muted})
	}
	gutter := Line{mark, {numbers + string(line.Op) + " ", signStyle}}
	for room, more := max(width-gutter.Width(), 2), true; more; {
		var head Line
		head, more = code.head(room)
		if more {
			head = toLastSpace(head)
		}
		row := slices.Concat(gutter, head).Fit(width)
		if background != nil {
			row = row.On(background)
		}
		rows, code, gutter = append(rows, row), code.Skip(max(head.Width(), 1)), Line{Gap(len(numbers) + 1), {"↪ ", t.Muted}}
	}
	return rows
}

// toLastSpace ends a row between words, if that leaves it most of its text.
func toLastSpace(row Line) Line {
	content := row.Text()
	if at := strings.LastIndexByte(content, ' '); at > len(content)*2/3 {
		return row.between(0, at+1)
	}
	return row
}

func (d Diff) fold(t *themes.Theme, row DiffRow, width int) Line {
	line := Line{{" ⋯ ", t.Muted}, {text.Plural(row.Folded, "unchanged line") + " ", t.Muted}}
	if heading := d.heading(row.Old + row.Folded); heading >= row.Old {
		line = slices.Concat(line, Line{{"┄ ", t.Border}}, d.Code.Text[heading].Skip(indentOf(d.Code.Text[heading].Text())), Line{Gap(1)}).Clip(width)
	}
	return append(line, Span{repeat("┄", width-line.Width()), t.Border})
}

// heading finds the line that opens the definition around the change after a position, by indentation. It gives -1 if none does.
func (d Diff) heading(from int) int {
	const reach = 2000
	lines := d.File.Lines
	change := from
	for change < len(lines) && (lines[change].Op == diff.Keep || strings.TrimSpace(lines[change].Text) == "") {
		change++
	}
	if change == len(lines) {
		return -1
	}
	indent := indentOf(lines[change].Text)
	for at := change - 1; at >= max(from-reach, 0) && indent > 0; at-- {
		words := strings.Fields(lines[at].Text)
		if len(words) == 0 || indentOf(lines[at].Text) >= indent || !unicode.IsLetter([]rune(words[0])[0]) {
			continue
		}
		indent = indentOf(lines[at].Text)
		if indent == 0 || slices.Contains([]string{"def", "fn", "pub", "fun", "function", "async", "public", "private", "protected"}, words[0]) {
			return at
		}
	}
	return -1
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
