package retrieve

import (
	"slices"
	"strings"

	"ctxpan/engine/job"
	"ctxpan/engine/needs"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// listNeeds works out what the job needs, given this cycle's ranking, and how much of that is selected.
func (r *Retrieval) listNeeds() (tallies []pack.Tally) {
	if r.finder == nil {
		stated := needs.Stated{Uses: r.Request.Uses, Like: r.Request.Like, Changed: r.changedLines(), IsAll: strings.TrimSpace(r.Request.Task) == ""}
		r.finder = needs.New(r.Search, r.job, stated)
		r.Result.Job = Job{r.finder.Kind, r.finder.Title()}
	}
	r.needs = r.finder.List(r.Search, r.Ranking)
	for at := range r.needs {
		need := &r.needs[at]
		need.Waived = slices.Contains(r.Request.Waived, need.ID)
		need.IsFetched = !need.Waived && (slices.Contains(r.fetched, need.ID) || slices.Contains(r.Request.Chased, need.ID))
		need.Places = slices.DeleteFunc(slices.Clone(need.Places), r.isOmitted)
		if slices.Contains(r.Request.Chased, need.ID) {
			need.Share = 1
		}
		if !need.IsOptional {
			tallies = append(tallies, need.Count(func(place pack.Place) bool { return need.IsFetched || r.selects(place.Path, place.Lines.Start) }))
		}
	}
	return tallies
}

// Needs returns what the job needs, with the places that would meet it.
func (r *Retrieval) Needs() []pack.Need { return r.needs }

func (r *Retrieval) isOmitted(place pack.Place) bool {
	return slices.ContainsFunc(r.omitted(place.Path), place.Lines.Overlaps)
}

// omitted returns, in order, the lines of a file that the user dropped and has not pinned.
func (r *Retrieval) omitted(path string) []text.Range {
	linesOf := func(places []Pin) (lines []text.Range) {
		for _, place := range places {
			if place.Path == path && place.Lines.Start > 0 {
				lines = append(lines, place.Lines)
			}
		}
		return text.Union(lines...)
	}
	return text.Subtract(linesOf(r.Request.Omit), linesOf(r.Request.Pins))
}

// selects reports whether a line is sure of its place in the pack: it is pinned, or in one of the best regions.
func (r *Retrieval) selects(path string, line int) bool {
	id, _ := r.Search.Find(path)
	for _, region := range r.Ranking.Regions {
		if region.Share < selectedShare {
			break
		}
		if region.Candidate.File == id && region.Has(line) && region.Candidate.Relevance >= rank.Low {
			return true
		}
	}
	return slices.ContainsFunc(r.Search.Anchors, func(anchor rank.Anchor) bool {
		return anchor.File == id && (anchor.Lines.Start == 0 || anchor.Lines.Has(line))
	})
}

// needGaps turns the unmet needs into gaps. One that has places to fetch keeps the loop going.
func (r *Retrieval) needGaps(tallies []pack.Tally) (gaps []Gap) {
	for _, tally := range tallies {
		if !tally.IsMet() {
			gaps = append(gaps, Gap{Kind: UnmetNeed, Subject: tally.ID, Text: tally.String(), Critical: r.canFetch(tally.ID)})
		}
	}
	return gaps
}

func (r *Retrieval) canFetch(id string) bool {
	return slices.ContainsFunc(r.needs, func(need pack.Need) bool { return need.ID == id && len(need.Places)+len(need.Extras) > 0 })
}

// withNeeded says which need each file meets, and adds the files that are there for no other reason.
func (r *Retrieval) withNeeded(files []File) []File {
	floor := rank.Low
	if r.followsNames() {
		floor = rank.Medium
	}
	if r.finder.IsSettled {
		files = r.withoutBystanders(files)
	}
	if r.finder.Kind == job.Example { // the new feature goes in their source
		files = slices.DeleteFunc(files, func(file File) bool { return file.Kind == kind.Generated.String() && !file.IsRequested() })
	}
	positions := map[string]int{}
	for at, file := range files {
		positions[file.Path] = at
	}
	for _, need := range r.needs {
		if !need.IsFetched {
			continue
		}
		for i, place := range slices.Concat(need.Places, need.Extras) {
			relevance := floor
			if i >= len(need.Places) {
				relevance = rank.Low
			}
			at, isListed := positions[place.Path]
			if !isListed && relevance < r.Settings.MinRelevance {
				continue
			}
			if !isListed {
				id, _ := r.Search.Find(place.Path)
				at, positions[place.Path] = len(files), len(files)
				files = append(files, File{Path: place.Path, Kind: r.Search.Files[id].Kind.String(), Methods: []string{rank.DependencyWalk}})
			}
			files[at].meet(place, relevance)
			if r.followsNames() && i < len(need.Places) {
				files[at].Sites = append(files[at].Sites, place.Lines)
			}
		}
	}
	return files
}

// withoutBystanders lowers the files that only share words with a job whose needs say all that it takes.
// If there is no task beside the stated names, it drops them.
func (r *Retrieval) withoutBystanders(files []File) (kept []File) {
	const bystanderRelevance = 0.3
	needed := map[string]bool{}
	for _, need := range r.needs {
		for _, place := range need.Places {
			needed[place.Path] = true
		}
	}
	for _, file := range files {
		if !needed[file.Path] && !file.IsRequested() {
			if strings.TrimSpace(r.Request.Task) == "" {
				continue
			}
			file.Relevance = min(file.Relevance, bystanderRelevance)
		}
		kept = append(kept, file)
	}
	return kept
}

func (f *File) meet(place pack.Place, relevance float64) {
	f.Relevance = max(f.Relevance, relevance)
	if place.Reason != "" && !slices.Contains(f.Reasons, place.Reason) && len(f.Reasons) < maxReasons {
		f.Reasons = append(f.Reasons, place.Reason)
	}
	if f.Signals == nil && len(f.Best) < bestRegionsShown {
		f.Best = append(f.Best, place.Lines)
	}
}

const maxReasons = 4

// followsNames reports whether the job is led by names in the task, and not by the ranking.
func (r *Retrieval) followsNames() bool { return r.finder.IsSettled || r.finder.Kind == job.Example }

func allMet(tallies []pack.Tally) bool {
	return !slices.ContainsFunc(tallies, func(tally pack.Tally) bool { return !tally.IsMet() })
}

// path returns the steps of a flow's path, if one was fetched.
func (r *Retrieval) path() []pack.Place {
	if at := slices.IndexFunc(r.needs, func(need pack.Need) bool { return need.ID == needs.PathID && need.IsFetched }); at >= 0 {
		return r.needs[at].Places
	}
	return nil
}

// putInCallOrder moves the files of a flow's path to the front, in the order that it reaches them.
func (r *Retrieval) putInCallOrder(sources []pack.Source) {
	steps := r.path()
	position := func(source pack.Source) int {
		if at := slices.IndexFunc(steps, func(step pack.Place) bool { return step.Path == source.Path }); at >= 0 {
			return at
		}
		return len(steps)
	}
	slices.SortStableFunc(sources, func(a, b pack.Source) int { return position(a) - position(b) })
}
