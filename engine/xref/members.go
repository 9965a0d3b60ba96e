package xref

import (
	"slices"

	"ctxpan/index/refs"
)

// members finds a name in each thing that its receiver may be. A label is a member only of a type.
func (r *Resolver) members(receivers []value, w wanted, isLabel bool) []value {
	found := each(receivers, func(v value) []value {
		if isLabel && v.sort == declared && v.symbol.kind() == refs.Function {
			return []value{{sort: local}}
		}
		return r.member(v, w, maxNesting)
	})
	if len(found) == 0 {
		return anything
	}
	// Code that compiles reaches a member only through those alternatives that have it.
	return distinct(prefer(found, func(v value) bool { return v.sort != missing }))
}

func (r *Resolver) member(v value, w wanted, depth int) []value {
	if v.sort == module {
		return r.memberOfModule(v, w)
	}
	if v.sort != declared || depth == 0 {
		return anything
	}
	var found []value
	switch s := v.symbol; s.kind() {
	case refs.Namespace:
		found = r.inNamespace(s, w)
		if found == nil {
			found = r.inOpenNamespace(s.unit, s.name(), w)
		}
	case refs.TypeParameter:
		return each(r.eval(s.unit, s.data().Value), func(bound value) []value { return r.member(bound, w, depth-1) })
	case refs.Function: // a getter, a call without parentheses, or a constructor with a prototype
		found = r.memberOfType(v, w)
		if found == nil && !slices.Contains(s.unit.Same, w.name) {
			return each(r.call(s.unit, v), func(result value) []value { return r.member(result, w, depth-1) })
		}
	default:
		found = r.memberOfType(v, w)
	}
	if found == nil {
		return []value{{sort: missing, path: w.name, receiver: &v}}
	}
	return found
}

func (r *Resolver) memberOfType(t value, w wanted) []value {
	if t.sort != declared {
		return nil
	}
	found := r.findMember(t, w)
	for i := range found {
		found[i].receiver = &t
	}
	switch {
	case found == nil && t.symbol.unit.Has(refs.Folders): // an embedded field is named after its type
		for _, ancestor := range r.lineageOf(t.symbol).ancestors {
			if ancestor.name() == w.name {
				return []value{{sort: named, symbol: ancestor}}
			}
		}
	case found != nil && w.arity > 0 && found[0].sort == named && !w.fits(found[0].symbol) && r.lineageOf(t.symbol).isOpen:
		found = append(found, value{}) // the overload that fits may be a library's
	}
	return found
}

// findMember returns a type's own members of a name or else, as a rule, the ones that it inherits.
func (r *Resolver) findMember(t value, w wanted) []value { return r.searchType(t, w, new([]symbol)) }

// searchType looks in no type twice, since two bases may share one, and in broken code a type may extend itself.
func (r *Resolver) searchType(t value, w wanted, searched *[]symbol) (found []value) {
	if slices.Contains(*searched, t.symbol) {
		return nil
	}
	*searched = append(*searched, t.symbol)
	var own []symbol
	if !t.isSuper {
		own = choose(r.ownMembers(t.symbol, w.name), w)
	}
	for _, v := range r.follow(own) {
		v.holder = &t
		found = append(found, v)
	}
	if len(own) > 0 && own[0].kind() != refs.Assigned && w.fits(own[0]) {
		return found
	}
	inherited := r.inheritedMember(t, w, searched)
	if inherited != nil && (found == nil || w.fits(inherited[0].symbol)) {
		return inherited
	}
	return found
}

// inheritedMember takes the first base's member, unless a later base overrides that very one.
func (r *Resolver) inheritedMember(t value, w wanted, searched *[]symbol) (found []value) {
	for _, base := range r.basesOf(t) {
		if base.sort != declared {
			continue
		}
		other := r.searchType(base, w, searched)
		switch {
		case other == nil || other[0].sort != named:
		case found == nil, !w.fits(found[0].symbol) && w.fits(other[0].symbol):
			found = other
		case found[0].symbol != other[0].symbol && r.extends(other[0].holder.symbol, found[0].holder.symbol):
			found = other
		}
	}
	return found
}

type typeMember struct {
	owner symbol
	name  string
}

// ownMembers returns what a type declares under a name, in its body or elsewhere. Constructors are left out.
func (r *Resolver) ownMembers(t symbol, name string) []symbol {
	key := typeMember{t, name}
	own, known := r.own[key]
	if known || name == t.name() && t.unit.Has(refs.ImplicitSelf) {
		return own
	}
	r.own[key] = nil
	for _, part := range r.parts(t) {
		own = append(own, part.children(name)...)
	}
	own = slices.DeleteFunc(own, func(s symbol) bool { return s.kind() == refs.TypeParameter })
	for _, s := range r.outsideMembers(t, name) {
		parent := s.parent()
		if parent.kind() == refs.Extension && parent.name() == t.name() && !slices.Contains(own, s) && r.isExtension(parent, t) {
			own = append(own, s)
		}
	}
	r.own[key] = own
	return own
}

// outsideMembers returns the symbols of a name that may be members of t, though they are in another file.
func (r *Resolver) outsideMembers(t symbol, name string) []symbol {
	switch {
	case t.name() == "" || t.kind() == refs.Interface && t.unit.Has(refs.Folders):
		return nil
	case t.unit.Has(refs.Folders):
		return r.declarations(t.unit, name, r.inFolderOf(t.unit))
	case t.unit.Has(refs.Extensions):
		return r.declarations(t.unit, name, anyFile)
	}
	return nil
}

func (r *Resolver) isExtension(extension, t symbol) bool {
	return slices.ContainsFunc(r.typeOf(extension), func(v value) bool { return v.symbol == t })
}

// parts returns a type with its extensions in the same file, and the other declarations that are parts of it.
func (r *Resolver) parts(t symbol) []symbol {
	parts := []symbol{t}
	if t.name() == "" {
		return parts
	}
	for _, id := range t.unit.named(t.name()) {
		other := symbol{t.unit, id}
		isMerged := other != t && other.parent() == t.parent() && (other.isType() || other.kind() == refs.Namespace)
		if isMerged || other.kind() == refs.Extension && (other.parent() == t.parent() || r.isExtension(other, t)) {
			parts = append(parts, other)
		}
	}
	if t.unit.Has(refs.Reopens) {
		for _, other := range r.declarations(t.unit, t.name(), anyFile) {
			if other.unit != t.unit && isSameType(t, other) {
				parts = append(parts, other)
			}
		}
	}
	return parts
}

// isSameType reports whether two declarations are of one type.
func isSameType(a, b symbol) bool {
	return a == b || a.unit.Has(refs.Reopens) && a.isType() && b.isType() &&
		a.name() == b.name() && a.parent().name() == b.parent().name() && a.unit.Package == b.unit.Package
}

// basesOf returns what a type extends or implements, with its own type arguments passed on.
func (r *Resolver) basesOf(t value) []value {
	bases, known := r.bases[t.symbol]
	if !known {
		r.bases[t.symbol] = nil
		for _, part := range r.parts(t.symbol) {
			for _, base := range slices.Concat(r.evalAll(part.unit, part.data().Bases)...) {
				if base.sort == module && base.files != nil {
					base = r.defaultExport(base)[0]
				}
				bases = append(bases, base)
			}
		}
		r.bases[t.symbol] = bases
	}
	if t.arguments == nil {
		return bases
	}
	return substitute(bases, &value{holder: &t}, maxNesting)
}
