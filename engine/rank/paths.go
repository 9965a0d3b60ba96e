package rank

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

// stemTerm is a term of the task in the stem of a file.
type stemTerm struct {
	file int
	term int32
}

// matchPaths finds the task's words in folder and file names. It needs nothing from the index.
func (s *Search) matchPaths() (inStems []stemTerm) {
	folderTerms, folderSpelling := make([][]int32, len(s.groups.folders)), make([]float32, len(s.groups.folders))
	for folder, name := range s.groups.folders {
		s.matcher.Each(name, func(term int32) { folderTerms[folder] = append(folderTerms[folder], term) })
		if folderTerms[folder] != nil {
			folderSpelling[folder] = s.spelling(path.Base(name))
		}
	}
	s.inPaths = make([][]int, len(s.Task.Terms))
	spelled, folders := s.newColumn(), s.newColumn()
	for id, stem := range s.groups.stems {
		hold := func(term int32) {
			if list := s.inPaths[term]; list == nil || list[len(list)-1] != id {
				s.inPaths[term] = append(list, id)
			}
		}
		s.matcher.Each(stem, func(term int32) {
			hold(term)
			spelled[id] = s.spelling(stem)
			inStems = append(inStems, stemTerm{id, term})
		})
		folder := s.groups.folderOf[id]
		for _, term := range folderTerms[folder] {
			hold(term)
		}
		folders[id] = folderSpelling[folder]
	}
	s.columns[baseSpelled], s.columns[folderSpelled] = spelled, folders
	return inStems
}

// scorePaths weighs what matchPaths found by how rare each word is.
func (s *Search) scorePaths(inStems []stemTerm) {
	rare, rarest := s.newColumn(), lexical.IDF(1, len(s.Files)+1)
	for _, found := range inStems {
		rarity := cmp.Or(s.idfs[found.term]/rarest, flag(!s.Task.Terms[found.term].Common))
		rare[found.file] = max(rare[found.file], s.columns[baseSpelled][found.file]*rarity)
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
		ids := s.groups.allStems.holding(term.Text)
		for id, stem := range s.groups.stems {
			if len(stem) >= shortest && len(stem) < len(term.Text) && strings.HasPrefix(term.Text, stem) {
				ids = append(ids, index.ID(id))
			}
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
