package refs

import (
	"math"
	"slices"
)

// open declares the symbol of a node, with the name to which the rule leads.
func (x *extractor) open(r *rule, n nodeID, kind Kind, parent SymbolID) SymbolID {
	s := Symbol{Kind: kind, Parent: parent, Line: x.nodes[n].line, End: x.lastLine(n)}
	if name := x.one(r.name, n); name != noNode {
		s.Name, s.Line = x.take(name), x.nodes[name].line
		x.declared = name
	}
	return x.declare(s)
}

func (x *extractor) lastLine(n nodeID) int32 {
	before, _ := slices.BinarySearch(x.lines, x.nodes[n].end-1)
	return max(int32(before)+1, x.nodes[n].line)
}

// function has a name unless it is a lambda, parameters, the type of its result and a body.
// If it is written outside its type, of is that type. Its part first is visited before the parameters.
func (x *extractor) function(r *rule, n nodeID) ExprID {
	parent, expected := x.in, x.expected[n]
	if owner := x.one(r.of, n); owner != noNode {
		parent = x.extension(n, x.visit(owner))
	}
	if name := x.one(r.name, n); name != noNode && !x.isLocal {
		expected = x.inherited(name)
	}
	id := x.open(r, n, Function, parent)
	defer x.leave(x.enter(id, true))
	x.visitAll(r.top, n)

	var parameters []ExprID
	for i, parameter := range x.all(r.parameters, n) {
		parameters = append(parameters, x.visitParameter(parameter, x.derive(Parameter, expected, int32(i))))
	}
	x.Symbols[id].Arity = uint8(min(len(parameters), math.MaxUint8))
	x.Symbols[id].Parameters = x.tuple(parameters...)

	declared, body := x.derive(Instance, x.part(r.typ, n), 0), x.one(r.body, n)
	x.returns = declared
	if declared == Nothing {
		x.returns = x.derive(Call, expected, 0)
	}
	x.Symbols[id].Value, x.Symbols[id].IsAbstract = Null, body == noNode
	x.expect(body, x.returns)
	x.addResult(id, x.visit(body))
	x.visitRest(n)
	if declared != Nothing || x.Symbols[id].Value == Null {
		x.Symbols[id].Value = declared
	}
	return x.add(Expr{Op: Declared, With: int32(id)})
}

func (x *extractor) visitParameter(n nodeID, given ExprID) ExprID {
	x.parameter = n
	if !x.is(n, "variable", "property") {
		x.bind(n, binding{value: given, statement: n})
		return Nothing
	}
	x.given = given
	return x.visit(n)
}

// inherited returns the member of that name in the type that is expected of the literal being visited.
func (x *extractor) inherited(name nodeID) ExprID {
	around := &x.Symbols[x.in]
	if around.Name != 0 || around.Kind != Type || around.Bases == Nothing || x.nodes[name].next != name+1 {
		return Nothing
	}
	return x.add(Expr{Op: Member, Of: x.Exprs[around.Bases].Of, Name: x.intern(x.text(name))})
}

// private says that other files cannot see the function around it.
func (x *extractor) private(*rule, nodeID) ExprID {
	x.Symbols[x.in].IsPrivate = true
	return Nothing
}

// result is a statement that returns value.
func (x *extractor) result(r *rule, n nodeID) ExprID {
	value := x.one(r.value, n)
	if value == noNode || x.Symbols[x.in].Kind != Function {
		return Nothing
	}
	if x.Has(OpenFields) {
		x.expect(value, x.returns)
	}
	x.addResult(x.in, x.visit(value))
	return Nothing
}

func (x *extractor) addResult(function SymbolID, value ExprID) {
	if value != Nothing && x.Symbols[function].Kind == Function {
		x.Symbols[function].Value = x.either(x.Symbols[function].Value, value)
	}
}

// typeOf is a type, an interface or a namespace, with a name unless it is a literal, bases, and its members in body.
func (x *extractor) typeOf(r *rule, n nodeID) ExprID {
	kind := Type
	switch r.action {
	case "interface":
		kind = Interface
	case "namespace":
		kind = Namespace
	}
	id := x.open(r, n, kind, x.in)
	x.members(r, n, id)
	return x.add(Expr{Op: Declared, With: int32(id)})
}

