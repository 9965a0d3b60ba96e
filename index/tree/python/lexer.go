package python

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// class says what sort of token one is.
type class uint8

const (
	symbol  class = iota // an operator, a bracket or punctuation
	word                 // a name
	keyword              // a reserved word
	number
	quote   // what opens a string: its prefix and quotation marks. The parser reads the rest.
	newline // the end of a statement
	end
)

// lexer holds one token, which the parser has not yet taken.
type lexer struct {
	source   string
	at, line int // just after the token
	brackets int // how many are open

	token            string
	class            class
	start, tokenLine int
	indent           int // of the statement, or at a newline of the next one; -1 if there is none

	lastEnd  int // of the last token that was taken, other than a newline
	comments []lineComment
	loose    int // the first of the comments that follow lastEnd
}

type lineComment struct {
	start, end, line int
	indent           int // math.MaxInt after code
}

// next takes the token, and finds the one after it.
func (l *lexer) next() {
	if l.class != newline {
		l.lastEnd, l.loose = l.at, len(l.comments)
	}
	l.skipSpace()
	l.start, l.tokenLine = l.at, l.line
	switch b := l.peek(0); {
	case l.at == len(l.source) && (l.class == newline || l.class == end):
		l.class = end
	case l.at == len(l.source) || b == '\n':
		l.class, l.token = newline, ""
		l.skipEmptyLines()
		return
	case isDigit(b) || b == '.' && isDigit(l.peek(1)):
		l.scanNumber()
	case isWordByte[b] || b == '"' || b == '\'':
		l.scanWord()
	default:
		l.scanSymbol()
	}
	l.token = l.source[l.start:l.at]
}

// peek returns a byte after the token, or 0.
func (l *lexer) peek(ahead int) byte {
	if l.at+ahead >= len(l.source) {
		return 0
	}
	return l.source[l.at+ahead]
}

// skipSpace stops at a line's end only if that ends a statement.
func (l *lexer) skipSpace() {
	for {
		switch b := l.peek(0); {
		case b == ' ' || b == '\t':
			l.at++
		case b == '#':
			l.scanComment(math.MaxInt)
		case b == '\n' && l.brackets > 0:
			l.at, l.line = l.at+1, l.line+1
		case b == '\\' && l.peek(1) == '\n':
			l.at, l.line = l.at+2, l.line+1
		default:
			return
		}
	}
}

// skipEmptyLines goes to the next statement, and sets its indentation.
func (l *lexer) skipEmptyLines() {
	l.indent = 0
	for l.at < len(l.source) {
		switch l.source[l.at] {
		case ' ':
			l.at, l.indent = l.at+1, l.indent+1
		case '\t':
			l.at, l.indent = l.at+1, l.indent+8
		case '\n':
			l.at, l.line, l.indent = l.at+1, l.line+1, 0
		case '#':
			l.scanComment(l.indent)
		default:
			return
		}
	}
	l.indent = -1
}

func (l *lexer) scanComment(indent int) {
	text, _, _ := strings.Cut(l.source[l.at:], "\n")
	l.comments = append(l.comments, lineComment{l.at, l.at + len(text), l.line, indent})
	l.at += len(text)
}

// endBlock counts the comments after a block as part of it, as long as they are indented as far.
func (l *lexer) endBlock(indent int) {
	for l.loose < len(l.comments) && l.comments[l.loose].indent >= indent {
		l.lastEnd = l.comments[l.loose].end
		l.loose++
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

var isWordByte = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= utf8.RuneSelf || b == '_' || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
	}
	return table
}()

func (l *lexer) scanNumber() {
	l.class = number
	isHex := l.peek(1)|32 == 'x'
	for isWordByte[l.peek(0)] || l.peek(0) == '.' && strings.Trim(l.source[l.start:l.at], "0123456789_") == "" {
		isExponent := l.peek(0)|32 == 'e' && !isHex
		l.at++
		if isExponent && (l.peek(0) == '+' || l.peek(0) == '-') {
			l.at++
		}
	}
}

// scanWord reads a name, a keyword or the opening of a string.
func (l *lexer) scanWord() {
	at := l.at
	for at < len(l.source) && isWordByte[l.source[at]] {
		at++
	}
	spelled := l.source[l.at:at]
	l.at, l.class = at, word
	switch mark := l.peek(0); {
	case isKeyword(spelled):
		l.class = keyword
	case mark == '"' || mark == '\'':
		require(len(spelled) <= 2 && strings.Trim(spelled, "bfrtuBFRTU") == "")
		l.class = quote
		l.at++
		if l.peek(0) == mark && l.peek(1) == mark {
			l.at += 2
		}
	}
}

func isKeyword(spelled string) bool {
	switch spelled {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else",
		"except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise",
		"return", "try", "while", "with", "yield":
		return true
	}
	return false
}

// scanSymbol takes any byte for one. The parser declines those that it does not know.
func (l *lexer) scanSymbol() {
	b := l.peek(0)
	l.class = symbol
	l.at++
	switch b {
	case '(', '[', '{':
		l.brackets++
	case ')', ']', '}':
		l.brackets--
	case '.':
		if l.peek(0) == '.' && l.peek(1) == '.' {
			l.at += 2
		}
	case '*', '/', '<', '>':
		l.include(b)
		l.include('=')
	case '-':
		l.include('>')
		l.include('=')
	case '+', '%', '@', '&', '|', '^', '=', '!', ':':
		l.include('=')
	}
}

// include makes the next byte part of the token, if it is the given one.
func (l *lexer) include(b byte) {
	if l.peek(0) == b {
		l.at++
	}
}
