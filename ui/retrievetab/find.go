package retrievetab

import (
	"fmt"
	"path"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/glob"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/engine/xref"
	"ctxpan/index/text"
	"ctxpan/ui/actions"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
)

func (t *Tab) findFile() tea.Cmd {
	pin := func(name string) tea.Cmd {
		t.Confirm("pinned " + name)
		return tea.Batch(actions.File{Session: t.Session}.Pin(name), t.AfterSearch(keys.Do(func() { t.files.reveal(name) })))
	}
	return t.Open(dialog.Finder("Pin a file", "This project has no text files.", dialog.Fuzzy(func() ([]dialog.Choice, error) {
		paths, err := t.Engine.Paths(t.Ctx)
		choices := make([]dialog.Choice, len(paths))
		for i, name := range paths {
			choices[i] = dialog.Choice{Label: name, IsPath: true, Run: keys.With(pin, name)}
		}
		return choices, err
	})))
}

// pinRelated makes an action that pins the lines which tie the closest related files to the current one.
func (t *Tab) pinRelated(relation xref.Relation) func() tea.Cmd {
	return t.onFile(func(name string) tea.Cmd {
		pins, excludes := t.Chosen.Pins, slices.Concat(t.Engine.Settings.Exclude, t.Chosen.Excludes)
		query := xref.RelatedQuery{Path: name, Relation: relation, Focus: t.linesOfInterest(), Wanted: func(path string) bool {
			return !glob.Matches(excludes, path) && !isPinned(pins, path)
		}}
		return t.Later(func() job.Reply {
			places, more, err := t.Engine.Relatives(t.Ctx, query)
			return func() tea.Cmd {
				if err != nil {
					return t.Warn(err.Error())
				}
				return t.pinPlaces(fmt.Sprintf("%s of %s", relation, path.Base(name)), places, more)
			}
		})
	})
}

// linesOfInterest returns the lines of the current file that the user seems to care about.
func (t *Tab) linesOfInterest() []text.Range {
	row := t.files.current()
	if t.set.Focus == previewPane && t.preview.doc != nil && t.preview.path == row.Path {
		return []text.Range{t.preview.target()}
	}
	if pinned := pinnedLines(t.Chosen, row.Path); pinned != nil {
		return pinned
	}
	return row.File.Best
}

func (t *Tab) pinPlaces(what string, places []xref.Place, more int) tea.Cmd {
	if len(places) == 0 {
		return t.Say("found no " + what + " left to pin")
	}
	message := fmt.Sprintf("pinned %s from the %s", text.Plural(len(places), "place"), what)
	if more > 0 {
		message += fmt.Sprintf(" · again for %d more", more)
	}
	t.Confirm(message)
	return t.Change(func(c *selection.Selection) {
		for _, place := range places {
			c.Pin(selection.Pinned(retrieve.Pin(place)))
		}
	})
}
