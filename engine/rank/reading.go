package rank

import (
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const usualRegionBytes = 800

// reader finds a task's terms and phrases in texts.
type reader struct {
	task    *task.Task
	idfs    []float32
	phrases *phrases
}

// reading is what a file's text shows of the task, region by region.
type reading struct {
	*index.Document
	regions     []regionReading
	counts      []int32         // of each of the task's terms
	spelled     []int32         // the same, counting only words spelled as in the task; kept for short tasks alone
	phrases     []int32         // the task's phrases that it shares
	exact       []string        // the task's identifiers that its code spells
	names       [][]string      // of each region; found only when there are anchors
	uses        []float32       // see useCounts
	used        map[string]bool // see isUsed
	bestLine    float32
	lines       int  // that are not blank
	inDocstring bool // where the scan has got to
}

type regionReading struct {
	terms   []termCount
	phrases []int32

	match, headline, inFile float32 // BM25 of the task, of its first line, and with idf counted within the file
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

func (rd reader) read(doc *index.Document, matcher *terms.Matcher) *reading {
	r := &reading{Document: doc, regions: make([]regionReading, len(doc.Regions))}
	r.counts, r.spelled = make([]int32, len(rd.task.Terms)), make([]int32, len(rd.task.Terms))
	counts, docFreqs := make([]int32, len(rd.task.Terms)), make([]int, len(rd.task.Terms))
	for at, region := range doc.Regions {
		found := &r.regions[at]
		rd.scan(r, doc.Slice(region.Range), matcher, counts, found)
		for i := range found.terms {
			term := found.terms[i].term
			found.terms[i].count = counts[term]
			r.counts[term] += counts[term]
			counts[term] = 0
			docFreqs[term]++
		}
		r.phrases = append(r.phrases, found.phrases...)
	}
	slices.Sort(r.phrases)
	r.phrases = slices.Compact(r.phrases)
	for at, region := range doc.Regions {
		found, content := &r.regions[at], doc.Slice(region.Range)
		for _, tc := range found.terms {
			term, worth := &rd.task.Terms[tc.term], rd.idfs[tc.term]
			frequency := lexical.TermFrequency(float32(tc.count), float32(len(content))/usualRegionBytes, 0.6)
			found.match += float32(term.Weight() * worth * frequency)
			found.headline += float32(term.In(task.Headline) * worth * frequency)
			found.inFile += float32((term.Weight() + term.In(task.Headline)) * sqrt(worth) * lexical.IDF(docFreqs[tc.term], len(doc.Regions)) * frequency)
			found.covers += float32(term.In(task.Headline) * worth)
			found.rarest = max(found.rarest, worth*term.Weight()/float32(docFreqs[tc.term]))
		}
		if def := region.Definition; def != nil {
			found.name, found.nameInHeadline = rd.nameMatch(def.Name, matcher)
			whole, headline := rd.nameMatch(def.Owner, matcher)
			found.owner = whole + headline
		}
	}
	return r
}

// scan adds the task's terms in content to counts, and lists them and the shared phrases in found.
func (rd reader) scan(r *reading, content string, matcher *terms.Matcher, counts []int32, found *regionReading) {
	var w window
	var onLine []int32
	lines, comments := 0, 0
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		quotes := strings.Count(line, `"""`)
		isComment := r.inDocstring || quotes > 0 || line[0] == '*' || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") || strings.HasPrefix(line, "# ")
		r.inDocstring = r.inDocstring != (quotes%2 == 1)
		lines++
		comments += int(flag(isComment))
		onLine = onLine[:0]
		var lineWorth float32
		count := func(term int32) {
			if term == terms.None || rd.task.Terms[term].Common {
				return
			}
			counts[term]++
			if counts[term] == 1 {
				found.terms = append(found.terms, termCount{term: term})
			}
			if !slices.Contains(onLine, term) {
				onLine = append(onLine, term)
				lineWorth += float32(rd.idfs[term] * (float32(rd.task.Terms[term].Weight()/2) + rd.task.Terms[term].In(task.Headline)))
			}
		}
		for _, word := range terms.Words(line) {
			if len(word) == 1 { // the task's phrases skip these too
				continue
			}
			match := matcher.Match(word)
			isInPhrases := !terms.IsCharacter(word)
			if match == nil {
				if isInPhrases {
					w.push(terms.None)
				}
				continue
			}
			if name, named := rd.task.Named(word); named && name.IsCode && !isComment && !slices.Contains(r.exact, word) {
				r.exact = append(r.exact, word)
			}
			count(match.Whole)
			for i, term := range match.Parts {
				count(term)
				if term != terms.None && !rd.task.Long && strings.EqualFold(match.Spelled[i], text.Fold(rd.task.Terms[term].Word)) {
					r.spelled[term]++
				}
				if !isInPhrases {
					continue
				}
				w.push(term)
				w.each(func(p phrase, _ int) {
					if id, shared := rd.phrases.ids[p]; shared && !slices.Contains(found.phrases, id) {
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
func (rd reader) nameMatch(name string, matcher *terms.Matcher) (whole, headline float32) {
	matched, parts := 0, 0
	matcher.Each(name, func(id int32) {
		whole += float32(rd.task.Terms[id].Weight() * rd.idfs[id])
		headline += float32(rd.task.Terms[id].In(task.Headline) * rd.idfs[id])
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
