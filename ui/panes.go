package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/engine/selection"
	"ctxpan/index/text"
	"ctxpan/views"
)

// bodyView draws the panes of the open tab or, with nothing to list, what to do next.
func (m *model) bodyView() views.Block {
	t, body := m.theme, m.body()
	if m.result == nil && (len(m.files.Rows) == 0 || m.tab == PackTab) {
		return views.Pane{Rows: m.advice(body.width-2, body.height-2)}.Render(t, body.width, body.height)
	}
	screen, places := make(views.Block, body.height), m.layout()
	panes := slices.SortedStableFunc(slices.Values(m.panes()), func(a, b pane) int { return places[a].x - places[b].x })
	for _, p := range panes {
		place := places[p]
		if place.height == 0 {
			continue
		}
		width, height := m.inside(p)
		pane, gist := m.paneView(p, width, height)
		pane.Focused = m.focus == p
		block := pane.Render(t, place.width, place.height)
		if place.height == 1 {
			block = views.Folded(t, pane.Title, gist, place.width)
		}
		for i, row := range block {
			screen[place.y-body.y+i] += row
		}
	}
	return screen
}

func (m *model) advice(width, height int) []views.Line {
	t := m.theme
	withOffer := func(advice ...string) []string {
		if m.lacksModel {
			return append(advice, "To find code by meaning too, run: ctxpan model pull")
		}
		return advice
	}
	switch {
	case m.failure != nil && m.state == "":
		return views.Notice(t, width, height, m.failure.Error(), "The index could not be read. ctxpan keeps trying.")
	case m.failure != nil:
		return views.Notice(t, width, height, m.failure.Error(), "z undoes the last change, b sets the budget, and i edits the task.")
	case m.state == "" && m.spins > quietSpins:
		return views.Notice(t, width, height, "Indexing "+filepath.Base(m.engine.Root), "Go on typing: the results follow when it is done. Next time only what changed is read.")
	case m.result != nil && len(m.chosen.Within) > 0:
		return views.Notice(t, width, height, "Nothing in "+strings.Join(m.chosen.Within, ", ")+" matches the task", "To search everywhere, remove the path in the Cycle pane.")
	case m.result != nil:
		return views.Notice(t, width, height, "Nothing here matches the task", withOffer("Try the names that the code would use, or press f to pin a file.")...)
	case m.isBusy() && m.chosen.AsksAnything():
		return nil
	}
	return views.Notice(t, width, height, "What should the model see?", withOffer(
		"Type a task or paste an issue. The files that it needs appear as you type. Pin and exclude until the pack is right, then copy it with y.",
		"ctrl+o reopens an earlier selection, and ctrl+r recalls a past task.")...)
}

// paneView returns a pane, and the gist of it for when it is folded.
func (m *model) paneView(p pane, width, height int) (views.Pane, views.Line) {
	switch focused := m.focus == p; p {
	case filesPane:
		return m.filesView(width, height, focused), nil
	case previewPane:
		return m.previewView(width, height, focused), nil
	case loopPane:
		return m.loopView(focused)
	case whyPane:
		return m.whyView(width, focused)
	case accountPane:
		return m.accountView(width, height, focused), nil
	default:
		return m.textView(width, height, focused), nil
	}
}

func (m *model) muted(note string) views.Line { return views.Line{views.S(m.theme.Muted, note)} }

func (m *model) position(cursor, total int) views.Line {
	if total == 0 {
		return nil
	}
	return m.muted(text.Number(cursor+1) + " of " + text.Number(total))
}

func (m *model) filesView(width, height int, focused bool) views.Pane {
	t, files := m.theme, m.files
	files.Focused = focused
	note := m.chosen.Summary()
	if len(m.chosen.Within) > 0 {
		note = strings.TrimPrefix(note+" · only "+strings.Join(m.chosen.Within, ", "), " · ")
	}
	pane := views.Pane{
		Title: views.Title(t, "Files", focused), Note: m.muted(note), Foot: m.position(files.Cursor, len(files.Rows)),
		Rows: files.Lines(t, width, height), Top: files.Top, Total: len(files.Rows),
	}
	switch {
	case m.result == nil || len(m.result.Files) == 0:
		pane.Rows = append(pane.Rows, m.advice(width, height-len(pane.Rows))...)
	case !m.isLastCycle():
		pane.Title = append(pane.Title, views.S(t.Warning, fmt.Sprintf(" after cycle %d of %d", m.cycle+1, len(m.result.Cycles))))
	case m.result.Fallback:
		pane.Title = append(pane.Title, views.S(t.Warning, " nothing matches, so these are the uncommitted ones"))
	case m.result.Task != "": // pins alone have nothing to match
		pane.Foot = append(m.muted("grade "+string(m.result.Grade)+" · "), pane.Foot...)
	}
	return pane
}

