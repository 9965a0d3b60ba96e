package rank

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/terms"
)

const (
	// The names of this many of the anchors' regions are looked for elsewhere.
	tellingRegions = 40
	minNameBytes   = 4
)

// anchorTies is how each file is tied to the anchors' files.
type anchorTies struct {
	followsThem column // the share of its commits that changed one of them
	latelyWith  column // the share of their last commits that changed it
}

// scorePartners shares out the chance that the anchors leave, among the regions that may have to change with them.
// It is given all regions, best first by the task alone.
func (s *Search) scorePartners(regions []*Region) {
	var anchored, partners []*Region
	var anchoredShare float32
	for _, region := range regions {
		if s.IsAnchored(region) {
			anchored = append(anchored, region)
			anchoredShare += region.Share
		} else {
			partners = append(partners, region)
		}
	}
	if anchored == nil || partners == nil {
		return
	}
	for _, region := range anchored {
		region.Share = anchorTrust * ratio(region.Share, anchoredShare)
	}
	s.describePartners(anchored[:min(len(anchored), tellingRegions)], partners)
	scores := make([]float32, len(partners))
	for at, region := range partners {
		scores[at] = dot(s.Weights[PartnerStage][s.Form], region.PartnerSignals)
	}
	for at, share := range softmax(scores) {
		partners[at].Share = (1 - anchorTrust) * share
	}
}

func (s *Search) describePartners(anchored, partners []*Region) {
	sharedPaths := map[*Candidate]float32{}
	var readings []*reading
	for _, region := range slices.Concat(anchored, partners) {
		c := region.Candidate
		if _, isKnown := sharedPaths[c]; !isKnown {
			sharedPaths[c] = s.sharedPath(c.File)
			readings = append(readings, s.readings[c.File])
		}
	}
	index.InParallel(len(readings), func(at int) { readings[at].findNames() })
	shared := s.sharedNames(anchored, partners)
	bestShared := map[*Candidate]float32{}
	for at, region := range partners {
		bestShared[region.Candidate] = max(bestShared[region.Candidate], shared[at])
	}
	width := len(PartnerStage.Rows())
	values := make([]float32, len(partners)*width)
	for at, region := range partners {
		v, c := values[at*width:(at+1)*width], region.Candidate
		v[partnerFile] = region.Signals[regionFile]
		v[partnerOwn] = s.scoreWithMeaning(region) - float32(s.Weights[RegionStage][s.Form][regionFile]*v[partnerFile])
		v[partnerIsFunction], v[partnerIsLast] = region.Signals[regionIsFunction], region.Signals[regionLast]
		v[partnerSharesNames], v[partnerFileSharesNames] = shared[at], bestShared[c]
		v[partnerFollows], v[partnerLately] = s.ties.followsThem.at(c.File), s.ties.latelyWith.at(c.File)
		v[partnerSharesPath] = sharedPaths[c]
		v[partnerFileMass], v[partnerBestLine] = c.Signals[regionMass], c.Signals[bestLine]
		v[partnerFolderCrowd], v[partnerSharesFolder] = c.Signals[folderCrowd], c.Signals[pinFolder]
		v[partnerIsTest] = c.Signals[isTest]
		region.PartnerSignals = v
	}
}

// sharedNames says how much each partner has of the names in the likely anchored regions. A name that many partners have counts for little.
func (s *Search) sharedNames(anchored, partners []*Region) []float32 {
	worths, holders := map[string]float32{}, map[string]float32{}
	for _, region := range anchored {
		for _, name := range s.namesIn(region) {
			worths[name] += region.Share / anchorTrust
		}
	}
	for _, region := range partners {
		for _, name := range s.namesIn(region) {
			if worths[name] > 0 {
				holders[name]++
			}
		}
	}
	shared := make([]float32, len(partners))
	for at, region := range partners {
		for _, name := range s.namesIn(region) {
			shared[at] += ratio(worths[name], holders[name])
		}
		shared[at] = log1p(shared[at]/0.01) / 3
	}
	return shared
}

func (s *Search) namesIn(region *Region) []string {
	return s.readings[region.Candidate.File].names[region.position]
}

// findNames lists each region's identifiers of several words, once.
func (r *reading) findNames() {
	if r.names != nil {
		return
	}
	r.names = make([][]string, len(r.Regions))
	for at, region := range r.Regions {
		var names []string
		for _, word := range terms.Words(r.Slice(region.Range)) {
			if len(word) >= minNameBytes && terms.IsCompound(word) {
				names = append(names, word)
			}
		}
		slices.Sort(names)
		r.names[at] = slices.Compact(names)
	}
}

// tiesTo reads from the history how files are tied to some seeds.
func (s *Search) tiesTo(seeds []seed) anchorTies {
	const recentCommits = 30
	ties := anchorTies{s.newColumn(), s.newColumn()}
	isSeed := make([]bool, len(s.Files))
	for _, seed := range seeds {
		isSeed[seed.file] = true
	}
	recent := float32(0.5)
	for age, commit := range s.commitLog.Commits {
		hasSeed := false
		s.commitLog.each(commit, func(id index.ID) { hasSeed = hasSeed || isSeed[id] })
		if !hasSeed {
			continue
		}
		weight := 1 / sqrt(len(commit.Files))
		fresh := float32(weight * decay(age, recentCommits))
		recent += fresh
		s.commitLog.each(commit, func(id index.ID) {
			if !isSeed[id] {
				ties.followsThem[id] += weight / (s.commitLog.commits[id] + 2)
				ties.latelyWith[id] += fresh
			}
		})
	}
	for id := range s.Files {
		if ties.followsThem[id] > 0 {
			ties.followsThem[id] = log1p(ties.followsThem[id]/0.03) / 3
			ties.latelyWith[id] = log1p(ties.latelyWith[id]/recent/0.03) / 3
		}
	}
	return ties
}

// sharedPath is how far down from the root a file's folders are those of some anchor, from 0 to 1.
func (s *Search) sharedPath(id index.ID) (most float32) {
	folders := strings.Split(path.Dir(s.Files[id].Path), "/")
	for _, anchor := range s.Anchors[:min(len(s.Anchors), maxPins)] {
		theirs := strings.Split(path.Dir(s.Files[anchor.File].Path), "/")
		depth := 0
		for depth < min(len(folders), len(theirs)) && folders[depth] == theirs[depth] {
			depth++
		}
		most = max(most, float32(depth)/float32(len(theirs)))
	}
	return most
}
