package rank

import (
	"math"
	"slices"

	"ctxpan/engine/intent"
	"ctxpan/engine/task"
	"ctxpan/index/portable"
	"ctxpan/index/terms"
)

// Where the bands of relevance start.
const (
	High   = 0.8
	Strong = 0.7 // within the medium band: such a file leads the next cycle
	Medium = 0.5
	Low    = 0.2
)

// Band names the band of a relevance.
func Band(relevance float64) string {
	switch {
	case relevance >= High:
		return "high"
	case relevance >= Medium:
		return "medium"
	case relevance >= Low:
		return "low"
	}
	return "none"
}

// A file's share maps to relevance through these points, on a log scale. At most four files can be high.
var shareScale = [][2]float64{{1e-5, 0}, {0.0015, Low}, {0.025, Medium}, {0.09, Strong}, {0.22, High}, {1, 0.99}}

// relevance joins how a file compares with the others to the belief that any of them is relevant.
func relevance(share float32, belief float64) float64 {
	x, scaled := float64(share), 0.0
	for i, upper := range shareScale[1:] {
		if lower := shareScale[i]; x > lower[0] {
			scaled = lower[1] + (upper[1]-lower[1])*portable.Log(x/lower[0])/portable.Log(upper[0]/lower[0])
		}
	}
	// Belief caps relevance: below the medium band under 0.5, and not at all from about 0.6.
	// A weak match is better than nothing, so very little belief is enough for the low band.
	ceiling := min(1, max(0.49*math.Sqrt(math.Sqrt(2*belief)), float64(6*belief)-2.5))
	if ceiling <= Low {
		scaled *= ceiling
	} else if scaled > Low {
		scaled = Low + (scaled-Low)*(ceiling-Low)/(1-Low)
	}
	return math.Round(100*scaled) / 100
}

// These beliefs let the best file reach the middle of the low band, and the top of the medium one.
const lowBelief, mediumBelief = 0.1, 0.55

// belief is the chance that the task is about this repository.
func (s *Search) belief(evidence []float32) float64 {
	reviewsChanges := s.Intent == intent.Review && slices.Contains(s.columns[uncommitted], 1)
	asksForDiff := slices.ContainsFunc(s.Anchors, func(anchor Anchor) bool { return anchor.IsChange })
	if asksForDiff || reviewsChanges || slices.ContainsFunc(s.columns[soughtDefinition], func(v float32) bool { return v > 0 }) {
		return 1
	}
	belief := 1 / (1 + portable.Exp(-float64(dot(s.Weights[EvidenceStage][s.Form], evidence))))
	isReworded := evidence[evidenceInNames] == 1 && slices.ContainsFunc(s.Task.Terms, func(term task.Term) bool { return term.IsRelated })
	if isReworded {
		belief = max(belief, lowBelief)
	}
	return s.withMeaning(belief, evidence)
}

// evidence measures in absolute terms how much of the task the best files account for.
// Scores cannot, since they are relative to the best file however poor it is.
func (s *Search) evidence(files []*Candidate) []float32 {
	e := make([]float32, len(EvidenceStage.Rows()))
	var searched int64
	for id := range s.Files {
		searched += int64(flag(s.eligible[id])) * int64(s.Files[id].Terms)
	}
	// In a large project a missing word is strong evidence, and a present one is weak.
	corpusSize := min(max(log1p(searched)-7, 0)/7, 1)
	e[evidenceBias], e[evidenceCorpusSize] = 1, corpusSize
	// share is the part of the headline's terms, or of their stand-ins, for which has is true.
	// A word such as "write" or "make" opens any request, so it counts only where there is no other.
	isOwn := func(term task.Term) bool { return !term.Compound && !term.IsRelated && term.In(task.Headline) > 0 }
	hasSpecific := slices.ContainsFunc(s.Task.Terms, func(term task.Term) bool { return isOwn(term) && !term.IsVague() })
	var words float32
	share := func(has func(term int32) bool) float32 {
		var held float32
		words = 0
		for at, term := range s.Task.Terms {
			if isOwn(term) && (!hasSpecific || !term.IsVague()) {
				words, held = words+1, held+max(flag(has(int32(at))), flag(slices.ContainsFunc(term.StandIns, has)))
			}
		}
		return ratio(held, words)
	}
	e[evidenceKnownWords] = share(func(term int32) bool { return s.docFreqs[term] > 0 })
	e[evidenceMissing] = corpusSize * log1p(words*(1-e[evidenceKnownWords]))
	raise := func(signal Signal, value float32) { e[signal] = max(e[signal], value) }
	for _, c := range files[:min(len(files), 8)] {
		r := s.readings[c.File]
		inNames := make([]bool, len(s.Task.Terms))
		mark := func(term int32) { inNames[term] = true }
		s.matcher.Each(s.Files[c.File].Path, mark)
		for _, def := range r.Definitions {
			s.matcher.Each(def.Name, mark)
			if name, named := s.Task.Named(def.Name); named && name.IsCode && terms.IsCompound(def.Name) {
				e[evidenceIdentifier] = 1
			}
		}
		raise(evidenceInFile, share(func(term int32) bool { return r.counts[term] > 0 || inNames[term] }))
		raise(evidenceInNames, share(func(term int32) bool { return inNames[term] }))
		raise(evidenceRareName, c.Signals[baseRare]*flag(c.Signals[baseSpelled] == 1))
		raise(evidenceIdentifier, flag(c.Signals[pathNamed]+c.Signals[inTrace]+c.Signals[moduleNamed] > 0))
		raise(evidencePairs, log1p(min(len(r.phrases), 10)))
		for _, region := range r.regions {
			own := 0
			for _, found := range region.terms {
				own += int(flag(!s.Task.Terms[found.term].IsRelated))
			}
			raise(evidenceMatches, log1p(min(own, 12)))
		}
	}
	e[evidenceUnlikelyNames] = (1 - corpusSize) * log1p(words*e[evidenceInNames])
	return e
}
