package retrieve

import (
	"fmt"
	"slices"

	"ctxpan/engine/job"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/text"
)

// Grade says how far a result can be trusted.
type Grade string

// The grades.
const (
	Good      Grade = "good"      // a few files stand out
	Ambiguous Grade = "ambiguous" // many files match about as well
	Poor      Grade = "poor"      // nothing matches well
)

const (
	goodHeldShare = 0.9
	gradedFiles   = 5
	goodShare     = 0.72 // of the chance, held by the graded files together
)

func gradeOf(ranking *rank.Ranking) Grade {
	if len(ranking.Files) == 0 || ranking.Files[0].Relevance < rank.Medium {
		return Poor
	}
	var share float32
	for _, c := range ranking.Files[:min(len(ranking.Files), gradedFiles)] {
		share += c.Share
	}
	if share < goodShare || ranking.Files[0].Relevance < rank.Strong {
		return Ambiguous
	}
	return Good
}

// confidence says how sure the search is of where the work is. A review of a diff is sure of it, as is a job that follows names that exist.
func (r *Retrieval) confidence() Grade {
	if r.finder.Kind == job.Review && r.changes != nil && r.changes.Files != nil {
		return Good
	}
	if r.followsNames() && slices.ContainsFunc(r.needs, func(need pack.Need) bool { return len(need.Places) > 0 }) {
		return Good
	}
	return gradeOf(r.Ranking)
}

// grade is the confidence, but never good while a need is unmet.
func (r *Retrieval) grade() Grade {
	if r.Result.Confidence == Good && !allMet(r.Result.Needs) {
		return Ambiguous
	}
	return r.Result.Confidence
}

// regrade judges the result by its pack. Where the ranking chose the lines, a good pack also holds nearly all of the chance of being the place for the work.
func (r *Retrieval) regrade(p *pack.Pack) {
	r.Result.Needs = p.Needs
	r.Result.Grade = r.grade()
	isRanked := r.finder.Kind == job.Change || r.finder.Kind == job.Uses && !r.finder.IsSettled
	if r.Result.Grade == Good && (isRanked || r.finder.Kind == job.Flow) && r.HeldShare(p) < goodHeldShare {
		r.Result.Grade = Ambiguous
	}
}

// HeldShare is the chance that the place for the work is in a pack, if it is in any file that was read.
// For a flow, it is the share of its steps.
func (r *Retrieval) HeldShare(p *pack.Pack) (share float64) {
	packed := map[index.ID][]text.Range{}
	for _, file := range p.Files {
		if id, found := r.Search.Find(file.Path); found {
			packed[id] = file.Ranges
		}
	}
	if p.FollowUp != nil {
		for path, lines := range p.FollowUp.LeftOut {
			if id, found := r.Search.Find(path); found {
				packed[id] = text.Union(slices.Concat(packed[id], lines)...)
			}
		}
	}
	holds := func(file index.ID, lines text.Range) bool {
		return len(text.Subtract([]text.Range{lines}, packed[file])) == 0
	}
	if r.finder.Kind == job.Flow {
		for _, step := range r.Ranking.Steps {
			if holds(step.File, step.Opening()) {
				share += float64(step.Chance)
			}
		}
		return share
	}
	for _, region := range r.Ranking.Regions {
		if holds(region.Candidate.File, region.Range) {
			share += float64(region.Share)
		}
	}
	return share
}

// Level is a way of searching. A weak answer leads to the next, costlier one.
type Level string

// The levels, from the bottom.
const (
	KeywordLevel  Level = "keywords"
	FuzzyLevel    Level = "fuzzy" // other spellings, and related words
	SemanticLevel Level = "semantic"
	LLMLevel      Level = "llm"
)

// level returns the highest level that the loop used, and why.
func (r *Retrieval) level() (Level, string) {
	if at := slices.IndexFunc(r.learned, Refinement.isRewording); at >= 0 {
		return FuzzyLevel, fmt.Sprintf("no strong file had %q, so other words were tried", r.learned[at].From)
	}
	if len(r.Ranking.Files) > 0 && r.Search.LeadsByMeaning(r.Ranking) {
		return SemanticLevel, "the task's words alone would not have put the best file first"
	}
	switch {
	case r.Result.Confidence == Good:
		return KeywordLevel, "the task's own words were enough"
	case r.Search.Cosines != nil:
		return KeywordLevel, "neither other words nor closeness in meaning found a better file"
	}
	return KeywordLevel, "no other words were found to try"
}
