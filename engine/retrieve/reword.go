package retrieve

import (
	"slices"
	"strings"

	"ctxpan/engine/reword"
	"ctxpan/engine/task"
	"ctxpan/index/terms"
)

const maxRewordedWords = 4

// rewordings proposes, after a first cycle that calls for it, other spellings
// for words that the repository lacks, and related words for those that its strong files lack.
func (r *Retrieval) rewordings(cycle *Cycle) (refinements []Refinement) {
	grade := gradeOf(r.Ranking)
	// In a long report that has found its files, an unknown word is more often the author's own than a typo.
	if r.previous != nil || r.Search.Task.Long && grade != Poor {
		return nil
	}
	vocabulary := reword.Vocabulary{Snapshot: r.snapshot, Task: r.Search.Task, Dropped: r.Search.Dropped, IsPrimary: r.Search.IsPrimary}
	words := 0
	for _, gap := range cycle.Gaps {
		if gap.Kind != UnknownName && (gap.Kind != UncoveredWord || grade == Good) || words == maxRewordedWords {
			continue
		}
		words++
		for _, related := range vocabulary.Related(gap.Subject) {
			refinements = append(refinements, Refinement{RelatedWord, related, gap.Subject})
		}
		if gap.Kind == UnknownName && task.Synonyms(gap.Subject) == nil {
			if spelling := vocabulary.Respell(gap.Subject); spelling != "" {
				refinements = append(refinements, Refinement{Respelling, spelling, gap.Subject})
			}
		}
	}
	// If most words stay unknown, the task is not about this repository, and a near spelling is a coincidence.
	unknown := 0
	for _, gap := range cycle.Gaps {
		if gap.Kind == UnknownName && !slices.ContainsFunc(refinements, func(refinement Refinement) bool { return refinement.From == gap.Subject }) {
			unknown++
		}
	}
	if 2*unknown > len(task.Parse(r.Search.Task.Headline, nil, nil).Keywords(2*shownGapsOfKind)) {
		return nil
	}
	return refinements
}

// restart has the next dispatch search afresh, with the task in other words.
func (r *Retrieval) restart(refinements []Refinement) {
	added := r.addedTerms()
	for i, word := range added {
		added[i] = respelled(word, refinements)
	}
	r.query.Task = task.Parse(respelled(r.Result.Task, refinements), added, r.Request.DroppedTerms)
	for _, refinement := range refinements {
		if refinement.Kind == RelatedWord {
			r.query.Task.Relate(refinement.From, refinement.Subject)
		}
	}
	r.Search, r.learned = nil, slices.Clone(refinements)
}

// respelled replaces whole words only: a typo is often the start of the right word.
func respelled(written string, refinements []Refinement) string {
	var out strings.Builder
	done := 0
	for at, word := range terms.Words(written) {
		if i := slices.IndexFunc(refinements, func(r Refinement) bool { return r.Kind == Respelling && r.From == word }); i >= 0 && at >= done {
			out.WriteString(written[done:at] + refinements[i].Subject)
			done = at + len(word)
		}
	}
	return out.String() + written[done:]
}
