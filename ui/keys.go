package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/xref"
	"ctxpan/views"
)

// action is a key and what it does. The footer and the help page are made from these.
type action struct {
	key.Binding
	hint string // its name in the footer; empty to leave it to the help page
	run  func(*model) tea.Cmd
}

// on binds keys, separated by spaces. The first is the one that is shown.
func on(keys, hint, help string, run func(*model) tea.Cmd) action {
	names := strings.Fields(keys)
	shown := names[0]
	if at := slices.Index(names, "space"); at >= 0 {
		names[at] = " "
	}
	return action{key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, help)), hint, run}
}

func taskKeys() []action {
	return []action{
		on("enter esc tab", "to the files", "go to the files", goTo(filesPane)),
		on("ctrl+r", "past tasks", "recall a past task", (*model).recallTask),
		on("ctrl+o", "open", "open a selection", (*model).openSaved),
		on("ctrl+g", "editor", "edit all its lines in $EDITOR", (*model).editWholeTask),
		on("ctrl+u", "clear", "clear it", func(m *model) tea.Cmd { return m.setTask("") }),
		on("down ctrl+n", "", "next file", step(1, 0)),
		on("up ctrl+p", "", "previous file, or past tasks", func(m *model) tea.Cmd {
			if m.chosen.Task == "" {
				return m.recallTask()
			}
			return step(-1, 0)(m)
		}),
	}
}

func (m *model) fileKeys() []action {
	var pin, exclude string // the footer offers what the row under the cursor can take
	switch row, exists := m.row(); {
	case !exists:
	case row.Standing == views.Excluded:
		exclude = "let back in"
	case row.Standing == views.Ranked:
		pin, exclude = "pin", "exclude"
	case row.Standing == views.Missing:
		pin = "unpin"
	default:
		pin, exclude = "unpin", "exclude"
	}
	return []action{
		on("space", pin, "pin or unpin", (*model).togglePin),
		on("x", exclude, "exclude, or let back in", (*model).toggleExclude),
		on("X", "", "exclude a folder above it", onFile((*model).excludeFolder)),
		on("enter l right", "", "go to its lines", goTo(previewPane)),
		on("/", "", "edit the task", (*model).editTask),
	}
}

// currentFileKeys work in the list and in the preview.
func currentFileKeys() []action {
	return []action{
		on("d", "detail", "whole, regions, outline, automatic", onFile((*model).nextDetail)),
		on("D", "", "find a definition to pin", onLines((*model).findDefinition)),
		on("m", "", "pin what it imports", bringIn(xref.Imports)),
		on("c", "callers", "pin its callers", bringIn(xref.Callers)),
		on("t", "tests", "pin its tests", bringIn(xref.Tests)),
		on("e", "edit", "open $EDITOR at the line", onFile((*model).editFile)),
	}
}

func previewKeys() []action {
	return append([]action{
		on("space", "pin", "pin the definition or range, or unpin", onLines((*model).togglePinnedLines)),
		on("v V", "range", "start a range of lines", onLines((*model).markRange)),
		on("l right", "", "scroll right", slide(1)),
		on("h left", "", "scroll left, then back to the files", func(m *model) tea.Cmd {
			if m.preview.Left == 0 {
				return m.focusOn(filesPane)
			}
			return slide(-1)(m)
		}),
	}, textKeys()...)
}

func (m *model) loopKeys() []action {
	verbs := map[views.Handle]string{views.Droppable: "drop", views.Restorable: "restore", views.Removable: "remove", views.Chasable: "chase"}
	return []action{
		on("space x enter", verbs[m.item().Handle], "drop it, chase a gap, or take back", (*model).toggleItem),
		on("l right", "next", "next item", stepItem(1)),
		on("h left", "", "previous item", stepItem(-1)),
	}
}

