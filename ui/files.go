package ui

import (
	"fmt"
	"path"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/engine/xref"
	"ctxpan/index/text"
	"ctxpan/ui/job"
	"ctxpan/views"
)

// listFiles makes the rows of the open cycle, and keeps the cursor on its file.
func (m *model) listFiles() {
	was, _ := m.row()
	var rows []views.FileRow
	standings := map[string]views.Standing{}
	for _, pin := range m.chosen.Pins {
		switch {
		case pin.Missing:
			rows = append(rows, views.FileRow{Path: pin.String(), Standing: views.Missing})
		case pin.Lines.Start > 0:
			standings[pin.Path] = views.PartlyPinned
		default:
			standings[pin.Path] = views.Pinned
		}
	}
	for _, row := range m.rankedRows() {
		row.Standing, row.Detail = standings[row.Path], m.chosen.Details[row.Path]
		if row.Standing == views.Ranked && row.File.IsPinned() && isPinned(m.chosen.Pins, row.Path) { // by its folder
			row.Standing = views.Pinned
		}
		if row.Standing != views.Ranked || !glob.Matches(m.chosen.Excludes, row.Path) {
			rows = append(rows, row)
		}
	}
	for _, glob := range m.chosen.Excludes {
		rows = append(rows, views.FileRow{Path: glob, Standing: views.Excluded})
	}
	m.files.Rows = rows
	if at := m.rowOf(was.Path); at >= 0 {
		m.files.Cursor = at
	}
}

func (m *model) rankedRows() []views.FileRow {
	if m.result == nil {
		return nil
	}
	files, packed, dropped := m.result.Cycles[m.cycle].Files, map[string]*pack.File{}, map[string]bool{}
	if m.isLastCycle() {
		files = m.result.Files
		for i, file := range m.result.Pack.Files {
			packed[file.Path] = &m.result.Pack.Files[i]
		}
		for _, path := range m.result.Pack.Dropped {
			dropped[path] = true
		}
	}
	places := map[string]int{}
	for place, file := range m.result.Cycles[max(m.cycle-1, 0)].Files {
		places[file.Path] = place
	}
	rows := make([]views.FileRow, len(files))
	for place, file := range files {
		rows[place] = views.FileRow{Path: file.Path, File: &files[place], Packed: packed[file.Path], NoRoom: dropped[file.Path]}
		if before, wasFound := places[file.Path]; wasFound {
			rows[place].Climb = before - place
		} else {
			rows[place].IsNew = m.cycle > 0 && place < len(m.result.Cycles[m.cycle].Files)
		}
	}
	return rows
}

func (m *model) isLastCycle() bool { return m.cycle == len(m.result.Cycles)-1 }

func isPinned(pins []selection.Pin, path string) bool {
	return slices.ContainsFunc(pins, func(pin selection.Pin) bool { return pin.Covers(path) })
}

func (m *model) row() (views.FileRow, bool) {
	if m.files.Cursor >= len(m.files.Rows) {
		return views.FileRow{}, false
	}
	return m.files.Rows[m.files.Cursor], true
}

func (m *model) rowOf(path string) int {
	return slices.IndexFunc(m.files.Rows, func(row views.FileRow) bool { return row.Path == path })
}

// onFile makes an action of something that needs a file under the cursor.
func onFile(act func(*model, views.FileRow) tea.Cmd) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		if row, _ := m.row(); row.File != nil {
			return act(m, row)
		}
		return m.say("there is no file under the cursor")
	}
}

func (m *model) togglePin() tea.Cmd {
	row, exists := m.row()
	if !exists || row.Standing == views.Excluded {
		return m.say("there is no file under the cursor: f finds one")
	}
	return m.change(func(s *selection.Selection) {
		if row.Standing == views.Ranked {
			s.Pin(selection.Pin{Path: row.Path})
			return
		}
		s.Pins = slices.DeleteFunc(s.Pins, func(pin selection.Pin) bool {
			return pin.Missing && pin.String() == row.Path || !pin.Missing && pin.Covers(row.Path)
		})
	})
}

