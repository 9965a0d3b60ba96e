package refs

// binding is a value on its way to the names of a pattern.
type binding struct {
	value       ExprID
	statement   nodeID
	isTyped     bool
	isLocal     bool // even at the top of a file, as the variable of a loop
	isLowerCase bool // a name with a capital is a constant to match, and no variable
	isUpdate    bool // it assigns to names that are declared elsewhere
}

func (b binding) with(value ExprID) binding {
	b.value = value
	return b
}

// variable declares name, which may be a pattern, with a type or a value. A property is also a field of the type around it,
// named by key if that differs.
func (x *extractor) variable(r *rule, n nodeID) ExprID {
	given := x.given
	x.given = Nothing
	names, values := x.all(r.name, n), x.all(r.value, n)
	b := binding{value: x.derive(Instance, x.part(r.typ, n), 0), statement: n, isLocal: r.as == "local", isLowerCase: r.as == "lowercase" && x.isLocal}
	b.isTyped = b.value != Nothing
	if len(values) > 0 && len(names) > 0 && !x.isLocal && !b.isTyped {
		x.expect(values[0], x.inherited(names[0]))
	}
	for _, value := range values {
		x.expect(value, b.value)
		x.visit(value)
	}
	if len(values) > 0 && !b.isTyped {
		b.value = x.visit(values[0])
	}
	if b.value == Nothing {
		b.value = given
	}
	if b.value == Null && x.isParameter(n) { // the default says nothing of what callers pass
		b.value = Nothing
	}
	for i, name := range names {
		switch {
		case x.values[name] != unvisited: // a loop has declared it
		case b.isTyped || len(names) == 1:
			x.bind(name, b)
		case len(values) == len(names):
			x.bind(name, b.with(x.visit(values[i])))
		default:
			x.bind(name, b.with(x.derive(Part, b.value, int32(i))))
		}
		if r.action == "property" {
			x.addField(x.take(max(name, x.one(r.key, n))), x.nodes[name].line, Variable, b.value)
		}
	}
	return b.value
}

// shorthand is a name in a literal that stands for "name: name". With of, the literal has that type and no symbols.
func (x *extractor) shorthand(r *rule, n nodeID) ExprID {
	if r.of != nil {
		x.visit(x.one(r.name, n))
		return x.label(r, n)
	}
	value := x.name(&rule{action: "name"}, n)
	x.addImport(x.take(n), n, value)
	return Nothing
}

func (x *extractor) isParameter(n nodeID) bool { return n == x.parameter }

// each declares name as an element of of, or as a value of type; and key as a key of it.
func (x *extractor) each(r *rule, n nodeID) ExprID {
	of := x.part(r.of, n)
	b := binding{value: x.derive(Instance, x.part(r.typ, n), 0), statement: n, isLocal: true}
	if b.value == Nothing {
		b.value = x.derive(Element, of, 0)
	}
	if r.body != nil { // the loop is the variables' scope
		defer x.leave(x.enter(x.in, true))
	}
	if key := x.one(r.key, n); key != noNode {
		x.bind(key, b.with(x.derive(Key, of, 0)))
	}
	for _, name := range x.all(r.name, n) {
		x.bind(name, b)
	}
	x.visitRest(n)
	return Nothing
}

// assign gives value to name, which is declared elsewhere.
func (x *extractor) assign(r *rule, n nodeID) ExprID {
	value := x.part(r.value, n)
	if name := x.one(r.name, n); name != noNode {
		x.bind(name, binding{value: value, statement: n, isUpdate: true})
	}
	return value
}

