package links

import (
	"strings"
)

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
