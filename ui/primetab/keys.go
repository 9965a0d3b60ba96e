package primetab

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/ui/keys"
	"ctxpan/ui/shell"
)

// Keys returns the bindings, the most useful first, and the one that copies.
func (t *Tab) Keys() (bindings, last []keys.Binding) {
	bindings = slices.Concat(t.primeKeys(), t.diffKeys(), []keys.Binding{t.set.NextKey()}, t.set.Keys())
	if len(t.list.files) == 0 { // the footer offers only what can help
		for i, binding := range bindings {
			if binding.Hint != "since" {
				bindings[i].Hint = ""
			}
		}
	}
	return bindings, []keys.Binding{t.copyKey()}
}

// Help returns the tab's sections of the help page.
func (t *Tab) Help() []keys.Group {
	return []keys.Group{
		keys.Section("The prime", []keys.Binding{t.copyKey()}, t.primeKeys()),
		keys.Section("The diff", t.diffKeys()),
		keys.Section("Moving", []keys.Binding{t.set.NextKey()}, t.set.Keys()),
	}
}

func (t *Tab) copyKey() keys.Binding {
	return keys.On("y", "copy", "copy it", keys.With(t.send, shell.Destination{}))
}

func (t *Tab) primeKeys() []keys.Binding {
	return append([]keys.Binding{
		keys.On("w", "write", "write it to a file", t.askFile),
		keys.On("x", "leave out", "leave the file out, or let it back in", t.toggleFile),
		keys.On("X", "", "leave out all, or none", t.toggleAll),
		keys.On("S", "since", "show the changes since something else", t.askBase),
		keys.On("d", "", "whole files or hunks", t.toggleHunks),
		keys.On("ctrl+l", "", "compare again", t.refresh),
	}, t.BudgetKeys(t.budget(), t.setBudget)...)
}

func (t *Tab) diffKeys() []keys.Binding {
	return []keys.Binding{
		keys.On("n }", "hunk", "next hunk", keys.With(t.goToHunk, 1)),
		keys.On("N {", "", "previous hunk", keys.With(t.goToHunk, -1)),
		keys.On("|", "side by side", "side by side, or unified", keys.Do(t.diff.toggleSides)),
		keys.On("E", "unfold", "open all folds, or close them", keys.Do(t.diff.toggleFolds)),
		keys.On("enter l right", "", "go to the diff, then open a fold", keys.Do(t.enter)),
		keys.On("esc h left", "", "back to the list", keys.Do(func() { t.set.Focus, t.set.Zoomed = listPane, false })),
	}
}

func (t *Tab) enter() {
	if t.set.Focus == diffPane {
		t.diff.openFold(t.diff.Top, t.diff.lastShown())
	}
	t.set.Focus = diffPane
}

func (t *Tab) toggleHunks() tea.Cmd {
	t.options.Request.Hunks = !t.options.Request.Hunks
	return t.refresh()
}

func (t *Tab) budget() int {
	if t.options.Pack.Window > 0 && t.prime != nil {
		return t.prime.Pack.Budget
	}
	return t.options.Pack.Budget
}

func (t *Tab) setBudget(budget int) tea.Cmd {
	t.options.Pack.Budget, t.options.Pack.Window = budget, 0
	return t.refresh()
}

// goToHunk goes to the next change, or with -1 the one before, and from a file's last on into the next file.
func (t *Tab) goToHunk(direction int) tea.Cmd {
	if moved := t.diff.stepHunk(direction); moved {
		return nil
	}
	for at := t.list.scroll.Cursor + direction; 0 <= at && at < len(t.list.files); at += direction {
		if file := t.list.files[at]; file.Added+file.Removed > 0 {
			t.list.scroll.Cursor = at
			cmd := t.diff.show(file)
			hunks := t.diff.Hunks()
			if direction < 0 {
				slices.Reverse(hunks)
			}
			t.diff.showHunk(hunks[0])
			return cmd
		}
	}
	return t.Say("no more changes that way")
}
