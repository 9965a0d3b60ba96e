package views

import (
	"context"
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"ctxpan/index/text"
	"ctxpan/themes"
)

const (
	// A line is cut here before anything measures it, so that minified code costs no more than any other.
	maxLineBytes = 2000
	tabSpaces    = "    "
)

// Unhighlighted returns one Line for each line of content, with tabs expanded and controls made visible.
func Unhighlighted(t *themes.Theme, content string) []Line {
	lines := make([]Line, 0, strings.Count(content, "\n")+1)
	for line := range strings.Lines(content) {
		line = strings.TrimSuffix(line, "\n")
		if len(line) > maxLineBytes {
			line = strings.ToValidUTF8(line[:maxLineBytes], "") + "…"
		}
		lines = append(lines, Line{{strings.ReplaceAll(text.Visible(line), "\t", tabSpaces), t.Text}})
	}
	return lines
}

// Highlight is Unhighlighted in the colours of the language that name suggests. It takes up to a second
// for each megabyte, so it belongs in a command. Once ctx ends, the remaining lines stay plain.
func Highlight(ctx context.Context, t *themes.Theme, name, content string) []Line {
	lines := Unhighlighted(t, content)
	if ctx.Err() != nil { // finding a lexer is slow too
		return lines
	}
	if text.IsNotebook(name) {
		name = "cells.py"
	}
	lexer := lexers.Match(path.Base(name))
	if lexer == nil {
		return lines
	}
	var clean strings.Builder
	for _, line := range lines {
		clean.WriteString(line[0].Text + "\n")
	}
	next, err := chroma.Coalesce(lexer).Tokenise(nil, clean.String())
	if err != nil {
		return lines
	}
	var line Line
	for token, at := next(), 0; token != chroma.EOF && ctx.Err() == nil; token = next() {
		for piece := range strings.Lines(token.Value) {
			piece, ends := strings.CutSuffix(piece, "\n")
			if style, last := t.Syntax(token.Type), len(line)-1; last >= 0 && line[last].Style == style {
				line[last].Text += piece
			} else {
				line = append(line, Span{piece, style})
			}
			if ends {
				if at < len(lines) && line.Text() == lines[at][0].Text { // some lexers drop or add text
					lines[at] = line
				}
				line, at = nil, at+1
			}
		}
	}
	return lines
}
