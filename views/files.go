package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// Standing is what the user has said of a row.
type Standing int

// The standings.
const (
	Ranked Standing = iota
	Pinned
	PartlyPinned
	Missing // pinned, and no longer in the tree
	Excluded
)

// FileRow is a row of the list of files.
type FileRow struct {
	Path     string // or a glob
	IsFile   bool   // false for a glob, a folder and a missing pin
	Standing Standing
	Glob     string         // the exclude that applies
	File     *retrieve.File // nil unless the cycle found it
	Words    []string       // of a provisional row: those of the task that the file has
	IsNew    bool           // the cycle before did not find it
	Rise     int            // places gained since that cycle
	Packed   *pack.File
	Sent     []text.Range // what a follow-up leaves out, since the model has it
	NoRoom   bool
	Detail   pack.Detail
}

// Files is the list of files.
type Files struct {
	Rows []FileRow
	Scroll
	Focused bool
}

const (
	barCells                         = 5
	minReasonCells, usualReasonCells = 22, 30
	// The bar only repeats the number, so it waits until reasons have this much room.
	roomyReasonCells = 50
	// The columns are sized for this many rows, so that they stay put as the list scrolls.
	measuredRows = 100
)

// fileColumns holds the width of each column, which is 0 for one that has no room.
type fileColumns struct{ bar, path, reason, movement, amount int }

// columns gives the paths all the room that they need. What is left goes to movement, reasons and the bar, in that order.
func (f Files) columns(t *themes.Theme, rows []FileRow, width int) (c fileColumns, pathRoom int) {
	var widths []int
	for _, row := range rows {
		widths = append(widths, S(nil, row.label()).width())
		c.movement, c.amount = max(c.movement, row.movement(t).Width()), max(c.amount, row.amount(t).Width())
	}
	slices.Sort(widths)
	const fixed = 10 // the cursor, the mark, the relevance, and the spaces around the amount
	longest, usual := widths[len(widths)-1], widths[(len(widths)-1)*4/5]
	pathRoom = width - fixed - c.amount
	if pathRoom-c.movement <= longest {
		c.movement = 0
	}
	pathRoom -= c.movement
	c.path = usual
	for _, pathWidth := range widths { // a path that is longer still takes the place of its own reason
		if pathRoom-pathWidth >= usualReasonCells {
			c.path = max(c.path, pathWidth)
		}
	}
	if room := pathRoom - c.path - 3; room >= minReasonCells {
		c.reason = room
	}
	if c.reason >= roomyReasonCells+barCells {
		c.bar, c.reason = barCells+1, c.reason-barCells-1
	}
	return c, pathRoom - c.bar
}

// Lines draws the rows that show.
func (f Files) Lines(t *themes.Theme, width, height int) (lines []Line) {
	start, end := min(f.Top, len(f.Rows)), min(f.Top+max(height, 0), len(f.Rows))
	if start == end {
		return nil
	}
	measured := slices.Concat(f.Rows[start:end], f.Rows[:min(start, measuredRows)], f.Rows[end:max(end, min(len(f.Rows), measuredRows))])
	c, pathRoom := f.columns(t, measured, width)
	labels := make([]string, len(measured))
	for i, row := range measured {
		labels[i] = row.label()
	}
	labels = ShortenPaths(labels, pathRoom)
	for i, row := range f.Rows[start:end] {
		name := Path(t, row.nameStyle(t), labels[i], pathRoom)
		if c.reason > 0 && name.Width() <= c.path {
			name = append(name.Fit(c.path+2), S(t.Muted, row.reason(c.reason)))
		}
		left := slices.Concat(Line{StandingMark(t, row.Standing), Gap(1)}, row.score(t, c.bar), name)
		right := slices.Concat(row.movement(t).Fit(c.movement), Spread(nil, row.amount(t), c.amount+1), Line{Gap(1)})
		lines = append(lines, Row(t, append(left.Fit(width-1-right.Width()), right...), width, start+i == f.Cursor, f.Focused))
	}
	return lines
}

