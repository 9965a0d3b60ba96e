package rank

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
)

// seed is a file from which related ones are sought.
type seed struct {
	file   index.ID
	weight float32
}

// families groups files by folder and by name.
type families struct {
	folders  []string
	folderOf []int32
	stems    []string
	cores    []string // the stems without what marks a test
}

func groupFiles(files []index.File) families {
	f := families{folderOf: make([]int32, len(files)), stems: make([]string, len(files)), cores: make([]string, len(files))}
	known := map[string]int32{}
	for id := range files {
		dir, _ := path.Split(files[id].Path)
		folder, ok := known[dir]
		if !ok {
			folder = int32(len(f.folders))
			known[dir], f.folders = folder, append(f.folders, dir)
		}
		f.folderOf[id], f.stems[id] = folder, xref.Stem(files[id].Path)
		f.cores[id] = coreOf(f.stems[id], files[id].Kind)
	}
	return f
}

func (f *families) dirOf(id index.ID) string {
	return cmp.Or(strings.TrimSuffix(f.folders[f.folderOf[id]], "/"), ".")
}

func coreOf(stem string, k kind.Kind) string {
	if k != kind.Test {
		return strings.TrimLeft(strings.TrimSuffix(strings.TrimSuffix(stem, "-inl"), ".d"), "_")
	}
	for _, mark := range []string{"tests", "Tests", "test", "Test", "spec", "unit"} {
		stem = strings.Trim(strings.TrimSuffix(strings.TrimPrefix(stem, mark), mark), "_-.")
	}
	return stem
}

// bestInFolder gives every file the best value of c among the wanted files in its folder.
func (s *Search) bestInFolder(c column) column {
	best := make([]float32, len(s.families.folders))
	for id, value := range c {
		if folder := s.families.folderOf[id]; value > best[folder] && s.eligible[id] && s.primary[s.Files[id].Kind] {
			best[folder] = value
		}
	}
	spread := s.newColumn()
	for id, folder := range s.families.folderOf {
		spread[id] = best[folder]
	}
	return spread
}

// alike scores the files that share a seed's folder, and those that share its name.
func (s *Search) alike(seeds []seed) (folder, name column) {
	folder, name = s.newColumn(), s.newColumn()
	for _, seed := range seeds {
		var twins []int
		for id, core := range s.families.cores {
			if index.ID(id) == seed.file {
				continue
			}
			if s.families.folderOf[id] == s.families.folderOf[seed.file] {
				folder[id] += seed.weight
			}
			if core == s.families.cores[seed.file] && core != "" {
				twins = append(twins, id)
			}
		}
		for _, id := range twins {
			name[id] += seed.weight / sqrt(len(twins))
		}
	}
	return folder, name
}

// linked scores the files that a seed imports or is imported by. Few links make each count for more.
func (s *Search) linked(seeds []seed) column {
	c, graph := s.newColumn(), s.Graph()
	for _, seed := range seeds {
		for _, ids := range [][]index.ID{graph[seed.file], graph.Importers(seed.file)} {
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
		ids := match.top(limit, func(id index.ID) bool { return match[id] > 0 && s.Files[id].Kind == k })
		for place, id := range ids {
			seeds = append(seeds, seed{id, match[id] / match[ids[0]] / float32(place+1)})
		}
		return seeds
	}
	tests := bestOf(5, kind.Test)
	_, s.columns[testTwin] = s.alike(tests)
	s.columns[testChangedWith], s.columns[linkedToMatch] = s.changedWith(tests), s.linked(bestOf(3, kind.Source))
	s.columns[folderTests], s.columns[folderSubjects] = s.bestInFolder(s.columns[testChangedWith]), s.bestInFolder(s.columns[subjectWords])

	crowds := make([]float32, len(s.families.folders))
	for _, folder := range s.families.folderOf {
		crowds[folder]++
	}
	for folder, count := range crowds {
		crowds[folder] = log1p(count) / 4
	}
	s.columns[folderCrowd], s.columns[importsMany] = s.newColumn(), s.newColumn()
	for id, imported := range s.Graph() {
		if s.columns[folderCrowd][id] = crowds[s.families.folderOf[id]]; imported != nil {
			s.columns[importsMany][id] = log1p(len(imported)) / 4
		}
	}
}

// A name that more files define, such as "get", cannot be followed without knowing types.
const maxRivals = 8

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
		rivals := len(postings)
		if field == lexical.Uses && rivals <= maxRivals {
			postings = s.Postings(field, lead.Name)
		} else if rivals > maxRivals {
			continue
		}
		for _, p := range postings {
			if p.File != lead.From {
				c[p.File] += lead.Weight / float32(max(rivals, 1)) / sqrt(len(postings))
			}
		}
	}
	for id, value := range c {
		c[id] = sqrt(value)
	}
	return c
}

// scorePins scores every file by its ties to what the user has pinned.
func (s *Search) scorePins() {
	if len(s.Anchors) == 0 {
		return
	}
	const maxPins, maxLeads = 12, 300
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
	s.columns[pinFolder], s.columns[pinTwin] = s.alike(seeds)
	s.columns[pinChangedWith], s.columns[pinImports] = s.changedWith(seeds), s.linked(seeds)
}
