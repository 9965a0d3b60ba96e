package refs

import (
	"math"
	"slices"
	"strings"
)

// name is an identifier, and typename one that can only be a type.
func (x *extractor) name(r *rule, n nodeID) ExprID {
	spelled := x.takeText(n)
	e := Expr{Op: Name, Name: x.intern(spelled), Line: x.nodes[n].line, With: int32(x.in)}
	bound := x.local(e.Name)
	switch {
	case e.Name == 0:
		return Nothing
	case x.prefix != Nothing:
		e.Op, e.Of, e.With = Member, x.prefix, 0
	case slices.Contains(x.Self, spelled) && (bound == nil || bound.value == Nothing):
		return x.add(Expr{Op: Self, With: int32(x.in)})
	case slices.Contains(x.Super, spelled):
		return x.add(Expr{Op: Super, With: int32(x.in)})
	case bound != nil && (r.action == "name" || bound.isImport):
		e.Op, e.Of, e.With = Local, bound.value, bound.importFlag()
	case r.action == "typename":
		e.Op = TypeName
	}
	return x.add(e)
}

// self is the keyword for a method's receiver, and super that for its bases.
func (x *extractor) self(r *rule, n nodeID) ExprID {
	bound := x.local(x.numbers[x.takeText(n)])
	switch {
	case x.prefix != Nothing:
		return x.prefix
	case r.action == "super":
		return x.add(Expr{Op: Super, With: int32(x.in)})
	case bound != nil && bound.value != Nothing:
		return bound.value
	}
	return x.add(Expr{Op: Self, With: int32(x.in)})
}

// ownField is a member of self that is written as one token, as Ruby's "@name".
func (x *extractor) ownField(_ *rule, n nodeID) ExprID {
	self := x.add(Expr{Op: Self, With: int32(x.in)})
	return x.add(Expr{Op: Member, Of: self, Name: x.intern(strings.TrimLeft(x.text(n), "@")), Line: x.nodes[n].line})
}

// member is of.name.
func (x *extractor) member(r *rule, n nodeID) ExprID {
	return x.reach(Member, x.part(r.of, n), x.one(r.name, n))
}

// label is the name of a key or a keyword argument, which may be a member of of.
func (x *extractor) label(r *rule, n nodeID) ExprID {
	x.reach(Label, x.part(r.of, n), x.one(r.name, n))
	return Nothing
}

func (x *extractor) reach(op Op, of ExprID, name nodeID) ExprID {
	if name == noNode || name == x.declared {
		return Nothing
	}
	id := x.take(name)
	if id == 0 {
		return Nothing
	}
	return x.add(Expr{Op: op, Of: of, Name: id, Line: x.nodes[name].line})
}

// chain is a list of names, each a member of the one before.
func (x *extractor) chain(r *rule, n nodeID) (value ExprID) {
	for i, name := range x.all(r.name, n) {
		switch {
		case i == 0:
			value = x.visit(name)
		case x.is(name, "chain", "chain"): // a::(b::c)
			value = x.within(value, name)
		default:
			value = x.reach(Member, value, name)
		}
	}
	return value
}

// within visits a node whose first name is a member of prefix.
func (x *extractor) within(prefix ExprID, n nodeID) ExprID {
	first := x.one(x.ruleFor(x.byKind, n).name, n)
	if first != noNode && x.nodes[first].next == first+1 {
		x.values[first] = x.reach(Member, prefix, first)
	}
	return x.visit(n)
}

