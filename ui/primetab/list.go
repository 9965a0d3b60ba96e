package primetab

import (
	"path"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/prime"
	"ctxpan/themes"
	"ctxpan/ui/panes"
	"ctxpan/views"
)

// changeList is the pane that lists a prime's files.
type changeList struct {
	panes.Size
	theme  *themes.Theme
	title  string
	files  []prime.File
	scroll views.Scroll

	longestName int // of the files, without their folders
}

// widthIn is the width that the list takes beside the diff: enough for whole file names, within half of the screen.
func (l *changeList) widthIn(screen int) int {
	const besideName = 30 // the frame, the marks, the figures and "…/"
	usual := min(max(screen*3/10, 38), 56)
	return max(usual, min(l.longestName+besideName, screen/2))
}

// current returns the file under the cursor, or a zero one.
func (l *changeList) current() prime.File {
	if len(l.files) == 0 {
		return prime.File{}
	}
	return l.files[l.scroll.Cursor]
}

// show lists a prime, which may be nil, and keeps the cursor on its file.
func (l *changeList) show(p *prime.Result) {
	was := l.current()
	l.files, l.longestName = nil, 0
	if p != nil {
		l.files = p.Files
	}
	for _, file := range l.files {
		l.longestName = max(l.longestName, len(path.Base(file.Path)))
	}
	if at := slices.IndexFunc(l.files, func(file prime.File) bool { return was.File != nil && file.Path == was.Path }); at >= 0 {
		l.scroll.Cursor = at
	}
	l.Move(0)
}

func (l *changeList) Move(rows int) {
	l.scroll = l.scroll.To(l.scroll.Cursor+rows, len(l.files), l.Height)
}

func (l *changeList) Click(_, row int) tea.Cmd {
	if l.scroll.Top+row < len(l.files) {
		l.scroll.Cursor = l.scroll.Top + row
	}
	return nil
}

func (l *changeList) View(focused bool) views.Pane {
	t := l.theme
	return views.Pane{
		Title: views.Title(t, l.title, focused), Foot: views.PrimeTotals(t, l.files), Top: l.scroll.Top, Total: len(l.files),
		Rows: views.PrimeFiles{Files: l.files, Scroll: l.scroll, Focused: focused}.Lines(t, l.Width, l.Height),
	}
}
