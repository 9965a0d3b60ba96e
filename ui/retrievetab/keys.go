package retrievetab

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/xref"
	"ctxpan/ui/actions"
	"ctxpan/ui/keys"
	"ctxpan/views"
)

func (t *Tab) taskKeys() []keys.Binding {
	selection := actions.Selection{Session: t.Session}
	return []keys.Binding{
		keys.On("enter esc tab", "to the files", "go to the files", t.LeaveTask),
		keys.On("ctrl+r", "past tasks", "recall a past task", selection.RecallTask),
		keys.On("ctrl+o", "open", "open a selection", selection.OpenSaved),
		keys.On("ctrl+g", "editor", "edit all its lines in $EDITOR", t.task.editAll),
		keys.On("ctrl+u", "clear", "clear it", keys.With(t.SetTask, "")),
		keys.On("down ctrl+n", "", "next file", keys.Do(func() { t.files.Move(1) })),
		keys.On("up ctrl+p", "", "previous file, or past tasks", func() tea.Cmd {
			if t.Chosen.Task == "" {
				return selection.RecallTask()
			}
			t.files.Move(-1)
			return nil
		}),
	}
}

func (t *Tab) listKeys() []keys.Binding {
	var pin, exclude string // the footer offers what the row under the cursor can take
	switch row := t.files.current(); {
	case row.Path == "":
	case row.Standing == views.Excluded:
		exclude = "let back in"
	case row.Standing == views.Ranked:
		pin, exclude = "pin", "exclude"
	case row.Standing == views.Missing:
		pin = "unpin"
	default:
		pin, exclude = "unpin", "exclude"
	}
	return []keys.Binding{
		keys.On("space", pin, "pin or unpin", t.files.togglePin),
		keys.On("x", exclude, "exclude, or let back in", t.files.toggleExclude),
		keys.On("X", "", "exclude a folder above it", t.onFile(t.files.excludeFolder)),
		keys.On("enter l right", "", "go to its lines", keys.With(t.focus, previewPane)),
		keys.On("/", "", "edit the task", t.EditTask),
	}
}

// fileKeys work in the list and in the preview.
func (t *Tab) fileKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("d", "detail", "whole, regions, outline, automatic", t.onFile(actions.File{Session: t.Session}.NextDetail)),
		keys.On("D", "", "find a definition to pin", t.onLines(t.preview.findDefinition)),
		keys.On("m", "", "pin what it imports", t.pinRelated(xref.Imports)),
		keys.On("c", "callers", "pin its callers", t.pinRelated(xref.Callers)),
		keys.On("t", "tests", "pin its tests", t.pinRelated(xref.Tests)),
		keys.On("e", "edit", "open $EDITOR at the line", t.onFile(t.preview.edit)),
	}
}

func (t *Tab) previewKeys() []keys.Binding {
	p := t.preview
	return []keys.Binding{
		keys.On("space", "pin", "pin the definition or range, or unpin", t.onLines(p.togglePin)),
		keys.On("v V", "range", "start a range of lines", t.onLines(keys.Do(p.toggleRange))),
		keys.On("l right", "", "scroll right", keys.Do(func() { p.slide(1) })),
		keys.On("h left", "", "scroll left, then back to the files", func() tea.Cmd {
			if p.Code.Left == 0 {
				return t.focus(filesPane)
			}
			p.slide(-1)
			return nil
		}),
		p.SearchKey(),
	}
}

func (t *Tab) steerKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("r", "cycle", "run one more cycle", t.loop.runCycle),
		keys.On("f ctrl+p", "find", "find any file and pin it", t.findFile),
		keys.On("[", "", "look at the cycle before", keys.With(t.files.stepCycle, -1)),
		keys.On("]", "", "look at the cycle after", keys.With(t.files.stepCycle, 1)),
		keys.On("a", "add term", "add a term", t.loop.askTerm),
		keys.On("p", "path", "add a path pattern", t.loop.askPattern),
	}
}

func (t *Tab) moveKeys() []keys.Binding {
	return slices.Concat(t.preview.StepKeys(), t.set.Keys(), []keys.Binding{keys.On("esc", "", "back", keys.Do(t.back))})
}

// back leaves whatever was entered last.
func (t *Tab) back() {
	switch {
	case t.preview.anchor > 0:
		t.preview.anchor = 0
	case t.preview.Code.Search != nil:
		t.preview.Code.Search = nil
	case t.set.Zoomed:
		t.set.Zoomed = false
	default:
		t.set.Focus = filesPane
	}
}

// onFile guards an action that needs a file under the cursor.
func (t *Tab) onFile(act func(path string) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if row := t.files.current(); row.File != nil {
			return act(row.Path)
		}
		return t.Say("there is no file under the cursor")
	}
}

// onLines guards an action that needs text in the preview.
func (t *Tab) onLines(act func() tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if len(t.preview.Code.Text) == 0 {
			return t.Say("there are no lines here")
		}
		return act()
	}
}

// legend explains the marks, in the form of a group of keys.
func legend() keys.Group {
	group := keys.Group{Title: "Marks"}
	for _, mark := range [][2]string{
		{"●", "pinned whole, or added by you"}, {"◆", "pinned lines"}, {"▌", "packed lines"}, {"✕", "excluded, or dropped"},
		{"▲ ▼ new", "movement since the cycle before"}, {"+", "a term or path that the loop learned"}, {"! ○ ✓", "a critical, open or closed gap"},
	} {
		group.Bindings = append(group.Bindings, keys.Binding{Binding: key.NewBinding(key.WithKeys(mark[0]), key.WithHelp(mark[0], mark[1]))})
	}
	return group
}