// call calls value, or else the member name of of, or else name, with arguments.
func (x *extractor) call(r *rule, n nodeID) ExprID {
	var callee ExprID
	switch {
	case r.value != nil:
		callee = x.part(r.value, n)
	case x.one(r.of, n) != noNode:
		callee = x.member(r, n)
	default: // where calls have a form of their own, a local variable does not hide a function
		callee = x.reach(Name, Nothing, x.one(r.name, n))
		if callee != Nothing {
			x.Exprs[callee].With = int32(x.in)
		}
	}
	arguments := x.all(r.arguments, n)
	x.markCalled(callee, len(arguments))
	for i, argument := range arguments {
		if x.is(argument, "function", "type") || x.is(argument, "same", "same") && x.isLambda(argument+1) {
			x.expected[argument] = x.derive(Parameter, callee, int32(i))
		}
	}
	if len(arguments) > 0 && slices.Contains(x.Identities, x.Names[x.Exprs[callee].Name]) {
		return x.visit(arguments[0])
	}
	return x.derive(Call, callee, 0)
}

func (x *extractor) isLambda(n nodeID) bool {
	return int(n) < len(x.nodes) && x.is(n, "function", "function")
}

func (x *extractor) markCalled(callee ExprID, arguments int) {
	if x.Exprs[callee].Op == Generic {
		callee = x.Exprs[callee].Of
	}
	if x.Exprs[callee].IsReference() {
		x.Exprs[callee].Arity = uint8(min(arguments+1, math.MaxUint8))
	}
}

// instance is a value of type: a constructor's call with arguments, a literal or a cast, whose operand is value.
func (x *extractor) instance(r *rule, n nodeID) ExprID {
	typ := x.part(r.typ, n)
	if r.arguments != nil {
		x.markCalled(typ, len(x.all(r.arguments, n)))
	}
	instance := x.derive(Instance, typ, 0)
	x.expect(x.one(r.value, n), instance)
	return instance
}

func (x *extractor) expect(n nodeID, typ ExprID) {
	if n != noNode && typ != Nothing {
		x.expected[n] = typ
	}
}

// same stands for its value, as parentheses and pointers do. Its part first is visited before that.
func (x *extractor) same(r *rule, n nodeID) ExprID {
	x.visitAll(r.top, n)
	value := x.one(r.value, n)
	x.expect(value, x.expected[n])
	return x.visit(value)
}

// union is any one of its values.
func (x *extractor) union(r *rule, n nodeID) ExprID {
	value := Null
	for _, other := range x.all(r.value, n) {
		x.expect(other, x.expected[n])
		value = x.either(value, x.visit(other))
	}
	return value
}

// tupleOf is its values in order. A tuple of one is that value.
func (x *extractor) tupleOf(r *rule, n nodeID) ExprID {
	values := x.visitAll(r.value, n)
	if len(values) == 1 {
		return values[0]
	}
	return x.tuple(values...)
}

// element is an element of of.
func (x *extractor) element(r *rule, n nodeID) ExprID {
	return x.derive(Element, x.part(r.of, n), 0)
}

// list is a collection, or its type, that is part of the language. It holds of, perhaps by key.
func (x *extractor) list(r *rule, n nodeID) ExprID {
	items := append(x.visitAll(r.key, n), x.part(r.of, n))
	return x.derive(Generic, Builtin, int32(x.tuple(items...)))
}

// generic is the type of with arguments.
func (x *extractor) generic(r *rule, n nodeID) ExprID {
	of, arguments := x.part(r.of, n), x.visitAll(r.arguments, n)
	if len(arguments) > 0 && slices.Contains(x.Wrappers, x.Names[x.Exprs[of].Name]) {
		return arguments[0]
	}
	return x.derive(Generic, of, int32(x.tuple(arguments...)))
}

// signature is the type of a function that takes parameters and returns type.
func (x *extractor) signature(r *rule, n nodeID) ExprID {
	outer := x.enter(x.in, true)
	defer x.leave(outer)
	parameters := x.tuple(x.visitAll(r.parameters, n)...)
	return x.add(Expr{Op: Signature, Of: x.derive(Instance, x.part(r.typ, n), 0), With: int32(parameters)})
}

// constant is a builtin value or type, null, or something to ignore with all that is in it. A skipped node is not among its parent's children.
func (*extractor) constant(r *rule, _ nodeID) ExprID {
	if r.action == "null" {
		return Null
	}
	return Builtin
}
