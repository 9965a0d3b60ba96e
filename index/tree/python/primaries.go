package python

import "strings"

// primary reads an atom with the members, calls and subscripts after it.
func (p *parser) primary() {
	m := p.mark()
	p.atom()
	for {
		switch p.token {
		case ".":
			p.as(objectField)
			p.next()
			p.name()
			p.as(attributeField)
			p.close(m, attribute)
		case "(":
			p.as(functionField)
			p.arguments()
			p.as(argumentsField)
			p.close(m, call)
		case "[":
			p.as(valueField)
			p.next()
			p.list(p.subscript, "]")
			p.close(m, subscript)
		default:
			return
		}
	}
}

func (p *parser) atom() {
	switch {
	case p.class == word:
		p.leaf(identifier)
	case p.class == quote:
		p.strings()
	case p.class == number && strings.Contains(p.token, "."):
		p.leaf(float)
	case p.class == number:
		p.leaf(integer)
	case p.token == "(":
		p.collection(")", parenthesizedExpression, tuple, generatorExpression)
	case p.token == "[":
		p.collection("]", list, list, listComprehension)
	case p.token == "{":
		p.braces()
	case p.token == "None":
		p.leaf(none)
	case p.token == "True":
		p.leaf(trueLiteral)
	case p.token == "False":
		p.leaf(falseLiteral)
	default:
		require(p.token == "...")
		p.leaf(ellipsis)
	}
}

// collection reads what is in round or square brackets. Its kind depends on whether it has one item and no comma, or a loop.
func (p *parser) collection(closing string, single, several, looped kind) {
	m := p.open()
	if p.accept(closing) {
		p.close(m, several)
		return
	}
	p.expression()
	if p.accept(closing) {
		p.close(m, single)
		return
	}
	p.rest(m, p.expression, closing, several, looped)
}

// rest reads what follows the first item in brackets.
func (p *parser) rest(m mark, item func(), closing string, several, looped kind) {
	if p.token == "for" || p.token == "async" {
		p.as(bodyField)
		p.comprehension(closing)
		p.close(m, looped)
		return
	}
	require(p.accept(",") || p.token == closing)
	p.list(item, closing)
	p.close(m, several)
}

func (p *parser) braces() {
	m := p.open()
	if p.accept("}") {
		p.close(m, dictionary)
		return
	}
	p.entry()
	if p.lastKind() == pair || p.lastKind() == dictionarySplat {
		p.rest(m, p.entry, "}", dictionary, dictionaryComprehension)
	} else {
		p.rest(m, p.expression, "}", set, setComprehension)
	}
}

// entry reads an item of a dictionary or a set.
func (p *parser) entry() {
	m := p.mark()
	p.item()
	if p.accept(":") {
		p.expression()
		p.close(m, pair)
	}
}

// item reads an expression, or a dictionary that is spread.
func (p *parser) item() {
	m := p.mark()
	isSplat := p.accept("**")
	p.expression()
	if isSplat {
		p.close(m, dictionarySplat)
	}
}

func (p *parser) comprehension(closing string) {
	for !p.accept(closing) {
		m := p.mark()
		if p.accept("if") {
			p.operation(orLevel)
			p.close(m, ifClause)
			continue
		}
		p.accept("async")
		p.loopTargets()
		p.operation(orLevel)
		p.as(rightField)
		p.close(m, forInClause)
	}
}

func (p *parser) arguments() {
	m := p.open()
	if p.accept(")") {
		p.close(m, argumentList)
		return
	}
	p.argument()
	p.rest(m, p.argument, ")", argumentList, generatorExpression)
}

func (p *parser) argument() {
	m := p.mark()
	p.item()
	if p.accept("=") {
		require(p.lastKind() == identifier)
		p.as(nameField)
		p.expression()
		p.as(valueField)
		p.close(m, keywordArgument)
	}
}

func (p *parser) subscript() {
	m := p.mark()
	if p.token != ":" {
		p.expression()
	}
	if p.token == ":" {
		for p.accept(":") {
			if p.startsExpression() {
				p.expression()
			}
		}
		p.close(m, slice)
	}
	p.as(subscriptField)
}
