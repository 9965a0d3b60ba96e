// Package retrievetab is the Retrieve tab: the task, the ranked files, a preview, the loop's cycles, and why a file ranks.
package retrievetab

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/actions"
	"ctxpan/ui/keys"
	"ctxpan/ui/panes"
	"ctxpan/ui/session"
	"ctxpan/ui/shell"
	"ctxpan/views"
)

// Below this width the panes are stacked.
const sideBySideWidth = 110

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
	preview *preview
	loop    *loop
}

// New returns the tab. With nothing to search for, the task line has the keyboard.
func New(s *session.Session) *Tab {
	t := &Tab{Session: s, task: newTaskLine(s), files: &fileList{Session: s}}
	t.preview = newPreview(s, t.files)
	t.loop = &loop{Session: s, files: t.files}
	t.set.Panes = []panes.Pane{t.files, t.preview, t.loop, &why{theme: s.Theme, files: t.files}}
	t.task.hasKeyboard = s.Tab == shell.RetrieveTab && !s.Chosen.AsksAnything()
	return t
}

// Enter is called when the user opens the tab.
func (t *Tab) Enter() tea.Cmd { return t.focus(filesPane) }

// EditTask opens the tab, and gives the task line the keyboard.
func (t *Tab) EditTask() tea.Cmd {
	t.Tab, t.set.Focus, t.task.hasKeyboard = shell.RetrieveTab, filesPane, true
	return nil
}

// ShowFile opens the tab, with the cursor on a file.
func (t *Tab) ShowFile(path string) tea.Cmd {
	t.Tab = shell.RetrieveTab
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
	if isNewTask := t.files.sync(); isNewTask {
		t.preview.WasMoved = false
	}
	if t.Tab != shell.RetrieveTab {
		return nil
	}
	cmd := t.preview.sync()
	t.area = area
	t.set.Place(area, t.layout(area))
	return cmd
}

// IsBusy reports whether the preview is loading.
func (t *Tab) IsBusy() bool { return t.preview.loading.Running() }

func (t *Tab) layout(area views.Rect) []views.Rect {
	places := make([]views.Rect, len(t.set.Panes))
	if area.Width >= sideBySideWidth {
		left, right := area.Beside(area.Width * 48 / 100)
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
		return min(area.Height*45/100, 18)
	}
	return min(max(area.Height*30/100, 6), 13)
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
	if t.Result == nil && len(t.files.list.Rows) == 0 {
		return views.Pane{Rows: t.Advice(t.area.Width-2, t.area.Height-2)}.Render(t.Theme, t.area.Width, t.area.Height)
	}
	return t.set.View(t.Theme, !t.task.hasKeyboard)
}

// Keys returns the bindings that apply now, the most useful first, and the one that copies.
func (t *Tab) Keys() (bindings, last []keys.Binding) {
	if t.task.hasKeyboard {
		return t.taskKeys(), nil
	}
	switch t.set.Focus {
	case filesPane:
		bindings = slices.Concat(t.listKeys(), t.steerKeys(), t.fileKeys())
	case previewPane:
		bindings = slices.Concat(t.previewKeys(), t.fileKeys(), t.steerKeys())
	case loopPane:
		bindings = slices.Concat(t.loop.keys(), t.steerKeys())
	case whyPane:
		bindings = t.steerKeys()
	}
	bindings = slices.Insert(bindings, 2, t.set.NextKey()) // even a narrow footer says how to reach the other panes
	pack := actions.Pack{Session: t.Session}
	return slices.Concat(bindings, pack.Keys(), actions.Selection{Session: t.Session}.Keys(), t.moveKeys()), []keys.Binding{pack.CopyKey()}
}

// Help returns the tab's sections of the help page.
func (t *Tab) Help() []keys.Group {
	pack := actions.Pack{Session: t.Session}
	return []keys.Group{
		keys.Section("Files", t.listKeys(), t.fileKeys()),
		keys.Section("The pack", []keys.Binding{pack.CopyKey()}, pack.Keys()),
		keys.Section("Preview", t.previewKeys()),
		keys.Section("The loop", t.steerKeys(), t.loop.keys()),
		keys.Section("The selection", actions.Selection{Session: t.Session}.Keys()),
		keys.Section("Typing the task", t.taskKeys()),
		keys.Section("Moving", []keys.Binding{t.set.NextKey()}, t.moveKeys()),
		legend(),
	}
}
