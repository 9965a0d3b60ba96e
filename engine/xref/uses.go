package xref

import (
	"cmp"
	"slices"

	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/refs"
	"ctxpan/index/syntax"
)

// Use is a line that has a name.
type Use struct {
	File index.ID
	Line int
	Kind Kind
	Text string            // the line as it is in the file: it has not been through the guard
	In   syntax.Definition // the innermost definition around it; without a name if there is none
	// The code here seems to mean something else, such as a local variable or a library's function.
	// Such a line is listed, as Possible, only when all definitions of the name are asked for.
	IsNamesake bool
}

// Uses returns every use of some definitions of one name, by file and line. Their own lines are left out.
// If they are all the definitions that the name has, no line with that word is left out for any other reason.
func (r *Resolver) Uses(name string, sites []Site) []Use {
	lines := r.occurrences(name)
	targets := r.symbolsAt(sites)
	isWhole := !slices.ContainsFunc(r.definitions(name), func(s symbol) bool { return !slices.Contains(targets, s) })
	var uses []Use
	for _, found := range lines {
		kinds := r.judgeFile(r.unit(found.file), name, targets)
		for _, line := range found.lines {
			use := Use{File: found.file, Line: line.number, Text: line.text}
			use.Kind, use.IsNamesake = r.kindOfLine(found.file, name, line, kinds, targets)
			isOwn := slices.ContainsFunc(targets, func(s symbol) bool { return s.unit.id == use.File && s.line() == use.Line })
			if !isOwn && (isWhole || !use.IsNamesake) {
				uses = append(uses, use)
			}
		}
	}
	return r.finish(slices.Concat(uses, r.usesByOtherNames(name, targets), r.tagsOf(name, targets)))
}

// finish orders uses, keeps the surest of each line, and adds the definitions around them.
func (r *Resolver) finish(uses []Use) []Use {
	slices.SortFunc(uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(b.Kind, a.Kind))
	})
	uses = slices.CompactFunc(uses, func(a, b Use) bool { return a.File == b.File && a.Line == b.Line })
	for i := range uses {
		uses[i].In = Enclosing(r.Outline(uses[i].File), uses[i].Line)
	}
	return uses
}

// Enclosing returns the innermost definition that holds a line. A field or a constant counts only at the top of a file.
func Enclosing(outline *syntax.Outline, line int) (in syntax.Definition) {
	for _, def := range outline.Definitions {
		if def.Lines.Start > line {
			break
		}
		if def.Lines.Has(line) && (def.Role != syntax.Value || in.Name == "") {
			in = def
		}
	}
	return in
}

// judgeFile returns the kind of each line on which the file's code has the name.
func (r *Resolver) judgeFile(u *unit, name string, targets []symbol) map[int]Kind {
	kinds, number := map[int]Kind{}, u.Lookup(name)
	if number == 0 {
		return kinds
	}
	for id := range u.Exprs {
		e := &u.Exprs[id]
		if e.Name != number || !e.IsReference() {
			continue
		}
		kind := Possible
		if len(targets) > 0 {
			kind = r.judge(u, refs.ExprID(id), targets)
		}
		kinds[int(e.Line)] = max(kinds[int(e.Line)], kind)
	}
	for _, id := range u.named(name) {
		if s := (symbol{u, id}); s.kind() != refs.Extension {
			kinds[s.line()] = max(kinds[s.line()], r.judgeDeclaration(s, targets))
		}
	}
	return kinds
}

// judgeDeclaration says whether a symbol of the same name has to do with the targets: an import of one, an override, a key of a literal.
func (r *Resolver) judgeDeclaration(s symbol, targets []symbol) Kind {
	switch {
	case len(targets) == 0:
		return Possible
	case slices.Contains(targets, s):
		return unrelated
	case s.kind() == refs.Import && s.unit.Exprs[s.data().Value].Op <= refs.Label:
		return r.judge(s.unit, s.data().Value, targets)
	case isAmong(s, targets):
		return Certain
	}
	for _, target := range targets {
		isKey := s.isMember() && s.parent().name() == "" && target.isMember() && !r.isDefinition(s)
		if isKey && lang.SameFamily(s.unit.language.Name, target.unit.language.Name) || r.overrides(s, target) || r.overrides(target, s) {
			return Possible
		}
	}
	return unrelated
}

func (r *Resolver) kindOfLine(file index.ID, name string, line occurrence, kinds map[int]Kind, targets []symbol) (kind Kind, isNamesake bool) {
	u := r.unit(file)
	kind, isCode := kinds[line.number]
	switch {
	case !isCode && !u.isRead && u.language.Category == lang.Code:
		return Possible, false
	case !isCode && u.Has(refs.Markup):
		return r.kindInMarkup(u, name, line, targets), false
	case !isCode:
		return Mention, r.namesOtherOwner(line.text, name, targets)
	case kind == unrelated:
		return Possible, true
	}
	return kind, false
}

// namesOtherOwner reports whether some prose only ever writes "Other.name", where Other has a member of that name too.
func (r *Resolver) namesOtherOwner(prose, name string, targets []symbol) bool {
	for at := range WordOffsets(prose, name) {
		owner := qualifierBefore(prose[:at])
		isOwner := func(s symbol) bool { return s.isMember() && s.parent().name() == owner }
		if owner == "" || slices.ContainsFunc(targets, isOwner) || !slices.ContainsFunc(r.definitions(name), isOwner) {
			return false
		}
	}
	return true
}
