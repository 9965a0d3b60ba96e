package python

// startsMatch tells the keyword from a variable of that name. It is wrong about "match (a, b):", which is then declined.
func (p *parser) startsMatch() bool {
	if p.token != "match" {
		return false
	}
	ahead := p.lexer
	ahead.next()
	return ahead.class == word || ahead.class == number || ahead.class == quote
}

func (p *parser) match(indent int) {
	m := p.open()
	p.expressions()
	p.expect(":")
	p.indented(indent, p.caseClause)
	p.close(m, matchStatement)
}

// caseClause adds only the names and strings of a pattern, since no rule asks how they are nested.
func (p *parser) caseClause() {
	m := p.mark()
	p.expect("case")
	for p.token != "if" && (p.token != ":" || p.brackets > 0) {
		switch {
		case p.accept("_"):
		case p.class == word && p.peek(0) == '=':
			p.name()
		case p.class == word:
			p.dottedName()
		case p.class == quote:
			p.strings()
		case p.accept("as") || p.accept("*") || p.accept("**"):
			if !p.accept("_") {
				p.name()
			}
		default:
			require(p.class != newline)
			p.next()
		}
	}
	if p.accept("if") {
		p.expression()
	}
	p.block(consequenceField)
	p.close(m, caseClause)
}
