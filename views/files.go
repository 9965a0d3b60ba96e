package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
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
	Path     string // or the glob of an exclude
	Standing Standing
	File     *retrieve.File // nil unless the cycle found it
	IsNew    bool           // the cycle before did not find it
	Rise     int            // places gained since that cycle
	Packed   *pack.File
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
	barCells  = 5
	roomyPath = 40 // a longer path pushes its reason aside
	minPath   = 16 // to leave room for reasons, the column of paths narrows to this
	minReason = 20
	leastSaid = 10 // a reason that is pushed into fewer cells says nothing
	// The columns are sized for this many rows, so that they stay put as the list scrolls.
	measuredRows = 100
)

// Lines draws the rows that show. What there is no room for goes in this order: reason, band, bar.
func (f Files) Lines(t *themes.Theme, width, height int) (lines []Line) {
	shown := f.Rows[min(f.Top, len(f.Rows)):min(f.Top+max(height, 0), len(f.Rows))]
	var pathCells, moveCells, amountCells int
	for _, row := range slices.Concat(f.Rows[:min(len(f.Rows), measuredRows)], shown) {
		pathCells = max(pathCells, min(Line{S(nil, row.label())}.Width(), roomyPath))
		moveCells, amountCells = max(moveCells, row.movement(t).Width()), max(amountCells, row.amount(t).Width())
	}
	for i, row := range shown {
		right := slices.Concat(row.movement(t).Fit(moveCells), Spread(nil, row.amount(t), amountCells+1), Line{Gap(1)})
		left, room := Line{row.mark(t), Gap(1)}, width-4-right.Width()
		for column, part := range row.score(t) {
			if column > 0 && room-part.width() < pathCells {
				break
			}
			left, room = append(left, part), room-part.width()
		}
		name := Path(t, row.nameStyle(t), row.label(), room)
		column := min(pathCells, room-2-minReason)
		start := max(column, name.Width()) + 2
		left = append(left, name...)
		if column >= min(pathCells, minPath) && room-start >= leastSaid && row.File != nil {
			left = append(left, Gap(start-name.Width()), S(t.Muted, row.reason()))
		}
		lines = append(lines, Row(t, Spread(left, right, width-1), width, f.Top+i == f.Cursor, f.Focused))
	}
	return lines
}

func (r FileRow) label() string { return strings.TrimPrefix(r.Path, "/") }

func (r FileRow) reason() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(r.File.Reasons), func(reason string) bool { return reason == "pinned" }), "; ")
}

func (r FileRow) mark(t *themes.Theme) Span {
	return [...]Span{Ranked: Gap(1), Pinned: {"●", t.Pin}, PartlyPinned: {"◆", t.Pin}, Missing: {"?", t.Warning}, Excluded: {"✕", t.Bad}}[r.Standing]
}

func (r FileRow) nameStyle(t *themes.Theme) themes.Style {
	switch {
	case r.Standing == Excluded || r.NoRoom:
		return t.Muted
	case r.File != nil && r.File.Relevance >= rank.Medium:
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

// score returns the number, the bar and the band.
func (r FileRow) score(t *themes.Theme) Line {
	number, bar, band, style := "    ", "", "", t.Pin
	if r.File != nil {
		number, bar, band = fmt.Sprintf("%.2f", r.File.Relevance), Bar(r.File.Relevance, barCells), strings.TrimSuffix(r.File.Band(), "ium")
		if r.File.IsPinned() {
			band = "pin"
		} else {
			style = bandStyle(t, r.File.Relevance)
		}
	}
	return Line{{number + " ", style}, {fmt.Sprintf("%-*s ", barCells, bar), style}, {fmt.Sprintf("%-4s ", band), style}}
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
		return Line{{"excluded", t.Muted}}
	case r.Standing == Missing:
		return Line{{"missing", t.Warning}}
	case r.NoRoom:
		return Line{{"no room", t.Muted}}
	case r.Packed == nil:
		return Line{{string(r.Detail), t.Pin}}
	}
	how := Span{string(r.Detail), t.Pin}
	if r.Detail == pack.Auto && r.Packed.Whole {
		how = Span{"whole", t.Muted}
	}
	return Line{how, {fmt.Sprintf(" %5s", shortCount(r.Packed.Tokens)), t.Text}}
}

// shortCount writes a count in at most five cells.
func shortCount(count int) string {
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
	halves := int(min(max(share, 0), 1)*float64(2*cells) + 0.5)
	return repeat("━", halves/2) + repeat("╸", halves%2)
}
