package python

func (p *parser) module() {
	p.class = newline
	p.skipEmptyLines()
	p.next()
	for p.indent == 0 {
		p.statement()
	}
	require(p.class == end)
	for _, c := range p.comments {
		p.Add(uint16(comment), p.Last()+1, int32(c.start), int32(c.end), int32(c.line))
		p.Nodes[p.Last()].IsExtra = true
	}
	p.lastEnd = len(p.source)
	p.close(mark{line: 1}, module)
}

// statement reads a compound statement, or a line of simple ones.
func (p *parser) statement() {
	m, indent := p.mark(), p.indent
	if p.accept("async") {
		require(p.token == "def" || p.token == "for" || p.token == "with")
	}
	switch p.token {
	case "@":
		p.decorated()
	case "def":
		p.function(m)
	case "class":
		p.classDefinition()
	case "if":
		p.conditional(indent)
	case "try":
		p.try(indent)
	case "for":
		p.loopHeader()
		p.loopBody(indent)
		p.close(m, forStatement)
	case "while":
		p.next()
		p.expression()
		p.loopBody(indent)
		p.close(m, whileStatement)
	case "with":
		p.next()
		p.withClause()
		p.block(bodyField)
		p.close(m, withStatement)
	default:
		if p.startsMatch() {
			p.match(indent)
		} else {
			p.simpleStatements()
		}
	}
}

// block starts at the colon.
func (p *parser) block(f field) {
	outer := p.indent
	p.expect(":")
	if p.class == newline {
		p.indented(outer, p.statement)
	} else {
		m := p.mark()
		p.simpleStatements()
		p.close(m, block)
	}
	p.as(f)
}

// indented starts at the end of a line, and reads the block below it.
func (p *parser) indented(outer int, statement func()) {
	require(p.class == newline && p.indent > outer)
	p.descend()
	p.next()
	m, indent := p.mark(), p.indent
	for p.indent == indent {
		statement()
	}
	p.endBlock(indent)
	p.close(m, block)
	p.depth--
}

// continues reports whether the token is a keyword that goes on with the statement of that indentation.
func (p *parser) continues(keyword string, indent int) bool {
	return p.indent == indent && p.token == keyword
}

// clause reads the block of "else" or "finally", if there is one.
func (p *parser) clause(keyword string, indent int, k kind) {
	if p.continues(keyword, indent) {
		m := p.open()
		p.block(0)
		p.close(m, k)
	}
}

func (p *parser) conditional(indent int) {
	m := p.open()
	p.expression()
	p.block(consequenceField)
	for p.continues("elif", indent) {
		branch := p.open()
		p.expression()
		p.block(consequenceField)
		p.close(branch, elifClause)
	}
	p.clause("else", indent, elseClause)
	p.close(m, ifStatement)
}

func (p *parser) try(indent int) {
	m := p.open()
	p.block(bodyField)
	for p.continues("except", indent) {
		handler := p.open()
		p.accept("*")
		if p.token != ":" {
			p.expressions()
		}
		p.block(0)
		p.close(handler, exceptClause)
	}
	p.clause("else", indent, elseClause)
	p.clause("finally", indent, finallyClause)
	p.close(m, tryStatement)
}

func (p *parser) loopHeader() {
	p.loopTargets()
	p.value()
	p.as(rightField)
}

func (p *parser) loopBody(indent int) {
	p.block(bodyField)
	p.clause("else", indent, elseClause)
}

func (p *parser) withClause() {
	m := p.mark()
	p.withItem()
	for p.accept(",") {
		p.withItem()
	}
	p.close(m, withClause)
}

func (p *parser) withItem() {
	m := p.mark()
	p.expression()
	if p.lastKind() == tuple || p.lastKind() == parenthesizedExpression { // the brackets only group the items
		p.Nodes[p.Last()].Kind = uint16(withItem)
		return
	}
	p.close(m, withItem)
}

func (p *parser) simpleStatements() {
	p.simpleStatement()
	for p.accept(";") && p.class != newline {
		p.simpleStatement()
	}
	require(p.class == newline)
	p.next()
}

func (p *parser) simpleStatement() {
	switch p.token {
	case "import":
		p.importStatement()
	case "from":
		p.importFrom()
	case "pass":
		p.leaf(passStatement)
	case "break":
		p.leaf(breakStatement)
	case "continue":
		p.leaf(continueStatement)
	case "return":
		p.keywordStatement(returnStatement, p.value)
	case "del":
		p.keywordStatement(deleteStatement, p.value)
	case "raise":
		p.keywordStatement(raiseStatement, p.raised)
	case "assert":
		p.keywordStatement(assertStatement, p.expressions)
	case "global":
		p.keywordStatement(globalStatement, p.expressions)
	case "nonlocal":
		p.keywordStatement(nonlocalStatement, p.expressions)
	default:
		m := p.mark()
		p.assignment()
		if p.lastKind() == expressionList { // the statement itself is the list
			p.Nodes = p.Nodes[:p.Last()]
		}
		p.close(m, expressionStatement)
	}
}

// keywordStatement reads a keyword, and its operands if it has any.
func (p *parser) keywordStatement(k kind, operands func()) {
	m := p.open()
	if p.startsExpression() {
		operands()
	}
	p.close(m, k)
}

func (p *parser) raised() {
	p.value()
	if p.accept("from") {
		p.expression()
	}
}

// assignment also reads a value that is not assigned.
func (p *parser) assignment() {
	m, k := p.mark(), assignment
	p.value()
	switch p.token {
	case "=", ":":
	case "+=", "-=", "*=", "/=", "//=", "%=", "@=", "**=", "<<=", ">>=", "&=", "|=", "^=":
		k = augmentedAssignment
	default:
		return
	}
	p.makePattern(p.Last())
	p.as(leftField)
	if p.accept(":") {
		p.annotation()
		p.as(typeField)
	}
	if p.token == "=" || k == augmentedAssignment {
		p.descend()
		p.next()
		p.assignment()
		p.as(rightField)
		p.depth--
	}
	p.close(m, k)
}
