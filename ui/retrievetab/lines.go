package retrievetab

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
	"ctxpan/ui/dialog"
	"ctxpan/views"
)

// This file is how the user chooses lines in the preview.

const sidewaysStep = 12

func pinnedLines(chosen selection.Selection, path string) (ranges []text.Range) {
	for _, pin := range chosen.Pins {
		if pin.Path == path && pin.Lines.Start > 0 && !pin.Missing {
			ranges = append(ranges, pin.Lines)
		}
	}
	return ranges
}

// line is the number of the cursor's line.
func (p *preview) line() int { return p.Code.Cursor + 1 }

// selected returns the range that the user is marking, or a zero one.
func (p *preview) selected() text.Range {
	if p.anchor == 0 {
		return text.Range{}
	}
	return text.Range{Start: min(p.anchor, p.line()), End: min(max(p.anchor, p.line()), len(p.Code.Text))}
}

// target returns what a pin would take: the marked range, else the definition at the cursor, else its region.
func (p *preview) target() text.Range {
	if p.anchor > 0 {
		return p.selected()
	}
	if def := p.definition(); def != nil {
		return def.Lines
	}
	for _, region := range p.doc.Regions {
		if region.Has(p.line()) {
			return region.Range
		}
	}
	return text.Range{Start: p.line(), End: p.line()}
}

// definition returns the innermost one that holds the cursor, counting the comment above it, or nil.
func (p *preview) definition() *syntax.Definition {
	for at, def := range slices.Backward(p.doc.Definitions) {
		isField := def.Role == syntax.Value && def.Owner != ""
		if def.Lines.Has(p.line()) && !isField {
			return &p.doc.Definitions[at]
		}
	}
	for _, region := range p.doc.Regions {
		if region.Has(p.line()) {
			return region.Definition
		}
	}
	return nil
}

func (p *preview) slide(steps int) { p.Code.Left = max(p.Code.Left+steps*sidewaysStep, 0) }

func (p *preview) toggleRange() {
	p.WasMoved = true
	if p.anchor > 0 {
		p.anchor = 0
	} else {
		p.anchor = p.line()
	}
}

func (p *preview) Click(x, row int) tea.Cmd {
	p.anchor = 0
	return p.Text.Click(x, row)
}

// Drag extends the marked range to a row.
func (p *preview) Drag(row int) {
	rows := p.Code.Top + row - p.Code.Cursor
	if rows != 0 && len(p.Code.Text) > 0 {
		p.anchor = cmp.Or(p.anchor, p.line())
		p.Move(rows)
	}
}

func (p *preview) togglePin() tea.Cmd {
	p.WasMoved = true
	isHere := func(pin selection.Pin) bool { return pin.Path == p.path && pin.Lines.Has(p.line()) && !pin.Missing }
	if p.anchor == 0 && slices.ContainsFunc(p.session.Chosen.Pins, isHere) {
		return p.session.Change(func(c *selection.Selection) { c.Pins = slices.DeleteFunc(c.Pins, isHere) })
	}
	return p.pinLines(p.path, p.loadedFile, p.target())
}

func (p *preview) pinLines(path string, file loadedFile, lines text.Range) tea.Cmd {
	pin := selection.PinLines(path, file.doc, file.hashes, lines)
	p.anchor = 0
	if pin.Definition == "" {
		p.session.Confirm("pinned " + pin.String())
	} else {
		p.session.Confirm(fmt.Sprintf("pinned %s, %s", pin.Definition, text.Plural(lines.Len(), "line")))
	}
	return p.session.Change(func(c *selection.Selection) { c.Pin(pin) })
}

func (p *preview) findDefinition() tea.Cmd {
	path, file := p.path, p.loadedFile
	return p.session.Open(dialog.Finder("Pin a definition", "This file has no definitions.", dialog.Fuzzy(func() (choices []dialog.Choice, _ error) {
		for _, def := range file.doc.Definitions {
			choices = append(choices, dialog.Choice{Label: selection.FullName(def), Note: views.Spans([]text.Range{def.Lines}), Run: func() tea.Cmd {
				p.Jump(def.Lines.Start - 1)
				p.WasMoved = true
				return p.pinLines(path, file, def.Lines)
			}})
		}
		return choices, nil
	})))
}

// edit opens a file in the user's editor, at the cursor or else at its best region.
func (p *preview) edit(path string) tea.Cmd {
	line := 1
	if p.path == path {
		line = p.line()
	} else if best := p.files.current().File.Best; len(best) > 0 {
		line = best[0].Start
	}
	return p.session.Edit(filepath.Join(p.session.Engine.Root, path), line, func(error) tea.Cmd { return nil })
}
