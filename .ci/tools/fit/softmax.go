package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"ctxpan/engine/rank"
)

// example is one choice among alternatives, of which some are right.
type example struct {
	Repo    string
	Form    rank.Form
	Weight  float64
	Rows    [][]float32
	Offsets []float64 // the part of each row's score that is not fitted; nil if none
	Gold    []int
}

// The prior: every weight is drawn towards zero, and each form's towards the mean of the forms.
const (
	shrinkage     = 0.05
	formShrinkage = 3.0
	// A weight that must not be negative pays this much for being so, and is then cut off at zero.
	signPenalty = 300.0
)

// fitStage finds the weights under which the softmax over each example's rows gives most to the gold ones.
func fitStage(stage rank.Stage, examples []example) (weights [rank.Forms][]float32) {
	width, forms := len(stage.Rows()), int(rank.Forms)
	gradient, at := make([]float64, forms*width), make([]float64, forms*width)
	loss := math.NaN()
	evaluate := func(x []float64) {
		if !math.IsNaN(loss) && slices.Equal(x, at) {
			return
		}
		copy(at, x)
		clear(gradient)
		loss = prior(stage, x, gradient)
		for i := range examples {
			form := int(examples[i].Form)
			loss += examples[i].crossEntropy(x[form*width:][:width], gradient[form*width:][:width])
		}
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 { evaluate(x); return loss },
		Grad: func(into, x []float64) { evaluate(x); copy(into, gradient) },
	}
	settings := &optimize.Settings{MajorIterations: 400, Converger: &optimize.FunctionConverge{Relative: 1e-5, Iterations: 8}}
	// An error here only says that the line search could get no closer.
	result, _ := optimize.Minimize(problem, make([]float64, forms*width), settings, &optimize.LBFGS{Store: 30})
	for form := range weights {
		for signal, weight := range result.X[form*width:][:width] {
			weights[form] = append(weights[form], float32(weight-signViolation(stage, signal, weight)))
		}
	}
	return weights
}

// signViolation is weight if it has the wrong sign for its signal, and otherwise zero.
func signViolation(stage rank.Stage, signal int, weight float64) float64 {
	if weight*float64(stage.Rows()[signal].Sign) < 0 {
		return weight
	}
	return 0
}

func prior(stage rank.Stage, x, gradient []float64) (loss float64) {
	forms := int(rank.Forms)
	width, pull := len(x)/forms, formShrinkage
	if stage == rank.BlendStage { // it has few weights, and a question leans on meaning far more than a request does
		pull = 0
	}
	for signal := range width {
		mean := 0.0
		for form := range forms {
			mean += x[form*width+signal] / float64(forms)
		}
		for form := range forms {
			weight := x[form*width+signal]
			apart, wrong := weight-mean, signViolation(stage, signal, weight)
			loss += (shrinkage*weight*weight + pull*apart*apart + signPenalty*wrong*wrong) / 2
			gradient[form*width+signal] += shrinkage*weight + pull*apart + signPenalty*wrong
		}
	}
	return loss
}

// crossEntropy returns the example's loss, and adds its slope to gradient.
func (e *example) crossEntropy(weights, gradient []float64) (loss float64) {
	scores := make([]float64, len(e.Rows))
	for i, row := range e.Rows {
		for signal, weight := range weights {
			scores[i] += weight * float64(row[signal])
		}
		if e.Offsets != nil {
			scores[i] += e.Offsets[i]
		}
	}
	total := floats.LogSumExp(scores)
	slopes := make([]float64, len(scores))
	for i, score := range scores {
		slopes[i] = e.Weight * math.Exp(score-total)
	}
	for _, gold := range e.Gold {
		share := e.Weight / float64(len(e.Gold))
		loss += share * (total - scores[gold])
		slopes[gold] -= share
	}
	for i, row := range e.Rows {
		for signal := range gradient {
			gradient[signal] += slopes[i] * float64(row[signal])
		}
	}
	return loss
}
