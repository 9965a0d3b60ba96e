package xref

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// Relation is a way in which files are tied to another.
type Relation string

// The relations.
const (
	Imports Relation = "imports"
	Callers Relation = "callers"
	Tests   Relation = "tests"
)

const (
	relativesAtOnce   = 3
	minShareOfBest    = 0.25 // a weaker file waits for the next call, and a weaker place is left out
	placesPerRelative = 2
	focusWorth        = 20 // a name in the lines that matter, against one elsewhere in the file
	namesakeWorth     = 10 // a test that is named after the file
	maxRelativeLines  = 80
)

// RelatedQuery asks for the files that are related to one.
type RelatedQuery struct {
	Path     string
	Relation Relation
	Focus    []text.Range      // the lines of Path that matter most
	Wanted   func(string) bool // other files are passed over
}

// Place is some lines of a file, or with zero lines all of it.
type Place struct {
	Path  string
	Lines text.Range
}

// Related returns the lines that tie the closest few files to one, and how many more files there are.
func Related(snapshot *index.Snapshot, id index.ID, query RelatedQuery) (places []Place, more int) {
	ties := query.ties(snapshot, id)
	closest := slices.SortedFunc(maps.Keys(ties), func(a, b index.ID) int {
		return cmp.Or(cmp.Compare(ties[b].strength, ties[a].strength), cmp.Compare(a, b))
	})
	more = len(closest)
	for _, other := range closest[:min(more, relativesAtOnce)] {
		if ties[other].strength < minShareOfBest*ties[closest[0]].strength {
			break
		}
		more--
		for _, lines := range query.places(snapshot.Document(other), ties[other].names) {
			places = append(places, Place{snapshot.Files[other].Path, lines})
		}
	}
	return places, more
}

// tie is the names that one file defines and another uses, each with its worth.
type tie struct {
	names    map[string]float64
	strength float64
}

func (q RelatedQuery) ties(snapshot *index.Snapshot, id index.ID) map[index.ID]*tie {
	here, ties := &snapshot.Files[id], map[index.ID]*tie{}
	linked, field := snapshot.Graph()[id], lexical.Defines
	if q.Relation != Imports {
		linked, field = snapshot.Graph().Importers(id), lexical.Uses
	}
	add := func(other index.ID, name string, worth float64) {
		there := &snapshot.Files[other]
		fits := (there.Kind == kind.Test) == (q.Relation == Tests) || q.Relation == Imports && here.Kind == kind.Test
		if other == id || !fits || !q.Wanted(there.Path) {
			return
		}
		if ties[other] == nil {
			ties[other] = &tie{names: map[string]float64{}}
			if q.Relation == Tests && isNamedAfter(there.Path, here.Path) {
				ties[other].strength = namesakeWorth
			}
		}
		ties[other].names[name], ties[other].strength = worth, ties[other].strength+worth
	}
	names := q.names(snapshot.Outline(id))
	for _, name := range slices.Sorted(maps.Keys(names)) {
		definers, others := len(snapshot.Postings(lexical.Defines, name)), snapshot.Postings(field, name)
		_, compound := terms.Split(name)
		for _, p := range others {
			there := &snapshot.Files[p.File]
			isNear := there.Language == here.Language && (definers == 1 && compound != "" || sharesPackage(there, here))
			if isNear || slices.Contains(linked, p.File) {
				add(p.File, name, names[name]/float64(max(definers, 1))/math.Sqrt(float64(len(others))))
			}
		}
	}
	if !lang.Named(here.Language).ImportsFolders {
		for _, other := range linked {
			add(other, "", 0)
		}
	}
	return ties
}

// sharesPackage reports whether two files of one language see each other's names without an import.
func sharesPackage(a, b *index.File) bool {
	return lang.Named(a.Language).FolderIsPackage && path.Dir(a.Path) == path.Dir(b.Path)
}

// names returns what the file uses, for its imports, or else what it defines.
func (q RelatedQuery) names(outline *syntax.Outline) map[string]float64 {
	names := map[string]float64{}
	note := func(name string, line int) {
		if names[name] = max(names[name], 1); slices.ContainsFunc(q.Focus, func(r text.Range) bool { return r.Has(line) }) {
			names[name] = focusWorth
		}
	}
	if q.Relation == Imports {
		for _, use := range outline.Uses {
			for _, line := range use.Lines {
				note(use.Name, int(line))
			}
		}
		return names
	}
	for _, def := range outline.Definitions {
		if def.IsSymbol() {
			note(def.Name, def.Signature.Start)
		}
	}
	return names
}

// places returns the parts of a relative that define, or else use, the worthiest names. With none, that is its start.
func (q RelatedQuery) places(doc *index.Document, names map[string]float64) []text.Range {
	worth := map[text.Range]float64{}
	for _, def := range doc.Definitions {
		if q.Relation == Imports && def.IsSymbol() && names[def.Name] > 0 {
			if def.Lines.Len() > maxRelativeLines {
				def.Lines = def.Signature
			}
			worth[def.Lines] += names[def.Name]
		}
	}
	for _, use := range doc.Uses {
		if q.Relation == Imports || names[use.Name] == 0 {
			continue
		}
		for _, region := range doc.Regions {
			if slices.ContainsFunc(use.Lines, func(line int32) bool { return region.Has(int(line)) }) {
				worth[region.Range] += names[use.Name]
			}
		}
	}
	if len(worth) == 0 && doc.Count() > maxRelativeLines {
		return []text.Range{{Start: 1, End: maxRelativeLines}}
	} else if len(worth) == 0 {
		return []text.Range{{}}
	}
	best := slices.SortedFunc(maps.Keys(worth), func(a, b text.Range) int {
		return cmp.Or(cmp.Compare(worth[b], worth[a]), a.Start-b.Start, a.End-b.End)
	})
	least := minShareOfBest * worth[best[0]]
	return slices.DeleteFunc(best[:min(len(best), placesPerRelative)], func(r text.Range) bool { return worth[r] < least })
}
