package retrieve

import (
	"maps"
	"path"
	"slices"

	"ctxpan/engine/rank"
	"ctxpan/index/terms"
)

const (
	// A folder is ruled out once this many of its files were read, and none was relevant.
	readToRuleOut = 4
	// A file with this share of the chance stands out.
	settledShare = 0.7
)

// refine works out how the next cycle should differ. It returns what the ranking should learn from this one, if anything.
func (r *Retrieval) refine(cycle *Cycle, used []support) *rank.Feedback {
	for _, need := range r.needs {
		if !need.IsFetched && !need.Waived && r.canFetch(need.ID) {
			r.propose(cycle, Refinement{Kind: Fetch, Subject: need.ID})
		}
	}
	if r.followsNames() {
		return nil
	}
	for _, rewording := range r.rewordings(cycle) {
		r.propose(cycle, rewording)
	}
	for i, gap := range cycle.Gaps {
		if slices.ContainsFunc(cycle.Refinements, func(refinement Refinement) bool { return refinement.From == gap.Subject }) {
			cycle.Gaps[i].Critical = true
		}
	}
	if slices.ContainsFunc(cycle.Refinements, Refinement.isRewording) { // the task will be searched afresh, so what this cycle found is no guide
		return nil
	}
	feedback := r.Search.Learn(r.Ranking)
	for _, gap := range cycle.Gaps {
		switch {
		case gap.Kind == UncoveredWord && len(cycle.Files) > 0:
			feedback.Missing = append(feedback.Missing, terms.Whole(gap.Subject))
			r.propose(cycle, Refinement{Kind: Focus, Subject: gap.Subject})
		case gap.Kind == MissingDefinition:
			r.propose(cycle, Refinement{Kind: LearnedTerm, Subject: gap.Subject})
		}
	}
	r.narrow(cycle, feedback, used)
	return feedback
}

func (r *Retrieval) propose(cycle *Cycle, refinement Refinement) {
	isKnown := slices.Contains(r.learned, refinement) || slices.Contains(cycle.Refinements, refinement)
	if !isKnown && !slices.Contains(r.Request.DroppedTerms, refinement.Subject) {
		cycle.Refinements = append(cycle.Refinements, refinement)
	}
}

// narrow steers the next cycle to the folders of the strong files, and away from those whose files were read and proved irrelevant.
// That serves only to find where the work is, so it is not done once one file stands out.
func (r *Retrieval) narrow(cycle *Cycle, feedback *rank.Feedback, used []support) {
	if len(r.Ranking.Files) > 0 && r.Ranking.Files[0].Share >= settledShare {
		feedback.Folders = nil
		return
	}
	isDropped := func(folder string) bool { return slices.Contains(r.Request.DroppedTerms, patternOf(folder)) }
	feedback.Folders = slices.DeleteFunc(feedback.Folders, isDropped)
	feedback.RuledOut = slices.DeleteFunc(r.irrelevantFolders(used), isDropped)
	for _, folder := range feedback.Folders {
		r.propose(cycle, Refinement{Kind: Narrowing, Subject: patternOf(folder)})
	}
	for _, folder := range feedback.RuledOut {
		r.propose(cycle, Refinement{Kind: RulingOut, Subject: patternOf(folder)})
	}
}

// patternOf names the files of a folder. Those of the root are "./*", since "*" would read as all files.
func patternOf(folder string) string { return folder + "/*" }

func (r *Retrieval) irrelevantFolders(used []support) []string {
	if len(r.Ranking.Files) == 0 || r.Ranking.Files[0].Relevance < rank.Medium {
		return nil
	}
	const never = -1 << 30
	read := map[string]int{}
	for _, c := range r.Ranking.Files {
		dir := path.Dir(r.Search.Files[c.File].Path)
		read[dir]++
		if c.Relevance >= rank.Low {
			read[dir] = never
		}
	}
	for _, definition := range used {
		delete(read, path.Dir(r.Search.Files[definition.File].Path))
	}
	maps.DeleteFunc(read, func(_ string, count int) bool { return count < readToRuleOut })
	return slices.Sorted(maps.Keys(read))
}

// adopt makes the refinements part of the query.
func (r *Retrieval) adopt(refinements []Refinement, feedback *rank.Feedback, used []support) {
	var changes []Refinement
	for _, refinement := range refinements {
		if refinement.Kind == Fetch {
			r.fetched = append(r.fetched, refinement.Subject)
		} else {
			changes = append(changes, refinement)
		}
	}
	if slices.ContainsFunc(changes, Refinement.isRewording) {
		r.restart(changes)
	}
	if feedback == nil {
		return
	}
	// Folders are judged afresh in each cycle; words stay.
	r.learned = slices.DeleteFunc(r.learned, func(old Refinement) bool {
		return old.Kind == RulingOut && !slices.Contains(feedback.RuledOut, path.Dir(old.Subject))
	})
	r.learned, r.Feedback = append(r.learned, changes...), feedback
	for _, old := range r.support {
		if !slices.ContainsFunc(used, old.same) {
			old.weight /= 2
			used = append(used, old)
		}
	}
	r.support = used
}
