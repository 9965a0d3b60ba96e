package ui

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/engine/selection"
	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
	"ctxpan/ui/job"
	"ctxpan/views"
)

const (
	// A file shows after this long, however little of it is coloured. The rest follows.
	firstColours = 60 * time.Millisecond
	keptPreviews = 24
)

// preview shows the file under the cursor. The last one stays until the next has loaded, so nothing flickers.
type preview struct {
	views.Code
	path string
	coloured
	failure  error
	anchor   int  // the line on which a range began, or 0
	wasMoved bool // by the user, so new results leave the cursor alone

	wanted  source
	loading job.Latest
	kept    map[source]coloured
}

// source is a file in one state of the tree.
type source struct{ path, state string }

type coloured struct {
	doc     *index.Document
	lines   []views.Line
	imprint selection.Imprint
}

func (m *model) loadPreview() tea.Cmd {
	p := &m.preview
	row, _ := m.row()
	wanted := source{row.Path, m.state}
	if row.File == nil {
		p.loading.Stop()
		p.wanted = source{}
		p.open("", coloured{})
		return nil
	}
	defer m.markPreview(row)
	if wanted == p.wanted {
		return nil
	}
	if p.wanted = wanted; p.kept[wanted].doc != nil {
		p.loading.Stop()
		p.open(wanted.path, p.kept[wanted])
		return nil
	}
	return p.loading.Start(m.ctx, func(ctx context.Context) job.Reply {
		doc, err := m.engine.Document(ctx, wanted.path)
		if err != nil {
			return func() tea.Cmd {
				p.open(wanted.path, coloured{})
				p.failure = err
				return nil
			}
		}
		ctx, cancel := context.WithTimeout(ctx, firstColours)
		defer cancel()
		return m.colour(ctx, wanted, doc)
	})
}

// colour highlights a file until ctx ends. Its reply shows that much, and sees to the rest.
func (m *model) colour(ctx context.Context, from source, doc *index.Document) job.Reply {
	file := coloured{doc: doc, imprint: selection.ImprintOf(doc.Text)}
	file.lines = views.Highlight(ctx, m.theme, from.path, doc.Text)
	isWhole, p := ctx.Err() == nil, &m.preview
	return func() tea.Cmd {
		if p.open(from.path, file); !isWhole {
			return p.loading.Start(m.ctx, func(ctx context.Context) job.Reply { return m.colour(ctx, from, doc) })
		}
		if p.kept == nil || len(p.kept) == keptPreviews {
			p.kept = map[source]coloured{}
		}
		p.kept[from] = file
		return nil
	}
}

func (p *preview) open(path string, file coloured) {
	if path != p.path {
		p.wasMoved, p.anchor, p.Scroll = false, 0, views.Scroll{}
	} else if p.doc != nil && file.doc != nil { // the user's place stays on its code
		cursor := p.imprint.Moved(p.Cursor+1, file.imprint) - 1
		p.Scroll = views.Scroll{Cursor: cursor, Top: max(p.Top+cursor-p.Cursor, 0)}
		if p.anchor > 0 {
			p.anchor = p.imprint.Moved(p.anchor, file.imprint)
		}
	}
	p.path, p.coloured, p.Text, p.failure = path, file, file.lines, nil
}

// markPreview says which lines are packed, pinned and matched, and opens a file at its best region.
func (m *model) markPreview(row views.FileRow) {
	p := &m.preview
	if p.path != row.Path || p.doc == nil {
		return
	}
	p.Packed, p.Pinned = nil, m.pinnedLines(row.Path)
	if row.Packed != nil {
		p.Packed = row.Packed.Ranges
	}
	cycle := m.result.Cycles[m.cycle]
	p.Terms = views.NewTerms(cycle.Keywords, cycle.Learned)
	if best := slices.Concat(p.Pinned, row.File.Best, p.Packed); !p.wasMoved && len(best) > 0 {
		jump(&p.Code, best[0].Start-1)
	}
}

func (m *model) pinnedLines(path string) (ranges []text.Range) {
	for _, pin := range m.chosen.Pins {
		if pin.Path == path && pin.Lines.Start > 0 && !pin.Missing {
			ranges = append(ranges, pin.Lines)
		}
	}
	return ranges
}

// focusOf returns the lines of a file that the user seems to care about.
func (m *model) focusOf(row views.FileRow) []text.Range {
	if m.focus == previewPane && m.preview.doc != nil && m.preview.path == row.Path {
		return []text.Range{m.preview.target()}
	}
	if pinned := m.pinnedLines(row.Path); pinned != nil {
		return pinned
	}
	return row.File.Best
}

