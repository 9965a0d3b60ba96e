package python

func (p *parser) importStatement() {
	m := p.open()
	p.importedNames()
	p.close(m, importStatement)
}

func (p *parser) importFrom() {
	m, k := p.open(), importFromStatement
	if p.accept("__future__") {
		k = futureImportStatement
	} else {
		p.moduleName()
		p.as(moduleNameField)
	}
	p.expect("import")
	switch {
	case p.token == "*":
		p.leaf(wildcardImport)
	case p.accept("("):
		p.list(p.importedName, ")")
	default:
		p.importedNames()
	}
	p.close(m, k)
}

func (p *parser) moduleName() {
	if p.class == word {
		p.dottedName()
		return
	}
	m := p.mark()
	require(p.token == "." || p.token == "...")
	for p.token == "." || p.token == "..." {
		p.next()
	}
	if p.class == word {
		p.dottedName()
	}
	p.close(m, relativeImport)
}

func (p *parser) importedNames() {
	p.importedName()
	for p.accept(",") {
		p.importedName()
	}
}

func (p *parser) importedName() {
	m := p.mark()
	p.dottedName()
	p.as(nameField)
	if p.accept("as") {
		p.name()
		p.as(aliasField)
		p.close(m, aliasedImport)
		p.as(nameField)
	}
}

func (p *parser) dottedName() {
	m := p.mark()
	p.name()
	for p.accept(".") {
		p.name()
	}
	p.close(m, dottedName)
}
