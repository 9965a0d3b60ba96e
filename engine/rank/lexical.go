package rank

import (
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/lexical"
)

// scoreText is BM25 over whole files and over the names that they define.
func (s *Search) scoreText() {
	bodies, definedNames := s.termPostings()
	whole, headline, lead, topics := s.newColumn(), s.newColumn(), s.newColumn(), s.newColumn()
	names, headlineNames := s.newColumn(), s.newColumn()
	s.idfs, s.docFreqs = make([]float32, len(s.Task.Terms)), make([]int, len(s.Task.Terms))
	for i, term := range s.Task.Terms {
		postings := bodies[i]
		if len(postings) == 0 {
			continue
		}
		s.idfs[i] = lexical.IDF(len(postings), len(s.Files))
		weight, inHeadline, inLead := term.Weight(), term.In(task.Headline), term.In(task.Lead)
		topicality, wantedUses := s.topicality(postings)
		topic := topicality * s.idfs[i] * (float32(weight/2) + float32(2*inHeadline) + inLead)
		for _, p := range postings {
			score := s.idfs[i] * lexical.TermFrequency(float32(p.Count), s.lengths[p.File], 0.9)
			s.docFreqs[i] += int(flag(s.eligible[p.File]))
			whole[p.File] += float32(weight * score)
			headline[p.File] += float32(inHeadline * score)
			lead[p.File] += float32(inLead * score)
			topics[p.File] += float32(topic * sqrt(min(float32(p.Count)/(wantedUses+3), 1)))
		}
		postings = definedNames[i]
		nameIDF := lexical.IDF(len(postings), s.named)
		for _, p := range postings {
			score := nameIDF * lexical.TermFrequency(float32(p.Count), s.nameLengths[p.File], 0.6)
			names[p.File] += float32(weight * score)
			headlineNames[p.File] += float32(inHeadline * score)
		}
	}
	s.columns[matchTask], s.columns[matchHeadline], s.columns[matchLead] = s.scale(whole), s.scale(headline), s.scale(lead)
	s.columns[ownsTopics], s.columns[namesTask], s.columns[namesHeadline] = s.scale(topics), s.scale(names), s.scale(headlineNames)
}

// termPostings looks up, on all cores, each of the task's terms that is not common.
func (s *Search) termPostings() (bodies, names [][]index.Posting) {
	bodies, names = make([][]index.Posting, len(s.Task.Terms)), make([][]index.Posting, len(s.Task.Terms))
	index.InParallel(len(s.Task.Terms), func(i int) {
		if term := &s.Task.Terms[i]; !term.Common {
			bodies[i], names[i] = s.Postings(lexical.Body, term.Text), s.Postings(lexical.Names, term.Text)
		}
	})
	return bodies, names
}

// topicality tells a topic, which recurs where it occurs at all, from a word that is dropped in passing.
// It also counts the word's uses in the kinds of file that the task is after.
func (s *Search) topicality(postings []index.Posting) (topicality, wantedUses float32) {
	var all, wanted int32
	for _, p := range postings {
		all += p.Count
		if s.primary[s.kinds[p.File]] {
			wanted += p.Count
		}
	}
	return log1p(float32(all)/float32(len(postings)) - 1), float32(wanted)
}

// scoreNames finds the files that define or use an identifier spelled exactly as in the task.
func (s *Search) scoreNames() {
	defines, members, uses, headlineUses := s.newColumn(), s.newColumn(), s.newColumn(), s.newColumn()
	for _, name := range s.Task.Names {
		definers, users := s.Xref.Definers(name.Text), s.Postings(lexical.Uses, name.Text)
		worth := nameWorth(name) * lexical.IDF(len(users)+len(definers), len(s.Files)+1)
		definerCount := float32(0)
		for _, p := range definers {
			definerCount += 0.2 + float32(0.8*flag(s.primary[s.Files[p.File].Kind]))
		}
		for _, p := range definers {
			defines[p.File] += worth / max(definerCount, 1)
			if slices.ContainsFunc(name.Owners, func(owner string) bool { return s.groups.stem(p.File) == owner || s.Xref.DefinesIn(p.File, owner) }) {
				members[p.File] = max(members[p.File], nameWorth(name))
			}
		}
		for _, p := range users {
			uses[p.File] += worth / sqrt(len(users))
			headlineUses[p.File] += flag(name.InHeadline) * worth / sqrt(len(users))
		}
	}
	floor := lexical.IDF(1, len(s.Files)) / 3
	s.columns[definesName], s.columns[definesMember] = s.scaleAbove(defines, floor), members
	s.columns[usesName], s.columns[usesHeadlineName] = s.scaleAbove(uses, floor), s.scaleAbove(headlineUses, floor)
}

// nameWorth is how surely a word of the task is meant as an identifier, and as one that matters.
func nameWorth(name task.Name) float32 {
	switch {
	case name.IsCode && name.InProse:
		return 1
	case name.IsCode:
		return 0.5
	case name.Text != strings.ToLower(name.Text):
		return 0.5
	}
	return 0.2
}
