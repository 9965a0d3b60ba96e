package needs

import (
	"path"
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

const (
	likelyShare     = 0.1 // a definition with this chance is one to edit
	maxDefinitions  = 4
	pinnedRegions   = 2
	maxTypeLines    = 60
	typeHeaderLines = 30
	frameContext    = 4 // lines on each side of a frame's
	maxFrames       = 20
)

// likelyRegions returns where the work most likely is: the best regions of each pin, and the best of all.
func (f *Finder) likelyRegions() (regions []*rank.Region) {
	ofPin := map[index.ID]int{}
	for _, region := range f.ranking.Regions[:min(len(f.ranking.Regions), 200)] {
		c := region.Candidate
		isPinned := f.search.IsAnchored(region)
		if pack.IsPreamble(f.search.Document(c.File), region.Range) || !isPinned && c.Relevance < rank.Low {
			continue
		}
		if isPinned && ofPin[c.File] < pinnedRegions || regions == nil || region.Share >= likelyShare {
			regions = append(regions, region)
			ofPin[c.File]++
		}
		if len(regions) == maxDefinitions {
			break
		}
	}
	return regions
}

// definitions are the likeliest places for the work, whole.
func (f *Finder) definitions(purpose string) []pack.Need {
	var places []pack.Place
	for _, region := range f.likelyRegions() {
		doc := f.search.Document(region.Candidate.File)
		place := f.place(region.Candidate.File, pack.UnitAt(doc, region.Start), "")
		if place.Lines.Len() <= 3 {
			place.Lines = place.Lines.Widen(2, doc.All())
		}
		for _, anchor := range f.search.Anchors { // the user chose these lines, and not their definition
			if anchor.File == region.Candidate.File && !anchor.IsChange && anchor.Lines.Overlaps(region.Range) {
				place.Lines = anchor.Lines
			}
		}
		places = addPlace(places, place)
	}
	if places == nil {
		return nil
	}
	label, what := "definitions", "likely definitions "+purpose
	if len(places) == 1 {
		label, what = "definition", "the likeliest definition "+purpose
	}
	return []pack.Need{newNeed("definitions", label, what, 0.6, places)}
}

func addPlace(places []pack.Place, place pack.Place) []pack.Place {
	if slices.ContainsFunc(places, func(p pack.Place) bool { return p.Path == place.Path && p.Lines.Contains(place.Lines) }) {
		return places
	}
	return append(places, place)
}

// owners is the type that the likeliest definition belongs to.
func (f *Finder) owners() []pack.Need {
	regions := f.likelyRegions()
	if regions == nil || regions[0].Definition == nil || regions[0].Definition.Owner == "" {
		return nil
	}
	from, owner := regions[0].Candidate.File, regions[0].Definition.Owner
	files := []index.ID{from}
	for _, definer := range f.search.Xref.Definers(owner) {
		isBeside := path.Dir(f.search.Files[definer.File].Path) == path.Dir(f.search.Files[from].Path)
		if f.search.Eligible(definer.File) && (isBeside || slices.Contains(f.search.Graph()[from], definer.File)) {
			files = append(files, definer.File)
		}
	}
	for _, id := range files {
		doc := f.search.Document(id)
		if at := slices.IndexFunc(doc.Definitions, func(def syntax.Definition) bool { return def.Name == owner && def.Role == syntax.Type }); at >= 0 {
			place := f.place(id, typeLines(doc, at), "defines "+owner+", which the code to edit belongs to")
			if id != from && place.Lines.Len() <= 3 { // alone, it would be a stub
				place.Lines = place.Lines.Widen(2, doc.All())
			}
			return []pack.Need{newNeed("type", "type", "the type "+owner, 0.15, []pack.Place{place})}
		}
	}
	return nil
}

// typeLines returns a type's declaration with its fields, up to its first method.
func typeLines(doc *index.Document, at int) text.Range {
	def := doc.Definitions[at]
	lines := opening(doc, def, 2*maxTypeLines)
	lines.Start = max(lines.Start, def.Signature.Start-typeHeaderLines/3)
	for _, member := range doc.Definitions[at+1:] {
		if member.Role == syntax.Function && lines.Has(member.Lines.Start) {
			lines.End = max(min(member.Lines.Start-1, def.Signature.End+typeHeaderLines), def.Signature.End)
			break
		}
	}
	return lines
}

// frames are the project's own lines in a stack trace, the innermost first.
func (f *Finder) frames() []pack.Need {
	var places []pack.Place
	for _, frame := range f.search.Frames() {
		doc := f.search.Document(frame.File)
		if !f.search.Eligible(frame.File) || frame.Line > doc.Count() || len(places) == maxFrames {
			continue
		}
		place := f.place(frame.File, lineAt(frame.Line).Widen(frameContext, doc.All()), "is in the stack trace")
		place.Wider = []pack.Snippet{exact(pack.UnitAt(doc, frame.Line), 0.01/float64(1+len(places)))}
		places = addPlace(places, place)
	}
	if places == nil {
		return nil
	}
	what := "frames of the trace"
	if len(places) == 1 {
		what = "the line that the task names"
	}
	return []pack.Need{newNeed("frames", "frames", what, 0.4, places)}
}
