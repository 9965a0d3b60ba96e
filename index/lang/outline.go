package lang

import (
	"slices"
	"strings"

	"ctxpan/index/refs"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// chroma's engine is slow, and a file larger than this is a dump or the output of a tool.
const maxLexedBytes = 512 << 10

// TokenOutliner outlines a language that has no grammar, from its tokens.
type TokenOutliner struct {
	Lexer syntax.Lexer
	Read  func(b *syntax.Builder, file syntax.Tokens)
}

// TestMarks say which functions are test cases. Tests that are blocks, such as it("…"), are captured by the query.
type TestMarks struct {
	Prefixes   []string // of the name, before anything but a lower-case letter
	Attributes []string // how an attribute or annotation of the function starts
}

// Outline finds what content defines, uses and imports.
func (l *Language) Outline(content string) syntax.Outline {
	outline := l.parse(content)
	l.Tests.mark(outline.Definitions, content)
	return outline
}

func (l *Language) parse(content string) syntax.Outline {
	switch {
	case l.Grammar != nil:
		if outline, parsed := l.Grammar.Parse(content); parsed {
			return outline
		}
	case l.Tokens != nil && len(content) <= maxLexedBytes:
		b := syntax.NewBuilder(content)
		tokens := l.Tokens.Lexer.Lex(content)
		code := b.Code(tokens)
		l.Tokens.Read(b, b.Nest(tokens))
		outline := b.Outline()
		outline.References = refs.Scan(code, outline.Declared())
		return outline
	case l.Scan != nil:
		return l.Scan(content)
	}
	return syntax.Guess(content)
}

func (t TestMarks) mark(definitions []syntax.Definition, content string) {
	var lines text.Lines
	if t.Attributes != nil {
		lines = text.NewLines(content)
	}
	for i := range definitions {
		def := &definitions[i]
		if def.Role != syntax.Function {
			continue
		}
		def.IsTest = def.IsTest || startsWithWord(def.Name, t.Prefixes)
		for line := def.Lines.Start; t.Attributes != nil && line <= def.Signature.Start; line++ {
			def.IsTest = def.IsTest || startsWithAttribute(strings.TrimLeft(lines.Line(line), " \t/*"), t.Attributes)
		}
	}
}

// startsWithWord takes TestParse and test_parse for words, and not "testify".
func startsWithWord(name string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		rest, found := strings.CutPrefix(name, word)
		return found && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
	})
}

func startsWithAttribute(line string, attributes []string) bool {
	return slices.ContainsFunc(attributes, func(attribute string) bool {
		rest, found := strings.CutPrefix(line, attribute)
		return found && (rest == "" || strings.ContainsAny(rest[:1], " ([],"))
	})
}
