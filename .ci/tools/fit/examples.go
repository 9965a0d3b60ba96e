package main

import (
	"math"
	"slices"

	"ctxpan/engine/eval"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

const (
	shortlistRows = 100
	// Beyond the best regions, one in every regionStride stands for the rest.
	regionRows   = 100
	regionStride = 15
)

// trainingSet holds the examples for each stage.
type trainingSet [rank.Stages][]example

func (l *trainingSet) add(other trainingSet) {
	for stage := range l {
		l[stage] = append(l[stage], other[stage]...)
	}
}

// examplesOf reads the signals that the engine itself computed for a task, and marks the gold among them.
func examplesOf(r *retrieve.Retrieval, task eval.Task, trial eval.Trial, weight float64) (l trainingSet) {
	search := r.Search
	keep := func(stage rank.Stage, e example) {
		e.Repo, e.Form, e.Weight = task.Repo, search.Form, weight
		if e.Gold != nil {
			l[stage] = append(l[stage], e)
		}
	}
	var gold []index.ID
	for _, name := range slices.Concat(task.Files, task.Files[:min(len(task.Secondary), 1)], task.Secondary) { // a main answer counts twice
		if id, found := search.Find(name); found {
			gold = append(gold, id)
		}
	}
	choice := func(ids []index.ID, describe func(at int) (row []float32, offset float32)) (e example) {
		for at, id := range ids {
			if slices.Contains(search.Anchors, rank.Anchor{File: id}) {
				continue
			}
			for _, wanted := range gold {
				if wanted == id {
					e.Gold = append(e.Gold, len(e.Rows))
				}
			}
			row, offset := describe(at)
			e.Rows, e.Offsets = append(e.Rows, row), append(e.Offsets, float64(offset))
		}
		return e
	}
	var read []index.ID
	for _, c := range r.Ranking.Files {
		read = append(read, c.File)
	}
	if search.Cosines != nil {
		keep(rank.BlendStage, choice(read, func(at int) ([]float32, float32) { return search.BlendSignals(r.Ranking.Files[at]) }))
		keep(rank.RegionBlendStage, regionChoice(r, task, func(region *rank.Region) ([]float32, float32) {
			return []float32{region.Meaning}, search.RegionScore(region)
		}))
		return l
	}
	for stage, ids := range map[rank.Stage][]index.ID{rank.FileStage: read, rank.ShortlistStage: search.Shortlist(shortlistRows, nil)} {
		if task.Units != nil { // commit subjects made the order of files slightly worse for issues
			break
		}
		keep(stage, choice(ids, func(at int) ([]float32, float32) {
			return stage.Select(search.Signals(ids[at])), 0
		}))
	}
	if !trial.PinFirst {
		keep(rank.RegionStage, regionChoice(r, task, func(region *rank.Region) ([]float32, float32) { return slices.Clone(region.Signals), 0 }))
		keep(rank.TestStage, testExample(r, task))
		if task.Units == nil { // many commit subjects say too little to tell a repository by
			keep(rank.EvidenceStage, relatednessExample(r, true))
		}
	}
	return l
}

func regionChoice(r *retrieve.Retrieval, task eval.Task, describe func(*rank.Region) (row []float32, offset float32)) (e example) {
	for place, region := range r.Ranking.Regions {
		path := r.Search.Files[region.Candidate.File].Path
		offset := 0.0
		switch {
		case slices.ContainsFunc(task.Spans, func(span eval.Span) bool { return span.Path == path && span.Overlaps(region.Range) }):
			e.Gold = append(e.Gold, len(e.Rows))
		case place < regionRows:
		case place%regionStride == 0:
			offset = math.Log(regionStride)
		default:
			continue
		}
		row, fixed := describe(region)
		e.Rows, e.Offsets = append(e.Rows, row), append(e.Offsets, offset+float64(fixed))
	}
	return e
}

// relatednessExample is a choice between "about this repository" and a row of zeros, which makes it a logistic regression.
func relatednessExample(r *retrieve.Retrieval, isRelated bool) example {
	e := example{Rows: [][]float32{r.Ranking.Evidence, make([]float32, len(r.Ranking.Evidence))}, Gold: []int{1}}
	if isRelated {
		e.Gold[0] = 0
	}
	return e
}

func testExample(r *retrieve.Retrieval, task eval.Task) (e example) {
	for at, test := range r.Search.Tests(r.Ranking) {
		if slices.Contains(task.Tests, r.Search.Files[test.File].Path) {
			e.Gold = append(e.Gold, at)
		}
		e.Rows = append(e.Rows, test.Signals)
	}
	return e
}
