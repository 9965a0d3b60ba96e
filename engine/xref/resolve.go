package xref

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
)

// Site is where something is defined.
type Site struct {
	File index.ID
	syntax.Definition
}

// Resolve finds the definition that a reference most likely means: one in its own file,
// else in a file that it imports, else beside it, else the only one there is.
func (r *Resolver) Resolve(use syntax.Reference, from index.ID) (Site, bool) {
	definers := r.Definers(use.Name)
	if len(definers) == 0 || use.Line > r.Document(from).Count() { // it has changed, and the search will start again
		return Site{}, false
	}
	qualifier, isMember := qualifierOf(r.Document(from).Line(use.Line), use.Name)
	isOwn := !isMember || lang.IsReceiver(qualifier)
	if r.isForeign(qualifier, from) {
		return Site{}, false
	}
	// "x.get" could be anything's, so a plain word must be reached through its owner or its module.
	accepts := func(site Site) bool {
		switch {
		case !isMember:
			return site.Owner == "" || site.File == from || site.Role == syntax.Type
		case isOwn || terms.IsCompound(use.Name) || qualifier == site.Owner:
			return true
		}
		there := r.Files[site.File].Path
		return qualifier == Stem(there) || qualifier == path.Base(path.Dir(there)) || len(definers) <= 2 && site.Role == syntax.Function && site.Owner != ""
	}
	if r.DefinesIn(from, use.Name) {
		if site, found := r.siteIn(from, use, accepts); found {
			return site, true
		}
	}
	graph, here := r.Graph(), &r.Files[from]
	reaches := func(importer, id index.ID) bool {
		_, found := slices.BinarySearch(graph[importer], id)
		return found
	}
	isPlain := !terms.IsCompound(use.Name) && use.Name[0] >= 'a'
	for _, isNear := range []func(index.ID) bool{
		func(id index.ID) bool { return reaches(from, id) },
		func(id index.ID) bool {
			return path.Dir(r.Files[id].Path) == path.Dir(here.Path) && (!isPlain || lang.Named(here.Language).ImportsFolders)
		},
		func(id index.ID) bool {
			return !isPlain && slices.ContainsFunc(graph[from], func(between index.ID) bool { return reaches(between, id) })
		},
		func(index.ID) bool { return terms.IsCompound(use.Name) },
	} {
		var near []index.ID
		for _, p := range definers {
			there := &r.Files[p.File]
			if (there.Kind == kind.Source || there.Kind == here.Kind) && p.File != from && isNear(p.File) && lang.SameFamily(here.Language, there.Language) {
				near = append(near, p.File)
			}
		}
		if len(near) > 2 {
			break
		}
		for _, id := range near {
			if site, found := r.siteIn(id, syntax.Reference{Name: use.Name}, accepts); found {
				return site, true
			}
		}
	}
	return Site{}, false
}

// qualifierOf returns the "a" of "a.name" in line. It is empty for a member of something unnamed.
func qualifierOf(line, name string) (qualifier string, isMember bool) {
	previous, previousEnd := "", 0
	for at, word := range terms.Words(line) {
		if between := line[min(previousEnd, at):at]; word == name {
			if between == "." || between == "::" || between == "->" {
				return previous, true
			}
			return "", strings.HasSuffix(between, ".") && !strings.HasSuffix(between, "..") || strings.HasSuffix(between, "->")
		}
		previous, previousEnd = word, at+len(word)
	}
	return "", false
}

// isForeign reports whether qualifier names something that a file imports from outside the repository.
func (r *Resolver) isForeign(qualifier string, from index.ID) bool {
	isImported := qualifier != "" && slices.ContainsFunc(r.Outline(from).Imports, func(written string) bool {
		return written == qualifier || strings.HasSuffix(written, "/"+qualifier)
	})
	return lang.IsStandardLibrary(qualifier) || isImported && !slices.ContainsFunc(r.Graph()[from], func(id index.ID) bool {
		return Stem(r.Files[id].Path) == qualifier || path.Base(path.Dir(r.Files[id].Path)) == qualifier
	})
}

// siteIn picks among a file's definitions of a name: a type or function before a field, then the nearest.
func (r *Resolver) siteIn(file index.ID, use syntax.Reference, accepts func(Site) bool) (Site, bool) {
	var sites []Site
	for _, def := range r.Outline(file).Definitions {
		if def.Name == use.Name && def.IsSymbol() && accepts(Site{file, def}) {
			sites = append(sites, Site{file, def})
		}
	}
	if sites == nil {
		return Site{}, false
	}
	valueLast := func(site Site) int {
		if site.Role == syntax.Value {
			return 1
		}
		return 0
	}
	distance := func(site Site) int { return max(site.Lines.Start-use.Line, use.Line-site.Lines.Start) }
	return slices.MinFunc(sites, func(a, b Site) int {
		return cmp.Or(valueLast(a)-valueLast(b), distance(a)-distance(b))
	}), true
}
