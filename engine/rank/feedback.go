package rank

import (
	"cmp"
	"path"
	"slices"

	"ctxpan/index"
	"ctxpan/index/lexical"
)

const (
	leadingFiles   = 5
	leadingRegions = 12
	pinnedRegions  = 5
	maxLeadNames   = 60
)

// Feedback is what one cycle hands to the next.
type Feedback struct {
	Used     []Lead   // names that the strong regions use, weightiest first
	Defined  []Lead   // names that they define
	Missing  []string // terms that the strong files lack
	RuledOut []string // folders that were read and found irrelevant
	seeds    []seed
	Folders  []string   // where the strong files are
	resolved column     // how much of what the strong regions use each file has
	reached  []index.ID // the files that the calls of a flow lead to
}

// Learn draws from a ranking what to look for next.
func (s *Search) Learn(ranking *Ranking) *Feedback {
	feedback := &Feedback{resolved: s.newColumn(), reached: s.reachedFrom(ranking.Steps)}
	for _, c := range ranking.Files[:min(len(ranking.Files), leadingFiles)] {
		if c.Relevance >= Low {
			feedback.seeds = append(feedback.seeds, seed{c.File, c.Share})
		}
		if dir := path.Dir(s.Files[c.File].Path); c.Relevance >= Strong && !slices.Contains(feedback.Folders, dir) {
			feedback.Folders = append(feedback.Folders, dir)
		}
	}
	for _, region := range ranking.Regions[:min(len(ranking.Regions), leadingRegions)] {
		if region.Candidate.Relevance >= Low {
			s.learnFrom(feedback, region, region.Share)
		}
	}
	for _, pin := range s.Anchors[:min(len(s.Anchors), leadingFiles)] { // the best regions of a pin are followed, whatever its score
		place := 0
		for _, region := range ranking.Regions {
			if region.Candidate.File == pin.File && place < pinnedRegions && s.IsAnchored(region) {
				place++
				s.learnFrom(feedback, region, 0.3/float32(place*len(s.Anchors)))
			}
		}
	}
	for _, leads := range []*[]Lead{&feedback.Used, &feedback.Defined} {
		slices.SortStableFunc(*leads, func(a, b Lead) int { return cmp.Compare(b.Weight, a.Weight) })
		*leads = (*leads)[:min(len(*leads), maxLeadNames)]
	}
	return feedback
}

func (s *Search) learnFrom(feedback *Feedback, region *Region, weight float32) {
	file := region.Candidate.File
	for _, use := range s.Outline(file).UsesIn(region.Range) {
		if site, found := s.Xref.Resolve(use, file); found && site.File != file && !slices.Contains(s.Dropped, use.Name) {
			feedback.resolved[site.File] += weight
		}
		if n := len(s.Xref.Definers(use.Name)); n > 0 && n <= maxDefiners {
			feedback.Used = s.addLead(feedback.Used, Lead{use.Name, file, weight})
		}
	}
	if def := region.Definition; def != nil && def.IsSymbol() && len(s.Xref.Definers(def.Name)) <= maxDefiners {
		feedback.Defined = s.addLead(feedback.Defined, Lead{def.Name, file, weight})
	}
}

func (s *Search) addLead(leads []Lead, lead Lead) []Lead {
	if slices.Contains(s.Dropped, lead.Name) {
		return leads
	}
	if at := slices.IndexFunc(leads, func(l Lead) bool { return l.Name == lead.Name && l.From == lead.From }); at >= 0 {
		leads[at].Weight += lead.Weight
		return leads
	}
	return append(leads, lead)
}

func (f *Feedback) rulesOut(dir string) bool {
	return f != nil && slices.Contains(f.RuledOut, dir)
}

func weightOf(leads []Lead, name string, keep func(from index.ID) bool) (weight float32) {
	for _, lead := range leads {
		if lead.Name == name && keep(lead.From) {
			weight += lead.Weight
		}
	}
	return weight
}

func (s *Search) scoreFeedback(feedback *Feedback) {
	if feedback == nil {
		return
	}
	led, missing := s.newColumn(), s.newColumn()
	for _, seed := range feedback.seeds {
		led[seed.file] = seed.weight
	}
	for _, term := range feedback.Missing {
		postings := s.Postings(lexical.Body, term)
		for _, p := range postings {
			missing[p.File] += float32(lexical.IDF(len(postings), len(s.Files)) * lexical.TermFrequency(float32(p.Count), 1, 0))
		}
	}
	s.columns[ledLastCycle], s.columns[fillsGap] = led, s.scale(missing)
	s.columns[leadUses], s.columns[usesLead] = s.follow(feedback.Used, lexical.Defines), s.follow(feedback.Defined, lexical.Uses)
	s.columns[leadResolved] = s.newColumn()
	for id, weight := range feedback.resolved {
		s.columns[leadResolved][id] = sqrt(weight)
	}
}

var feedbackSignals = []Signal{ledLastCycle, leadUses, leadResolved, usesLead, fillsGap}

// keepLeader keeps first the file that scores best without feedback. Feedback rewards ties to that file,
// which it cannot have to itself, so its neighbours would otherwise pass it.
func keepLeader(files []*Candidate, weights []float32) {
	if len(files) == 0 {
		return
	}
	withoutFeedback := func(c *Candidate) float32 {
		var points float32
		for _, signal := range feedbackSignals {
			points += float32(weights[signal] * c.Signals[signal])
		}
		return c.Score - points
	}
	leader := slices.MaxFunc(files, func(a, b *Candidate) int { return cmp.Compare(withoutFeedback(a), withoutFeedback(b)) })
	if best := slices.MaxFunc(files, func(a, b *Candidate) int { return cmp.Compare(a.Score, b.Score) }); best != leader {
		const margin = 0.01
		leader.Signals[keepsLead] = best.Score - leader.Score + margin
		leader.Score += leader.Signals[keepsLead]
	}
}
