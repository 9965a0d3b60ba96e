package needs

import (
	"cmp"
	"path"
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
)

const (
	// A trail has at most this many places. The others are mostly repeats.
	maxTrailPlaces = 250
	// A lighter step is on offer, but the job can do without it.
	minStepWeight = 0.25
	// A definition that is named after the example is shown up to this many lines, and then whole if there is room.
	namesakeLines = 25
)

// step is a place on a trail, and how much it matters.
type step struct {
	pack.Place
	file   index.ID
	weight float64
}

// addTrail makes a need of the most important steps, and returns them all. Each file's first step comes before any file's later ones.
func (f *Finder) addTrail(written string, found trail, share float64) (steps []step) {
	peers := map[string]int{}
	for _, hits := range f.byWeight(found) {
		weight := f.fileWeight(hits, found)
		// Translations, migrations and tests come in large groups, so each further one counts for less.
		if file := &f.search.Files[hits.File]; file.Kind != kind.Source || isOnlyData(f.search.Outline(hits.File)) {
			group := file.Kind.String() + path.Ext(file.Path)
			weight /= 1 + float64(peers[group])/3
			peers[group]++
		}
		for at, s := range f.stepsIn(hits, found, written) {
			s.weight *= weight / (float64(4+at) / 4)
			steps = append(steps, s)
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.weight, a.weight) })
	need := newNeed("like "+written, "places", "places of "+written, share, nil)
	for at, s := range steps[:min(len(steps), 2*maxTrailPlaces)] {
		for i := range s.Wider {
			s.Wider[i].Value *= s.weight
		}
		if at < maxTrailPlaces && s.weight >= minStepWeight {
			need.Places = append(need.Places, s.Place)
		} else {
			s.Wider = s.Wider[:1]
			need.Extras = append(need.Extras, s.Place)
		}
	}
	for _, s := range steps { // those past the limit count too, so that the tally does not call a cut trail whole
		if s.weight >= minStepWeight {
			need.Of++
		}
	}
	if len(need.Places) <= 1 {
		need.Label, need.What, need.Of = "place", "the place of "+written, 1
	}
	f.named = append(f.named, need)
	f.trails = append(f.trails, found)
	return steps
}

func isOnlyData(outline *syntax.Outline) bool {
	return !slices.ContainsFunc(outline.Definitions, syntax.Definition.IsSymbol)
}

func (f *Finder) byWeight(found trail) []xref.Hits {
	weights := map[index.ID]float64{}
	for _, hits := range found.hits {
		weights[hits.File] = f.fileWeight(hits, found)
	}
	return slices.SortedStableFunc(slices.Values(found.hits), func(a, b xref.Hits) int { return cmp.Compare(weights[b.File], weights[a.File]) })
}

// fileWeight favours a file whose path has the example's name or other words of the task, and one that many commits change.
func (f *Finder) fileWeight(hits xref.Hits, found trail) float64 {
	weight := f.trailWeight(hits.File) * (1 + float64(f.search.Affinity(hits.File)))
	if found.isIn(f.search.Files[hits.File].Path) {
		weight *= 1.5
	}
	return weight
}

// stepsIn returns a file's steps, the most important first: definitions that are named after the example, and a few lines around each other mention.
func (f *Finder) stepsIn(hits xref.Hits, found trail, written string) (steps []step) {
	doc := f.search.Document(hits.File)
	reason := "is on the trail of " + written
	isCovered := func(line int) bool {
		return slices.ContainsFunc(steps, func(s step) bool { return s.Lines.Has(line) })
	}
	for _, def := range doc.Definitions {
		if def.Lines.Len() > 3 && def.Lines.End <= doc.Count() && found.isIn(def.Name) && !isCovered(def.Signature.Start) {
			s := step{f.place(hits.File, opening(doc, def, namesakeLines), reason), hits.File, 1.3}
			s.Lines.Start = max(s.Lines.Start, def.Signature.Start-namesakeLines/2)
			s.Wider = []pack.Snippet{exact(opening(doc, def, 4*namesakeLines), 0.02)}
			steps = append(steps, s)
		}
	}
	for _, line := range hits.Lines {
		if isCovered(line) || len(doc.Line(line)) > maxLineBytes {
			continue
		}
		s := step{f.place(hits.File, lineAt(line).Widen(1, doc.All()), reason), hits.File, 1}
		if found.full.LinesIn(doc.Line(line)) == nil {
			s.weight = 0.6
		}
		s.Wider = surroundings(doc, lineAt(line), 0.003)
		steps = append(steps, s)
	}
	if len(steps) > 0 && found.isIn(f.search.Files[hits.File].Path) {
		steps[0].Wider = append(steps[0].Wider, exact(doc.All(), 0.01))
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.weight, a.weight) })
	return steps
}

// A longer line is minified, or is data.
const maxLineBytes = 1000
