package syntax

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// TokenKind is what a token is.
type TokenKind uint8

// The kinds of token.
const (
	Word TokenKind = iota + 1 // a name, keyword or number
	Punctuation
	String // a string literal or, if it has code interpolated, one part of it
	Comment
	Group // a pair of brackets and what is between them
)

// Token is a piece of a file in a language that has no grammar.
type Token struct {
	Span
	Kind   TokenKind
	Text   string // of a group, its opening bracket
	Inside Tokens // of a group
}

// Lexer tells a language's code from its strings and comments, by chroma's rules.
//
// chroma's own lexers also classify every word, which an outline does not need and which makes them many times slower.
// So a language states only its strings and comments, and takes the code between them in long runs.
type Lexer struct {
	Rules func() chroma.Rules

	once  sync.Once
	lexer chroma.Lexer
}

// Lex returns the tokens of content, without white space or groups.
func (l *Lexer) Lex(content string) Tokens {
	l.once.Do(func() { l.lexer = chroma.MustNewLexer(&chroma.Config{}, l.Rules) })
	next, err := l.lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, content)
	if err != nil {
		panic(err) // a broken rule is a fault of the build that every test shows
	}
	var tokens Tokens
	end := 0
	for piece := next(); piece != chroma.EOF; piece = next() {
		span := Span{end, end}
		for range piece.Value { // by characters, since chroma replaces a byte that is not UTF-8 with three
			_, size := utf8.DecodeRuneInString(content[span.End:])
			span.End += size
		}
		end = span.End
		switch {
		case piece.Type.InCategory(chroma.Comment):
			tokens = tokens.withText(Comment, span, content)
		case piece.Type.InSubCategory(chroma.LiteralString):
			tokens = tokens.withText(String, span, content)
		default:
			tokens = tokens.withCode(span, content)
		}
	}
	return tokens
}

// withText adds a string or comment, or extends the last one if that is only an earlier piece of it.
func (t Tokens) withText(kind TokenKind, span Span, content string) Tokens {
	if last := t.At(len(t) - 1); last.Kind == kind && last.End == span.Start {
		t, span.Start = t[:len(t)-1], last.Start
	}
	return append(t, Token{Span: span, Kind: kind, Text: content[span.Start:span.End]})
}

// withCode adds the words and punctuation of a run of code.
func (t Tokens) withCode(code Span, content string) Tokens {
	var end int
	for start := code.Start; start < code.End; start = end {
		end = start + 1
		kind := Punctuation
		switch rest := content[start:code.End]; {
		case rest[0] <= ' ':
			continue
		case isWordByte(rest[0]):
			kind = Word
			for end < code.End && isWordByte(content[end]) {
				end++
			}
		case strings.HasPrefix(rest, "=>") || strings.HasPrefix(rest, "->"):
			end++
		}
		t = append(t, Token{Span: Span{start, end}, Kind: kind, Text: content[start:end]})
	}
	return t
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= utf8.RuneSelf || '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z'
}
