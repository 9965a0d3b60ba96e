package lang

import (
	"ctxpan/index/syntax"
)

// Markdown is the name of that language.
const Markdown = "markdown"

var markdown = &Language{
	Name:       Markdown,
	Category:   Document,
	Extensions: []string{".md", ".mdx", ".markdown"},
	Scan:       func(content string) syntax.Outline { return syntax.Headings(content, true) },
}

// In prose, headings are underlined, as in reStructuredText.
var prose = &Language{
	Name:       "prose",
	Category:   Document,
	Extensions: []string{".rst", ".txt"},
	Scan:       func(content string) syntax.Outline { return syntax.Headings(content, false) },
}

// A plain file has no structure to find.
var plain = &Language{
	Name:       "plain",
	Category:   Data,
	Extensions: []string{".jsonl", ".csv", ".tsv", ".xml", ".svg", ".po", ".pot", ".lock", ".log", ".map", ".html", ".snap"},
	Scan:       func(string) syntax.Outline { return syntax.Outline{} },
}

// The generic language is that of any file that is not recognised. Its definitions are guessed.
var generic = &Language{Name: "generic", Category: Data}
