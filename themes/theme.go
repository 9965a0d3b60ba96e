// Package themes names colours by their purpose.
package themes

import (
	"io"

	"github.com/alecthomas/chroma/v2"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Style is shared by the many spans of text that are drawn in it.
type Style = *lipgloss.Style

// Theme is a palette bound to a terminal. It never changes, and is safe for concurrent use.
type Theme struct {
	Text, Strong, Muted Style
	Border, Focus       Style // the frames of panes
	Accent, Key         Style
	Good, Warning, Bad  Style
	Pin                 Style
	Tab                 Style // the one that is open

	// These are laid over other styles.
	Cursor Style // a row
	Match  Style // a word of the task
	Found  Style // what the user searched for

	Added, Removed         Style // signs and counts
	AddedLine, RemovedLine Style // laid over code
	AddedWord, RemovedWord Style // laid over the words that changed

	syntax map[chroma.TokenType]Style
}

// Bind returns a palette as a terminal of some profile shows it. Bold and underline stand in for colours that the palette lacks.
func Bind(profile termenv.Profile, p Palette) *Theme {
	terminal := lipgloss.NewRenderer(io.Discard)
	terminal.SetColorProfile(profile)
	plain := terminal.NewStyle()
	fg := func(colour string) lipgloss.Style {
		if colour == "" {
			return plain
		}
		return plain.Foreground(lipgloss.Color(colour))
	}
	// Sixteen colours have no shade that is quiet enough to go behind text.
	bg := func(colour string, otherwise lipgloss.Style) Style {
		if colour == "" || profile == termenv.ANSI {
			return &otherwise
		}
		return new(plain.Background(lipgloss.Color(colour)))
	}
	t := &Theme{
		Text: new(fg(p.Text)), Strong: new(fg(p.Text).Bold(true)), Muted: new(fg(p.Muted)),
		Border: new(fg(p.Border)), Focus: new(fg(p.Accent)), Accent: new(fg(p.Accent).Bold(true)), Key: new(fg(p.Accent)),
		Good: new(fg(p.Good)), Warning: new(fg(p.Warning)), Bad: new(fg(p.Bad)), Pin: new(fg(p.Pin)),
		Tab:    new(fg(p.Accent).Bold(true).Reverse(true)),
		Cursor: bg(p.Cursor, plain.Bold(true)), Match: bg(p.Match, plain.Underline(true)), Found: new(fg(p.Warning).Reverse(true)),
		Added: new(fg(p.Good)), Removed: new(fg(p.Bad)),
		AddedLine: bg(p.AddedLine, plain), RemovedLine: bg(p.RemovedLine, plain),
		AddedWord: bg(p.AddedWord, plain.Underline(true)), RemovedWord: bg(p.RemovedWord, plain.Underline(true)),
		syntax: map[chroma.TokenType]Style{},
	}
	style, shared := p.chromaStyle(), map[chroma.StyleEntry]Style{}
	for token := range chroma.StandardTypes {
		entry := style.Get(token)
		if shared[entry] == nil {
			look := fg(p.Text)
			if entry.Colour.IsSet() {
				look = fg(entry.Colour.String())
			}
			shared[entry] = new(look.Bold(entry.Bold == chroma.Yes))
		}
		t.syntax[token] = shared[entry]
	}
	return t
}

// Plain returns a theme that writes no escape sequences at all.
func Plain() *Theme { return Bind(termenv.Ascii, Palette{}) }

// Syntax returns the style of a kind of token.
func (t *Theme) Syntax(token chroma.TokenType) Style {
	if style, known := t.syntax[token]; known {
		return style
	}
	return t.Text
}

// chromaStyle is built from the palette, because loading chroma's own styles slows every command's start.
func (p Palette) chromaStyle() *chroma.Style {
	return chroma.MustNewStyle("ctxpan", chroma.StyleEntries{
		chroma.Comment: p.Muted, chroma.CommentPreproc: p.Keyword,
		chroma.Keyword: p.Keyword, chroma.OperatorWord: p.Keyword, chroma.KeywordType: p.Type, chroma.KeywordConstant: p.Number,
		chroma.NameFunction: p.Function, chroma.NameFunctionMagic: p.Function, chroma.NameDecorator: p.Function, chroma.NameAttribute: p.Function,
		chroma.NameClass: p.Type, chroma.NameBuiltin: p.Type, chroma.NameException: p.Type, chroma.NameTag: p.Keyword,
		chroma.NameConstant: p.Number, chroma.LiteralNumber: p.Number, chroma.LiteralString: p.String, chroma.LiteralStringEscape: p.Number,
		chroma.GenericHeading: "bold " + p.Function, chroma.GenericSubheading: "bold " + p.Function, chroma.GenericStrong: "bold",
		chroma.GenericInserted: p.Good, chroma.GenericDeleted: p.Bad,
	})
}