// selected returns the range that the user is marking, or a zero one.
func (p *preview) selected() text.Range {
	if p.anchor == 0 {
		return text.Range{}
	}
	return text.Range{Start: min(p.anchor, p.Cursor+1), End: min(max(p.anchor, p.Cursor+1), len(p.Text))}
}

// target returns what a pin would take: the marked range, else the definition at the cursor, else its region.
func (p *preview) target() text.Range {
	if p.anchor > 0 {
		return p.selected()
	}
	if def := p.definition(); def != nil {
		return def.Lines
	}
	line := p.Cursor + 1
	for _, region := range p.doc.Regions {
		if region.Has(line) {
			return region.Range
		}
	}
	return text.Range{Start: line, End: line}
}

// definition returns the one that the cursor is in, or in the comment above, or nil.
func (p *preview) definition() *syntax.Definition {
	line := p.Cursor + 1
	for at, def := range slices.Backward(p.doc.Definitions) {
		if def.Lines.Has(line) && (def.Role != syntax.Value || def.Owner == "") {
			return &p.doc.Definitions[at]
		}
	}
	for _, region := range p.doc.Regions {
		if region.Has(line) {
			return region.Definition
		}
	}
	return nil
}

// onLines makes an action of something that needs text in the preview.
func onLines(act func(*model) tea.Cmd) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		if len(m.preview.Text) == 0 {
			return m.say("there are no lines here")
		}
		return act(m)
	}
}

func (m *model) markRange() tea.Cmd {
	p := &m.preview
	if p.wasMoved = true; p.anchor > 0 {
		p.anchor = 0
		return nil
	}
	p.anchor = p.Cursor + 1
	return nil
}

func (m *model) togglePinnedLines() tea.Cmd {
	p := &m.preview
	isHere := func(pin selection.Pin) bool { return pin.Path == p.path && pin.Lines.Has(p.Cursor+1) && !pin.Missing }
	if p.wasMoved = true; p.anchor == 0 && slices.ContainsFunc(m.chosen.Pins, isHere) {
		return m.change(func(s *selection.Selection) { s.Pins = slices.DeleteFunc(s.Pins, isHere) })
	}
	return m.pinLines(p.path, p.coloured, p.target())
}

func (m *model) pinLines(path string, file coloured, lines text.Range) tea.Cmd {
	pin := selection.PinLines(path, file.doc, file.imprint, lines)
	m.preview.anchor = 0
	if m.confirm("pinned " + pin.String()); pin.Definition != "" {
		m.confirm(fmt.Sprintf("pinned %s, %s", pin.Definition, text.Plural(lines.Len(), "line")))
	}
	return m.change(func(s *selection.Selection) { s.Pin(pin) })
}

func (m *model) findDefinition() tea.Cmd {
	path, file := m.preview.path, m.preview.coloured
	return m.pick(&dialog{title: "Pin a definition", empty: "This file has no definitions."}, func() (choices []choice, _ error) {
		for _, def := range file.doc.Definitions {
			choices = append(choices, choice{label: selection.FullName(def), note: views.Spans([]text.Range{def.Lines}), run: func() tea.Cmd {
				jump(&m.preview.Code, def.Lines.Start-1)
				m.preview.wasMoved = true
				return m.pinLines(path, file, def.Lines)
			}})
		}
		return choices, nil
	})
}

// nextRegion moves to the next or previous stretch that is packed, pinned or likely, or in the pack to the next file.
func (m *model) nextRegion(step int) tea.Cmd {
	var starts []int
	noun := "region"
	if row, _ := m.row(); m.tab == PackTab {
		starts, noun = slices.Collect(maps.Values(m.pack.starts)), "file"
	} else if row.File != nil && row.Path == m.preview.path {
		for _, r := range slices.Concat(m.preview.Packed, m.preview.Pinned, row.File.Best) {
			starts = append(starts, r.Start-1)
		}
		m.preview.wasMoved = true
	}
	slices.Sort(starts)
	if starts = slices.Compact(starts); len(starts) == 0 {
		return m.say("there is no " + noun + " to go to")
	}
	at := following(starts, m.viewer().Cursor, step)
	jump(m.viewer(), starts[at])
	return m.say(fmt.Sprintf("%s %d of %d", noun, at+1, len(starts)))
}
