package actions

import (
	"path"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/selection"
	"ctxpan/ui/session"
)

// File pins, excludes and shapes one file.
type File struct{ *session.Session }

// IsPinned reports whether a pin is on the file, on lines of it, or on a folder above it.
func (f File) IsPinned(name string) bool {
	return slices.ContainsFunc(f.Chosen.Pins, func(pin selection.Pin) bool { return !pin.Missing && pin.Covers(name) })
}

// Pin pins a whole file or folder.
func (f File) Pin(name string) tea.Cmd {
	return f.Change(func(c *selection.Selection) { c.Pin(selection.Pin{Path: name}) })
}

// Unpin removes the pins that cover a file, or the missing pin of that name.
func (f File) Unpin(name string) tea.Cmd {
	return f.Change(func(c *selection.Selection) {
		c.Pins = slices.DeleteFunc(c.Pins, func(pin selection.Pin) bool {
			if pin.Missing {
				return pin.String() == name
			}
			return pin.Covers(name)
		})
	})
}

// TogglePin pins a file, or unpins it.
func (f File) TogglePin(name string) tea.Cmd {
	if f.IsPinned(name) {
		return f.Unpin(name)
	}
	return f.Pin(name)
}

// Exclude rules out one file.
func (f File) Exclude(name string) tea.Cmd { return f.ExcludeGlob(glob.Exactly(name)) }

// ExcludeGlob rules out what a glob matches.
func (f File) ExcludeGlob(glob string) tea.Cmd {
	f.Say("excluded " + strings.TrimPrefix(glob, "/") + " · z undoes")
	return f.Change(func(c *selection.Selection) { c.Exclude(glob) })
}

// Readmit takes back an exclude.
func (f File) Readmit(glob string) tea.Cmd {
	return f.Change(func(c *selection.Selection) { c.Excludes = selection.Without(c.Excludes, glob) })
}

// NextDetail steps through the ways to pack a file.
func (f File) NextDetail(name string) tea.Cmd {
	details := []pack.Detail{pack.Auto, pack.Whole, pack.Regions, pack.Outline}
	words := []string{"as the ranking decides", "the whole file", "its best regions", "its outline"}
	next := (slices.Index(details, f.Chosen.Details[name]) + 1) % len(details)
	f.Say(path.Base(name) + ": " + words[next])
	return f.Change(func(c *selection.Selection) { c.SetDetail(name, details[next]) })
}