func (x *extractor) members(r *rule, n nodeID, id SymbolID) {
	defer x.leave(x.enter(id, false))
	x.visitAll(r.top, n)
	bases := x.visitBases(r.bases, n)
	switch {
	case r.as == "inner": // it extends the type around it, as the body of an enum's constant does
		bases = append(bases, x.add(Expr{Op: Declared, With: int32(x.Symbols[id].Parent)}))
	case x.Symbols[id].Name == 0:
		bases = slices.Insert(bases, 0, x.expected[n])
	}
	x.Symbols[id].Bases = x.tuple(slices.DeleteFunc(bases, func(base ExprID) bool { return base == Nothing })...)
	if body := x.one(r.body, n); body != noNode { // it is no block, whatever it looks like
		x.values[body] = Nothing
		x.visitRest(body)
	}
	x.visitRest(n)
}

func (x *extractor) visitBases(p path, n nodeID) []ExprID {
	first := len(x.Exprs)
	bases := x.visitAll(p, n)
	for i := range x.Exprs[first:] {
		if e := &x.Exprs[first+i]; e.Op <= TypeName && e.With == int32(x.in) {
			e.Op = BaseName
		}
	}
	return bases
}

// extend adds the members in body, and bases, to the type of.
func (x *extractor) extend(r *rule, n nodeID) ExprID {
	id := x.extension(n, Nothing)
	outer := x.enter(id, false)
	x.visitAll(r.top, n)
	x.setExtended(id, x.part(r.of, n))
	x.leave(outer)
	x.members(r, n, id)
	return Nothing
}

func (x *extractor) extension(n nodeID, of ExprID) SymbolID {
	id := x.declare(Symbol{Kind: Extension, Parent: x.in, Line: x.nodes[n].line, End: x.lastLine(n)})
	x.setExtended(id, of)
	return id
}

// setExtended names an extension after its type.
func (x *extractor) setExtended(id SymbolID, of ExprID) {
	x.Symbols[id].Value = of
	for x.Exprs[of].Op == Generic || x.Exprs[of].Op == Instance {
		of = x.Exprs[of].Of
	}
	x.Symbols[id].Name = x.Exprs[of].Name
}

// base adds type to the bases of the type around it, as an embedded field or a mixin does.
func (x *extractor) base(r *rule, n nodeID) ExprID {
	for _, base := range x.visitBases(r.typ, n) {
		if base != Nothing {
			x.Symbols[x.in].Bases = x.tuple(append(x.Items(x.Symbols[x.in].Bases), base)...)
		}
	}
	return Nothing
}

// alias is another name for type. A typeparameter has type as its bound.
func (x *extractor) alias(r *rule, n nodeID) ExprID {
	if r.action == "typeparameter" {
		id := x.open(r, n, TypeParameter, x.in)
		bound := x.part(r.typ, n)
		x.Symbols[id].Value = bound
		return Nothing
	}
	id := x.open(r, n, TypeAlias, x.in)
	defer x.leave(x.enter(id, false))
	x.visitAll(r.top, n)
	aliased := x.part(r.typ, n)
	x.Symbols[id].Value = aliased
	return Nothing
}

type field struct {
	owner SymbolID
	name  NameID
}

// addField declares a field of the type around the method being visited, or notes another value for it.
func (x *extractor) addField(name NameID, line int32, kind Kind, value ExprID) {
	owner := x.in
	for x.Symbols[owner].Kind == Function {
		owner = x.Symbols[owner].Parent
	}
	if x.Symbols[owner].Kind != Type {
		return
	}
	if id, known := x.fields[field{owner, name}]; known {
		if x.Symbols[id].Kind == Variable && x.Symbols[id].Value == Nothing { // declared without a type or a value
			x.Symbols[id].Value = Null
		}
		x.Symbols[id].Value = x.either(x.Symbols[id].Value, value)
		return
	}
	x.fields[field{owner, name}] = x.declare(Symbol{Name: name, Kind: kind, Parent: owner, Line: line, End: line, Value: value})
}
