package rank

import (
	"cmp"
	"path"
	"slices"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

// stemTerm is a term of the task in the stem of some files.
type stemTerm struct {
	files []index.ID
	term  int32
}

// matchPaths finds the task's words in folder and file names. It needs nothing from the index.
func (s *Search) matchPaths() (inStems []stemTerm) {
	g := s.groups
	s.inPaths = make([][]index.ID, len(s.Task.Terms))
	spelled, folders := s.newColumn(), s.newColumn()
	for number, name := range g.folderNames.names {
		s.matcher.Each(name, func(term int32) {
			for _, folder := range g.folderNames.members[number] {
				files := g.folders.members[folder]
				s.inPaths[term] = append(s.inPaths[term], files...)
				folders.fill(files, s.spelling(path.Base(g.folders.names[folder])))
			}
		})
	}
	for number, stem := range g.stems.names {
		files := g.stems.members[number]
		s.matcher.Each(stem, func(term int32) {
			s.inPaths[term], inStems = append(s.inPaths[term], files...), append(inStems, stemTerm{files, term})
			spelled.fill(files, s.spelling(stem))
		})
	}
	for term, ids := range s.inPaths {
		s.inPaths[term] = g.distinct(ids)
	}
	s.columns[baseSpelled], s.columns[folderSpelled] = spelled, folders
	return inStems
}

// scorePaths weighs what matchPaths found by how rare each word is.
func (s *Search) scorePaths(inStems []stemTerm) {
	rare, rarest := s.newColumn(), lexical.IDF(1, len(s.Files)+1)
	for _, found := range inStems {
		rarity := cmp.Or(s.idfs[found.term]/rarest, flag(!s.Task.Terms[found.term].Common))
		for _, id := range found.files {
			rare[id] = max(rare[id], s.columns[baseSpelled][id]*rarity)
		}
	}
	whole, headline := s.newColumn(), s.newColumn()
	for i, term := range s.Task.Terms {
		// A word that is everywhere in the text says little in a path too.
		worth := (lexical.IDF(len(s.inPaths[i]), len(s.Files)) + s.idfs[i]) / 2
		for _, id := range s.inPaths[i] {
			s.docFreqs[i] += int(flag(s.eligible[id] && s.idfs[i] == 0))
			whole[id] += float32(term.Weight() * worth)
			headline[id] += float32(term.In(task.Headline) * worth)
		}
	}
	s.columns[pathTask], s.columns[pathHeadline] = s.scale(whole), s.scale(headline)
	s.columns[baseRare], s.columns[baseContains] = rare, s.scaleAbove(s.runTogether(), 2)
}

// runTogether finds names that cannot be split, such as "urlmap", and short forms, such as "auth".
func (s *Search) runTogether() column {
	const shortest = 4
	c := s.newColumn()
	for i, term := range s.Task.Terms {
		stress := min(term.In(task.Headline)+float32(term.In(task.Lead)/2), 1)
		if stress == 0 || len(term.Text) < shortest {
			continue
		}
		ids := s.groups.stems.holding(term.Text)
		for end := shortest; end < len(term.Text); end++ {
			ids = append(ids, s.groups.stems.named(term.Text[:end])...)
		}
		ids = slices.DeleteFunc(ids, func(id index.ID) bool { return !s.primary[s.Files[id].Kind] })
		for _, id := range ids {
			c[id] += stress * max(s.idfs[i], 1) / sqrt(len(ids))
		}
	}
	return c
}

// spelling is 1 if the headline has every part of a file's name, and less if only the rest of the task has.
func (s *Search) spelling(stem string) float32 {
	presence := func(id int32) float32 {
		switch {
		case id == terms.None:
			return 0
		case s.Task.Terms[id].In(task.Headline) > 0:
			return 1
		case s.Task.Terms[id].Common:
			return 0.2
		}
		return 0.4
	}
	least := float32(1)
	for _, word := range terms.Words(stem) {
		match := s.matcher.Match(word)
		if match == nil {
			return 0
		}
		parts := float32(1)
		for _, id := range match.Parts {
			parts = min(parts, presence(id))
		}
		least = min(least, max(parts, presence(match.Whole)))
	}
	return least
}
