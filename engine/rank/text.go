package rank

import (
	"ctxpan/engine/task"
	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
)

// phraseWorths values each phrase by the idf of its words, shared among the candidates that have it.
func (s *Search) phraseWorths() []float32 {
	docFreqs := make([]float32, len(s.reader.phrases.worths))
	for _, id := range s.candidates {
		for _, p := range s.readings[id].phrases {
			docFreqs[p] += 0.3 + float32(0.7*flag(s.primary[s.Files[id].Kind]))
		}
	}
	for p, count := range docFreqs {
		docFreqs[p] = s.reader.phrases.worths[p].worth / max(count, 1)
	}
	return docFreqs
}

// scoreReadings sets the signals that only a file's text can give, for every candidate.
func (s *Search) scoreReadings() {
	for _, row := range fileRows {
		if row.stage != FileStage {
			continue
		}
		if s.columns[row.signal] == nil {
			s.columns[row.signal] = s.newColumn()
		} else {
			clear(s.columns[row.signal])
		}
	}
	worths := s.phraseWorths()
	docFreqs, exactDocFreqs := make([]int, len(s.Task.Terms)), map[string]int{}
	for _, id := range s.candidates {
		for term, count := range s.readings[id].counts {
			docFreqs[term] += int(flag(count > 0))
		}
		for _, word := range s.readings[id].exact {
			exactDocFreqs[word]++
		}
	}
	for _, id := range s.candidates {
		r := s.readings[id]
		add := func(signal Signal, value float32) { s.columns[signal][id] += float32(value) }
		raise := func(signal Signal, value float32) { s.columns[signal][id] = max(s.columns[signal][id], value) }
		for i, count := range r.counts {
			if inHeadline := s.Task.Terms[i].In(task.Headline); count > 0 && inHeadline > 0 {
				add(distinctHeadline, inHeadline*sqrt(s.idfs[i])*lexical.IDF(docFreqs[i], len(s.candidates))*lexical.TermFrequency(float32(count), float32(r.lines)/500, 0.7))
				// Unlike BM25, this goes on rising: it tells a file that is about a word from one that uses it.
				add(termDensity, inHeadline*sqrt(s.idfs[i])*log1p(float32(r.spelled[i])/(float32(s.Files[id].Terms)/300+4)))
			}
		}
		for _, word := range r.exact {
			name, _ := s.Task.Named(word)
			add(exactWords, nameWorth(name)*(1+flag(name.InHeadline))/float32(exactDocFreqs[word]))
		}
		for at := range r.regions {
			region := &r.regions[at]
			raise(secondRegion, min(region.closeness(), s.columns[bestRegion][id]))
			raise(bestRegion, region.closeness())
			raise(regionName, region.name+2*region.nameInHeadline)
		}
		for _, def := range r.Definitions {
			if name, named := s.Task.Named(def.Name); named && def.Role == syntax.Type {
				raise(namedType, nameWorth(name)*(1+flag(name.InHeadline))/2/sqrt(max(len(s.Xref.Definers(def.Name)), 1)))
			}
		}
		pairs, quoted := s.reader.phrases.sum(r.phrases, worths)
		raise(sharesPairs, pairs)
		raise(quotes, quoted/2)
		raise(bestLine, r.bestLine)
	}
	for _, signal := range []Signal{bestRegion, secondRegion, regionName, sharesPairs, distinctHeadline, termDensity, bestLine} {
		s.columns[signal] = s.scale(s.columns[signal])
	}
	s.columns[exactWords], s.columns[folderRegion] = s.scaleAbove(s.columns[exactWords], 1), s.bestInFolder(s.columns[bestRegion])
}