func steerKeys() []action {
	return []action{
		on("r", "cycle", "run one more cycle", (*model).runCycle),
		on("f ctrl+p", "find", "find any file and pin it", (*model).findFile),
		on("[", "", "look at the cycle before", stepCycle(-1)),
		on("]", "", "look at the cycle after", stepCycle(1)),
		on("a", "add term", "add a term", (*model).askTerm),
		on("p", "path", "add a path pattern", (*model).askPattern),
	}
}

func packKeys() []action {
	return []action{
		on("w", "write", "write it to a file", (*model).writePack),
		on("b", "budget", "set the budget", (*model).askBudget),
		on(">", "", "a larger budget", stepBudget(1)),
		on("<", "", "a smaller budget", stepBudget(-1)),
		on("F", "format", "choose the format", (*model).chooseFormat),
		on("B", "", "context only, or all sections", (*model).toggleBare),
	}
}

func accountKeys() []action {
	return []action{
		on("enter", "show file", "show the file in Retrieve", onEntry(openTab(RetrieveTab))),
		on("space", "pin", "pin or unpin", onEntry((*model).togglePin)),
		on("x", "exclude", "exclude", onEntry((*model).toggleExclude)),
		on("d", "detail", "whole, regions, outline, automatic", onEntry(onFile((*model).nextDetail))),
	}
}

func textKeys() []action {
	return append([]action{on("/", "search", "search the text", (*model).askSearch)}, matchKeys()...)
}

func matchKeys() []action {
	return []action{on("n", "", "next match, or region", next(1)), on("N", "", "previous match, or region", next(-1))}
}

func selectionKeys() []action {
	return []action{
		on("z", "undo", "undo", (*model).undo),
		on("Z", "", "redo", (*model).redo),
		on("i", "task", "edit the task", (*model).editTask),
		on("I", "", "choose the intent", (*model).chooseIntent),
		on("R", "", "choose the role", (*model).chooseRole),
		on("s", "save", "save under a name", (*model).askName),
		on("o ctrl+o", "", "open a saved or earlier one", (*model).openSaved),
		on("ctrl+r", "", "recall a past task", (*model).recallTask),
		on("C", "", "clear, and start on a new task", (*model).startAfresh),
		on("A", "", "make pins and excludes active for agents", (*model).askShare),
	}
}

func cursorKeys() []action {
	return []action{
		on("j down", "", "down", step(1, 0)), on("k up", "", "up", step(-1, 0)),
		on("pgdown", "", "a page down", step(0, 1)), on("pgup", "", "a page up", step(0, -1)),
		on("g home", "", "to the top", step(-far, 0)), on("G end", "", "to the bottom", step(far, 0)),
	}
}

func paneKeys() []action {
	return []action{
		on("tab", "pane", "next pane", nextPane(1)), on("shift+tab", "", "previous pane", nextPane(-1)),
		on("ctrl+d", "", "scroll the text down", scrollText(1)), on("ctrl+u", "", "scroll the text up", scrollText(-1)),
		on("}", "", "next region", func(m *model) tea.Cmd { return m.nextRegion(1) }),
		on("{", "", "previous region", func(m *model) tea.Cmd { return m.nextRegion(-1) }),
		on("+", "", "fill the screen with the pane", func(m *model) tea.Cmd { m.zoomed = !m.zoomed; return nil }),
		on("esc", "", "back", (*model).back),
	}
}

func appKeys() []action {
	var actions []action
	for tab, name := range tabNames() {
		actions = append(actions, on(string(rune('1'+tab)), "", "the "+name+" tab", openTab(Tab(tab))))
	}
	return append(actions, on("M", "", "switch the mouse off or on", (*model).toggleMouse))
}

func copyKey() action { return on("y", "copy", "copy it", (*model).copyPack) }

// lastKeys end the footer, whatever else has to give way.
func (m *model) lastKeys() []action {
	quit := on("q", "quit", "quit; the selection is kept", (*model).quit)
	if m.options.WantsPack {
		quit = on("q", "done", "hand over the pack and quit", (*model).quit)
	}
	return []action{on("?", "help", "this page", func(m *model) tea.Cmd { m.help = &views.Scroll{}; return nil }), quit}
}