func (m *model) previewView(width, height int, focused bool) views.Pane {
	t, p := m.theme, &m.preview
	code := p.Code
	code.Focused, code.Selected = focused, p.selected()
	pane := views.Pane{Title: views.Title(t, "Preview", focused), Rows: code.Lines(t, width, height), Top: code.Top, Total: len(code.Text)}
	if p.path != "" {
		pane.Title = views.Path(t, pane.Title[0].Style, p.path, width-4)
	}
	if p.doc != nil && p.definition() != nil { // a region may open far below its signature
		pane.Foot = m.muted("in " + selection.FullName(*p.definition()))
	}
	switch row, _ := m.row(); {
	case row.Standing == views.Excluded || row.Standing == views.Missing:
		pane.Rows = views.Why(t, row, width)
	case p.failure != nil:
		pane.Rows = views.Notice(t, width, height, p.failure.Error())
	case p.doc == nil:
	case len(code.Text) == 0:
		pane.Rows = views.Notice(t, width, height, "This file is empty")
	case p.anchor > 0:
		pane.Note = views.Line{views.S(t.Accent, "space pins "+views.Spans([]text.Range{code.Selected}))}
	case m.result != nil && m.isLastCycle(): // only that one is packed
		packed := 0
		for _, r := range code.Packed {
			packed += r.Len()
		}
		pane.Note = views.Line{views.S(t.Good, "▌"), views.S(t.Muted, text.Number(packed)+" of "+text.Plural(len(code.Text), "line")+" packed")}
	}
	return pane
}

func (m *model) loopView(focused bool) (pane views.Pane, gist views.Line) {
	t := m.theme
	if m.result == nil {
		return views.Pane{Title: views.Title(t, "Cycle", focused)}, nil
	}
	loop, cursor, cycle := m.loop(), -1, m.result.Cycles[m.cycle]
	if focused {
		cursor = m.loopAt.Cursor
	}
	pane = views.Pane{Title: views.Cycles(t, m.cycle, len(m.result.Cycles), focused), Top: m.loopAt.Top, Total: loop.Rows}
	pane.Rows = loop.Lines(t, cursor)[min(m.loopAt.Top, loop.Rows):]
	switch {
	case m.isLastCycle():
		pane.Foot = m.muted("stopped: " + m.result.Stop)
	case m.cycle+1 < m.chosen.MinCycles && len(cycle.Refinements) == 0:
		pane.Foot = m.muted("went on, as you asked")
	default:
		pane.Foot = m.muted("went on, with " + text.Plural(len(cycle.Refinements), "refinement"))
	}
	if len(cycle.Gaps) > 0 {
		pane.Note = m.muted(text.Plural(len(cycle.Gaps), "gap"))
		gist = m.muted(pane.Note.Text() + " · ")
	}
	return pane, append(gist, pane.Foot...)
}

func (m *model) whyView(width int, focused bool) (pane views.Pane, gist views.Line) {
	t := m.theme
	row, _ := m.row()
	lines := views.Why(t, row, width)
	if row.File != nil {
		gist = m.muted(strings.Join(row.File.Reasons, "; "))
	}
	return views.Pane{Title: views.Title(t, "Why", focused), Note: views.Verdict(t, row), Rows: lines[min(m.why.Top, len(lines)):], Top: m.why.Top, Total: len(lines)}, gist
}

func (m *model) accountView(width, height int, focused bool) views.Pane {
	t, entries, at := m.theme, m.account(), m.pack.account
	pane := views.Pane{Title: views.Title(t, "Tokens", focused), Top: at.Top, Total: len(entries)}
	for i := at.Top; i < min(at.Top+height, len(entries)); i++ {
		pane.Rows = append(pane.Rows, views.Row(t, entries[i].Line(t, m.result.Pack.Tokens, width-1), width, i == at.Cursor, focused))
	}
	if dropped := len(m.result.Pack.Dropped); dropped > 0 {
		pane.Note = m.muted(text.Plural(dropped, "file") + " dropped")
	}
	return pane
}

func (m *model) textView(width, height int, focused bool) views.Pane {
	t, code, options := m.theme, m.pack.Code, m.packOptions()
	code.Focused = focused
	form := string(options.Format)
	if options.Template != "" {
		form = "your template"
	} else if options.Bare {
		form += ", context only"
	}
	return views.Pane{
		Title: views.Title(t, "What the model will see", focused), Note: m.muted(form), Foot: m.position(code.Cursor, len(code.Text)),
		Rows: code.Lines(t, width, height), Top: code.Top, Total: len(code.Text),
	}
}
