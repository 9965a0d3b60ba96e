package retrieve

import (
	"context"
	"slices"

	"ctxpan/engine/rank"
)

// What the LLM's first choice is worth at the least. Each later one is worth a little less.
const (
	chosenRelevance = 0.79
	chosenShare     = 0.4
)

// Hints are what an LLM or a knowledge source adds to a search.
type Hints struct {
	Terms []string // to search for, beside the task's
	Files []string // to score, whatever their rank
}

func (h Hints) refinements() (refinements []Refinement) {
	for _, term := range h.Terms {
		refinements = append(refinements, Refinement{Kind: LearnedTerm, Subject: term})
	}
	return refinements
}

// Retry runs the loop again with hints. Their terms count as the refinement of the first cycle, so the new run starts at the second.
func (r *Retrieval) Retry(ctx context.Context, hints Hints) (*Retrieval, error) {
	next := &Retrieval{Request: r.Request, Settings: r.Settings, Result: &Result{}, snapshot: r.snapshot, scorers: r.scorers, hints: hints}
	if hints.Terms != nil {
		first := r.Result.Cycles[0]
		first.Refinements = slices.DeleteFunc(slices.Clone(first.Refinements), func(old Refinement) bool { return old.Kind != Fetch })
		for _, fetch := range first.Refinements {
			next.fetched = append(next.fetched, fetch.Subject)
		}
		first.Refinements = append(first.Refinements, hints.refinements()...)
		next.Result.Cycles = []Cycle{first}
	}
	return next.run(ctx)
}

func (r *Retrieval) addedTerms() []string { return slices.Concat(r.Request.AddedTerms, r.hints.Terms) }

// Promote puts the LLM's choices first, after what the user asked for, and has the packer favour their regions.
func (r *Retrieval) Promote(paths []string) {
	result := r.Result
	ceiling := 1.0
	for place, path := range paths {
		at := slices.IndexFunc(result.Files, func(file File) bool { return file.Path == path })
		if at < 0 || result.Files[at].IsRequested() {
			continue
		}
		file := &result.Files[at]
		file.Relevance = min(max(file.Relevance, float64(100*chosenRelevance-2*place)/100), ceiling)
		file.Reasons, ceiling = append([]string{"chosen by the LLM"}, file.Reasons...), file.Relevance
		for _, c := range r.Ranking.Files {
			if r.Search.Files[c.File].Path == path {
				c.Relevance = file.Relevance
				raiseShares(c.Regions, chosenShare/float32(place+1))
			}
		}
		if result.Confidence == Poor {
			result.Confidence, result.Grade = Ambiguous, Ambiguous
		}
	}
	position := func(file File) int {
		if at := slices.Index(paths, file.Path); file.IsRequested() {
			return -1
		} else if at >= 0 {
			return at
		}
		return len(paths)
	}
	for i, file := range result.Files {
		if position(file) == len(paths) {
			result.Files[i].Relevance = min(file.Relevance, ceiling)
		}
	}
	slices.SortStableFunc(result.Files, func(a, b File) int { return position(a) - position(b) })
}

// raiseShares makes regions add up to at least total, in the proportions that they had.
func raiseShares(regions []*rank.Region, total float32) {
	const least = 1e-20 // so that regions with no share at all get equal ones
	var sum float32
	for _, region := range regions {
		sum += region.Share + least
	}
	for _, region := range regions {
		region.Share = (region.Share + least) * max(total/sum, 1)
	}
}

// Demote marks a task that needs no code. Its files stay in the result, but below the relevance at which the hook speaks.
func (r *Retrieval) Demote() {
	r.Result.Confidence, r.Result.Grade = Poor, Poor
	for i, file := range r.Result.Files {
		if !file.IsRequested() {
			r.Result.Files[i].Relevance = min(file.Relevance, rank.Low)
		}
	}
}
