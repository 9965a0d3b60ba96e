// Package retrievetab is the Retrieve tab: the task, the ranked files, a preview, the loop's cycles, and why a file ranks.
package retrievetab

import (
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/job"
	"ctxpan/ui/keys"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

const (
	sideBySideWidth   = 110 // below this the panes are stacked
	minHeightForNeeds = 8
	// Of a wide screen the list takes all that the preview does not need, up to a limit.
	previewWidth, maxListWidth = 92, 130
)

// The panes, in the order that the tab key visits them.
const (
	filesPane = iota
	previewPane
	loopPane
	whyPane
)

// Tab is the Retrieve tab.
type Tab struct {
	*session.Session
	set     panes.Set
	area    views.Rect
	task    *taskLine
	files   *fileList
	tree    *tree
	preview *preview
	loop    *loop
	why     *why
	needs   needs

	visiting  string     // the file that a jump led to, if any
	jumps     []bookmark // the way back
	lookingUp job.Latest
}

// New returns the tab. With nothing to search for, the task line has the keyboard.
func New(s *session.Session) *Tab {
	t := &Tab{Session: s, task: newTaskLine(s), files: &fileList{Session: s}}
	t.tree = &tree{Session: s, isOpen: map[string]bool{}}
	t.preview = newPreview(s, t.files, t.current)
	t.needs = needs{s, t.files}
	t.loop = &loop{Session: s, files: t.files, needs: t.needs}
	t.why = &why{Session: s, current: t.current}
	t.set.Panes = []panes.Pane{t.files, t.preview, t.loop, t.why}
	t.task.hasKeyboard = s.Tab == shell.RetrieveTab && !s.Chosen.AsksAnything()
	return t
}

// Enter is called when the user opens the tab.
func (t *Tab) Enter() tea.Cmd { return t.focus(filesPane) }

// EditTask opens the tab, and gives the task line the keyboard.
func (t *Tab) EditTask() tea.Cmd {
	t.Tab, t.set.Focus, t.task.hasKeyboard = shell.RetrieveTab, filesPane, true
	t.set.Panes[filesPane] = t.files
	return nil
}

// ShowFile opens the tab, with the cursor on a file.
func (t *Tab) ShowFile(path string) tea.Cmd {
	t.Tab = shell.RetrieveTab
	t.set.Panes[filesPane] = t.files
	t.files.reveal(path)
	return t.focus(filesPane)
}

func (t *Tab) focus(pane int) tea.Cmd {
	t.set.Focus = pane
	return t.LeaveTask()
}

// LeaveTask takes the keyboard from the task line.
func (t *Tab) LeaveTask() tea.Cmd {
	if !t.task.hasKeyboard {
		return nil
	}
	t.task.hasKeyboard = false
	return t.EndTyping()
}

// Sync brings the tab into line with the session and its area.
func (t *Tab) Sync(area views.Rect) tea.Cmd {
	t.task.sync()
	isNewTask := t.files.sync()
	if isNewTask && t.set.Focus != previewPane { // a first pin makes a first result, and must not move the cursor
		t.preview.WasMoved = false
	}
	if t.Tab != shell.RetrieveTab {
		return nil
	}
	if t.set.Focus == filesPane {
		t.visiting, t.jumps = "", nil
	}
	cmd := tea.Batch(t.preview.sync(), t.why.sync())
	if t.showsTree() {
		cmd = tea.Batch(cmd, t.tree.sync())
	}
	t.area = area
	_, area = area.Above(area.Height - t.needsRows())
	t.set.Place(area, t.layout(area))
	return cmd
}

// IsBusy reports whether a pane is loading.
func (t *Tab) IsBusy() bool {
	return t.preview.loading.Running() || t.why.loading.Running() || t.tree.loading.Running() || t.lookingUp.Running()
}

// needsRows is the height of the checklist, which a very low window does without.
func (t *Tab) needsRows() int {
	if t.area.Height < minHeightForNeeds {
		return 0
	}
	return 1
}

func (t *Tab) layout(area views.Rect) []views.Rect {
	places := make([]views.Rect, len(t.set.Panes))
	if area.Width >= sideBySideWidth {
		left, right := area.Beside(max(area.Width/2, min(area.Width-previewWidth, maxListWidth)))
		places[filesPane], places[loopPane] = left.Above(t.lowerHeight(loopPane, area))
		places[previewPane], places[whyPane] = right.Above(t.lowerHeight(whyPane, area))
		return places
	}
	// One pane below the list is open, and the others are folded to a row.
	open, openHeight := previewPane, (area.Height-2)/2
	if t.set.Focus != filesPane {
		open, openHeight = t.set.Focus, (area.Height-2)*2/3
	}
	for pane := whyPane; pane > filesPane; pane-- {
		height := 1
		if pane == open {
			height = openHeight
		}
		area, places[pane] = area.Above(height)
	}
	places[filesPane] = area
	return places
}

// lowerHeight is the height of a pane below the list or the preview. It grows while it has the keyboard.
func (t *Tab) lowerHeight(pane int, area views.Rect) int {
	if t.set.Focus == pane {
		return min(area.Height*55/100, 22)
	}
	return min(max(area.Height*35/100, 6), 15)
}

// IsTyping reports whether letters are text.
func (t *Tab) IsTyping() bool { return t.task.hasKeyboard }

// Type gives the task line a key that no binding took. A paste outside the line is a new task.
func (t *Tab) Type(msg tea.KeyMsg) tea.Cmd {
	if !t.task.hasKeyboard {
		t.EditTask()
		t.task.set("")
	}
	return t.task.press(msg)
}

// TaskLine draws the row of the task, which the Pack tab shows too.
func (t *Tab) TaskLine(width int) views.Line { return t.task.view(width) }

// Point handles the mouse.
func (t *Tab) Point(msg tea.MouseMsg) tea.Cmd {
	cmd := t.set.Point(msg)
	if keys.IsClick(msg) && t.area.Has(msg.X, msg.Y) {
		return tea.Batch(cmd, t.LeaveTask())
	}
	return cmd
}

// View draws the tab in exactly its area.
func (t *Tab) View() views.Block {
	if t.Result == nil && len(t.files.list.Rows) == 0 && !t.showsTree() && t.visiting == "" {
		return views.Pane{Rows: t.Advice(t.area.Width-2, t.area.Height-2)}.Render(t.Theme, t.area.Width, t.area.Height)
	}
	checklist := views.Rows([]views.Line{t.needs.view(t.area.Width)}, t.area.Width, t.needsRows())
	return append(checklist, t.set.View(t.Theme, !t.task.hasKeyboard)...)
}
