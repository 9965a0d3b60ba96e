package python

func (p *parser) decorated() {
	m, indent := p.mark(), p.indent
	for p.token == "@" {
		at := p.open()
		p.expression()
		p.close(at, decorator)
		require(p.class == newline && p.indent == indent)
		p.next()
	}
	require(p.token == "def" || p.token == "async" || p.token == "class")
	p.descend()
	p.statement()
	p.close(m, decoratedDefinition)
	p.depth--
}

// definedName reads "def" or "class", the name, and its type parameters.
func (p *parser) definedName() {
	p.next()
	p.name()
	p.as(nameField)
	if p.token == "[" {
		p.typeParameters()
	}
}

// function starts at "def", and its node at m.
func (p *parser) function(m mark) {
	p.definedName()
	list := p.mark()
	p.expect("(")
	p.list(func() { p.parameter(true) }, ")")
	p.close(list, parameters)
	p.as(parametersField)
	if p.accept("->") {
		p.annotation()
		p.as(returnTypeField)
	}
	p.block(bodyField)
	p.close(m, functionDefinition)
}

func (p *parser) classDefinition() {
	m := p.mark()
	p.definedName()
	if p.token == "(" {
		p.arguments()
		p.as(superclassesField)
	}
	p.block(bodyField)
	p.close(m, classDefinition)
}

func (p *parser) lambda() {
	m := p.open()
	if p.token != ":" {
		list := p.mark()
		p.parameter(false)
		for p.accept(",") && p.token != ":" {
			p.parameter(false)
		}
		p.close(list, lambdaParameters)
		p.as(parametersField)
	}
	p.expect(":")
	p.expression()
	p.as(bodyField)
	p.close(m, lambda)
}

func (p *parser) parameter(mayHaveType bool) {
	m := p.mark()
	p.parameterName()
	name, withDefault := p.Last(), defaultParameter
	if mayHaveType && p.accept(":") {
		p.annotation()
		p.as(typeField)
		withDefault = typedDefaultParameter
	}
	switch {
	case p.accept("="):
		p.Nodes[name].Field = uint16(nameField)
		p.expression()
		p.as(valueField)
		p.close(m, withDefault)
	case withDefault == typedDefaultParameter:
		p.close(m, typedParameter)
	}
}

func (p *parser) parameterName() {
	switch m := p.mark(); {
	case p.accept("/"):
		p.close(m, positionalSeparator)
	case p.accept("**"):
		p.name()
		p.close(m, dictionarySplatPattern)
	case !p.accept("*"):
		p.name()
	case p.class == word:
		p.name()
		p.close(m, listSplatPattern)
	default:
		p.close(m, keywordSeparator)
	}
}

// annotation reads a type. One that starts as "List[int]" does has nodes of its own, and any other is an expression.
func (p *parser) annotation() {
	m := p.mark()
	p.simpleType()
	for p.token == "|" || p.token == "." {
		if p.accept(".") {
			p.name()
			p.close(m, memberType)
		} else {
			p.leaf(bar)
			p.simpleType()
			p.close(m, unionType)
		}
		p.close(m, typeNode)
	}
}

func (p *parser) simpleType() {
	switch m := p.mark(); {
	case p.class == word && p.peek(0) == '[':
		p.name()
		p.typeParameters()
		p.close(m, genericType)
		p.close(m, typeNode)
	case p.accept("*") || p.accept("**"):
		p.name()
		p.close(m, splatType)
		p.close(m, typeNode)
	default:
		p.expression()
		p.close(m, typeNode)
	}
}

func (p *parser) typeParameters() {
	p.descend()
	m := p.open()
	p.list(p.typeParameter, "]")
	p.close(m, typeParameter)
	p.depth--
}

func (p *parser) typeParameter() {
	m := p.mark()
	p.annotation()
	if p.accept(":") {
		p.annotation()
		p.close(m, constrainedType)
		p.close(m, typeNode)
	}
}
