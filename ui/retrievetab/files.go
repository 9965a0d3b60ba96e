package retrievetab

import (
	"fmt"
	"path"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/glob"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/ui/actions"
	"ctxpan/ui/dialog"
	"ctxpan/ui/keys"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/views"
)

// The column of a row in which a click pins.
const pinColumn = 1

// fileList is the pane of the files that one cycle found, with the user's pins and excludes.
type fileList struct {
	*session.Session
	panes.Size
	list  views.Files
	cycle int // the one that is shown, from 0

	revision int                 // of the session, when the rows were made
	listed   *retrieve.Result    // that they were made from
	query    selection.Selection // that they were last sorted for
	isSorted bool                // they are in the order of their rank

	isProvisional bool // they are from before the index
}

// sync makes the rows again if the session has changed, and reports whether they are for another task.
// They are sorted only for a new query: a pin, an exclude or a saved file moves no row.
func (f *fileList) sync() (isNewTask bool) {
	if f.revision == f.Revision {
		return false
	}
	was := f.listed
	f.revision, f.listed = f.Revision, f.Result
	if was != f.Result && f.Result != nil {
		f.cycle = len(f.Result.Cycles) - 1
	}
	isNewTask = was != f.Result && (was == nil || f.Result == nil || was.Task != f.Result.Task)
	isRemoteAnswer := !isNewTask && was != nil && was.Level != f.Result.Level && f.list.Cursor == 0
	// Provisional rows move as more files are read, and once more when the result comes. A cursor that was moved stays on its file.
	wasProvisional, wasOnTop := f.isProvisional, f.list.Cursor == 0
	f.isProvisional = f.Provisional != nil
	if isNewTask || isRemoteAnswer || f.isProvisional || wasProvisional || !isSameQuery(f.query, f.Answered) {
		f.sort()
	} else {
		f.relist(f.list.Rows)
	}
	if wasProvisional && wasOnTop || !wasProvisional && isNewTask {
		f.list.Cursor = 0
	}
	return isNewTask
}

// sort puts the rows in the order of their rank.
func (f *fileList) sort() {
	f.sync()
	f.query = f.Answered
	f.relist(nil)
}

// relist makes the rows, with those of held in their places, and keeps the cursor on its file.
func (f *fileList) relist(held []views.FileRow) {
	was := f.current()
	found := append(rankedRows(f.Result, f.cycle), provisionalRows(f.Provisional)...)
	f.list.Rows = makeRows(f.Chosen, found, held)
	f.isSorted = held == nil || slices.EqualFunc(f.list.Rows, makeRows(f.Chosen, found, nil), func(a, b views.FileRow) bool { return a.Path == b.Path })
	f.moveTo(was.Path)
}

// reveal puts the cursor on a file of the latest result.
func (f *fileList) reveal(name string) {
	f.sync()
	f.moveTo(name)
}

func (f *fileList) moveTo(name string) {
	if at := slices.IndexFunc(f.list.Rows, func(row views.FileRow) bool { return row.Path == name }); at >= 0 {
		f.list.Cursor = at
	}
}

// current returns the row under the cursor, or a zero one.
func (f *fileList) current() views.FileRow {
	if f.list.Cursor >= len(f.list.Rows) {
		return views.FileRow{}
	}
	return f.list.Rows[f.list.Cursor]
}

func (f *fileList) isLastCycle() bool { return f.cycle == len(f.Result.Cycles)-1 }

func (f *fileList) stepCycle(step int) tea.Cmd {
	if f.Result == nil {
		return nil
	}
	if f.cycle+step == len(f.Result.Cycles) {
		return f.Say("that was the last cycle: r runs one more")
	}
	f.cycle = max(f.cycle+step, 0)
	f.relist(nil)
	return nil
}

func (f *fileList) excludeFolder(name string) tea.Cmd {
	var choices []dialog.Choice
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		listed := 0
		for _, row := range f.list.Rows {
			if strings.HasPrefix(row.Path, dir+"/") {
				listed++
			}
		}
		exclude := keys.With(actions.File{Session: f.Session}.ExcludeGlob, glob.Exactly(dir)+"/")
		choices = append(choices, dialog.Choice{Label: dir + "/", Note: fmt.Sprintf("%d listed", listed), Run: exclude})
	}
	if choices == nil {
		return f.Say(name + " is in no folder: x excludes the file")
	}
	return f.Open(dialog.Menu("Exclude a folder", choices, 0))
}

func (f *fileList) Move(rows int) {
	f.list.Scroll = f.list.To(f.list.Cursor+rows, len(f.list.Rows), f.Height)
}

func (f *fileList) Click(x, row int) tea.Cmd {
	if f.list.Top+row >= len(f.list.Rows) {
		return nil
	}
	f.list.Cursor = f.list.Top + row
	if x == pinColumn {
		return rowActions{actions.File{Session: f.Session}}.togglePin(f.current())
	}
	return nil
}

func (f *fileList) View(focused bool) views.Pane {
	t, list := f.Theme, f.list
	list.Focused = focused
	note := f.Chosen.Summary()
	if len(f.Chosen.Within) > 0 {
		note = strings.TrimPrefix(note+" · only "+strings.Join(f.Chosen.Within, ", "), " · ")
	}
	pane := views.Pane{
		Title: views.Title(t, "Files", focused), Note: views.Muted(t, note), Foot: views.Position(t, list.Cursor, len(list.Rows)),
		Rows: list.Lines(t, f.Width, f.Height), Top: list.Top, Total: len(list.Rows),
	}
	switch {
	case f.isProvisional:
		pane.Title = append(pane.Title, views.S(t.Warning, " provisional until the index is whole"))
	case f.Result == nil || len(f.Result.Files) == 0:
		pane.Rows = append(pane.Rows, f.Advice(f.Width, f.Height-len(pane.Rows))...)
	case !f.isLastCycle():
		pane.Title = append(pane.Title, views.S(t.Warning, fmt.Sprintf(" after cycle %d of %d", f.cycle+1, len(f.Result.Cycles))))
	case f.Result.Fallback:
		pane.Title = append(pane.Title, views.S(t.Warning, " nothing matches, so these are the uncommitted ones"))
	case f.Result.Task != "": // pins alone have nothing to match
		pane.Foot = append(views.Muted(t, "grade "+string(f.Result.Grade)+" · "), pane.Foot...)
	}
	if !f.isSorted {
		pane.Foot = append(views.Line{views.S(t.Key, "="), views.S(t.Muted, " sorts · ")}, pane.Foot...)
	}
	return pane
}