func (m *model) toggleExclude() tea.Cmd {
	switch row, _ := m.row(); {
	case row.Standing == views.Excluded:
		return m.change(func(s *selection.Selection) { s.Excludes = selection.Without(s.Excludes, row.Path) })
	case row.Standing == views.Missing:
		return m.togglePin()
	case row.File != nil:
		return m.exclude(glob.Exactly(row.Path))
	}
	return nil
}

func (m *model) exclude(glob string) tea.Cmd {
	m.say("excluded " + strings.TrimPrefix(glob, "/") + " · z undoes")
	return m.change(func(s *selection.Selection) { s.Exclude(glob) })
}

func (m *model) excludeFolder(row views.FileRow) tea.Cmd {
	var choices []choice
	for dir := path.Dir(row.Path); dir != "."; dir = path.Dir(dir) {
		glob, listed := glob.Exactly(dir)+"/", 0
		for _, other := range m.files.Rows {
			if strings.HasPrefix(other.Path, dir+"/") {
				listed++
			}
		}
		choices = append(choices, choice{label: dir + "/", note: fmt.Sprintf("%d listed", listed), run: func() tea.Cmd { return m.exclude(glob) }})
	}
	if choices == nil {
		return m.say(row.Path + " is in no folder: x excludes the file")
	}
	return m.menu("Exclude a folder", choices, 0)
}

func (m *model) nextDetail(row views.FileRow) tea.Cmd {
	order := []pack.Detail{pack.Auto, pack.Whole, pack.Regions, pack.Outline}
	next := (slices.Index(order, row.Detail) + 1) % len(order)
	m.say(path.Base(row.Path) + ": " + []string{"as much as it earns", "the whole file", "its best regions", "its outline"}[next])
	return m.change(func(s *selection.Selection) { s.SetDetail(row.Path, order[next]) })
}

func (m *model) findFile() tea.Cmd {
	return m.pick(&dialog{title: "Pin a file", empty: "This project has no text files.", holdsPaths: true}, func() ([]choice, error) {
		paths, err := m.engine.Paths(m.ctx)
		choices := make([]choice, len(paths))
		for i, path := range paths {
			choices[i] = choice{label: path, run: func() tea.Cmd {
				m.confirm("pinned " + path)
				return tea.Batch(m.change(func(s *selection.Selection) { s.Pin(selection.Pin{Path: path}) }), m.afresh(func() tea.Cmd { return m.reveal(path) }))
			}}
		}
		return choices, err
	})
}

// reveal puts the cursor on a file of the list.
func (m *model) reveal(path string) tea.Cmd {
	if at := m.rowOf(path); at >= 0 {
		m.files.Cursor = at
	}
	return nil
}

// bringIn pins the lines that tie a file's closest relatives to it.
func bringIn(relation xref.Relation) func(*model) tea.Cmd {
	return onFile(func(m *model, row views.FileRow) tea.Cmd {
		chosen, excludes := m.chosen, slices.Concat(m.engine.Settings.Exclude, m.chosen.Excludes)
		kin := xref.RelatedQuery{Path: row.Path, Relation: relation, Focus: m.focusOf(row), Wanted: func(path string) bool {
			return !glob.Matches(excludes, path) && !isPinned(chosen.Pins, path)
		}}
		return m.later(func() job.Reply {
			places, more, err := m.engine.Relatives(m.ctx, kin)
			return func() tea.Cmd {
				if err != nil {
					return m.warn(err.Error())
				}
				return m.pinRelatives(fmt.Sprintf("%s of %s", relation, path.Base(row.Path)), places, more)
			}
		})
	})
}

func (m *model) pinRelatives(what string, places []xref.Place, more int) tea.Cmd {
	if len(places) == 0 {
		return m.say("found no " + what + " left to pin")
	}
	message := fmt.Sprintf("pinned %s from the %s", text.Plural(len(places), "place"), what)
	if more > 0 {
		message += fmt.Sprintf(" · again for %d more", more)
	}
	m.confirm(message)
	return m.change(func(s *selection.Selection) {
		for _, place := range places {
			s.Pin(selection.Pinned(retrieve.Pin(place)))
		}
	})
}
