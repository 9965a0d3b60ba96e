package xref

import (
	"slices"

	"ctxpan/index/refs"
)

// lineage is all that a type extends or implements.
type lineage struct {
	ancestors []symbol
	isOpen    bool // some of them are not the project's, or are not known
}

func (r *Resolver) lineageOf(t symbol) lineage {
	l, known := r.lineages[t]
	if known {
		return l
	}
	for pending := []symbol{t}; len(pending) > 0; pending = pending[1:] {
		for _, base := range r.basesOf(value{sort: declared, symbol: pending[0]}) {
			switch {
			case base.sort != declared:
				l.isOpen = true
			case base.symbol != t && !slices.Contains(l.ancestors, base.symbol):
				l.ancestors, pending = append(l.ancestors, base.symbol), append(pending, base.symbol)
			}
		}
	}
	r.lineages[t] = l
	return l
}

// extends reports whether a type is another, or is declared to descend from it.
func (r *Resolver) extends(t, base symbol) bool {
	return isSameType(t, base) || slices.ContainsFunc(r.lineageOf(t).ancestors, func(a symbol) bool { return isSameType(a, base) })
}

// isSubtype is extends, and also holds for a type that has all the methods of an interface where that is enough.
func (r *Resolver) isSubtype(t, base symbol) bool {
	if r.extends(t, base) {
		return true
	}
	if base.kind() != refs.Interface || !base.unit.Has(refs.Structural) {
		return false
	}
	for _, part := range append([]symbol{base}, r.lineageOf(base).ancestors...) {
		for _, method := range methodsOf(part) {
			if !r.hasMethod(t, method) {
				return false
			}
		}
	}
	return true
}

func (r *Resolver) hasMethod(t, method symbol) bool {
	found := r.findMember(value{sort: declared, symbol: t}, wanted{name: method.name()})
	switch {
	case len(found) == 0:
		return r.lineageOf(t).isOpen || method.name() == ""
	case t.unit.Has(refs.Folders) && found[0].sort == named:
		return found[0].symbol.kind() == refs.Function && found[0].symbol.data().Arity == method.data().Arity
	}
	return true
}

// typesOf returns the types of the project that a member belongs to.
func (r *Resolver) typesOf(member symbol) (types []symbol) {
	if !member.isMember() {
		return nil
	}
	for _, t := range r.ownerOf(member) {
		if t.sort == declared {
			types = append(types, t.symbol)
		}
	}
	return types
}

// overrides reports whether a member overrides or implements another of the same name.
func (r *Resolver) overrides(member, base symbol) bool {
	if member == base || !member.isMember() || !base.isMember() || member.parent() == base.parent() {
		return false
	}
	for _, t := range r.typesOf(base) {
		isImplemented := slices.ContainsFunc(slices.Concat(r.evalAll(member.unit, member.parent().data().Bases)...), func(v value) bool { return v.symbol == t })
		if isImplemented || slices.ContainsFunc(r.typesOf(member), func(own symbol) bool { return !isSameType(own, t) && r.isSubtype(own, t) }) {
			return true
		}
	}
	return false
}

// Implementations returns the definitions that override or implement a method.
func (r *Resolver) Implementations(site Site) []Site {
	own := r.symbolsAt([]Site{site})
	if len(own) == 0 || !own[0].isMember() {
		return nil
	}
	others := r.declarations(own[0].unit, site.Name, anyFile)
	return r.sites(slices.DeleteFunc(others, func(other symbol) bool { return !r.overrides(other, own[0]) }))
}
