package retrieve

import (
	"slices"

	"ctxpan/engine/rank"
)

const shownKeywords = 12

// dispatch runs the query as the earlier cycles have refined it, and reads the files that look best.
func (r *Retrieval) dispatch() Cycle {
	if r.Search == nil {
		r.Search = rank.NewSearch(r.snapshot, r.query)
	}
	r.Search.Dispatch(r.Feedback)
	return r.describeQuery()
}

// describeQuery starts the record of a cycle.
func (r *Retrieval) describeQuery() Cycle {
	cycle := Cycle{
		Keywords: r.Search.Task.Keywords(shownKeywords),
		Patterns: slices.Concat(r.Request.Within, r.Search.Role.Patterns, r.Request.Patterns),
		Excludes: slices.Concat(r.Settings.Exclude, r.Request.Excludes),
	}
	for _, refinement := range slices.Concat(r.hints.refinements(), r.learned) {
		switch refinement.Kind {
		case Narrowing:
			cycle.Patterns = append(cycle.Patterns, refinement.Subject)
		case RulingOut:
			cycle.Excludes = append(cycle.Excludes, refinement.Subject)
		default:
			cycle.Keywords = slices.DeleteFunc(cycle.Keywords, func(word string) bool { return word == refinement.Subject })
			cycle.Learned = append(cycle.Learned, refinement.Subject)
		}
	}
	return cycle
}
