package needs

import (
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

const (
	// Companions are looked for in this many steps of a trail, and this many are followed.
	companionSteps, maxCompanions = 30, 20
	// A companion is in at most this many files, and on at most this many lines.
	maxCompanionFiles, maxCompanionLines = 8, 16
	companionReach                       = 2 // lines, around a step and around a companion
	companionWorth                       = 0.004
)

// companionsOf returns the other places of the rare names that stand beside an example. What is seldom used elsewhere
// belongs to it, as does the error that only its check raises, or the number that its macro stands for.
func (f *Finder) companionsOf(found trail, steps []step) (places []pack.Place) {
	seen, followed := map[string]bool{}, 0
	for _, s := range steps[:min(len(steps), companionSteps)] {
		if f.search.Files[s.file].Kind != kind.Source {
			continue
		}
		for _, name := range namesAt(f.search.Document(s.file), s) {
			if seen[name] || found.isIn(name) || followed == maxCompanions {
				continue
			}
			seen[name] = true
			if own := f.placesOfRareName(name); own != nil {
				places = append(places, own...)
				followed++
			}
		}
	}
	return places
}

// namesAt returns the name of the definition that a step is in, and the words in and near the step.
func namesAt(doc *index.Document, s step) []string {
	names := []string{xref.Enclosing(doc.Outline, (s.Lines.Start+s.Lines.End)/2).Name}
	for _, word := range terms.Words(doc.Slice(s.Lines.Widen(companionReach, doc.All()))) {
		names = append(names, word)
	}
	return names
}

// placesOfRareName returns the lines around each mention of a name that the project defines, if they are few.
func (f *Finder) placesOfRareName(name string) (places []pack.Place) {
	if len(f.search.Xref.Definers(name)) == 0 {
		return nil
	}
	postings := f.search.Postings(lexical.Body, terms.Whole(name))
	if len(postings) > maxCompanionFiles {
		return nil
	}
	var files []index.ID
	for _, posting := range postings {
		files = append(files, posting.File)
	}
	slices.Sort(files) // the order of postings depends on how the index grew
	files = slices.DeleteFunc(files, func(id index.ID) bool { return f.trailWeight(id) == 0 })
	all := f.search.Xref.Spelled(xref.SpellingOf(name), files)
	if countLines(all) > maxCompanionLines {
		return nil
	}
	for _, hits := range all {
		doc := f.search.Document(hits.File)
		for _, line := range hits.Lines {
			if len(doc.Line(line)) > maxLineBytes {
				continue
			}
			place := f.place(hits.File, lineAt(line).Widen(companionReach, doc.All()), "has "+name+", which goes with the example")
			place.Wider = []pack.Snippet{exact(place.Lines, companionWorth*f.trailWeight(hits.File))}
			places = append(places, place)
		}
	}
	return places
}
