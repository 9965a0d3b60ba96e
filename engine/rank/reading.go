package rank

import (
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
)

const usualRegionBytes = 800

// reading is what a file's text shows of the task, region by region.
type reading struct {
	*index.Document
	regions     []regionReading
	counts      []int32  // of each of the task's terms
	spelled     []int32  // the same, counting only the form that a short task has; a report gained nothing by it
	phrases     []int32  // the task's phrases that it shares
	exact       []string // the task's identifiers that its code spells
	bestLine    float32
	lines       int  // that are not blank
	inDocstring bool // where the scan has got to
}

type regionReading struct {
	terms   []termCount
	phrases []int32

	match, headline, inFile float32 // BM25 of the task, of its first line, and with rarity counted within the file
	covers, rarest          float32
	name, nameInHeadline    float32 // how far the definition's name is made of the task's words
	owner                   float32
	comments                float32 // the share of its lines
}

type termCount struct{ term, count int32 }

// closeness joins a region's matches into one figure.
func (r *regionReading) closeness() float32 {
	return r.match + 2*r.headline + r.name + 2*r.nameInHeadline
}

func (s *Search) read(id index.ID, matcher *terms.Matcher) *reading {
	doc := s.Document(id)
	r := &reading{Document: doc, regions: make([]regionReading, len(doc.Regions))}
	r.counts, r.spelled = make([]int32, len(s.Task.Terms)), make([]int32, len(s.Task.Terms))
	counts, holders := make([]int32, len(s.Task.Terms)), make([]int, len(s.Task.Terms))
	for at, region := range doc.Regions {
		found := &r.regions[at]
		s.scan(r, doc.Slice(region.Range), matcher, counts, found)
		for i := range found.terms {
			term := found.terms[i].term
			found.terms[i].count, r.counts[term], counts[term] = counts[term], r.counts[term]+counts[term], 0
			holders[term]++
		}
		r.phrases = append(r.phrases, found.phrases...)
	}
	slices.Sort(r.phrases)
	r.phrases = slices.Compact(r.phrases)
	for at, region := range doc.Regions {
		found, content := &r.regions[at], doc.Slice(region.Range)
		for _, tc := range found.terms {
			term, worth := &s.Task.Terms[tc.term], s.rarities[tc.term]
			frequency := saturate(float32(tc.count), float32(len(content))/usualRegionBytes, 0.6)
			found.match += term.Weight() * worth * frequency
			found.headline += term.In(task.Headline) * worth * frequency
			found.inFile += (term.Weight() + term.In(task.Headline)) * sqrt(worth) * rarity(holders[tc.term], len(doc.Regions)) * frequency
			found.covers += term.In(task.Headline) * worth
			found.rarest = max(found.rarest, worth*term.Weight()/float32(holders[tc.term]))
		}
		if def := region.Definition; def != nil {
			found.name, found.nameInHeadline = s.nameMatch(def.Name, matcher)
			whole, headline := s.nameMatch(def.Owner, matcher)
			found.owner = whole + headline
		}
	}
	return r
}

// scan adds the task's terms in content to counts, and lists them and the shared phrases in found.
func (s *Search) scan(r *reading, content string, matcher *terms.Matcher, counts []int32, found *regionReading) {
	var w window
	var onLine []int32
	lines, comments := 0, 0
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		quotes := strings.Count(line, `"""`)
		isComment := r.inDocstring || quotes > 0 || line[0] == '*' || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") || strings.HasPrefix(line, "# ")
		r.inDocstring = r.inDocstring != (quotes%2 == 1)
		lines, comments, onLine = lines+1, comments+int(flag(isComment)), onLine[:0]
		var lineWorth float32
		count := func(term int32) {
			if term == terms.None || s.Task.Terms[term].Common {
				return
			}
			if counts[term]++; counts[term] == 1 {
				found.terms = append(found.terms, termCount{term: term})
			}
			if !slices.Contains(onLine, term) {
				onLine = append(onLine, term)
				lineWorth += s.rarities[term] * (s.Task.Terms[term].Weight()/2 + s.Task.Terms[term].In(task.Headline))
			}
		}
		for _, word := range terms.Words(line) {
			if len(word) == 1 { // the task's phrases skip these too
				continue
			}
			match := matcher.Match(word)
			if match == nil {
				w.push(terms.None)
				continue
			}
			if name, named := s.Task.Named(word); named && name.IsCode && !isComment && !slices.Contains(r.exact, word) {
				r.exact = append(r.exact, word)
			}
			count(match.Whole)
			for i, term := range match.Parts {
				if count(term); term != terms.None && !s.Task.Long && strings.EqualFold(match.Spelled[i], s.Task.Terms[term].Word) {
					r.spelled[term]++
				}
				w.push(term)
				w.each(func(p phrase, _ int) {
					if id, shared := s.phrases.ids[p]; shared && !slices.Contains(found.phrases, id) {
						found.phrases = append(found.phrases, id)
					}
				})
			}
		}
		r.bestLine = max(r.bestLine, lineWorth)
	}
	found.comments = ratio(float32(comments), float32(lines))
	r.lines += lines
}

