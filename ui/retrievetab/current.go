package retrievetab

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/browse"
	"ctxpan/views"
)

// This file says which file is the current one: that of the list, of the tree, or of a jump to a definition.

// bookmark is a place in the preview to come back to.
type bookmark struct {
	path   string
	scroll views.Scroll
	name   namePlace
}

// current returns the row of the file that the preview shows and the keys act on, or a zero one.
func (t *Tab) current() views.FileRow {
	switch {
	case t.visiting != "":
		return t.rowFor(t.visiting, true)
	case t.showsTree():
		node := t.tree.current()
		return t.rowFor(node.Path, node.Path != "" && !node.IsFolder())
	}
	return t.files.current()
}

// rowFor returns the list's row for a path, or makes one.
func (t *Tab) rowFor(path string, isFile bool) views.FileRow {
	rows := t.files.list.Rows
	if at := slices.IndexFunc(rows, func(row views.FileRow) bool { return row.IsFile && row.Path == path }); at >= 0 {
		return rows[at]
	}
	row := views.FileRow{Path: path, IsFile: isFile}
	if path != "" {
		applyChoices(t.Chosen, &row)
	}
	return row
}

func (t *Tab) showsTree() bool { return t.set.Panes[filesPane] == t.tree }

// toggleTree shows the project's tree in place of the list, or the list again. The cursor stays on its file.
func (t *Tab) toggleTree() {
	row := t.current()
	t.set.Focus = filesPane
	if t.showsTree() {
		t.set.Panes[filesPane] = t.files
		t.files.reveal(row.Path)
		return
	}
	t.set.Panes[filesPane] = t.tree
	if row.IsFile {
		t.tree.reveal(row.Path)
	}
}

// goTo shows a hit in the preview, and remembers the way back.
func (t *Tab) goTo(hit browse.Hit) tea.Cmd {
	p := t.preview
	t.jumps = append(t.jumps, bookmark{p.path, p.Code.Scroll, p.nameAt})
	t.visiting = hit.Pin.Path
	line := max(hit.Line-1, 0)
	p.destination = &bookmark{path: hit.Pin.Path, scroll: views.Scroll{Cursor: line, Top: max(line-3, 0)}}
	return t.focus(previewPane)
}

// goBack returns to where the last goTo came from.
func (t *Tab) goBack() {
	last := t.jumps[len(t.jumps)-1]
	t.jumps = t.jumps[:len(t.jumps)-1]
	t.visiting, t.preview.destination = last.path, &last
	if len(t.jumps) == 0 {
		t.visiting = ""
	}
}
