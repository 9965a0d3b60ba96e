package python

import "strings"

// strings reads one string, or several that stand side by side.
func (p *parser) strings() {
	m := p.mark()
	p.string()
	if p.class != quote {
		return
	}
	for p.class == quote {
		p.string()
	}
	p.close(m, concatenatedString)
}

func (p *parser) string() {
	m := p.mark()
	closing := strings.TrimLeft(p.token, "bfrtuBFRTU")
	prefix := strings.TrimSuffix(p.token, closing)
	isFormat, isRaw := strings.ContainsAny(prefix, "ftFT"), strings.ContainsAny(prefix, "rR")
	for {
		p.skipPlainText()
		switch b := p.peek(0); {
		case strings.HasPrefix(p.source[p.at:], closing):
			p.at += len(closing)
			p.next()
			p.close(m, stringLiteral)
			return
		case b == '\n':
			require(len(closing) > 1)
			p.at, p.line = p.at+1, p.line+1
		case b == '\\':
			p.skipEscape(isRaw)
		case b == '{' && isFormat && p.peek(1) == '{':
			p.at += 2
		case b == '{' && isFormat:
			p.interpolation()
		default:
			p.at++
		}
	}
}

var isSpecialInString = [256]bool{'"': true, '\'': true, '\n': true, '\\': true, '{': true}

func (p *parser) skipPlainText() {
	at := p.at
	for at < len(p.source) && !isSpecialInString[p.source[at]] {
		at++
	}
	require(at < len(p.source))
	p.at = at
}

func (p *parser) skipEscape(isRaw bool) {
	switch escaped := p.peek(1); {
	case escaped == '{': // it still opens an interpolation
		p.at++
	case escaped == 'N' && p.peek(2) == '{' && !isRaw: // a character's name
		p.at += 3
	case escaped == '\n':
		p.at, p.line = p.at+2, p.line+1
	default:
		p.at += 2
	}
}

// interpolation starts before its opening brace, and stops after the closing one, which it leaves as the token.
func (p *parser) interpolation() {
	p.descend()
	p.next()
	m := p.open()
	p.value()
	p.accept("=")
	if p.accept("!") {
		require(p.class == word)
		p.next()
	}
	if p.token == ":" {
		p.skipFormat()
	}
	require(p.token == "}")
	p.lastEnd = p.at
	p.close(m, interpolation)
	p.depth--
}

// skipFormat goes from the colon in {x:>{width}} to the closing brace.
func (p *parser) skipFormat() {
	for p.peek(0) != '}' {
		require(p.at < len(p.source) && p.peek(0) != '\n')
		if p.peek(0) == '{' {
			p.interpolation()
		} else {
			p.at++
		}
	}
	p.next()
}
