package xref

import (
	"path"
	"slices"

	"ctxpan/index"
	"ctxpan/index/imports"
	"ctxpan/index/kind"
	"ctxpan/index/refs"
)

// wanted is a name, with what its place in the code says of it.
type wanted struct {
	name   string
	isType bool
	arity  uint8 // as in refs.Expr
}

// refer returns the symbols that a name refers to or, where that is no symbol, the kind of thing that it is.
func (r *Resolver) refer(u *unit, id refs.ExprID) []value {
	e := &u.Exprs[id]
	switch {
	case e.Op == refs.Declared:
		return []value{{sort: named, symbol: symbol{u, refs.SymbolID(e.With)}}}
	case e.Op > refs.Label:
		return r.eval(u, id)
	case e.IsImport():
		return r.refer(u, e.Of)
	case e.Op == refs.Local:
		return []value{{sort: local}}
	}
	return r.remember(u.referred, id, func() []value {
		w := wanted{u.Names[e.Name], e.Op == refs.TypeName || e.Op == refs.BaseName, e.Arity}
		if e.Op == refs.Member || e.Op == refs.Label {
			return r.members(r.eval(u, e.Of), w, e.Op == refs.Label)
		}
		return r.lookup(symbol{u, refs.SymbolID(e.With)}, w, e.Op == refs.BaseName)
	})
}

// lookup finds a name that stands alone: in the symbols around it, then in its file, then in what its file sees.
func (r *Resolver) lookup(in symbol, w wanted, isBase bool) []value {
	u := in.unit
	var uncalled []value // where a field and a method may share a name, a field further out comes first
	for around, isDone := in, false; !isDone; around, isDone = around.parent(), around.id == 0 {
		seesMembers := u.Has(refs.ImplicitSelf) || u.Has(refs.ClassScope) && around == in
		found := r.inScope(around, w, seesMembers && (!isBase || around != in))
		switch {
		case found == nil:
		case w.arity > 0 || !u.Has(refs.Overloads) || found[0].sort != named || found[0].symbol.kind() != refs.Function:
			return found
		case uncalled == nil:
			uncalled = found
		}
	}
	if uncalled != nil {
		return uncalled
	}
	if found := r.outsideFile(in, w); found != nil {
		return found
	}
	return []value{{sort: module, path: w.name, from: u, isUndeclared: true}}
}

func (r *Resolver) inScope(scope symbol, w wanted, seesMembers bool) []value {
	if !scope.holdsMembers() {
		return r.inNamespace(scope, w)
	}
	for _, child := range scope.children(w.name) {
		if child.kind() == refs.TypeParameter {
			return []value{{sort: named, symbol: child}}
		}
	}
	if !seesMembers {
		return nil
	}
	found := each(r.self(scope, false), func(t value) []value { return r.memberOfType(t, w) })
	if len(found) == 0 || w.isType && found[0].sort == named && !namesType(found[0].symbol) {
		return nil
	}
	return found
}

func namesType(s symbol) bool {
	return s.isType() || s.kind() == refs.TypeAlias || s.kind() == refs.TypeParameter
}

// inNamespace finds what a file, a namespace or a function declares or imports.
func (r *Resolver) inNamespace(scope symbol, w wanted) []value {
	if found := r.follow(choose(scope.children(w.name), w)); found != nil {
		return found
	}
	for _, wildcard := range scope.children("") {
		visit := wildcardVisit{wildcard, w.name}
		if r.visiting[visit] { // modules may import each other's names
			continue
		}
		r.visiting[visit] = true
		found := r.members(r.eval(scope.unit, wildcard.data().Value), w, false)
		delete(r.visiting, visit)
		if len(found) > 0 && (found[0].sort == named || found[0].files != nil) {
			return found
		}
	}
	return nil
}

type wildcardVisit struct {
	wildcard symbol
	name     string
}

// follow replaces imports with what they import.
func (r *Resolver) follow(symbols []symbol) (values []value) {
	for _, s := range symbols {
		if s.kind() == refs.Import {
			values = append(values, r.refer(s.unit, s.data().Value)...)
		} else {
			values = append(values, value{sort: named, symbol: s})
		}
	}
	return values
}

// choose keeps those symbols of one name that fit its place best.
func choose(symbols []symbol, w wanted) []symbol {
	if len(symbols) < 2 {
		return symbols
	}
	symbols = prefer(symbols, func(s symbol) bool { return namesType(s) == w.isType || s.kind() == refs.Import })
	symbols = prefer(symbols, func(s symbol) bool { return s.kind() != refs.Assigned })
	symbols = prefer(symbols, func(s symbol) bool { return (s.kind() == refs.Function) == (w.arity > 0) })
	return prefer(symbols, w.fits)
}

