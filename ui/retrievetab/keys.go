package retrievetab

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/actions"
	"ctxpan/ui/keys"
	"ctxpan/views"
)

// Keys returns the bindings that apply now, the most useful first, and the one that copies.
func (t *Tab) Keys() (bindings, last []keys.Binding) {
	if t.task.hasKeyboard {
		return t.taskKeys(), nil
	}
	switch {
	case t.set.Focus == filesPane && t.showsTree():
		bindings = slices.Concat(t.rowKeys(), t.treeKeys(), t.findKeys(), t.fileKeys())
	case t.set.Focus == filesPane:
		bindings = slices.Concat(t.rowKeys(), t.listKeys(), t.findKeys(), t.fileKeys())
	case t.set.Focus == previewPane:
		bindings = slices.Concat(t.previewKeys(), t.fileKeys(), t.findKeys())
	case t.set.Focus == loopPane:
		bindings = slices.Concat(t.loop.keys(), t.findKeys())
	default:
		bindings = t.findKeys()
	}
	bindings = slices.Insert(bindings, 2, t.set.NextKey()) // even a narrow footer says how to reach the other panes
	pack := actions.Pack{Session: t.Session}
	bindings = slices.Concat(bindings, t.steerKeys(), pack.Keys(), actions.Selection{Session: t.Session}.Keys(), t.moveKeys())
	return keys.After(t.lookingUp.Running, bindings...), keys.After(t.lookingUp.Running, pack.CopyKey())
}

// Help returns the tab's sections of the help page.
func (t *Tab) Help() []keys.Group {
	pack := actions.Pack{Session: t.Session}
	return []keys.Group{
		keys.Section("Files", t.rowKeys(), t.listKeys(), t.findKeys()),
		keys.Section("The pack", []keys.Binding{pack.CopyKey()}, pack.Keys()),
		keys.Section("Preview", t.previewKeys()),
		keys.Section("The current file", t.fileKeys()),
		keys.Section("The loop", t.steerKeys(), t.loop.keys()),
		keys.Section("The tree", t.treeKeys()),
		keys.Section("The selection", actions.Selection{Session: t.Session}.Keys()),
		keys.Section("Typing the task", t.taskKeys()),
		keys.Section("Moving", []keys.Binding{t.set.NextKey()}, t.moveKeys()),
		legend(),
	}
}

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

// rowKeys work in the list and in the tree.
func (t *Tab) rowKeys() []keys.Binding {
	var pin, exclude string // the footer offers what the row under the cursor can take
	row := t.current()
	switch {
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
	choose := rowActions{actions.File{Session: t.Session}}
	return []keys.Binding{
		keys.On("space", pin, "pin or unpin", keys.With(choose.togglePin, row)),
		keys.On("x", exclude, "exclude, or let back in", keys.With(choose.toggleExclude, row)),
		keys.On("X", "", "exclude a folder above it", t.onFile(t.files.excludeFolder)),
	}
}

func (t *Tab) listKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("enter l right", "", "go to its lines", keys.With(t.focus, previewPane)),
		keys.On("=", "", "sort by rank again", keys.Do(t.files.sort)),
	}
}

func (t *Tab) treeKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("enter l right", "open", "open a folder, or go to a file's lines", keys.Do(func() {
			if t.tree.current().IsFolder() {
				t.tree.toggleFolder()
			} else {
				t.set.Focus = previewPane
			}
		})),
		keys.On("h left", "", "close the folder, or go to the one above", keys.Do(t.tree.leave)),
	}
}

func (t *Tab) findKeys() []keys.Binding {
	treeHint := "tree"
	if t.showsTree() {
		treeHint = "list"
	}
	return []keys.Binding{
		keys.On("f ctrl+p", "find", "find files, @definitions or /text", keys.With(t.find, "")),
		keys.On("D", "", "find definitions", keys.With(t.find, definitionPrefix)),
		keys.On("T", treeHint, "the project's tree, or the list", keys.Do(t.toggleTree)),
	}
}

