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

// call is what a string is given to.
type call struct {
	receiver, name string
	label          string // of a named argument, a key or an attribute
	line           int    // of the name
	head           string // that line, up to the receiver
	first          string // the arguments before the string
	rest           string // the arguments after the string
	tail           string // what follows the call on its last line
	isFirst        bool   // the string is the first argument
	isAnnotation   bool   // a decorator or an attribute
}

// callOf reads backwards from a string to the name of the function that takes it.
func (s *source) callOf(lit literal) (c call) {
	c.line = s.lineAt(lit.start)
	from := max(lit.start-maxCallBytes, 0)
	before := s.Text[from:lit.start]
	before = strings.TrimRight(strings.TrimSuffix(before, lastWord(before)), "$@")
	trimmed := strings.TrimRight(before, " \t\n")
	if unbraced := strings.TrimRight(trimmed, "{[ "); hasAnySuffix(unbraced, "=", ":", "=>") {
		c.label = lastWord(strings.TrimRight(unbraced, "=:> '\""))
	}
	after := s.Text[lit.end:min(lit.end+maxCallBytes, len(s.Text))]
	if lastWord(strings.TrimRight(before, " ")) != "" { // no brackets, as in Ruby and in templates
		c.isFirst = true
		c.rest, _, _ = strings.Cut(after, "\n")
		s.readCallee(&c, from+len(trimmed))
		return c
	}
	open, isFirst := openingBracket(before)
	if open < 0 {
		return c
	}
	c.isFirst, c.first, c.rest = isFirst, before[open+1:], after
	if end := from + open + closing(s.Text[from+open:lit.end+len(after)], 0); end >= lit.end {
		c.rest = s.Text[lit.end:end]
		c.tail, _, _ = strings.Cut(after[end+1-lit.end:], "\n")
	}
	s.readCallee(&c, from+len(withoutTypeArguments(before[:open])))
	return c
}

// openingBracket returns the last round bracket that is still open, in the same statement, and whether no comma follows it.
func openingBracket(before string) (open int, isFirst bool) {
	depth, isFirst := 0, true
	for at := len(before) - 1; at >= 0; at-- {
		switch b := before[at]; {
		case b == ')' || b == ']' || b == '}':
			depth++
		case depth > 0 && (b == '(' || b == '[' || b == '{'):
			depth--
		case depth > 0:
		case b == '(':
			return at, isFirst
		case b == ',':
			isFirst = false
		case b == ';' || b == '{' && !hasAnySuffix(strings.TrimRight(before[:at], " \t\n"), "(", ",", ":", "="):
			return -1, false
		}
	}
	return -1, false
}

func withoutTypeArguments(callee string) string {
	depth := 0
	for at := len(callee) - 1; at >= 0 && strings.HasSuffix(callee, ">"); at-- {
		switch callee[at] {
		case '>':
			depth++
		case '<':
			depth--
		}
		if depth == 0 {
			return callee[:at]
		}
	}
	return callee
}

// readCallee reads the name that ends at an offset, and what is before it.
func (s *source) readCallee(c *call, end int) {
	c.line = s.lineAt(end)
	head := s.Text[s.Offset(c.line):end]
	c.name = lastWord(head)
	head = strings.TrimSuffix(head, c.name)
	if hasAnySuffix(head, ".", "::", "->") {
		head = strings.TrimRight(head, ".:->?")
		c.receiver = lastWord(head)
		head = strings.TrimSuffix(head, c.receiver)
	}
	c.head = strings.TrimSpace(head)
	c.isAnnotation = hasAnyPrefix(c.head, "@", "[", "#[") && hasAnySuffix(c.head, "@", "[", ",", ".")
}

// option returns the value of a named argument, if it is a string or a symbol.
func option(arguments, name string) string {
	value := optionText(arguments, name)
	if value != "" && isQuote(value[0]) {
		return value[1:max(closingQuote(value, 0), 1)]
	}
	if symbol, isSymbol := strings.CutPrefix(value, ":"); isSymbol {
		return firstWord(symbol)
	}
	return ""
}

// optionWords returns the words in the value of a named argument, which may be a list.
func optionWords(arguments, name string) []string {
	value := strings.TrimPrefix(strings.TrimPrefix(optionText(arguments, name), "%i"), "%w")
	if hasAnyPrefix(value, "[", "(", "{") {
		return wordList(value[:max(closing(value, 0), 0)])
	}
	value, _, _ = strings.Cut(value, ",")
	return wordList(value)
}

// optionText returns the arguments from the value of the named one on.
func optionText(arguments, name string) string {
	for at, word := range wordsOf(arguments) {
		if word != name {
			continue
		}
		after := strings.TrimLeft(arguments[at+len(word):], " '\"")
		for _, separator := range []string{"=>", "=", ":"} {
			if value, found := strings.CutPrefix(after, separator); found {
				return strings.TrimSpace(value)
			}
		}
	}
	return ""
}

// firstString returns the first string in some code.
func firstString(code string) string {
	if found := appendLiterals(nil, code, 0, 0); found != nil {
		return found[0].value
	}
	return ""
}
