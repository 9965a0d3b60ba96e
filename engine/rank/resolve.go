package rank

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/imports"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
)

// A name that more files define, such as "get", cannot be followed without knowing types.
const maxRivals = 8

// Site is where something is defined.
type Site struct {
	File index.ID
	syntax.Definition
}

// Resolve finds the definition that a reference most likely means: one in its own file,
// else in a file that it imports, else beside it, else the only one there is.
func (s *Search) Resolve(use syntax.Reference, from index.ID) (Site, bool) {
	definers := s.definersOf(use.Name)
	if len(definers) == 0 || use.Line > s.Document(from).Count() { // it has changed, and the search will start again
		return Site{}, false
	}
	qualifier, isMember := qualifierOf(s.Document(from).Line(use.Line), use.Name)
	isOwn := !isMember || slices.Contains([]string{"self", "this", "cls", "Self"}, qualifier)
	if s.isForeign(qualifier, from) {
		return Site{}, false
	}
	// "x.get" could be anything's, so a plain word must be reached through its owner or its module.
	accepts := func(site Site) bool {
		switch {
		case !isMember:
			return site.Owner == "" || site.File == from || site.Role == syntax.Type
		case isOwn || hasParts(use.Name) || qualifier == site.Owner:
			return true
		}
		there := s.Files[site.File].Path
		return qualifier == stemOf(there) || qualifier == path.Base(path.Dir(there)) || len(definers) <= 2 && site.Role == syntax.Function && site.Owner != ""
	}
	if s.definesIn(from, use.Name) {
		if site, found := s.siteIn(from, use, accepts); found {
			return site, true
		}
	}
	graph, here := s.Graph(), &s.Files[from]
	reaches := func(importer, id index.ID) bool {
		_, found := slices.BinarySearch(graph[importer], id)
		return found
	}
	isPlain := !hasParts(use.Name) && use.Name[0] >= 'a'
	for _, isNear := range []func(index.ID) bool{
		func(id index.ID) bool { return reaches(from, id) },
		func(id index.ID) bool {
			return s.families.folderOf[id] == s.families.folderOf[from] && (!isPlain || here.Language == "go")
		},
		func(id index.ID) bool {
			return !isPlain && slices.ContainsFunc(graph[from], func(between index.ID) bool { return reaches(between, id) })
		},
		func(index.ID) bool { return hasParts(use.Name) },
	} {
		var near []index.ID
		for _, p := range definers {
			there := &s.Files[p.File]
			if (there.Kind == kind.Source || there.Kind == here.Kind) && p.File != from && isNear(p.File) && imports.SameFamily(here.Language, there.Language) {
				near = append(near, p.File)
			}
		}
		if len(near) > 2 {
			break
		}
		for _, id := range near {
			if site, found := s.siteIn(id, syntax.Reference{Name: use.Name}, accepts); found {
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
func (s *Search) isForeign(qualifier string, from index.ID) bool {
	isImported := qualifier != "" && slices.ContainsFunc(s.Outline(from).Imports, func(written string) bool {
		return written == qualifier || strings.HasSuffix(written, "/"+qualifier)
	})
	return qualifier == "std" || isImported && !slices.ContainsFunc(s.Graph()[from], func(id index.ID) bool {
		return s.families.stems[id] == qualifier || path.Base(path.Dir(s.Files[id].Path)) == qualifier
	})
}

// siteIn picks among a file's definitions of a name: a type or function before a field, then the nearest.
func (s *Search) siteIn(file index.ID, use syntax.Reference, accepts func(Site) bool) (Site, bool) {
	var sites []Site
	for _, def := range s.Outline(file).Definitions {
		if def.Name == use.Name && def.IsSymbol() && accepts(Site{file, def}) {
			sites = append(sites, Site{file, def})
		}
	}
	if sites == nil {
		return Site{}, false
	}
	distance := func(site Site) int { return max(site.Lines.Start-use.Line, use.Line-site.Lines.Start) }
	return slices.MinFunc(sites, func(a, b Site) int {
		return cmp.Or(cmp.Compare(flag(a.Role == syntax.Value), flag(b.Role == syntax.Value)), distance(a)-distance(b))
	}), true
}
