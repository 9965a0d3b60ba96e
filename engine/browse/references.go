package browse

import (
	"cmp"
	"slices"

	"ctxpan/engine/xref"
	"ctxpan/engine/xref/links"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Cursor is a name on a line of a file. Without a name it stands for all the top-level definitions of the file.
type Cursor struct {
	Path string
	Line int
	Name string
}

// sites returns the definitions that the cursor means.
func (c Cursor) sites(r *xref.Resolver) (sites []xref.Site) {
	id, found := r.Find(c.Path)
	switch {
	case !found:
		return nil
	case c.Name != "":
		return r.At(id, c.Line, c.Name).Sites
	}
	for _, def := range r.Outline(id).Definitions {
		if def.IsSymbol() && !isField(def) {
			sites = append(sites, xref.Site{File: id, Definition: def})
		}
	}
	return sites
}

// uses returns every use of what the cursor means, the surest first, and among equals those in source first.
func (c Cursor) uses(r *xref.Resolver) (uses []xref.Use) {
	var names []string
	byName := map[string][]xref.Site{}
	for _, site := range c.sites(r) {
		if byName[site.Name] == nil {
			names = append(names, site.Name)
		}
		byName[site.Name] = append(byName[site.Name], site)
	}
	if names == nil && c.Name != "" { // it is a library's, or is local
		names = []string{c.Name}
	}
	for _, name := range names {
		uses = append(uses, r.Uses(name, byName[name])...)
	}
	slices.SortStableFunc(uses, func(a, b xref.Use) int {
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), cmp.Compare(listOrder(r.Files[a.File]), listOrder(r.Files[b.File])))
	})
	return uses
}

// DefinitionsOf returns the definitions that a name may mean, the likeliest first, and then the handlers of a
// request on its line. If the name leads nowhere, or there is none, the line's tables and keys count too.
func DefinitionsOf(snapshot *index.Snapshot, cursor Cursor) (hits []Hit) {
	r := xref.New(snapshot)
	id, found := r.Find(cursor.Path)
	if !found {
		return nil
	}
	var sites []xref.Site
	if cursor.Name != "" {
		sites = cursor.sites(r)
	}
	isResolved := len(sites) > 0
	for _, link := range links.New(r).From(id, text.Range{Start: cursor.Line, End: cursor.Line}) {
		if isResolved && link.Is != links.Route && link.Is != links.RPC {
			continue
		}
		for _, target := range link.Targets {
			sites = append(sites, target.Site)
		}
	}
	for _, site := range sites {
		hits = append(hits, DefinitionHit(snapshot.Files[site.File].Path, site.Definition))
	}
	return distinct(hits)
}

// Uses returns every line that uses a name. A hit's note says so where that is not certain.
func Uses(snapshot *index.Snapshot, cursor Cursor) []Hit {
	return useHits(snapshot, cursor.uses(xref.New(snapshot)))
}

// Callers returns the definitions that use one, outside tests and itself.
func Callers(snapshot *index.Snapshot, cursor Cursor) []Hit {
	r := xref.New(snapshot)
	sites := cursor.sites(r)
	return distinct(useHits(snapshot, slices.DeleteFunc(cursor.uses(r), func(use xref.Use) bool {
		isInside := slices.ContainsFunc(sites, func(site xref.Site) bool { return site.File == use.File && site.Lines.Has(use.Line) })
		isImport := use.In.Name == "" && usesAgain(r.Outline(use.File), cursor.Name, use.Line)
		return isInside || isImport || use.Kind == xref.Mention || use.IsNamesake || snapshot.Files[use.File].Kind == kind.Test
	})))
}

// usesAgain reports whether a file uses a name after some line. A use outside any definition is then taken for its import.
func usesAgain(outline *syntax.Outline, name string, line int) bool {
	return slices.ContainsFunc(outline.Uses, func(use syntax.Use) bool {
		return use.Name == name && slices.ContainsFunc(use.Lines, func(other int32) bool { return int(other) > line })
	})
}

// Callees returns the project's definitions that one uses, those that it calls first.
func Callees(snapshot *index.Snapshot, cursor Cursor) []Hit {
	r := xref.New(snapshot)
	own := cursor.sites(r)
	var called, others []Hit
	for _, site := range own {
		for _, reference := range r.References(site.File, site.Lines) {
			if !reference.IsLikely() {
				continue
			}
			target := reference.Sites[0]
			isOwn := slices.ContainsFunc(own, func(site xref.Site) bool { return site.File == target.File && site.Lines.Overlaps(target.Lines) })
			hit := DefinitionHit(snapshot.Files[target.File].Path, target.Definition)
			if target.Role == syntax.Type && target.Lines.Len() > maxPinnedLines { // a whole class would crowd out the rest
				hit.Pin.Lines, hit.Pin.Definition = target.Signature, ""
			}
			switch {
			case isField(target.Definition) || isOwn:
			case reference.IsCall:
				called = append(called, hit)
			default:
				others = append(others, hit)
			}
		}
	}
	return distinct(append(called, others...))
}

// Tests returns the tests of a definition, the most relevant first.
func Tests(snapshot *index.Snapshot, cursor Cursor) (hits []Hit) {
	r := xref.New(snapshot)
	for _, site := range cursor.sites(r) {
		for _, test := range r.Tests(site) {
			hits = append(hits, DefinitionHit(snapshot.Files[test.File].Path, test.Definition))
		}
	}
	return distinct(hits)
}

func useHits(snapshot *index.Snapshot, uses []xref.Use) (hits []Hit) {
	for len(uses) > 0 {
		var lines []int
		for _, use := range uses {
			if use.File != uses[0].File {
				break
			}
			lines = append(lines, use.Line)
		}
		for i, hit := range LineHits(snapshot, uses[0].File, lines) {
			if uses[i].Kind != xref.Certain {
				hit.Note = uses[i].Kind.String()
			}
			hits = append(hits, hit)
		}
		uses = uses[len(lines):]
	}
	return hits
}

// distinct keeps the first of the hits that would make the same pin.
func distinct(hits []Hit) []Hit {
	isSeen := map[string]bool{}
	return slices.DeleteFunc(hits, func(hit Hit) bool {
		wasSeen := isSeen[hit.Pin.String()]
		isSeen[hit.Pin.String()] = true
		return wasSeen
	})
}
