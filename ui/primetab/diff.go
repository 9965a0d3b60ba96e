package primetab

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/diff"
	"ctxpan/engine/prime"
	"ctxpan/ui/job"
	"ctxpan/ui/panes"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

// Below this many columns a diff is unified, unless the user says otherwise.
const twoSidedWidth = 140

// diffView is the pane that shows one file's change.
type diffView struct {
	views.Diff
	size         panes.Size
	shell        *shell.Shell
	file         prime.File
	highlighting job.Latest

	sides    *bool        // the user's choice of side by side; without one, the width decides
	unfolded bool         // all folds are open
	opened   map[int]bool // the folds that are, by where they start
}

// show puts a file on the screen. If it is the one that is there already, the user's place is kept.
func (d *diffView) show(file prime.File) tea.Cmd {
	was := d.file
	d.file = file
	isSamePath := was.File != nil && file.File != nil && was.Path == file.Path
	if was.File == file.File || isSamePath && slices.Equal(was.Lines, file.Lines) {
		return nil
	}
	top := d.Top
	d.Diff, d.opened = views.Diff{File: file.File, Hunk: -1}, map[int]bool{}
	if file.File == nil {
		d.highlighting.Stop()
		return nil
	}
	theme := d.shell.Theme
	d.Code = views.PlainDiffCode(theme, file.File)
	d.layOut()
	if isSamePath {
		d.scrollTo(top)
	}
	return d.highlighting.Start(d.shell.Ctx, func(ctx context.Context) job.Reply {
		code := views.HighlightDiff(ctx, theme, file.File)
		return func() tea.Cmd {
			d.Code = code
			d.layOut()
			return nil
		}
	})
}

func (d *diffView) wantsSides() bool {
	if d.sides != nil {
		return *d.sides
	}
	return d.size.Width >= twoSidedWidth
}

func (d *diffView) toggleSides() {
	d.sides = new(!d.wantsSides())
	d.layOut()
}

func (d *diffView) toggleFolds() {
	d.unfolded, d.opened = !d.unfolded, map[int]bool{}
	d.layOut()
}

// layOut makes the rows again, and keeps the line at the top and the current hunk.
func (d *diffView) layOut() {
	if d.File == nil {
		return
	}
	top, hunk := 0, slices.Index(d.Hunks(), d.Hunk)
	if d.Top < len(d.Rows) {
		top = d.Rows[d.Top].At()
	}
	d.SideBySide = d.wantsSides() && d.File.Added+d.File.Removed > 0 && d.File.Old.Count() > 0 && d.File.New.Count() > 0
	d.Rows = d.LayOut(func(at int) bool { return d.unfolded || d.opened[at] })
	d.scrollTo(slices.IndexFunc(d.Rows, func(row views.DiffRow) bool { return max(row.Old, row.New)+max(row.Folded, 1) > top }))
	if hunk >= 0 {
		d.showHunk(d.Hunks()[hunk])
	}
}

// scrollTo scrolls the diff. A hunk that leaves the screen is no longer the current one.
func (d *diffView) scrollTo(top int) {
	if d.File == nil {
		return
	}
	d.Top = max(min(top, d.lastTop()), 0)
	if d.Hunk < d.Top || d.Hunk > d.lastShown() {
		d.Hunk = -1
	}
}

func (d *diffView) lastTop() int   { return d.LastTop(d.shell.Theme, d.size.Width, d.size.Height) }
func (d *diffView) lastShown() int { return d.RowAt(d.shell.Theme, d.size.Height-1, d.size.Width) }

// openFold opens the first fold among some rows.
func (d *diffView) openFold(first, last int) {
	for at := first; at <= min(last, len(d.Rows)-1); at++ {
		if row := d.Rows[at]; row.Folded > 0 {
			d.opened[row.At()], d.Hunk = true, -1
			d.layOut()
			return
		}
	}
}

func (d *diffView) showHunk(row int) {
	d.scrollTo(row - min(diff.Context+1, d.size.Height/3))
	if d.lastShown() < row { // the lines before it wrap
		d.scrollTo(row)
	}
	d.Hunk = row
}

// stepHunk goes to the file's next hunk, or with -1 the one before, if there is one.
func (d *diffView) stepHunk(direction int) (moved bool) {
	from := d.Hunk
	if from < 0 {
		from = d.Top - max(direction, 0)
	}
	hunks := d.Hunks()
	at, isOnHunk := slices.BinarySearch(hunks, from)
	if direction < 0 || isOnHunk {
		at += direction
	}
	if at < 0 || at >= len(hunks) {
		return false
	}
	d.showHunk(hunks[at])
	return true
}

func (d *diffView) Resize(width, height int) {
	if size := (panes.Size{Width: width, Height: height}); size != d.size {
		d.size = size
		d.layOut()
	}
}

func (d *diffView) Move(rows int) {
	if rows != 0 {
		d.scrollTo(d.Top + rows)
	}
}

// Scroll never passes a row unseen, as it could where lines wrap.
func (d *diffView) Scroll(rows int) { d.scrollTo(min(d.Top+rows, max(d.lastShown(), d.Top+1))) }

func (d *diffView) Click(_, y int) tea.Cmd {
	row := d.RowAt(d.shell.Theme, y, d.size.Width)
	d.openFold(row, row)
	return nil
}

func (d *diffView) View(focused bool) views.Pane {
	t, width, height := d.shell.Theme, d.size.Width, d.size.Height
	pane := views.Pane{
		Title: views.PrimeFileTitle(t, d.file, width-4, focused), Foot: views.PrimeDetail(t, d.file),
		Rows: d.Lines(t, width, height), Top: d.Top, Total: d.lastTop() + height,
	}
	if len(d.Rows) == 0 {
		pane.Rows = views.PrimeNoLines(t, d.file, width, height)
	}
	hunks := d.Hunks()
	if at := slices.Index(hunks, d.Hunk); at >= 0 {
		pane.Note = views.Muted(t, fmt.Sprintf("hunk %d of %d", at+1, len(hunks)))
	} else if len(hunks) > 1 {
		pane.Note = views.Muted(t, fmt.Sprintf("%d hunks", len(hunks)))
	}
	return pane
}
