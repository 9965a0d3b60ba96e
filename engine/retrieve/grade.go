package retrieve

import (
	"fmt"
	"slices"

	"ctxpan/engine/rank"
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
	gradedFiles = 5
	goodShare   = 0.72 // of the chance, held by the graded files together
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
	if at := slices.IndexFunc(r.learned, func(refinement Refinement) bool { return refinement.From != "" }); at >= 0 {
		return FuzzyLevel, fmt.Sprintf("no strong file had %q, so other words were tried", r.learned[at].From)
	}
	if len(r.Ranking.Files) > 0 && r.Search.LeadsByMeaning(r.Ranking) {
		return SemanticLevel, "the task's words alone would not have put the best file first"
	}
	switch {
	case r.Result.Grade == Good:
		return KeywordLevel, "the task's own words were enough"
	case r.Search.Cosines != nil:
		return KeywordLevel, "neither other words nor closeness in meaning found a better file"
	}
	return KeywordLevel, "no other words were found to try"
}
