package retrievetab

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/glob"
	"ctxpan/ui/actions"
	"ctxpan/views"
)

// rowActions pins and excludes a row of the list or of the tree.
type rowActions struct{ actions.File }

func (r rowActions) togglePin(row views.FileRow) tea.Cmd {
	switch {
	case row.Path == "":
		return r.Say("there is no file under the cursor: f finds one")
	case row.Standing == views.Excluded && row.Path == row.Glob:
		return r.Say("this is an exclude: x takes it back")
	case row.Standing == views.Ranked || row.Standing == views.Excluded:
		return r.Pin(row.Path)
	}
	return r.Unpin(row.Path)
}

func (r rowActions) toggleExclude(row views.FileRow) tea.Cmd {
	switch {
	case row.Path == "":
		return nil
	case row.Standing == views.Excluded:
		r.Say("let " + strings.TrimPrefix(row.Glob, "/") + " back in")
		return r.Readmit(row.Glob)
	case row.Standing == views.Missing:
		return r.Unpin(row.Path)
	case row.IsFile:
		return r.Exclude(row.Path)
	}
	return r.ExcludeGlob(glob.Exactly(row.Path) + "/")
}
