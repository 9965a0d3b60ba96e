package xref

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/refs"
	"ctxpan/index/syntax"
)

// Kind says how sure it is that a line uses a definition. The surer is the greater.
type Kind uint8

// The kinds of use.
const (
	unrelated Kind = iota
	Mention        // in a string, a comment, a document or a data file
	Possible       // the same name, and nothing rules it out
	Certain        // resolved to the definition
)

func (k Kind) String() string { return [...]string{"unrelated", "mention", "possible", "certain"}[k] }

// judge says whether a reference is a use of any of the targets.
func (r *Resolver) judge(u *unit, id refs.ExprID, targets []symbol) Kind {
	values := r.refer(u, id)
	isTarget := func(v value) bool { return v.sort == named && isAmong(v.symbol, targets) }
	if slices.ContainsFunc(values, isTarget) {
		if slices.ContainsFunc(values, func(v value) bool { return !isTarget(v) && !v.isForeign() }) {
			return Possible
		}
		return Certain
	}
	if len(values) == 0 {
		values = anything
	}
	for _, target := range targets {
		if !lang.SameFamily(u.language.Name, target.unit.language.Name) {
			continue
		}
		if slices.ContainsFunc(values, func(v value) bool { return r.mayMean(u, &u.Exprs[id], v, target) }) {
			return Possible
		}
	}
	return unrelated
}

// isAmong reports whether s is one of the symbols, an overload of one, or its declaration in a header.
func isAmong(s symbol, symbols []symbol) bool {
	return slices.ContainsFunc(symbols, func(other symbol) bool { return isSameDefinition(s, other) })
}

func isSameDefinition(a, b symbol) bool {
	if a == b || a.name() != b.name() {
		return a == b
	}
	if a.parent() == b.parent() {
		return namesType(a) == namesType(b) && (a.kind() == refs.Function) == (b.kind() == refs.Function)
	}
	if !a.unit.Has(refs.Prototypes) || !b.unit.Has(refs.Prototypes) {
		return isSameType(a, b)
	}
	isPrototype := func(s symbol) bool { return s.data().IsAbstract || s.kind() == refs.Variable && s.isInHeader() }
	return a.owner() == b.owner() && (isPrototype(a) || isPrototype(b)) && (a.unit == b.unit || !a.data().IsPrivate && !b.data().IsPrivate)
}

// mayMean reports whether a reference, which was resolved to v, may still reach the target when the program runs.
func (r *Resolver) mayMean(u *unit, e *refs.Expr, v value, target symbol) bool {
	switch v.sort {
	case local:
		isTest := func(u *unit) bool { return r.Files[u.id].Kind == kind.Test }
		return u.Has(refs.Fixtures) && isTest(u) && isTest(target.unit) && target.kind() == refs.Function && target.parent().id == 0
	case named:
		return r.mayDispatch(v, target)
	case module:
		return r.mayBeForeign(u, v, target)
	}
	// Where every module is a name that an import gave, an unknown receiver is an object.
	isObject := e.Op == refs.Member && (u.Has(refs.Folders) || u.Has(refs.Packages) && !u.Has(refs.Global) && !u.Has(refs.Extensions))
	return target.isMember() || !isObject
}

// mayDispatch reports whether a use of one member may be a use of another: through a base, or as an override of it.
func (r *Resolver) mayDispatch(v value, target symbol) bool {
	if v.receiver == nil || !target.isMember() {
		return false
	}
	isLiteral := v.symbol.parent().name() == "" && v.symbol.unit.Has(refs.OpenFields) // it may be used as any type
	if isLiteral && target.parent().kind() == refs.Interface || r.overrides(v.symbol, target) {
		return true
	}
	return !v.receiver.isSuper && slices.ContainsFunc(r.typesOf(target), func(t symbol) bool {
		isUntyped := t.name() == "" && v.symbol.parent().kind() == refs.Interface && t.unit.Has(refs.OpenFields)
		return isUntyped || r.isSubtype(t, v.receiver.symbol) || r.mayBeMixedIn(v, t)
	})
}

// mayBeMixedIn reports whether a method of an interface may be one that t's descendants inherit from t.
func (r *Resolver) mayBeMixedIn(v value, t symbol) bool {
	return v.receiver.symbol.kind() == refs.Interface && t.unit.Has(refs.Folders) && t.kind() == refs.Type && r.hasMethod(t, v.symbol)
}

// mayBeForeign is mayMean for something that seems to be from outside the project.
func (r *Resolver) mayBeForeign(u *unit, v value, target symbol) bool {
	switch {
	case v.files != nil:
		return false
	case v.from == nil: // a member of a string, a number or a list
		return target.parent().kind() == refs.Extension && r.typesOf(target) == nil
	case v.isInstance: // the foreign type may be an interface or a base of the target's
		isOpen := func(t symbol) bool { return r.lineageOf(t).isOpen }
		types := r.typesOf(target)
		return target.isMember() && (u.Has(refs.Structural) && !v.isUndeclared || types == nil || slices.ContainsFunc(types, isOpen))
	case v.receiver == nil: // no declaration of it was found
		return !target.isMember() || u.Has(refs.ImplicitSelf)
	}
	qualifiers := strings.FieldsFunc(v.receiver.path, func(c rune) bool { return c == '.' || c == '/' })
	switch {
	case len(qualifiers) == 0:
		return !target.isMember()
	case qualifiers[0] == u.language.StandardLibrary:
		return false
	case v.receiver.path == target.unit.Package && u.Has(refs.Packages):
		return target.isAtTop()
	case v.isUndeclared && !u.Has(refs.Folders) && !syntax.IsCapitalised(qualifiers[0]): // a global, an inherited field, an implicit parameter
		return true
	case target.isMember(): // an import that could not be followed may be the project's after all
		return !u.Has(refs.Folders) && len(r.Definers(qualifiers[len(qualifiers)-1])) > 0
	}
	return slices.ContainsFunc(qualifiers, func(name string) bool {
		return name == Stem(target.unit.path) || name == path.Base(path.Dir(target.unit.path)) || name == target.parent().name()
	})
}
