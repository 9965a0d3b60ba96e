package retrievetab

import (
	"cmp"
	"path/filepath"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// This file is how the user chooses lines in the preview.

// linesIn returns the ranges that some pins have in a file.
func linesIn(pins []selection.Pin, path string) (ranges []text.Range) {
	for _, pin := range pins {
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

// isOn reports whether the cursor is in one of some ranges, with none being marked.
func (p *preview) isOn(ranges []text.Range) bool {
	return p.anchor == 0 && slices.ContainsFunc(ranges, func(lines text.Range) bool { return lines.Has(p.line()) })
}

func (p *preview) togglePin() tea.Cmd {
	p.WasMoved = true
	isHere := func(pin selection.Pin) bool { return pin.Path == p.path && pin.Lines.Has(p.line()) && !pin.Missing }
	if p.anchor == 0 && slices.ContainsFunc(p.session.Chosen.Pins, isHere) {
		return p.session.Change(func(c *selection.Selection) { c.Pins = slices.DeleteFunc(c.Pins, isHere) })
	}
	pin := p.takeTarget()
	p.session.Confirm("pinned " + describe(pin))
	return p.session.Change(func(c *selection.Selection) { c.Pin(pin) })
}

// toggleOmit drops the target from the pack and keeps the rest of its file, or lets dropped lines back in.
func (p *preview) toggleOmit() tea.Cmd {
	p.WasMoved = true
	if p.isOn(p.Code.Omitted) {
		here := selection.Pin{Path: p.path, Lines: text.Range{Start: p.line(), End: p.line()}}
		return p.session.Change(func(c *selection.Selection) { c.Restore(here) })
	}
	lines := p.takeTarget()
	p.session.Say("dropped " + describe(lines) + " · x lets it back in")
	return p.session.Change(func(c *selection.Selection) { c.Omit(lines) })
}

// takeTarget returns the target in a form that follows its code, and ends any range.
func (p *preview) takeTarget() selection.Pin {
	pin := selection.PinLines(p.path, p.doc, p.hashes, p.target())
	p.anchor = 0
	return pin
}

func describe(pin selection.Pin) string {
	if pin.Definition == "" {
		return pin.String()
	}
	return pin.Definition + ", " + text.Plural(pin.Lines.Len(), "line")
}

// edit opens a file in the user's editor, at the cursor or else at its best region.
func (p *preview) edit(path string) tea.Cmd {
	line := 1
	if p.path == path {
		line = p.line()
	} else if best := p.current().Best(); len(best) > 0 {
		line = best[0].Start
	}
	return p.session.Edit(filepath.Join(p.session.Engine.Root, path), line, func(error) tea.Cmd { return nil })
}
