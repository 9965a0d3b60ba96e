package xref

import (
	"slices"

	"ctxpan/index"
	"ctxpan/index/refs"
)

// usesByOtherNames finds the uses that do not spell the name: those of "import { name as other }" and of a
// default export, through any number of files, and for a constructor the calls of its type.
func (r *Resolver) usesByOtherNames(name string, targets []symbol) (uses []Use) {
	isUse := func(u *unit, id refs.ExprID) bool { return r.judge(u, id, targets) == Certain }
	for _, other := range r.otherNames(name, targets) {
		uses = append(uses, r.certainUses(other, isUse)...)
	}
	return append(uses, r.constructions(targets)...)
}

// spelling is a name by which a file may know the targets.
type spelling struct {
	file index.ID
	name string
}

func (r *Resolver) otherNames(name string, targets []symbol) (others []string) {
	var pending []spelling
	isSeen := map[spelling]bool{}
	add := func(name string, files []index.ID) {
		for _, file := range files {
			if s := (spelling{file, name}); !isSeen[s] {
				pending, isSeen[s] = append(pending, s), true
			}
		}
	}
	add(name, r.filesWith(name))
	for ; len(pending) > 0; pending = pending[1:] {
		for _, other := range r.aliasesIn(r.unit(pending[0].file), pending[0].name, targets) {
			switch {
			case other == refs.DefaultExport:
				add(other, r.Importers(pending[0].file))
			case other != name && !slices.Contains(others, other):
				others = append(others, other)
				add(other, r.filesWith(other))
			}
		}
	}
	return others
}

// aliasesIn returns the names that a file's imports give to the targets, where they import them as name.
func (r *Resolver) aliasesIn(u *unit, name string, targets []symbol) (aliases []string) {
	consider := func(alias refs.NameID, value refs.ExprID) {
		e := &u.Exprs[value]
		isRenamed := e.Op <= refs.Member && e.Name != alias && u.Names[e.Name] == name
		isPassedOn := u.Names[alias] == refs.DefaultExport && (e.Op == refs.Declared || e.Op <= refs.Member)
		if (isRenamed || isPassedOn) && r.judge(u, value, targets) == Certain {
			aliases = append(aliases, u.Names[alias])
		}
	}
	for _, s := range u.Symbols {
		if s.Kind == refs.Import {
			consider(s.Name, s.Value)
		}
	}
	for i := range u.Exprs {
		if e := &u.Exprs[i]; e.IsImport() {
			consider(e.Name, e.Of)
		}
	}
	return aliases
}

// certainUses returns the lines with those references to a name that isUse accepts.
func (r *Resolver) certainUses(name string, isUse func(*unit, refs.ExprID) bool) (uses []Use) {
	for _, found := range r.occurrences(name) {
		u, isUsed := r.unit(found.file), map[int]bool{}
		number := u.Lookup(name)
		for id := range u.Exprs {
			if e := &u.Exprs[id]; e.Name == number && e.IsReference() && isUse(u, refs.ExprID(id)) {
				isUsed[int(e.Line)] = true
			}
		}
		for _, id := range u.named(name) {
			if s := (symbol{u, id}); s.kind() == refs.Import && u.Exprs[s.data().Value].Op <= refs.Member && isUse(u, s.data().Value) {
				isUsed[s.line()] = true
			}
		}
		for _, line := range found.lines {
			if isUsed[line.number] {
				uses = append(uses, Use{File: found.file, Line: line.number, Kind: Certain, Text: line.text})
			}
		}
	}
	return uses
}

// constructions returns the calls of a type, if the targets are all constructors of types of one name.
func (r *Resolver) constructions(targets []symbol) []Use {
	var types []symbol
	for _, target := range targets {
		isNamedAfterType := target.name() == target.parent().name() && target.unit.Has(refs.ImplicitSelf)
		switch {
		case isNamedAfterType || slices.Contains(target.unit.language.Constructors, target.name()):
			types = append(types, r.typesOf(target)...)
		case !target.isType():
			return nil
		}
	}
	if types == nil || slices.ContainsFunc(types, func(t symbol) bool { return t.name() != types[0].name() }) {
		return nil
	}
	return r.certainUses(types[0].name(), func(u *unit, id refs.ExprID) bool { return u.Exprs[id].Arity > 0 && r.judge(u, id, types) == Certain })
}