// Best returns the lines that the job is about, and then the file's likeliest regions.
func (r FileRow) Best() []text.Range {
	if r.File == nil {
		return nil
	}
	return slices.Concat(r.File.Sites, r.File.Best)
}

func (r FileRow) label() string { return strings.TrimPrefix(r.Path, "/") }

// reason returns as many whole phrases as fit.
func (r FileRow) reason(width int) string {
	reason := strings.Join(r.Words, ", ")
	if r.File != nil {
		reason = strings.Join(slices.DeleteFunc(slices.Clone(r.File.Reasons), func(reason string) bool { return reason == "pinned" }), "; ")
	}
	for S(nil, reason).width() > width {
		end := max(strings.LastIndex(reason, "; "), strings.LastIndex(reason, ", "))
		if end < 0 {
			return Line{S(nil, reason)}.Clip(width).Text()
		}
		reason = reason[:end]
	}
	return reason
}

// StandingMark is the one cell that shows a standing.
func StandingMark(t *themes.Theme, standing Standing) Span {
	return [...]Span{Ranked: Gap(1), Pinned: {"●", t.Pin}, PartlyPinned: {"◆", t.Pin}, Missing: {"?", t.Warning}, Excluded: {"✕", t.Bad}}[standing]
}

func (r FileRow) nameStyle(t *themes.Theme) themes.Style {
	switch {
	case r.Standing == Excluded || r.NoRoom || r.File == nil:
		return t.Muted
	case r.File.Relevance >= rank.Medium:
		return t.Strong
	}
	return t.Text
}

func bandStyle(t *themes.Theme, relevance float64) themes.Style {
	switch {
	case relevance >= rank.High:
		return t.Good
	case relevance >= rank.Medium:
		return t.Warning
	}
	return t.Muted
}

// score returns the relevance in the colour of its band, and its bar if that has a column.
func (r FileRow) score(t *themes.Theme, barWidth int) Line {
	if r.File == nil {
		return Line{Gap(5 + barWidth)}
	}
	style := bandStyle(t, r.File.Relevance)
	if r.File.IsPinned() {
		style = t.Pin
	}
	return append(Line{{fmt.Sprintf("%.2f ", r.File.Relevance), style}}, Line{{Bar(r.File.Relevance, barCells), style}}.Fit(barWidth)...)
}

func (r FileRow) movement(t *themes.Theme) Line {
	switch {
	case r.IsNew:
		return Line{{"new", t.Key}}
	case r.Rise > 0:
		return Line{{"▲" + strconv.Itoa(r.Rise), t.Good}}
	case r.Rise < 0:
		return Line{{"▼" + strconv.Itoa(-r.Rise), t.Bad}}
	}
	return nil
}

func (r FileRow) amount(t *themes.Theme) Line {
	switch {
	case r.Standing == Excluded:
		return Line{{"out", t.Muted}}
	case r.Standing == Missing:
		return Line{{"gone", t.Warning}}
	case r.Packed == nil && r.Sent != nil:
		return Line{{"sent", t.Good}}
	case r.NoRoom:
		return Line{{"no room", t.Muted}}
	case r.Packed == nil:
		return Line{{string(r.Detail), t.Pin}}
	case r.Detail != pack.Auto:
		return Line{{string(r.Detail) + " ", t.Pin}, {ShortCount(r.Packed.Tokens), t.Text}}
	}
	return Line{{ShortCount(r.Packed.Tokens), t.Text}}
}

// ShortCount writes a count in at most five cells.
func ShortCount(count int) string {
	switch {
	case count < 1000:
		return strconv.Itoa(count)
	case count < 99_950:
		return strings.Replace(fmt.Sprintf("%.1fk", float64(count)/1e3), ".0", "", 1)
	case count < 999_500:
		return fmt.Sprintf("%.0fk", float64(count)/1e3)
	}
	return strings.Replace(fmt.Sprintf("%.1fM", float64(count)/1e6), ".0", "", 1)
}

// Bar draws a share of some cells, to half a cell.
func Bar(share float64, cells int) string {
	halves := int(float64(min(max(share, 0), 1)*float64(2*cells)) + 0.5)
	return repeat("━", halves/2) + repeat("╸", halves%2)
}
