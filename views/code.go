package views

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"ctxpan/index/terms"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// Code is a window on highlighted text. Only the lines that show are worked on.
type Code struct {
	Text []Line
	Scroll
	Left    int  // cells scrolled out of sight
	Wrapped bool // long lines fold, and are not numbered
	Focused bool

	Packed, Pinned []text.Range
	Sent, Omitted  []text.Range
	Selected       text.Range
	Name           Word // on the cursor's line
	Terms          Terms
	Search         *regexp.Regexp
}

// Word is a word of a line, and the byte at which it starts.
type Word struct {
	Start int
	Text  string
}

// End is the byte after the word.
func (w Word) End() int { return w.Start + len(w.Text) }

// Terms says which words are marked.
type Terms struct {
	stems map[string]bool
	names []string
}

// NewTerms marks words in any form, those of several parts only whole, and names only as they are spelled.
func NewTerms(words, names []string) Terms {
	wanted := map[string]bool{}
	for _, word := range words {
		parts, whole := terms.Split(word)
		if whole != "" {
			parts = []string{whole}
		}
		for _, term := range parts {
			wanted[term] = true
		}
	}
	return Terms{wanted, names}
}

// Lines draws the lines that show.
func (c Code) Lines(t *themes.Theme, width, height int) (rows []Line) {
	for at := c.Top; at < len(c.Text) && len(rows) < height; at++ {
		line, gutter := c.marked(t, c.Text[at]), c.gutter(t, at+1)
		if at == c.Cursor {
			line = line.Mark(c.Name.Start, c.Name.End(), t.Tab)
		}
		for _, piece := range c.pieces(line, width) {
			row := Row(t, slices.Concat(gutter, piece), width, c.Focused && at == c.Cursor, true)
			if c.Selected.Has(at+1) && at != c.Cursor {
				row[0] = Span{"┆", t.Accent}
				row = row.On(t.Cursor)
			}
			rows = append(rows, row)
		}
	}
	return rows[:min(len(rows), max(height, 0))]
}

// pieces returns the rows that a line takes.
func (c Code) pieces(line Line, width int) (pieces []Line) {
	if !c.Wrapped {
		return []Line{line.Skip(c.Left)}
	}
	content := line.Text()
	for start := 0; pieces == nil || start < len(content); {
		row := ansi.Truncate(content[start:], max(width-2, 2), "")
		if space := strings.LastIndexByte(row, ' '); start+len(row) < len(content) && space > len(row)/2 {
			row = row[:space+1]
		}
		pieces, start = append(pieces, line.between(start, start+len(row))), start+max(len(row), 1)
	}
	return pieces
}

// Move returns the scroll that puts the cursor on a line, counted from 0, and in sight.
func (c Code) Move(cursor, width, height int) Scroll {
	if !c.Wrapped || len(c.Text) == 0 {
		return c.To(cursor, len(c.Text), height)
	}
	cursor = max(min(cursor, len(c.Text)-1), 0)
	top, used := cursor, len(c.pieces(c.Text[cursor], width))
	for ; top > c.Top; top-- {
		used += len(c.pieces(c.Text[top-1], width))
		if used > height {
			break
		}
	}
	return Scroll{cursor, top}
}

// At returns the line, counted from 0, that a row shows.
func (c Code) At(row, width int) int {
	at := c.Top
	for ; at < len(c.Text)-1; at++ {
		row -= len(c.pieces(c.Text[at], width))
		if row < 0 {
			break
		}
	}
	return at
}

func (c Code) gutter(t *themes.Theme, number int) Line {
	if c.Wrapped {
		return nil
	}
	has := func(r text.Range) bool { return r.Has(number) }
	edge, style := Gap(1), t.Border
	if slices.ContainsFunc(c.Sent, has) {
		edge, style = Span{"╎", t.Good}, t.Muted
	}
	if slices.ContainsFunc(c.Packed, has) {
		edge, style = Span{"▌", t.Good}, t.Muted
	}
	if slices.ContainsFunc(c.Pinned, has) {
		edge, style = Span{"◆", t.Pin}, t.Muted
	}
	if slices.ContainsFunc(c.Omitted, has) {
		edge, style = Span{"✕", t.Bad}, t.Border
	}
	return Line{{fmt.Sprintf("%*d ", len(strconv.Itoa(len(c.Text))), number), style}, edge, Gap(1)}
}

func (c Code) marked(t *themes.Theme, line Line) Line {
	content := line.Text()
	for start, word := range terms.Words(content) {
		if c.Terms.stems == nil {
			break
		}
		if _, whole := terms.Split(word); c.Terms.stems[whole] || slices.Contains(c.Terms.names, word) {
			line = line.Mark(start, start+len(word), t.Match)
			continue
		}
		from := 0
		for part := range terms.Parts(word) {
			from += max(strings.Index(word[from:], part), 0)
			if c.Terms.stems[terms.Stem(part)] {
				line = line.Mark(start+from, start+from+len(part), t.Match)
			}
			from = min(from+len(part), len(word))
		}
	}
	if c.Search != nil {
		for _, match := range c.Search.FindAllStringIndex(content, -1) {
			line = line.Mark(match[0], match[1], t.Found)
		}
	}
	return line
}

// Spans writes ranges of lines as "3-9, 14".
func Spans(ranges []text.Range) string {
	written := make([]string, len(ranges))
	for i, r := range ranges {
		written[i] = strconv.Itoa(r.Start)
		if r.End > r.Start {
			written[i] += "-" + strconv.Itoa(r.End)
		}
	}
	return strings.Join(written, ", ")
}
