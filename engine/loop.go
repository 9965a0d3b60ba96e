package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ctxpan/engine/config"
	"ctxpan/engine/guard"
	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/text"
)

const (
	shownKeywords = 12
	shownSkips    = 100
)

// Retrieval is a finished run of the loop on one snapshot, with the working that packing and fitting need.
type Retrieval struct {
	Result   *Result
	Search   *rank.Search
	Ranking  *rank.Ranking  // the last cycle's
	Feedback *rank.Feedback // what it was given

	request  Request
	settings config.Settings
	support  []support // definitions found for the gaps so far
	learned  []Refinement
	changes  *pack.Changes
	steering []string // changed files that the search takes for pins
}

// Retrieve runs the loop: dispatch, evaluate, refine.
func Retrieve(ctx context.Context, snapshot *index.Snapshot, request Request, settings config.Settings, means Means) (*Retrieval, error) {
	r := &Retrieval{request: request, settings: settings, Result: &Result{}}
	if request.MinRelevance != nil {
		r.settings.MinRelevance = *request.MinRelevance
	}
	query, err := r.understand(snapshot)
	if err == nil {
		err = r.findChanges(ctx, snapshot, &query)
	}
	if err != nil {
		return nil, err
	}
	r.chooseMeans(means, &query)
	r.Search = rank.NewSearch(snapshot, query)
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cycle := r.dispatch()
		r.Ranking = r.Search.Rank(r.Feedback)
		needs := r.evaluate(&cycle)
		feedback := r.refine(&cycle, needs)
		r.Result.Cycles = append(r.Result.Cycles, cycle)
		if r.Result.Stop = r.reasonToStop(&cycle); r.Result.Stop != "" {
			break
		}
		r.adopt(cycle.Refinements, feedback, needs)
	}
	r.conclude()
	r.creditChanges()
	return r, nil
}

// understand turns the request into a query. Secrets leave the task first, so that no keyword holds one.
func (r *Retrieval) understand(snapshot *index.Snapshot) (rank.Query, error) {
	request, result := r.request, r.Result
	written := strings.ReplaceAll(strings.ToValidUTF8(request.Task, "\uFFFD"), "\r\n", "\n")
	result.Task, _ = guard.Redact(strings.TrimSpace(strings.ReplaceAll(text.Plain(written), "\u00a0", " ")), r.settings.AllowSecrets...) // as pasted from a terminal or a browser
	parsed := task.Parse(result.Task, request.AddedTerms, request.DroppedTerms)
	result.Intent, result.Route = intent.Classify(parsed), intent.RouteOf(parsed)
	if name, err := intent.ParseName(request.Intent); err == nil {
		result.Intent = intent.Intent{Name: name, Confidence: 1}
	}
	role, err := intent.ParseRole(cmp.Or(request.Role, r.settings.Role))
	if err != nil {
		return rank.Query{}, err
	}
	excludes, patterns := slices.Concat(r.settings.Exclude, request.Excludes), slices.Concat(role.Patterns, request.Patterns)
	query := rank.Query{
		Task: parsed, Intent: result.Intent.Name, Role: role, Subjects: intent.Subjects(parsed, result.Intent.Name),
		Allowed: func(path string) bool {
			return !Matches(excludes, path) && (len(request.Within) == 0 || Matches(request.Within, path))
		},
		Favoured: func(path string) bool { return Matches(patterns, path) },
		Dropped:  request.DroppedTerms, Chased: request.Chased,
	}
	result.Role = role.Name
	for _, k := range query.Subjects {
		result.Scope = append(result.Scope, k.String())
	}
	for _, name := range slices.Sorted(maps.Keys(request.Details)) {
		if id, found := snapshot.Find(name); found && query.Allowed(name) {
			query.Include = append(query.Include, id)
		}
	}
	for _, pin := range request.Pins {
		pins, err := resolvePin(snapshot, pin, func(path string) bool { return !Matches(excludes, path) })
		if err != nil {
			return query, fmt.Errorf("cannot pin %s: %w", pin, err)
		}
		query.Pins = append(query.Pins, pins...)
	}
	return query, nil
}

