package rank

import (
	"slices"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
)

// seed is a file from which related ones are sought.
type seed struct {
	file   index.ID
	weight float32
}

// bestInFolder gives every file the best value of c among the wanted files in its folder.
func (s *Search) bestInFolder(c column) column {
	best := make([]float32, len(s.groups.folders.names))
	for id, value := range c {
		if folder := s.groups.folderOf[id]; value > best[folder] && s.eligible[id] && s.primary[s.kinds[id]] {
			best[folder] = value
		}
	}
	spread := s.newColumn()
	for id, folder := range s.groups.folderOf {
		spread[id] = best[folder]
	}
	return spread
}

// linked scores the files that a seed imports or is imported by. Few links make each count for more.
func (s *Search) linked(seeds []seed) column {
	c, graph := s.newColumn(), s.Graph()
	for _, seed := range seeds {
		for _, ids := range [][]index.ID{graph[seed.file], s.Importers(seed.file)} {
			for _, id := range ids {
				c[id] += seed.weight / sqrt(sqrt(len(ids)))
			}
		}
	}
	return c
}

// scoreNeighbours walks from the files that match to those around them.
// Tests are written in the task's words more often than the code is, so they lead there too.
func (s *Search) scoreNeighbours() {
	match := s.newColumn()
	for id := range match {
		for _, signal := range []Signal{matchTask, matchHeadline, namesHeadline} {
			match[id] += s.columns[signal].at(index.ID(id)) / 3
		}
	}
	bestOf := func(limit int, k kind.Kind) (seeds []seed) {
		ids := match.top(limit, func(id index.ID) bool { return match[id] > 0 && s.kinds[id] == k })
		for place, id := range ids {
			seeds = append(seeds, seed{id, match[id] / match[ids[0]] / float32(place+1)})
		}
		return seeds
	}
	tests := bestOf(5, kind.Test)
	_, s.columns[testTwin] = s.groups.alike(tests)
	s.columns[testChangedWith], s.columns[linkedToMatch] = s.commitLog.changedWith(tests), s.linked(bestOf(3, kind.Source))
	s.columns[folderTests], s.columns[folderSubjects] = s.bestInFolder(s.columns[testChangedWith]), s.bestInFolder(s.columns[subjectWords])
	s.columns[folderCrowd], s.columns[importsMany] = folderCrowds(s.Snapshot), importCounts(s.Snapshot)
}

// A name that more files define, such as "get", cannot be followed without knowing types.
const maxDefiners = 8

// Lead is a name worth following, to its definition or to its users.
type Lead struct {
	Name   string
	From   index.ID // where it was seen
	Weight float32
}

// follow scores the files that have the leads' names in field, other than where each was seen.
func (s *Search) follow(leads []Lead, field lexical.Field) column {
	c := s.newColumn()
	for _, lead := range leads {
		if slices.Contains(s.Dropped, lead.Name) {
			continue
		}
		postings := s.Xref.Definers(lead.Name)
		definerCount := len(postings)
		if field == lexical.Uses && definerCount <= maxDefiners {
			postings = s.Postings(field, lead.Name)
		} else if definerCount > maxDefiners {
			continue
		}
		for _, p := range postings {
			if p.File != lead.From {
				c[p.File] += lead.Weight / float32(max(definerCount, 1)) / sqrt(len(postings))
			}
		}
	}
	for id, value := range c {
		c[id] = sqrt(value)
	}
	return c
}

// Only this many anchors are followed.
const maxPins = 12

// scorePins scores every file by its ties to what the user has pinned.
func (s *Search) scorePins() {
	if len(s.Anchors) == 0 {
		return
	}
	const maxLeads = 300
	var seeds []seed
	var used, defined []Lead
	pins := s.Anchors[:min(len(s.Anchors), maxPins)]
	for _, pin := range pins {
		seeds = append(seeds, seed{pin.File, 1 / sqrt(len(pins))})
		doc := s.Document(pin.File)
		if pin.Lines.Start == 0 {
			pin.Lines = doc.All()
		}
		uses := doc.UsesIn(pin.Lines)
		for _, use := range uses[:min(len(uses), maxLeads/len(pins))] {
			used = append(used, Lead{use.Name, pin.File, 1})
		}
		limit := len(defined) + maxLeads/len(pins)
		for _, def := range doc.Definitions {
			if def.IsSymbol() && pin.Lines.Has(def.Signature.Start) && len(defined) < limit {
				defined = append(defined, Lead{def.Name, pin.File, 1})
			}
		}
	}
	s.columns[pinUses], s.columns[usesPin] = s.scaleAbove(s.follow(used, lexical.Defines), 1), s.scaleAbove(s.follow(defined, lexical.Uses), 1)
	s.columns[pinFolder], s.columns[pinTwin] = s.groups.alike(seeds)
	s.columns[pinChangedWith], s.columns[pinImports] = s.commitLog.changedWith(seeds), s.linked(seeds)
	s.ties = s.tiesTo(seeds)
}