// fits reports whether a symbol can be what is wanted, in a language that tells overloads by their parameters.
func (w wanted) fits(s symbol) bool {
	switch {
	case !s.unit.Has(refs.Overloads):
		return true
	case w.arity == 0:
		return s.kind() != refs.Function
	}
	return s.kind() == refs.Function && s.data().Arity == w.arity-1
}

// prefer keeps the items for which isBetter holds, unless that is none.
func prefer[T symbol | value](items []T, isBetter func(T) bool) []T {
	var better []T
	for _, item := range items {
		if isBetter(item) {
			better = append(better, item)
		}
	}
	if better == nil {
		return items
	}
	return better
}

// outsideFile finds a name that a file sees without importing it.
func (r *Resolver) outsideFile(in symbol, w wanted) []value {
	u := in.unit
	switch {
	case len(u.Root) > 0 && w.name == u.Root[0]:
		return r.rootModule(u)
	case slices.Contains(u.Parent, w.name):
		return r.parentModule(in)
	case u.Has(refs.Folders):
		return r.inFolder(u, w)
	case u.Has(refs.Packages):
		if found := r.inPackages(u, w); found != nil {
			return found
		}
	}
	if u.Has(refs.Global) {
		return r.anywhere(u, w)
	}
	return nil
}

func (r *Resolver) inFolder(u *unit, w wanted) []value {
	found := r.declarations(u, w.name, r.inFolderOf(u))
	found = slices.DeleteFunc(found, func(s symbol) bool { return s.parent().id != 0 || s.unit.Package != u.Package })
	if len(found) > 0 {
		return r.follow(found)
	}
	for _, files := range r.ImportTargets(u.id) { // a package may be named otherwise than its folder
		if len(files) > 0 && !w.isType && w.arity == 0 && r.unit(files[0]).Package == w.name {
			return []value{{sort: module, path: w.name, from: u, files: files}}
		}
	}
	return nil
}

// inFolderOf returns a test for being in u's folder.
func (r *Resolver) inFolderOf(u *unit) func(index.ID) bool {
	dir, _ := path.Split(u.path)
	return func(id index.ID) bool {
		other, _ := path.Split(r.Files[id].Path)
		return other == dir
	}
}

// inPackages looks in the file's package and, where names are global, in the packages around that.
func (r *Resolver) inPackages(u *unit, w wanted) []value {
	for name := u.Package; ; name = name[:max(len(name)-len(lastName(name))-1, 0)] {
		if found := r.inPackage(u, name, w); found != nil || name == "" || !u.Has(refs.Global) {
			return found
		}
	}
}

func (r *Resolver) inPackage(from *unit, name string, w wanted) []value {
	found := r.declarations(from, w.name, anyFile)
	found = slices.DeleteFunc(found, func(s symbol) bool { return !s.isAtTop() || s.unit.Package != name })
	return r.follow(choose(r.nearest(from, found), w))
}

// anywhere finds a name at the top of any file.
func (r *Resolver) anywhere(u *unit, w wanted) []value {
	found := r.declarations(u, w.name, anyFile)
	found = slices.DeleteFunc(found, func(s symbol) bool {
		return s.parent().kind() != refs.Namespace || s.data().IsPrivate && !s.isInHeader()
	})
	found = prefer(found, func(s symbol) bool { return r.Files[s.unit.id].Kind == kind.Source })
	return r.follow(choose(found, w))
}

// inOpenNamespace finds a name in a namespace to which any file may add.
func (r *Resolver) inOpenNamespace(from *unit, namespace string, w wanted) []value {
	if !from.Has(refs.Global) || namespace == "" {
		return nil
	}
	found := r.declarations(from, w.name, anyFile)
	found = slices.DeleteFunc(found, func(s symbol) bool { return s.parent().kind() != refs.Namespace || s.parent().name() != namespace })
	return r.follow(choose(found, w))
}

// nearest keeps the symbols whose files share most folders with from, as when each module of a build has its own copy of a class.
func (r *Resolver) nearest(from *unit, symbols []symbol) []symbol {
	most := 0
	for _, s := range symbols {
		most = max(most, imports.SharedFolders(from.path, s.unit.path))
	}
	return prefer(symbols, func(s symbol) bool { return imports.SharedFolders(from.path, s.unit.path) == most })
}
