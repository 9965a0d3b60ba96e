package links

import (
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index/text"
)

const (
	maxLineBytes = 1000 // a longer line is data, or minified
	maxCallBytes = 400  // how far from a string the brackets of its call are looked for
)

// literal is a string on one line. Quotation marks are much the same in every language and template, so none is parsed.
type literal struct {
	start, end int // with the quotation marks
	line       int
	value      string
}

func isQuote(b byte) bool { return b == '"' || b == '\'' || b == '`' }

// literals returns the strings of some lines, in order, with those in the code that a string interpolates.
func (s *source) literals(lines text.Range) (found []literal) {
	for number := lines.Start; number <= lines.End; number++ {
		line := s.Line(number)
		if len(line) <= maxLineBytes && strings.ContainsAny(line, "\"'`") && !isComment(line) {
			found = appendLiterals(found, line, s.Offset(number), number)
		}
	}
	return found
}

var stringPrefixes = text.Set("f r b u s rf fr rb br")

func appendLiterals(found []literal, code string, offset, line int) []literal {
	for at := 0; at < len(code) && !strings.HasPrefix(code[at:], " // "); at++ {
		if !isQuote(code[at]) {
			continue
		}
		prefix := lastWord(code[:at])
		end := closingQuote(code, at)
		if end < 0 || prefix != "" && !stringPrefixes[prefix] {
			continue
		}
		value := code[at+1 : end]
		found = append(found, literal{offset + at, offset + end + 1, line, value})
		found = appendLiterals(found, value, offset+at+1, line)
		at = end
	}
	return found
}

func closingQuote(code string, open int) int {
	for at := open + 1; at < len(code); at++ {
		if code[at] == code[open] {
			return at
		}
		if code[at] == '\\' {
			at++
		} else if size := interpolation(code[at:]); size > 0 {
			at += size - 1
		}
	}
	return -1
}

// interpolation returns the length of the code in brackets that a part of a string starts with, or 0.
func interpolation(s string) int {
	switch {
	case len(s) < 2:
	case s[1] == '{' && (s[0] == '$' || s[0] == '#' || s[0] == '{'), s[0] == '{' && s[1] == '%':
		return closing(s, strings.IndexByte(s, '{')) + 1
	case s[0] == '{' && xref.IsWordByte(s[1]) && hasAnyPrefix(s[1+len(firstWord(s[1:])):], "(", "["): // a call in a Python f-string
		return closing(s, 0) + 1
	case s[0] == '<' && (s[1] == '%' || s[1] == '?'):
		if end := strings.Index(s, s[1:2]+">"); end > 0 {
			return end + 2
		}
	}
	return 0
}

// closing returns where the bracket at open is closed, or -1.
func closing(s string, open int) int {
	depth := 0
	for at := open; at < len(s); at++ {
		switch s[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			if depth == 0 {
				return at
			}
		}
	}
	return -1
}

// firstString returns the first string in some code.
func firstString(code string) string {
	if found := appendLiterals(nil, code, 0, 0); found != nil {
		return found[0].value
	}
	return ""
}
