package needs

import (
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/xref"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
)

const (
	maxCallerFiles      = 25 // a name that more files use is not followed to its callers
	maxChangedFunctions = 30
	callersOfEach       = 3
)

// reviewNeeds is what follows a diff: the changed functions whole, their callers, and a test unless the diff has one.
func (f *Finder) reviewNeeds() []pack.Need {
	sites := f.changedFunctions()
	whole := newNeed("changed functions", "", "", 0, nil)
	whole.IsOptional = true
	for _, site := range sites {
		doc := f.search.Document(site.File)
		place := f.place(site.File, site.Signature, "")
		place.Wider = []pack.Snippet{exact(opening(doc, site.Definition, 150), 0.01)}
		whole.Extras = append(whole.Extras, place)
	}
	needs := append(f.callersOf(sites), whole)
	if !slices.ContainsFunc(f.changed, func(hunk rank.Anchor) bool { return f.search.Files[hunk.File].Kind == kind.Test }) {
		needs = append(needs, f.test()...)
	}
	return needs
}

func (f *Finder) changedFunctions() (sites []xref.Site) {
	for _, hunk := range f.changed {
		if f.search.Files[hunk.File].Kind != kind.Source {
			continue
		}
		for _, def := range f.search.Outline(hunk.File).Definitions {
			site := xref.Site{File: hunk.File, Definition: def}
			if def.Role == syntax.Function && def.Lines.Overlaps(hunk.Lines) && len(sites) < maxChangedFunctions && !slices.Contains(sites, site) {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

// callersOf needs one caller of each function that has any outside the diff, and offers a few more.
func (f *Finder) callersOf(sites []xref.Site) []pack.Need {
	need := newNeed("callers", "callers", "callers of the changed code", asideShare, nil)
	for _, site := range sites {
		if len(f.search.Postings(lexical.Uses, site.Name)) > maxCallerFiles {
			continue
		}
		calls := slices.DeleteFunc(f.search.Xref.Uses(site.Name, []xref.Site{site}), func(use xref.Use) bool { return !f.isUnchangedCall(use, site) })
		for at, use := range calls[:min(len(calls), callersOfEach)] {
			doc := f.search.Document(use.File)
			place := f.place(use.File, lineAt(use.Line).Widen(2, doc.All()), "calls "+site.Name+", which changed")
			place.Wider = surroundings(doc, lineAt(use.Line), 0.003)
			if at == 0 {
				need.Places = addPlace(need.Places, place)
			} else {
				need.Extras = append(need.Extras, place)
			}
		}
	}
	if need.Places == nil {
		return nil
	}
	return []pack.Need{need}
}

func (f *Finder) isUnchangedCall(use xref.Use, site xref.Site) bool {
	isChanged := slices.ContainsFunc(f.changed, func(hunk rank.Anchor) bool { return hunk.File == use.File && hunk.Lines.Has(use.Line) })
	isOwn := use.File == site.File && site.Lines.Has(use.Line)
	isInSource := f.search.Eligible(use.File) && f.search.Files[use.File].Kind == kind.Source && use.In.Name != ""
	return use.Kind == xref.Certain && isInSource && !isChanged && !isOwn
}