// bind gives a value to the names in a pattern.
func (x *extractor) bind(n nodeID, b binding) {
	r := x.ruleFor(x.patterns, n)
	switch {
	case r != nil && x.values[n] == unvisited:
		x.values[n] = Nothing
		r.destructure(x, r, n, b)
		x.visitRest(n)
	case b.isLowerCase && isTypeName(x.text(n)):
		x.visit(n)
	case x.nodes[n].next == n+1 && !x.is(n, "field", "field") || x.is(n, "name", "name"):
		x.bindName(n, b)
	default:
		target := x.Exprs[x.visit(n)]
		if target.Op == Member && x.Exprs[target.Of].Op == Self && x.Has(OpenFields) {
			x.addField(target.Name, target.Line, Assigned, b.value)
		}
	}
}

func (x *extractor) bindName(n nodeID, b binding) {
	if b.isUpdate {
		x.visit(n)
	}
	name, line := x.take(n), x.nodes[n].line
	old, list := x.local(name), x.listAround(b.statement)
	isRedeclared := old != nil && x.Has(OpenFields) && int(x.newest[name]) > x.start && !b.isTyped
	switch {
	case name == 0:
	case old != nil && (b.isUpdate || isRedeclared):
		x.update(old, b.value, list)
		x.add(Expr{Op: Local, Name: name, Line: line, With: old.importFlag(), Of: old.value})
	case b.isUpdate:
	case x.isImported(b.value) && !b.isTyped: // const name = require("module")
		x.addImport(name, n, b.value)
	case x.isLocal && x.outlined[place{name, line}] && !x.isParameter(b.statement): // a function within a function is a definition
		id := x.declare(Symbol{Name: name, Kind: Variable, Parent: x.in, Line: line, End: x.lastLine(b.statement), Value: b.value})
		x.push(local{name: name, value: x.add(Expr{Op: Declared, With: int32(id)}), isTyped: true, isImport: true})
	case x.isLocal || b.isLocal:
		x.push(local{name: name, value: b.value, list: list, isTyped: b.isTyped})
		x.add(Expr{Op: Local, Name: name, Line: line})
	default:
		id := x.declare(Symbol{Name: name, Kind: Variable, Parent: x.in, Line: line, End: x.lastLine(b.statement), Value: b.value})
		x.declared = n
		if !b.isTyped && x.Has(OpenFields) && x.Symbols[x.in].Kind == Type && x.Symbols[x.in].Name != 0 {
			x.fields[field{x.in, name}] = id
		}
	}
}

// update sets a variable again. In another branch, it may still have its old value afterwards.
func (x *extractor) update(l *local, value ExprID, list nodeID) {
	switch {
	case l.isTyped || x.Has(Folders): // there a variable keeps the type of its first value
	case l.list == list:
		l.value, l.isImport = value, false
	default:
		l.value, l.isImport = x.either(l.value, value), false
	}
}

func (x *extractor) listAround(statement nodeID) nodeID {
	parent := x.nodes[statement].parent
	if parent == noNode {
		return noNode
	}
	return x.nodes[parent].parent
}

// bindSame gives the value to name, as through a pointer or a default; or else a value of type.
func (x *extractor) bindSame(r *rule, n nodeID, b binding) {
	if r.as == "unknown" || r.typ != nil {
		b.value, b.isTyped = x.derive(Instance, x.part(r.typ, n), 0), false
	}
	for _, name := range x.all(r.name, n) {
		x.bind(name, b)
	}
}

// bindParts gives the parts of a tuple to the patterns that name leads to.
func (x *extractor) bindParts(r *rule, n nodeID, b binding) {
	names := x.all(r.name, n)
	for i, name := range names {
		if len(names) == 1 && r.as == "results" {
			x.bind(name, b)
		} else {
			x.bind(name, b.with(x.derive(Part, b.value, int32(i))))
		}
	}
}

// bindMember gives the member key to name.
func (x *extractor) bindMember(r *rule, n nodeID, b binding) {
	name := x.one(r.name, n)
	b.value, b.isTyped = x.reach(Member, b.value, x.one(r.key, n)), false
	switch name {
	case noNode:
	case n:
		x.bindName(n, b)
	default:
		x.bind(name, b)
	}
}
