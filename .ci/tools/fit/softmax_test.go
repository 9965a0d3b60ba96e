package main

import (
	"math"
	"slices"
	"testing"

	"ctxpan/engine/rank"
)

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	e := example{Weight: 2, Rows: [][]float32{{1, 0}, {0.5, 2}, {0, 1}}, Offsets: []float64{0, 0.3, -1}, Gold: []int{0, 2}}
	weights, gradient := []float64{0.4, -0.7}, make([]float64, 2)
	loss := e.crossEntropy(weights, gradient)
	const step = 1e-6
	for i := range weights {
		moved := slices.Clone(weights)
		moved[i] += step
		if slope := (e.crossEntropy(moved, make([]float64, 2)) - loss) / step; math.Abs(slope-gradient[i]) > 1e-4 {
			t.Errorf("the gradient of weight %d is %g, and the slope %g", i, gradient[i], slope)
		}
	}
}

func TestAWeightFollowsTheGoldButKeepsItsSign(t *testing.T) {
	rows := rank.FileStage.Rows()
	signal := slices.IndexFunc(rows, func(row rank.Row) bool { return row.Sign > 0 })
	with, without := make([]float32, len(rows)), make([]float32, len(rows))
	with[signal] = 1
	fit := func(gold int) float32 {
		examples := []example{{Weight: 50, Rows: [][]float32{with, without}, Gold: []int{gold}}}
		return fitStage(rank.FileStage, examples)[0][signal]
	}
	if helps, misleads := fit(0), fit(1); helps < 1 || misleads != 0 {
		t.Errorf("a signal of the gold weighs %g, and one of the others %g", helps, misleads)
	}
}
