package rank

import (
	"cmp"
	"slices"

	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/portable"
	"ctxpan/index/syntax"
)

// Region is a scored region of a candidate.
type Region struct {
	syntax.Region
	Candidate      *Candidate
	Signals        []float32 // by Signal
	PartnerSignals []float32 // of its ties to the anchors, if there are any and it is not among them
	Meaning        float32   // the signal of the blend
	Share          float32   // the chance that the work is here
	Matches        bool      // it has some word of the task

	position int // in its file
}

// Signals that mean something only next to the best region's.
var scaledRegionSignals = []Signal{
	regionMatch, regionMatchHeadline, regionRarestTerm, regionCoversHeadline, regionNameMatch, regionNameHeadline,
	regionOwnerMatch, regionUsesName, regionPairs,
}

// describeAllRegions sets every signal of the candidates' regions but their file's share,
// and turns the regions' scores into signals of their files.
func (s *Search) describeAllRegions(files []*Candidate, feedback *Feedback) {
	worths := s.phraseWorths()
	best := make([]float32, len(RegionStage.Rows()))
	index.InParallel(len(files), func(at int) {
		files[at].Regions = s.describeRegions(files[at], worths)
		s.relateRegions(files[at], feedback)
	})
	for _, c := range files {
		for _, region := range c.Regions {
			for _, signal := range scaledRegionSignals {
				best[signal] = max(best[signal], region.Signals[signal])
			}
		}
	}
	mass, peak := s.newColumn(), s.newColumn()
	for _, c := range files {
		for _, region := range c.Regions {
			for _, signal := range scaledRegionSignals {
				region.Signals[signal] = ratio(region.Signals[signal], best[signal])
			}
			odds := float32(portable.Exp(float64(s.RegionScore(region))))
			mass[c.File], peak[c.File] = mass[c.File]+odds, max(peak[c.File], odds)
		}
	}
	for signal, c := range map[Signal]column{regionMass: s.scale(mass), regionPeak: s.scale(peak)} {
		for _, id := range s.candidates {
			s.columns[signal][id] = max(1+float32(log1p(c.at(id)-0.99)/4), 0) // a log scale, from 1 down to 0 at a hundredth
		}
	}
}

// RegionScore is a region's score without its meaning.
func (s *Search) RegionScore(region *Region) float32 {
	return dot(s.Weights[RegionStage][s.Form], region.Signals)
}

func (s *Search) scoreWithMeaning(region *Region) float32 {
	return s.RegionScore(region) + float32(s.Weights[RegionBlendStage][s.Form][regionMeaning]*region.Meaning)
}

// scoreRegions returns the regions of all candidates, best first.
func (s *Search) scoreRegions(files []*Candidate) []*Region {
	var all []*Region
	var scores []float32
	for _, c := range files {
		for _, region := range c.Regions {
			region.Signals[regionFile] = logOf(s.chanceFor(region), 1e-6)
			all, scores = append(all, region), append(scores, s.scoreWithMeaning(region))
		}
	}
	for i, share := range softmax(scores) {
		all[i].Share = share
	}
	slices.SortFunc(all, byShare)
	if len(s.Anchors) > 0 {
		s.scorePartners(all)
		slices.SortFunc(all, byShare)
	}
	return all
}

func byShare(a, b *Region) int {
	return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Candidate.File, b.Candidate.File), a.Start-b.Start)
}

