package rank

import (
	"cmp"
	"math"
	"slices"

	"ctxpan/index"
	"ctxpan/index/portable"
)

// column holds one signal's value for every file. A nil column is all zeros.
type column []float32

const maxScaled = 1.15

func (s *Search) newColumn() column { return make(column, len(s.Files)) }

// scale divides c by its best value. A file of a kind that the task is not after counts at half its value,
// so that a well-matching test or document does not shrink the values of all source files.
func (s *Search) scale(c column) column { return s.scaleAbove(c, 0) }

// scaleAbove is scale for a signal that is rare: values far below floor stay small even when they are the best.
func (s *Search) scaleAbove(c column, floor float32) column {
	best := floor
	for id, value := range c {
		if value > best && s.eligible[id] {
			if !s.primary[s.kinds[id]] {
				value /= 2
			}
			best = max(best, value)
		}
	}
	if best == 0 {
		return nil
	}
	for id, value := range c {
		if value != 0 {
			c[id] = min(value/best, maxScaled)
		}
	}
	return c
}

// weightedSum adds up columns. It goes by blocks of files, whose sums stay in a core's cache.
func (s *Search) weightedSum(columns []column, weights []float32) column {
	const block = 4096
	sums := s.newColumn()
	index.InParallel((len(sums)+block-1)/block, func(at int) {
		from, to := at*block, min((at+1)*block, len(sums))
		for signal, c := range columns {
			if weight, part := weights[signal], sums[from:to]; weight != 0 && c != nil {
				for i, value := range c[from:to] {
					part[i] += float32(weight * value)
				}
			}
		}
	})
	return sums
}

func (c column) at(id index.ID) float32 {
	if c == nil {
		return 0
	}
	return c[id]
}

func (c column) fill(ids []index.ID, value float32) {
	for _, id := range ids {
		c[id] = value
	}
}

// top returns up to limit of the files that pass keep, highest first.
func (c column) top(limit int, keep func(index.ID) bool) []index.ID {
	best := make([]index.ID, 0, limit+1)
	for at, value := range c {
		id := index.ID(at)
		if len(best) == limit && value <= c[best[limit-1]] || !keep(id) {
			continue
		}
		place, _ := slices.BinarySearchFunc(best, id, func(a, b index.ID) int { return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a, b)) })
		best = slices.Insert(best, place, id)
		best = best[:min(len(best), limit)]
	}
	return best
}

func log1p[N int | int32 | int64 | float32](n N) float32 {
	return float32(portable.Log(1 + float64(n)))
}

func sqrt[N int | float32](n N) float32 { return float32(math.Sqrt(float64(n))) }

// flag is the value of a signal that either holds or does not.
func flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// ratio is part/whole, and 0 when there is no whole.
func ratio(part, whole float32) float32 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func dot(weights, values []float32) (sum float32) {
	for i, weight := range weights {
		sum += float32(weight * values[i])
	}
	return sum
}

// softmax turns scores into shares of 1.
func softmax(scores []float32) []float32 {
	if len(scores) == 0 {
		return nil
	}
	best, sum := slices.Max(scores), float32(0)
	shares := make([]float32, len(scores))
	for i, score := range scores {
		shares[i] = float32(portable.Exp(float64(score - best)))
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= sum
	}
	return shares
}
