package retrieve

import (
	"maps"
	"path"
	"slices"

	"ctxpan/engine/rank"
	"ctxpan/index/terms"
)

const (
	shownLeads    = 3
	minLeadWeight = 0.05
	// A folder is ruled out once this many of its files were read, and none was relevant.
	readToRuleOut = 4
)

// refine works out how the next cycle should differ, and records what is new in that.
func (r *Retrieval) refine(cycle *Cycle, needs []support) *rank.Feedback {
	propose := func(refinement Refinement) {
		isKnown := slices.Contains(r.learned, refinement) || slices.Contains(cycle.Refinements, refinement)
		if !isKnown && !slices.Contains(r.Request.DroppedTerms, refinement.Subject) {
			cycle.Refinements = append(cycle.Refinements, refinement)
		}
	}
	for _, rewording := range r.rewordings(cycle) {
		propose(rewording)
	}
	for i, gap := range cycle.Gaps {
		if slices.ContainsFunc(cycle.Refinements, func(refinement Refinement) bool { return refinement.From == gap.Subject }) {
			cycle.Gaps[i].Critical = true
		}
	}
	if len(cycle.Refinements) > 0 { // the task will be searched afresh, so what this cycle found is no guide
		return nil
	}
	feedback := r.Search.Learn(r.Ranking)
	for _, gap := range cycle.Gaps {
		switch gap.Kind {
		case UncoveredWord:
			if len(cycle.Files) > 0 {
				feedback.Missing = append(feedback.Missing, terms.Whole(gap.Subject))
				propose(Refinement{Kind: Focus, Subject: gap.Subject})
			}
		case MissingDefinition:
			propose(Refinement{Kind: LearnedTerm, Subject: gap.Subject})
		}
	}
	for _, lead := range feedback.Defined[:min(len(feedback.Defined), shownLeads)] {
		if _, inTask := r.Search.Task.Named(lead.Name); !inTask && lead.Weight >= minLeadWeight {
			propose(Refinement{Kind: LearnedTerm, Subject: lead.Name})
		}
	}
	isDropped := func(folder string) bool { return slices.Contains(r.Request.DroppedTerms, patternOf(folder)) }
	feedback.Folders = slices.DeleteFunc(feedback.Folders, isDropped)
	feedback.RuledOut = slices.DeleteFunc(r.irrelevantFolders(needs), isDropped)
	for _, folder := range feedback.Folders {
		propose(Refinement{Kind: Narrowing, Subject: patternOf(folder)})
	}
	for _, folder := range feedback.RuledOut {
		propose(Refinement{Kind: RulingOut, Subject: patternOf(folder)})
	}
	return feedback
}

// patternOf names the files of a folder. Those of the root are "./*", since "*" would read as all files.
func patternOf(folder string) string { return folder + "/*" }

func (r *Retrieval) irrelevantFolders(needs []support) []string {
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
	for _, need := range needs {
		delete(read, path.Dir(r.Search.Files[need.File].Path))
	}
	maps.DeleteFunc(read, func(_ string, count int) bool { return count < readToRuleOut })
	return slices.Sorted(maps.Keys(read))
}

// adopt makes the refinements part of the query.
func (r *Retrieval) adopt(refinements []Refinement, feedback *rank.Feedback, needs []support) {
	if feedback == nil {
		r.restart(refinements)
		return
	}
	// Folders are judged afresh in each cycle; words stay.
	r.learned = slices.DeleteFunc(r.learned, func(old Refinement) bool {
		return old.Kind == RulingOut && !slices.Contains(feedback.RuledOut, path.Dir(old.Subject))
	})
	r.learned, r.Feedback = append(r.learned, refinements...), feedback
	for _, old := range r.support {
		if !slices.ContainsFunc(needs, old.same) {
			old.weight /= 2
			needs = append(needs, old)
		}
	}
	r.support = needs
}