func (s *Search) describeRegions(c *Candidate, worths []float32) []*Region {
	r := s.readings[c.File]
	backing, regions := make([]Region, len(r.Regions)), make([]*Region, len(r.Regions))
	width := len(RegionStage.Rows())
	values := make([]float32, len(r.Regions)*width)
	var bestInFile float32
	for at := range r.regions {
		bestInFile = max(bestInFile, r.regions[at].inFile)
	}
	for at, part := range r.Regions {
		region, found := &backing[at], &r.regions[at]
		regions[at], region.Region, region.Candidate, region.Matches = region, part, c, len(found.terms) > 0
		region.position = at
		region.Signals = values[at*width : (at+1)*width]
		v := region.Signals
		v[regionMatch], v[regionMatchHeadline], v[regionMatchInFile] = found.match, found.headline, ratio(found.inFile, bestInFile)
		region.Meaning = s.meaningOf(c.File, at)
		v[regionRarestTerm], v[regionCoversHeadline] = found.rarest, found.covers
		v[regionNameMatch], v[regionNameHeadline], v[regionOwnerMatch] = found.name, found.nameInHeadline, found.owner
		v[regionPairs], v[regionQuotes] = s.reader.phrases.sum(found.phrases, worths)
		v[regionSize], v[regionCrowd] = log1p(len(r.Slice(part.Range))/40), log1p(len(r.Regions))
		v[regionFirst], v[regionLast], v[regionComments] = flag(at == 0), flag(at == len(r.Regions)-1), found.comments
		for _, line := range s.lines[c.File] {
			if part.Has(line.number) {
				v[regionLineNamed] = max(v[regionLineNamed], line.worth)
			}
		}
		if def := part.Definition; def != nil {
			v[regionIsFunction], v[regionContinues] = flag(def.Role == syntax.Function), flag(part.Continues)
			v[regionIsTypeHeader] = flag(def.Role != syntax.Function && part.End < def.Lines.End)
			v[regionIsConstructor] = flag(def.Name == def.Owner || lang.IsConstructor(def.Name))
			if name, named := s.Task.Named(def.Name); named {
				v[regionNamed], v[regionNamedInHeadline] = nameWorth(name), nameWorth(name)*flag(name.InHeadline)
			}
			if owner, named := s.Task.Named(def.Owner); named {
				v[regionOwnerNamed], v[regionOwnerInHeadline] = nameWorth(owner), flag(owner.InHeadline)
			}
		}
	}
	for _, name := range s.Task.Names {
		users := r.regionsUsing(name.Text)
		for _, at := range users {
			regions[at].Signals[regionUsesName] += nameWorth(name) / sqrt(len(users))
		}
	}
	return regions
}

// regionsOf returns the positions of the regions that hold some lines, which are in order.
func (r *reading) regionsOf(lines []int32) (positions []int) {
	for _, line := range lines {
		if at := r.regionAt(int(line)); at < len(r.Regions) {
			positions = append(positions, at)
		}
	}
	return slices.Compact(positions)
}

func (r *reading) regionAt(line int) int {
	at, _ := slices.BinarySearchFunc(r.Regions, line, func(region syntax.Region, line int) int { return region.End - line })
	return at
}

// regionsUsing returns the positions of the regions that refer to name.
func (r *reading) regionsUsing(name string) []int { return r.regionsOf(r.LinesUsing(name)) }

// relateRegions sets the signals that come from other regions: those nearby, and those that led the last cycle.
func (s *Search) relateRegions(c *Candidate, feedback *Feedback) {
	bestPiece := map[*syntax.Definition]float32{}
	for _, region := range c.Regions {
		bestPiece[region.Definition] = max(bestPiece[region.Definition], region.Signals[regionMatchInFile])
	}
	for at, region := range c.Regions {
		for _, near := range []int{at - 1, at + 1} {
			if near >= 0 && near < len(c.Regions) {
				region.Signals[regionNeighbour] += float32(c.Regions[near].Signals[regionMatchInFile] / 2)
			}
		}
		region.Signals[regionSibling] = region.Signals[regionMatchInFile]
		if region.Signals[regionIsFunction] > 0 {
			region.Signals[regionSibling] = bestPiece[region.Definition]
		}
	}
	byMatch := slices.Clone(c.Regions)
	slices.SortStableFunc(byMatch, func(a, b *Region) int { return cmp.Compare(b.Signals[regionMatchInFile], a.Signals[regionMatchInFile]) })
	place := 0
	for at, region := range byMatch {
		if at > 0 && region.Signals[regionMatchInFile] < byMatch[at-1].Signals[regionMatchInFile] {
			place = at
		}
		region.Signals[regionRankInFile] = log1p(place)
	}
	if feedback == nil {
		return
	}
	for _, region := range c.Regions {
		if def := region.Definition; def != nil && def.Role == syntax.Function {
			region.Signals[regionCalled] = sqrt(weightOf(feedback.Used, def.Name, func(index.ID) bool { return true }))
			region.Signals[regionNamesake] = sqrt(weightOf(feedback.Defined, def.Name, func(from index.ID) bool { return from != c.File }))
		}
	}
	for _, lead := range feedback.Defined {
		users := s.readings[c.File].regionsUsing(lead.Name)
		for _, at := range users {
			region := c.Regions[at]
			region.Signals[regionCalls] = max(region.Signals[regionCalls], sqrt(lead.Weight/sqrt(len(users))))
		}
	}
}
