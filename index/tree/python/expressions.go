package python

import "ctxpan/index/tree"

// How tightly operators bind.
const (
	noOperator = iota
	orLevel
	andLevel
	notLevel
	comparisonLevel
	bitOrLevel
	bitAndLevel
	xorLevel
	shiftLevel
	sumLevel
	productLevel
	unaryLevel
	powerLevel
)

// level returns that of the token as an operator between two operands.
func (p *parser) level() int {
	switch p.token {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "<", "<=", "==", "!=", ">=", ">", "in", "not", "is":
		return comparisonLevel
	case "|":
		return bitOrLevel
	case "&":
		return bitAndLevel
	case "^":
		return xorLevel
	case "<<", ">>":
		return shiftLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "//", "%", "@":
		return productLevel
	case "**":
		return powerLevel
	}
	return noOperator
}

func (p *parser) startsExpression() bool {
	switch p.token {
	case "(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "await", "None", "True", "False":
		return true
	}
	return p.class == word || p.class == number || p.class == quote
}

// value reads an expression, or a list of them that has no brackets.
func (p *parser) value() {
	m := p.mark()
	p.expression()
	if p.token == "," {
		p.moreExpressions()
		p.close(m, expressionList)
	}
}

// expressions adds a node for each.
func (p *parser) expressions() {
	p.expression()
	p.moreExpressions()
}

func (p *parser) moreExpressions() {
	for p.accept(",") && p.startsExpression() {
		p.expression()
	}
}

// expression allows "yield", "*a", ":=" and "as" anywhere: nothing here has to reject wrong code.
func (p *parser) expression() {
	p.descend()
	m := p.mark()
	switch p.token {
	case "lambda":
		p.lambda()
	case "yield":
		p.next()
		if p.accept("from") || p.startsExpression() {
			p.value()
		}
		p.close(m, yield)
	case "*":
		p.next()
		p.expression()
		p.close(m, listSplat)
	default:
		p.operation(orLevel)
		p.expressionTail(m)
	}
	p.depth--
}

func (p *parser) expressionTail(m mark) {
	switch {
	case p.accept("if"):
		p.operation(orLevel)
		p.expect("else")
		p.expression()
		p.close(m, conditionalExpression)
	case p.accept(":="):
		p.as(nameField)
		p.expression()
		p.as(valueField)
		p.close(m, namedExpression)
	case p.accept("as"):
		target := p.mark()
		p.primary()
		p.close(target, asPatternTarget)
		p.as(aliasField)
		p.close(m, asPattern)
	}
}

// operation reads operands, and the operators between them that bind at least as tightly as lowest.
func (p *parser) operation(lowest int) {
	p.descend()
	m := p.mark()
	p.operand()
	for level := p.level(); level >= lowest; level = p.level() {
		if level == comparisonLevel {
			p.comparisons(m)
		} else {
			p.rightOperand(m, level)
		}
	}
	p.depth--
}

func (p *parser) operand() {
	switch m := p.mark(); p.token {
	case "not":
		p.next()
		p.operation(notLevel)
		p.close(m, notOperator)
	case "-", "+", "~":
		p.next()
		p.operation(unaryLevel)
		p.close(m, unaryOperator)
	case "await":
		p.next()
		p.operation(unaryLevel)
		p.close(m, await)
	default:
		p.primary()
	}
}

func (p *parser) comparisons(m mark) {
	for p.level() == comparisonLevel {
		if p.accept("is") {
			p.accept("not")
		} else {
			p.accept("not")
			p.next()
		}
		p.operation(bitOrLevel)
	}
	p.close(m, comparisonOperator)
}

// rightOperand starts at the operator.
func (p *parser) rightOperand(m mark, level int) {
	p.as(leftField)
	if level == bitOrLevel {
		p.leaf(bar)
		p.as(operatorField)
	} else {
		p.next()
	}
	p.operation(min(level+1, powerLevel)) // only ** groups from the right
	p.as(rightField)
	if level < notLevel {
		p.close(m, booleanOperator)
	} else {
		p.close(m, binaryOperator)
	}
}

// loopTargets reads from "for" to "in".
func (p *parser) loopTargets() {
	p.expect("for")
	m := p.mark()
	p.loopTarget()
	if p.token == "," {
		for p.accept(",") && p.token != "in" {
			p.loopTarget()
		}
		p.close(m, expressionList)
	}
	p.makePattern(p.Last())
	p.as(leftField)
	p.expect("in")
}

func (p *parser) loopTarget() {
	m := p.mark()
	isSplat := p.accept("*")
	p.primary()
	if isSplat {
		p.close(m, listSplat)
	}
}

// makePattern turns an expression into what is assigned to.
func (p *parser) makePattern(n tree.ID) {
	node := &p.Nodes[n]
	switch kind(node.Kind) {
	case identifier, attribute, subscript:
		return
	case expressionList:
		node.Kind = uint16(patternList)
	case tuple, parenthesizedExpression:
		node.Kind = uint16(tuplePattern)
	case list:
		node.Kind = uint16(listPattern)
	case listSplat:
		node.Kind = uint16(listSplatPattern)
	default:
		require(false)
	}
	for _, child := range p.Children(n) {
		p.makePattern(child)
	}
}
