package retrieve

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/text"
)

const bestRegionsShown = 5

// evaluate ranks what was read, fills in a cycle's files and gaps, and returns the definitions that strong code needs.
func (r *Retrieval) evaluate(cycle *Cycle) []support {
	r.Ranking = r.Search.Rank(r.Feedback)
	cycle.Needs = r.listNeeds()
	used := r.usedDefinitions()
	cycle.Gaps = slices.Concat(r.needGaps(cycle.Needs), r.wordGaps(), r.definitionGaps(used))
	if r.previous != nil {
		cycle.Closed = r.closed(r.previous.Gaps, cycle.Gaps)
	}
	for _, c := range r.Ranking.Files {
		if file := r.describe(c); file.IsRequested() || file.Relevance >= max(r.Settings.MinRelevance, 0.01) || slices.Contains(r.Search.Include, c.File) {
			cycle.Files = append(cycle.Files, file)
		}
	}
	cycle.Files = r.withSupport(r.withNeeded(cycle.Files))
	slices.SortStableFunc(cycle.Files, func(a, b File) int { return cmp.Compare(b.Relevance, a.Relevance) })

	for _, name := range r.Search.MethodNames() {
		cycle.Methods = append(cycle.Methods, Method{Name: name})
	}
	for i := range cycle.Files {
		file := &cycle.Files[i]
		for _, gap := range cycle.Gaps {
			if gap.Path == file.Path {
				file.Gaps = append(file.Gaps, gap.Subject)
			}
		}
		for m, method := range cycle.Methods {
			if slices.Contains(file.Methods, method.Name) {
				cycle.Methods[m].Files++
			}
		}
	}
	return used
}

func (r *Retrieval) originOf(id index.ID) Origin {
	at := slices.IndexFunc(r.Search.Anchors, func(anchor rank.Anchor) bool { return anchor.File == id })
	switch {
	case at < 0:
		return Ranked
	case r.Search.Anchors[at].IsChange:
		return Changed
	}
	return Pinned
}

func (r *Retrieval) isAnchor(id index.ID) bool { return r.originOf(id) != Ranked }

func (r *Retrieval) describe(c *rank.Candidate) File {
	indexed := &r.Search.Files[c.File]
	file := File{
		Path: indexed.Path, Kind: indexed.Kind.String(), Relevance: c.Relevance, Score: math.Round(float64(c.Score)*1000) / 1000,
		Origin: r.originOf(c.File), Reasons: r.Search.Reasons(c), Methods: c.Methods(), Signals: r.Search.Explain(c),
	}
	if file.IsRequested() {
		file.Relevance = 1
	}
	if file.IsPinned() {
		file.Reasons = slices.Insert(file.Reasons, 0, "pinned")
	}
	for _, region := range r.Ranking.Regions {
		if len(file.Best) == min(bestRegionsShown, len(c.Regions)) {
			break
		}
		if region.Candidate == c {
			file.Best = append(file.Best, region.Range)
		}
	}
	return file
}

// withSupport says which needed definition each file holds, and adds the files that are there for no other reason.
func (r *Retrieval) withSupport(files []File) []File {
	credited := map[index.ID]bool{}
	for _, s := range r.support {
		if credited[s.File] || s.File == s.user {
			continue
		}
		credited[s.File] = true
		indexed := &r.Search.Files[s.File]
		reason := fmt.Sprintf("defines %s, used at %s:%d", s.Name, r.Search.Files[s.user].Path, s.line)
		if at := slices.IndexFunc(files, func(file File) bool { return file.Path == indexed.Path }); at >= 0 {
			files[at].Reasons = append(files[at].Reasons, reason)
		} else if r.Settings.MinRelevance <= rank.Low {
			files = append(files, File{
				Path: indexed.Path, Kind: indexed.Kind.String(), Relevance: rank.Low,
				Reasons: []string{reason}, Methods: []string{rank.DependencyWalk}, Best: []text.Range{s.Lines},
			})
		}
	}
	return files
}
