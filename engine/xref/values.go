package xref

import (
	"slices"

	"ctxpan/index"
	"ctxpan/index/refs"
)

// value is one thing that an expression may stand for. Most have one; a union or a variable that is set twice has several.
type value struct {
	sort         sort
	isInstance   bool   // a value of the type, and not the type itself
	isSelf       bool   // the receiver of a method, which in a call is the object that it was called on
	isSuper      bool   // its members are those of its bases
	isUndeclared bool   // a module whose path starts with a name that nothing was seen to declare or import
	symbol       symbol // for named and declared
	arguments    [][]value
	receiver     *value // of a member: what it was reached through
	holder       *value // and the type that has it, with its arguments

	path  string // of a module, or the name of a missing member
	from  *unit  // the file that wrote the path
	files []index.ID
}

// sort is the kind of a value.
type sort uint8

const (
	unknown   sort = iota
	missing        // a member that its receiver's type was not seen to have
	local          // a local variable
	named          // a symbol that a name refers to
	declared       // a type, function, namespace or type parameter of the project
	module         // without files, anything from outside the project
	tuple          // of the arguments
	signature      // a function: the first argument is its result, and the others are its parameters
)

// anything is one value of the unknown sort.
var anything = []value{{}}

func (v *value) isForeign() bool { return v.sort == module && v.files == nil }

const (
	maxDepth        = 150 // of expressions that depend on others
	maxAlternatives = 16
	maxNesting      = 4 // of type arguments
)

// remember evaluates an expression once. One that depends on itself adds nothing to its own value.
func (r *Resolver) remember(known map[refs.ExprID][]value, id refs.ExprID, evaluate func() []value) []value {
	values, isKnown := known[id]
	if isKnown {
		return values
	}
	if r.depth == maxDepth {
		return anything
	}
	known[id] = nil
	r.depth++
	values = evaluate()
	r.depth--
	known[id] = values
	return values
}

// eval returns what an expression may stand for.
func (r *Resolver) eval(u *unit, id refs.ExprID) []value {
	switch id {
	case refs.Nothing:
		return anything
	case refs.Null:
		return nil
	case refs.Builtin:
		return []value{{sort: module}}
	}
	return r.remember(u.values, id, func() []value {
		values := distinct(r.evaluate(u, id))
		if len(values) > maxAlternatives {
			return anything
		}
		return values
	})
}

func (r *Resolver) evaluate(u *unit, id refs.ExprID) []value {
	e := &u.Exprs[id]
	switch e.Op {
	case refs.Local:
		return r.eval(u, e.Of)
	case refs.Name, refs.TypeName, refs.BaseName, refs.Member, refs.Label, refs.Declared:
		return each(r.refer(u, id), r.content)
	case refs.Module:
		return []value{r.moduleAt(u, u.Names[e.Name])}
	case refs.Self, refs.Super:
		return r.self(symbol{u, refs.SymbolID(e.With)}, e.Op == refs.Super)
	case refs.Either:
		return slices.Concat(r.eval(u, e.Of), r.eval(u, refs.ExprID(e.With)))
	case refs.Tuple:
		return []value{{sort: tuple, arguments: r.evalAll(u, id)}}
	case refs.Signature:
		return []value{{sort: signature, arguments: append([][]value{r.eval(u, e.Of)}, r.evalAll(u, refs.ExprID(e.With))...)}}
	}
	return each(r.eval(u, e.Of), func(of value) []value {
		switch e.Op {
		case refs.Call:
			return r.call(u, of)
		case refs.Instance:
			return r.instance(u, of)
		case refs.Generic:
			of.arguments = r.evalAll(u, refs.ExprID(e.With))
			return []value{of}
		case refs.Parameter:
			return r.parameter(u, of, int(e.With))
		case refs.Part:
			return r.part(u, of, int(e.With))
		}
		return r.element(u, of, e.Op == refs.Key)
	})
}

func (r *Resolver) evalAll(u *unit, tuple refs.ExprID) (all [][]value) {
	for _, item := range u.Items(tuple) {
		all = append(all, r.eval(u, item))
	}
	return all
}

func each(values []value, convert func(value) []value) (converted []value) {
	if len(values) == 1 {
		return convert(values[0])
	}
	for _, v := range values {
		converted = append(converted, convert(v)...)
	}
	return converted
}

func distinct(values []value) (kept []value) {
	if len(values) < 2 {
		return values
	}
	for _, v := range values {
		at := slices.IndexFunc(kept, func(k value) bool { return k.sort == v.sort && k.symbol == v.symbol && k.path == v.path })
		switch {
		case at < 0:
			kept = append(kept, v)
		case len(kept[at].arguments) < len(v.arguments):
			kept[at] = v
		}
	}
	return kept
}

// content returns what a named symbol holds.
func (r *Resolver) content(v value) []value {
	if v.sort != named {
		return []value{v}
	}
	switch s := v.symbol; s.kind() {
	case refs.Variable, refs.Assigned, refs.TypeAlias:
		if s.data().Value == refs.Nothing && s.isMember() && s.unit.Has(refs.Overloads) { // a constant of an enum
			return r.ownerOf(s)
		}
		return substitute(r.eval(s.unit, s.data().Value), &v, maxNesting)
	}
	v.sort = declared
	return []value{v}
}

// self returns the type whose method in is, or lies within.
func (r *Resolver) self(in symbol, isSuper bool) (types []value) {
	isMethod := false
	for in.id != 0 && (!in.holdsMembers() || in.name() == "" && !isMethod && in.unit.Has(refs.OpenFields)) {
		isMethod, in = in.kind() == refs.Function && in.name() != "", in.parent()
	}
	if in.id == 0 {
		return anything
	}
	for _, t := range r.typeOf(in) {
		t.isSelf, t.isSuper = true, isSuper
		types = append(types, t)
	}
	return types
}

// typeOf returns a type, or the one that an extension adds to.
func (r *Resolver) typeOf(s symbol) []value {
	if s.kind() == refs.Extension {
		return r.eval(s.unit, s.data().Value)
	}
	return []value{{sort: declared, symbol: s}}
}

func (r *Resolver) ownerOf(member symbol) []value { return r.typeOf(member.parent()) }

// substitute puts the types that are known where a member was reached in place of its holder's type parameters, and of self.
func substitute(values []value, member *value, depth int) []value {
	if member.holder == nil || depth == 0 {
		return values
	}
	return each(values, func(v value) []value {
		if v.isSelf && member.receiver != nil && !member.receiver.isSuper {
			return []value{*member.receiver}
		}
		if at := parameterNumber(v, member.holder.symbol); at >= 0 && at < len(member.holder.arguments) {
			return member.holder.arguments[at]
		}
		if v.arguments != nil {
			v.arguments = slices.Clone(v.arguments)
			for i, argument := range v.arguments {
				v.arguments[i] = substitute(argument, member, depth-1)
			}
		}
		return []value{v}
	})
}

// parameterNumber says which of a type's parameters v is, or -1.
func parameterNumber(v value, generic symbol) int {
	if v.sort != declared || v.symbol.kind() != refs.TypeParameter || generic.unit == nil {
		return -1
	}
	parent := v.symbol.parent()
	if parent != generic && (parent.kind() != refs.Extension || parent.name() != generic.name()) {
		return -1
	}
	number := 0
	for _, s := range parent.unit.Symbols[parent.id:v.symbol.id] {
		if s.Kind == refs.TypeParameter && s.Parent == parent.id {
			number++
		}
	}
	return number
}