func signalKeys() []action {
	return []action{
		on("ctrl+c", "", "quit at once", (*model).abandon),
		on("ctrl+z", "", "suspend", func(*model) tea.Cmd { return tea.Suspend }),
	}
}

func (m *model) dialogKeys() []action {
	actions := []action{on("enter", "confirm", "", (*model).accept), on("esc", "cancel", "", (*model).dismiss)}
	if m.dialog.current().remove != nil {
		actions = append(actions, on("ctrl+x", "delete", "", (*model).deleteChoice))
	}
	if m.dialog.input == nil {
		return slices.Concat(actions, cursorKeys(), []action{on("q", "", "", (*model).dismiss)})
	}
	return append(actions, on("down ctrl+n tab", "", "", step(1, 0)), on("up ctrl+p shift+tab", "", "", step(-1, 0)),
		on("pgdown", "", "", step(0, 1)), on("pgup", "", "", step(0, -1)))
}

// keys returns the actions that apply now, the most particular first, and those that end the footer.
func (m *model) keys() (actions, last []action) {
	switch {
	case m.dialog != nil:
		return m.dialogKeys(), nil
	case m.help != nil:
		return slices.Concat([]action{on("esc ? q", "close", "", (*model).dismiss), on("j", "scroll", "", step(1, 0))}, cursorKeys(), appKeys()), nil
	case m.tab == PrimeTab && m.prime.Typing():
		return nil, nil
	case m.tab == PrimeTab:
		return appKeys(), m.lastKeys()
	case m.focus == taskPane:
		return taskKeys(), []action{on("ctrl+c", "quit", "", (*model).abandon)}
	}
	switch m.focus {
	case filesPane:
		actions = slices.Concat(m.fileKeys(), steerKeys(), currentFileKeys(), matchKeys())
	case previewPane:
		actions = slices.Concat(previewKeys(), currentFileKeys(), steerKeys())
	case loopPane:
		actions = slices.Concat(m.loopKeys(), steerKeys())
	case whyPane:
		actions = steerKeys()
	case accountPane:
		actions = slices.Concat(packKeys(), accountKeys(), textKeys())
	case textPane:
		actions = textKeys()
	}
	if m.focus != accountPane {
		actions = append(actions, packKeys()...)
	}
	actions = slices.Insert(actions, 2, paneKeys()[0]) // even a narrow footer says how to reach the other panes
	return slices.Concat(actions, selectionKeys(), paneKeys()[1:], cursorKeys(), appKeys()), append([]action{copyKey()}, m.lastKeys()...)
}

func (m *model) helpLines() []views.Line {
	group := func(title string, actions ...[]action) views.KeyGroup {
		group := views.KeyGroup{Title: title}
		for _, a := range slices.Concat(actions...) {
			group.Bindings = append(group.Bindings, a.Binding)
		}
		return group
	}
	groups := []views.KeyGroup{
		group("Files", m.fileKeys(), currentFileKeys()), group("The pack", []action{copyKey()}, packKeys()), group("Preview", previewKeys()),
		group("The loop", steerKeys(), m.loopKeys()), group("The selection", selectionKeys()), group("Typing the task", taskKeys()),
		group("Pack tab", accountKeys(), textKeys()), group("Moving", paneKeys(), cursorKeys()), group("The app", appKeys(), m.lastKeys(), signalKeys()),
	}
	if prime := (views.KeyGroup{Title: "Prime tab", Bindings: m.prime.Keys()}); m.tab == PrimeTab {
		groups = []views.KeyGroup{prime, groups[len(groups)-1]}
	} else {
		groups = append(groups, views.Legend())
	}
	return views.Help(m.theme, groups, m.width-2)
}

func goTo(p pane) func(*model) tea.Cmd { return func(m *model) tea.Cmd { return m.focusOn(p) } }

func tabNames() []string { return []string{"Retrieve", "Pack", "Prime"} }

func openTab(tab Tab) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		m.show(tab)
		return nil
	}
}
