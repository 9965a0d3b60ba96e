package retrievetab

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/themes"
	"ctxpan/ui/panes"
	"ctxpan/views"
)

// why is the pane that explains the rank of the file under the list's cursor.
type why struct {
	panes.Size
	theme *themes.Theme
	files *fileList
	path  string // the file that top belongs to
	top   int
}

func (w *why) Move(rows int) {
	row := w.files.current()
	if row.Path != w.path {
		w.path, w.top = row.Path, 0
	}
	w.top = max(min(w.top+rows, len(views.Why(w.theme, row, w.Width))-w.Height), 0)
}

func (w *why) Click(int, int) tea.Cmd { return nil }

func (w *why) View(focused bool) views.Pane {
	t, row := w.theme, w.files.current()
	lines := views.Why(t, row, w.Width)
	pane := views.Pane{Title: views.Title(t, "Why", focused), Note: views.Verdict(t, row), Rows: lines[min(w.top, len(lines)):], Top: w.top, Total: len(lines)}
	if row.File != nil {
		pane.Summary = views.Muted(t, strings.Join(row.File.Reasons, "; "))
	}
	return pane
}
