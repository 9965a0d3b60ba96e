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
	if task.Needs != nil {
		keep(rank.StepStage, stepChoice(r, task, func(step *rank.Step) []float32 { return step.Signals }))
		keep(rank.WalkStage, stepChoice(r, task, func(step *rank.Step) []float32 { return step.WalkSignals }))
		return l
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
	if search.Anchors != nil {
		keep(rank.PartnerStage, partnerChoice(r, task))
	} else if !trial.PinFound {
		keep(rank.RegionStage, regionChoice(r, task, func(region *rank.Region) ([]float32, float32) { return region.Signals, 0 }))
		keep(rank.TestStage, testExample(r, task))
		if task.Units == nil { // many commit subjects say too little to tell a repository by
			keep(rank.EvidenceStage, relatednessExample(r, true))
		}
	}
	return l
}

// addRanked adds a row of a long ranking, if it is gold, or near the top, or one of those that stand for the rest.
func (e *example) addRanked(place int, isGold bool, row []float32, offset float32) {
	weight := 1.0
	switch {
	case isGold:
		e.Gold = append(e.Gold, len(e.Rows))
	case place < regionRows:
	case place%regionStride == 0:
		weight = regionStride
	default:
		return
	}
	e.Rows, e.Offsets = append(e.Rows, slices.Clone(row)), append(e.Offsets, float64(offset)+math.Log(weight))
}

func regionChoice(r *retrieve.Retrieval, task eval.Task, describe func(*rank.Region) (row []float32, offset float32)) (e example) {
	for place, region := range r.Ranking.Regions {
		row, offset := describe(region)
		e.addRanked(place, isEdited(r, task, region), row, offset)
	}
	return e
}

func partnerChoice(r *retrieve.Retrieval, task eval.Task) (e example) {
	for place, region := range slices.DeleteFunc(slices.Clone(r.Ranking.Regions), r.Search.IsAnchored) {
		e.addRanked(place, isEdited(r, task, region), region.PartnerSignals, 0)
	}
	return e
}

func isEdited(r *retrieve.Retrieval, task eval.Task, region *rank.Region) bool {
	path := r.Search.Files[region.Candidate.File].Path
	return slices.ContainsFunc(task.Spans, func(span eval.Span) bool { return span.Path == path && span.Overlaps(region.Range) })
}

func stepChoice(r *retrieve.Retrieval, task eval.Task, describe func(*rank.Step) []float32) (e example) {
	for place, step := range r.Ranking.Steps {
		doc, path := r.Search.Document(step.File), r.Search.Files[step.File].Path
		isGold := slices.ContainsFunc(task.Needs, func(need eval.Need) bool {
			return need.Path == path && slices.ContainsFunc(step.Regions, func(region *rank.Region) bool { return need.IsIn(doc, region.Range) })
		})
		e.addRanked(place, isGold, describe(step), 0)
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
