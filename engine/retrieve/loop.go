// Package retrieve finds the files and lines that a task needs, in cycles of dispatch, evaluate and refine.
package retrieve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ctxpan/engine/config"
	"ctxpan/engine/glob"
	"ctxpan/engine/job"
	"ctxpan/engine/needs"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/text"
)

const (
	shownSkips       = 100
	maxFallbackFiles = 50
)

// Retrieval is a finished run of the loop on one snapshot, with the intermediate results that packing and fitting need.
type Retrieval struct {
	Request  Request
	Settings config.Settings
	Result   *Result
	Search   *rank.Search
	Ranking  *rank.Ranking  // the last cycle's
	Feedback *rank.Feedback // what it was given
	Reader   *pack.Reader   // set it before Build, for a follow-up

	snapshot *index.Snapshot
	scorers  Scorers
	hints    Hints
	query    rank.Query
	previous *Cycle    // nil in this run's first cycle
	support  []support // definitions found for the gaps so far
	job      job.Job
	finder   *needs.Finder
	needs    []pack.Need
	fetched  []string // the IDs of the needs that earlier cycles fetched
	learned  []Refinement
	changes  *pack.Changes
}

// Run answers a request with the loop: dispatch, evaluate, refine.
func Run(ctx context.Context, snapshot *index.Snapshot, request Request, settings config.Settings, scorers Scorers) (*Retrieval, error) {
	if request.MinRelevance != nil {
		settings.MinRelevance = *request.MinRelevance
	}
	settings.Include = glob.Resolve(settings.Include, snapshot.Paths())
	r := &Retrieval{Request: request, Settings: settings, Result: &Result{}, snapshot: snapshot, scorers: scorers}
	return r.run(ctx)
}

func (r *Retrieval) run(ctx context.Context) (_ *Retrieval, err error) {
	r.query, err = r.understand(r.snapshot)
	if err != nil {
		return nil, err
	}
	if err := r.findChanges(ctx, r.snapshot, &r.query); err != nil {
		return nil, err
	}
	r.useScorers(r.scorers, &r.query)
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cycle := r.dispatch()
		used := r.evaluate(&cycle)
		feedback := r.refine(&cycle, used)
		r.Result.Cycles = append(r.Result.Cycles, cycle)
		r.Result.Stop = r.reasonToStop(&cycle)
		if r.Result.Stop != "" {
			break
		}
		r.previous = &cycle
		r.adopt(cycle.Refinements, feedback, used)
	}
	r.conclude()
	r.creditChanges()
	return r, nil
}

func (r *Retrieval) reasonToStop(cycle *Cycle) string {
	done, strong := len(r.Result.Cycles), 0
	for _, file := range cycle.Files {
		if file.Relevance >= r.Settings.StrongRelevance {
			strong++
		}
	}
	switch {
	case done < r.Request.MinCycles:
		return ""
	case r.finder.IsSettled && len(cycle.Refinements) == 0 && allMet(cycle.Needs):
		return "every need is met"
	case strong >= r.Settings.StrongFiles && !slices.ContainsFunc(cycle.Gaps, func(gap Gap) bool { return gap.Critical }) && !slices.ContainsFunc(cycle.Refinements, Refinement.isFetch):
		return fmt.Sprintf("%d files at %g or more, no critical gap", strong, r.Settings.StrongRelevance)
	case len(cycle.Refinements) == 0:
		return "nothing more to learn"
	case done >= cmp.Or(r.Request.Cycles, r.Settings.Cycles):
		return "reached the limit of " + text.Plural(done, "cycle")
	}
	return ""
}

// conclude settles the files of the result: the last cycle's with those that the settings
// always include or, when there are none, the uncommitted ones.
func (r *Retrieval) conclude() {
	result := r.Result
	found := result.Cycles[len(result.Cycles)-1].Files
	result.Files, result.Needs = slices.Clone(found), result.Cycles[len(result.Cycles)-1].Needs
	result.Confidence = r.confidence()
	result.Grade = r.grade()
	result.Level, result.Because = r.level()
	for _, file := range r.Search.Files {
		add := func(reason string) {
			if r.Search.Allowed(file.Path) && !slices.ContainsFunc(found, func(f File) bool { return f.Path == file.Path }) {
				result.Files = append(result.Files, File{Path: file.Path, Kind: file.Kind.String(), Reasons: []string{reason}})
			}
		}
		if len(found) == 0 && file.Uncommitted && len(result.Files) < maxFallbackFiles {
			add("fallback: has uncommitted changes")
		} else if len(found) > 0 && glob.Matches(r.Settings.Include, file.Path) {
			add("always included by the settings")
		}
	}
	result.Fallback = len(found) == 0 && len(result.Files) > 0
	for _, file := range r.Search.Skipped {
		if file.Skip != text.ErrBinary.Error() && len(result.Skipped) < shownSkips {
			result.Skipped = append(result.Skipped, Skip{file.Path, file.Skip})
		}
	}
}