// nameMatch adds up the task's terms in name, less so the more of name is other words.
func (s *Search) nameMatch(name string, matcher *terms.Matcher) (whole, headline float32) {
	matched, parts := 0, 0
	matcher.Each(name, func(id int32) {
		whole += s.Task.Terms[id].Weight() * s.rarities[id]
		headline += s.Task.Terms[id].In(task.Headline) * s.rarities[id]
		matched++
	})
	if matched == 0 {
		return 0, 0
	}
	for _, word := range terms.Words(name) {
		for range terms.Parts(word) {
			parts++
		}
	}
	share := sqrt(min(float32(matched)/float32(parts), 1))
	return whole * share, headline * share
}

// phraseWorths values each phrase by the rarity of its words, shared among the candidates that have it.
func (s *Search) phraseWorths() []float32 {
	holders := make([]float32, len(s.phrases.worths))
	for _, id := range s.candidates {
		for _, p := range s.readings[id].phrases {
			holders[p] += 0.3 + 0.7*flag(s.primary[s.Files[id].Kind])
		}
	}
	for p, count := range holders {
		holders[p] = s.phrases.worths[p].worth / max(count, 1)
	}
	return holders
}

func (s *Search) sumPhrases(ids []int32, worths []float32) (pairs, quotes float32) {
	for _, id := range ids {
		if p := s.phrases.worths[id]; p.isQuote {
			quotes += worths[id]
		} else {
			pairs += worths[id] * (1 + flag(p.inHeadline)/2)
		}
	}
	return pairs, log1p(quotes / 10)
}

// scoreReadings sets the signals that only a file's text can give, for every candidate.
func (s *Search) scoreReadings() {
	for signal := firstRead; signal < firstSet; signal++ {
		s.columns[signal] = s.newColumn()
	}
	worths := s.phraseWorths()
	holders, exactHolders := make([]int, len(s.Task.Terms)), map[string]int{}
	for _, id := range s.candidates {
		for term, count := range s.readings[id].counts {
			holders[term] += int(flag(count > 0))
		}
		for _, word := range s.readings[id].exact {
			exactHolders[word]++
		}
	}
	for _, id := range s.candidates {
		r := s.readings[id]
		add := func(signal Signal, value float32) { s.columns[signal][id] += value }
		raise := func(signal Signal, value float32) { s.columns[signal][id] = max(s.columns[signal][id], value) }
		for i, count := range r.counts {
			if inHeadline := s.Task.Terms[i].In(task.Headline); count > 0 && inHeadline > 0 {
				add(distinctHeadline, inHeadline*sqrt(s.rarities[i])*rarity(holders[i], len(s.candidates))*saturate(float32(count), float32(r.lines)/500, 0.7))
				// Unlike BM25, this goes on rising: it tells a file that is about a word from one that uses it.
				add(dwells, inHeadline*sqrt(s.rarities[i])*log1p(float32(r.spelled[i])/(float32(s.Files[id].Terms)/300+4)))
			}
		}
		for _, word := range r.exact {
			name, _ := s.Task.Named(word)
			add(exactWords, nameWorth(name)*(1+flag(name.InHeadline))/float32(exactHolders[word]))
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
		pairs, quoted := s.sumPhrases(r.phrases, worths)
		raise(sharesPairs, pairs)
		raise(quotes, quoted/2)
		raise(bestLine, r.bestLine)
	}
	for _, signal := range []Signal{bestRegion, secondRegion, regionName, sharesPairs, distinctHeadline, dwells, bestLine} {
		s.columns[signal] = s.scale(s.columns[signal])
	}
	s.columns[exactWords], s.columns[folderRegion] = s.scaleAbove(s.columns[exactWords], 1), s.bestInFolder(s.columns[bestRegion])
}