// fileKeys work in the list, the tree and the preview.
func (t *Tab) fileKeys() []keys.Binding {
	return keys.After(t.preview.isLoadingFile,
		keys.On("u", "uses", "list the uses of the name or definition", t.onLines(t.listUses)),
		keys.On("c", "callers", "pin the definition's callers", t.onLines(keys.With(t.pinRelated, callers))),
		keys.On("m", "", "pin the definitions that it uses", t.onLines(keys.With(t.pinRelated, callees))),
		keys.On("t", "tests", "pin its tests", t.onLines(keys.With(t.pinRelated, tests))),
		keys.On("d", "detail", "whole, regions, outline, automatic", t.onFile(actions.File{Session: t.Session}.NextDetail)),
		keys.On("e", "edit", "open $EDITOR at the line", t.onFile(t.preview.edit)),
	)
}

func (t *Tab) previewKeys() []keys.Binding {
	p, pin, drop := t.preview, "pin", "drop"
	if p.isOn(p.Code.Pinned) {
		pin = "unpin"
	}
	if p.isOn(p.Code.Omitted) {
		drop = "let back in"
	}
	return keys.After(p.isLoadingFile,
		keys.On("space", pin, "pin the definition or range, or unpin", t.onLines(p.togglePin)),
		keys.On("x", drop, "drop it from the pack, or let it back in", t.onLines(p.toggleOmit)),
		keys.On("enter", "definition", "go to the name's definition", t.onLines(t.goToDefinition)),
		keys.On("v V", "", "start a range of lines", t.onLines(keys.Do(p.toggleRange))),
		keys.On("l right", "", "next name", keys.Do(func() { p.stepName(1) })),
		keys.On("h left", "", "previous name, then back", keys.Do(func() {
			if moved := p.stepName(-1); !moved {
				t.back()
			}
		})),
	)
}

func (t *Tab) steerKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("r", "cycle", "run one more cycle", t.loop.runCycle),
		keys.On("[", "", "look at the cycle before", keys.With(t.files.stepCycle, -1)),
		keys.On("]", "", "look at the cycle after", keys.With(t.files.stepCycle, 1)),
		keys.On("!", "", "chase the first open need", t.needs.chaseFirst),
		keys.On("W", "", "waive the first open need", t.needs.waiveFirst),
		keys.On("U", "", "the job needs every use of a name", func() tea.Cmd { return t.needs.askUses(t.likeliestName()) }),
		keys.On("L", "", "the job adds something like a name", func() tea.Cmd { return t.needs.askLike(t.likeliestName()) }),
		keys.On("a", "add term", "add a term", t.loop.askTerm),
		keys.On("p", "path", "add a path pattern", t.loop.askPattern),
	}
}

func (t *Tab) moveKeys() []keys.Binding {
	inText, moves := append(t.preview.StepKeys(), t.preview.SearchKey()), t.set.Keys()
	if t.set.Focus == previewPane {
		moves = keys.After(t.preview.isLoadingFile, moves...)
	}
	return slices.Concat(keys.After(t.preview.isLoadingFile, inText...), moves, []keys.Binding{keys.On("esc", "", "back", keys.Do(t.back))})
}

// back leaves whatever was entered last.
func (t *Tab) back() {
	switch {
	case t.preview.anchor > 0:
		t.preview.anchor = 0
	case len(t.jumps) > 0:
		t.goBack()
	case t.preview.Code.Search != nil:
		t.preview.Code.Search = nil
	case t.set.Zoomed:
		t.set.Zoomed = false
	case t.set.Focus == filesPane && t.showsTree():
		t.toggleTree()
	default:
		t.set.Focus = filesPane
	}
}

// onFile guards an action that needs a file under the cursor.
func (t *Tab) onFile(act func(path string) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if row := t.current(); row.IsFile {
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
		{"●", "pinned whole, or added by you"}, {"◆", "pinned lines"}, {"▌", "packed lines"}, {"╎", "lines that the model has already"},
		{"✕", "excluded, dropped or waived"},
		{"▲ ▼ new", "movement since the cycle before"}, {"+", "a term or path that the loop learned"}, {"! ○ ✓", "critical, open or closed"},
	} {
		group.Bindings = append(group.Bindings, keys.Binding{Binding: key.NewBinding(key.WithKeys(mark[0]), key.WithHelp(mark[0], mark[1]))})
	}
	return group
}
