package xref

import (
	"slices"
	"strings"

	"ctxpan/index/refs"
)

// call returns what calling v gives. The dialect is that of the file with the call.
func (r *Resolver) call(u *unit, v value) []value {
	switch {
	case v.sort == signature:
		return v.arguments[0]
	case v.sort == declared && v.symbol.kind() == refs.Function:
		return substitute(r.eval(v.symbol.unit, v.symbol.data().Value), &v, maxNesting)
	case v.sort == declared && v.isInstance && !v.isSelf:
		return r.throughBases(v, func(base value) []value { return r.call(u, base) })
	case v.sort == declared && v.symbol.isType():
		return r.instance(u, v)
	case v.sort == module && v.files != nil: // require("module")()
		return each(r.defaultExport(v), func(export value) []value { return r.call(u, export) })
	case v.receiver != nil && slices.Contains(u.Same, lastName(v.path)):
		return []value{*v.receiver}
	case v.receiver != nil && slices.Contains(u.Elements, lastName(v.path)):
		return r.element(u, *v.receiver, false)
	}
	return anything
}

func lastName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func (r *Resolver) defaultExport(v value) (exports []value) {
	for _, export := range each(r.inFiles(v.files, wanted{name: refs.DefaultExport}), r.content) {
		if export.sort != module {
			exports = append(exports, export)
		}
	}
	if exports == nil {
		return anything
	}
	return exports
}

// throughBases asks the first base that has an answer, for a type that is declared as a function or a collection.
func (r *Resolver) throughBases(v value, ask func(value) []value) []value {
	if r.depth >= maxDepth {
		return anything
	}
	r.depth += maxDepth / maxNesting
	defer func() { r.depth -= maxDepth / maxNesting }()
	for _, base := range r.basesOf(v) {
		base.isInstance = true
		if answer := ask(base); len(answer) > 0 && answer[0].sort != unknown {
			return answer
		}
	}
	return anything
}

// instance returns a value of the type v.
func (r *Resolver) instance(u *unit, v value) []value {
	switch name := lastName(v.path); {
	case v.sort == module && v.files != nil: // new (require("module"))
		return r.defaultExport(v)
	case v.sort == missing, v.isForeign() && slices.Contains(u.Untyped, name):
		return anything
	case v.isForeign() && name != "" && v.arguments == nil && !u.Has(refs.Folders) && !u.Has(refs.Packages) && len(r.Definers(name)) > 0:
		return anything // it may be the project's, by an import that could not be followed
	}
	v.isInstance = true
	return []value{v}
}

// element returns an element of a collection: its last type argument. Its key is the first.
func (r *Resolver) element(u *unit, v value, isKey bool) []value {
	var elements []value
	switch {
	case v.sort == declared && v.symbol.isType() && v.isInstance:
		return r.throughBases(v, func(base value) []value { return r.element(u, base, isKey) })
	case v.sort == declared && !v.isSelf && !v.isInstance: // Base[T]
		return []value{v}
	case v.sort == tuple:
		return distinct(slices.Concat(v.arguments...))
	case !v.isForeign() || len(v.arguments) == 0:
		return anything
	case isKey:
		elements = v.arguments[0]
	default:
		elements = v.arguments[len(v.arguments)-1]
	}
	return each(elements, func(element value) []value { return r.instance(u, element) })
}

// part returns one part of a tuple. In "value, ok := m[key]" there is no tuple, and the first part is the value.
func (r *Resolver) part(u *unit, v value, number int) []value {
	switch {
	case v.sort == tuple && number < len(v.arguments):
		return each(v.arguments[number], func(part value) []value { return r.instance(u, part) })
	case u.Has(refs.Folders) && number == 0:
		return []value{v}
	}
	return anything
}

// parameter returns the type that a function expects of an argument.
func (r *Resolver) parameter(u *unit, v value, number int) []value {
	var parameters [][]value
	switch {
	case v.sort == signature:
		parameters = v.arguments[1:]
	case v.sort == declared && v.symbol.kind() == refs.Function:
		if items := v.symbol.unit.Items(v.symbol.data().Parameters); number < len(items) {
			return substitute(r.eval(v.symbol.unit, items[number]), &v, maxNesting)
		}
	case v.sort == declared && v.symbol.kind() == refs.Interface:
		return each(r.soleMethod(v), func(method value) []value { return r.parameter(u, method, number) })
	case v.receiver != nil && number == 0 && slices.Contains(u.Visitors, lastName(v.path)):
		return []value{{sort: signature, arguments: [][]value{anything, r.element(u, *v.receiver, false)}}}
	}
	if number < len(parameters) {
		return parameters[number]
	}
	return anything
}

// soleMethod returns the method of an interface that has only one, which a lambda can stand for.
func (r *Resolver) soleMethod(t value) []value {
	methods := methodsOf(t.symbol)
	if len(methods) != 1 {
		return anything
	}
	return []value{{sort: declared, symbol: methods[0], holder: &t}}
}

// methodsOf returns the functions that a type itself declares.
func methodsOf(t symbol) (methods []symbol) {
	for id := t.id + 1; int(id) < len(t.unit.Symbols); id++ {
		if s := (symbol{t.unit, id}); s.parent() == t && s.kind() == refs.Function {
			methods = append(methods, s)
		}
	}
	return methods
}
