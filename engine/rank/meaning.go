package rank

import (
	"slices"

	"ctxpan/index"
)

// Models differ in the range of their cosines, so each is placed between those of two files:
// the closest, which is 1, and the one at this rank, which is ordinaryMeaning.
const ordinaryRank, ordinaryMeaning = 40, 0.3

// scoreMeaning turns cosines into signals.
func (s *Search) scoreMeaning() {
	if s.Cosines == nil {
		return
	}
	best, broad := s.newColumn(), s.newColumn()
	for id, cosines := range s.Cosines {
		var top [3]float32
		for _, cosine := range cosines {
			if cosine > top[0] {
				top[0] = cosine
				slices.Sort(top[:])
			}
		}
		best[id], broad[id] = top[2], ratio(top[0]+top[1]+top[2], float32(min(len(cosines), len(top))))
	}
	s.meaning = s.meaningScale(best)
	s.meaning.closeness = s.closeness(best)
	broadScale := s.meaningScale(broad)
	for id := range best {
		best[id], broad[id] = max(s.meaning.of(best[id]), 0), max(broadScale.of(broad[id]), 0)
	}
	s.columns[meansSame], s.columns[meansSameOften] = best, broad
}

type meaningScale struct {
	closest, ordinary float32
	closeness         closeness
}

// hasMeaning reports whether a file is embedded, and of a kind that the task is after.
func (s *Search) hasMeaning(id index.ID) bool {
	return s.eligible[id] && s.primary[s.Files[id].Kind] && s.Cosines[id] != nil
}

func (s *Search) meaningScale(cosines column) meaningScale {
	ranked := cosines.top(ordinaryRank, s.hasMeaning)
	if len(ranked) == 0 {
		return meaningScale{}
	}
	return meaningScale{closest: cosines[ranked[0]], ordinary: cosines[ranked[len(ranked)-1]]}
}

func (m meaningScale) of(cosine float32) float32 {
	if m.closest == m.ordinary {
		return 0
	}
	return min(1-(1-ordinaryMeaning)*(m.closest-cosine)/(m.closest-m.ordinary), maxScaled)
}

// blend makes room for meaning in a file's score. What counts against a kind of file stays whole,
// since a test means much the same as the code that it tests.
func (s *Search) blend(weights []float32) {
	if s.Cosines == nil || s.Form == Issue { // no blend is fitted for reports
		return
	}
	blend := s.fittedWeights(BlendStage)
	for _, row := range FileStage.Rows() {
		if !row.signal.isPenalty() {
			weights[row.signal] *= blend[restOfScore]
		}
	}
	weights[meansSame], weights[meansSameOften] = blend[meansSame], blend[meansSameOften]
}

// BlendSignals returns a file's signals for the blend, and the part of its score that the blend leaves alone.
func (s *Search) BlendSignals(c *Candidate) (row []float32, penalty float32) {
	values := slices.Clone(c.Signals)
	for signal, weight := range s.fittedWeights(FileStage) {
		if points := float32(weight * c.Signals[signal]); Signal(signal).isPenalty() {
			penalty += points
		} else {
			values[restOfScore] += points
		}
	}
	return BlendStage.Select(values), penalty
}

// meaningOf is how close in meaning a region is: 1 for the best of all, and below 0 for most.
func (s *Search) meaningOf(file index.ID, region int) float32 {
	if s.Cosines == nil || region >= len(s.Cosines[file]) {
		return 0
	}
	return max(s.meaning.of(s.Cosines[file][region]), -2)
}

// LeadsByMeaning reports whether another file would lead a ranking without the embeddings.
func (s *Search) LeadsByMeaning(ranking *Ranking) bool {
	weights := s.fileWeights(FileStage)
	without := func(c *Candidate) float32 {
		return c.Score - float32(weights[meansSame]*c.Signals[meansSame]) - float32(weights[meansSameOften]*c.Signals[meansSameOften])
	}
	return slices.ContainsFunc(ranking.Files, func(c *Candidate) bool { return without(c) > without(ranking.Files[0]) })
}