// resolvePin finds a pin's files. A pinned file overrides the excludes, and they narrow a pinned folder.
func resolvePin(snapshot *index.Snapshot, pin Pin, allowed func(string) bool) ([]rank.Pin, error) {
	const maxFolderFiles = 1000
	if id, found := snapshot.Find(pin.Path); found {
		count := snapshot.Document(id).Count()
		if pin.Lines.Start > count {
			return nil, fmt.Errorf("the file has %d lines", count)
		}
		pin.Lines.End = min(pin.Lines.End, count)
		return []rank.Pin{{File: id, Lines: pin.Lines}}, nil
	}
	if file, found := snapshot.Lookup(pin.Path); found {
		return nil, fmt.Errorf("it is skipped (%s)", file.Skip)
	}
	var pins []rank.Pin
	for id, file := range snapshot.Files {
		if (pin.Path == "." || strings.HasPrefix(file.Path, pin.Path+"/")) && allowed(file.Path) {
			pins = append(pins, rank.Pin{File: index.ID(id)})
		}
	}
	switch {
	case pins == nil:
		return nil, errors.New("it is ignored, or does not exist")
	case pin.Lines.Start > 0:
		return nil, errors.New("a folder has no lines")
	case len(pins) > maxFolderFiles:
		return nil, fmt.Errorf("the folder has over %d files: use --in to search within it", maxFolderFiles)
	}
	return pins, nil
}

// dispatch records the query that the coming cycle runs.
func (r *Retrieval) dispatch() Cycle {
	cycle := Cycle{
		Keywords: r.Search.Task.Keywords(shownKeywords),
		Patterns: slices.Concat(r.request.Within, r.Search.Role.Patterns, r.request.Patterns),
		Excludes: slices.Concat(r.settings.Exclude, r.request.Excludes),
	}
	for _, refinement := range r.learned {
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

func (r *Retrieval) reasonToStop(cycle *Cycle) string {
	done, strong := len(r.Result.Cycles), 0
	for _, file := range cycle.Files {
		if file.Relevance >= r.settings.StrongRelevance {
			strong++
		}
	}
	switch {
	case done < r.request.MinCycles:
		return ""
	case strong >= r.settings.StrongFiles && !slices.ContainsFunc(cycle.Gaps, func(gap Gap) bool { return gap.Critical }):
		return fmt.Sprintf("%d files at %g or more, no critical gap", strong, r.settings.StrongRelevance)
	case len(cycle.Refinements) == 0:
		return "nothing more to learn"
	case done >= cmp.Or(r.request.Cycles, r.settings.Cycles):
		return limitReached(done)
	}
	return ""
}

func limitReached(cycles int) string { return "reached the limit of " + text.Plural(cycles, "cycle") }

// conclude settles the files of the result: the last cycle's with those that the settings
// always include or, when there are none, the uncommitted ones.
func (r *Retrieval) conclude() {
	result := r.Result
	found := result.Cycles[len(result.Cycles)-1].Files
	result.Files, result.Grade = slices.Clone(found), gradeOf(r.Ranking)
	result.Level, result.Because = r.level()
	for _, file := range r.Search.Files {
		add := func(reason string) {
			if r.Search.Allowed(file.Path) && !slices.ContainsFunc(found, func(f File) bool { return f.Path == file.Path }) {
				result.Files = append(result.Files, File{Path: file.Path, Kind: file.Kind.String(), Reasons: []string{reason}})
			}
		}
		if len(found) == 0 && file.Uncommitted && len(result.Files) < maxFallbackFiles {
			add("fallback: has uncommitted changes")
		} else if len(found) > 0 && Matches(r.settings.Include, file.Path) {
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

const maxFallbackFiles = 50
