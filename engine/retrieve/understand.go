package retrieve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ctxpan/engine/glob"
	"ctxpan/engine/guard"
	"ctxpan/engine/intent"
	"ctxpan/engine/job"
	"ctxpan/engine/rank"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/text"
)

var unusualPaths = index.OncePerSnapshot(func(s *index.Snapshot) *task.UnusualPaths { return task.UnusualAmong(s.Paths()) })

// understand turns the request into a query. Secrets leave the task first, so that no keyword holds one.
func (r *Retrieval) understand(snapshot *index.Snapshot) (rank.Query, error) {
	request, result := r.Request, r.Result
	written := strings.ReplaceAll(strings.ToValidUTF8(request.Task, "\uFFFD"), "\r\n", "\n")
	result.Task, _ = guard.Redact(strings.TrimSpace(strings.ReplaceAll(text.Plain(written), "\u00a0", " ")), r.Settings.AllowSecrets...) // as pasted from a terminal or a browser
	if result.Task == "" {
		result.Task, _ = guard.Redact(request.statedTask(), r.Settings.AllowSecrets...)
	}
	parsed := task.Parse(result.Task, r.addedTerms(), request.DroppedTerms)
	parsed.RecognisePaths(unusualPaths(snapshot))
	result.Intent, result.Route = intent.Classify(parsed), intent.RouteOf(parsed)
	if name, err := intent.ParseName(request.Intent); err == nil {
		result.Intent = intent.Intent{Name: name, Confidence: 1}
	}
	r.job = job.Recognise(parsed, result.Intent)
	if r.job.Framing != nil {
		parsed.Drop(r.job.Framing)
	}
	role, err := intent.ParseRole(cmp.Or(request.Role, r.Settings.Role))
	if err != nil {
		return rank.Query{}, err
	}
	excludes := glob.Resolve(slices.Concat(r.Settings.Exclude, request.Excludes), snapshot.Paths())
	patterns := glob.Resolve(slices.Concat(role.Patterns, request.Patterns), snapshot.Paths())
	within := glob.Resolve(request.Within, snapshot.Paths())
	query := rank.Query{
		Task: parsed, Intent: result.Intent.Name, Role: role, Subjects: intent.Subjects(parsed, result.Intent.Name),
		Allowed: func(path string) bool {
			return !glob.Matches(excludes, path) && (len(within) == 0 || glob.Matches(within, path))
		},
		Favoured: func(path string) bool { return glob.Matches(patterns, path) },
		Dropped:  request.DroppedTerms, Chased: request.Chased,
		IsFlow: r.job.Kind == job.Flow && len(request.Uses)+len(request.Like) == 0,
	}
	result.Role = role.Name
	result.Notices = append(result.Notices, ignoredIncludes(snapshot, r.Settings.Include)...)
	for _, k := range query.Subjects {
		result.Scope = append(result.Scope, k.String())
	}
	scored := slices.Concat(slices.Collect(maps.Keys(request.Details)), r.hints.Files)
	slices.Sort(scored)
	for _, name := range scored {
		if id, found := snapshot.Find(name); found && query.Allowed(name) {
			query.Include = append(query.Include, id)
		}
	}
	for _, pin := range request.Pins {
		pins, err := resolvePin(snapshot, pin, func(path string) bool { return !glob.Matches(excludes, path) })
		if err != nil {
			return query, fmt.Errorf("cannot pin %s: %w", pin, err)
		}
		query.Anchors = append(query.Anchors, pins...)
	}
	return query, nil
}

// resolvePin finds a pin's files. A pinned file overrides the excludes, and they narrow a pinned folder.
func resolvePin(snapshot *index.Snapshot, pin Pin, allowed func(string) bool) ([]rank.Anchor, error) {
	const maxFolderFiles = 1000
	if id, found := snapshot.Find(pin.Path); found {
		count := snapshot.Document(id).Count()
		if pin.Lines.Start > count {
			return nil, fmt.Errorf("the file has %d lines", count)
		}
		pin.Lines.End = min(pin.Lines.End, count)
		return []rank.Anchor{{File: id, Lines: pin.Lines}}, nil
	}
	if file, found := snapshot.Lookup(pin.Path); found {
		return nil, fmt.Errorf("it is skipped (%s)", file.Skip)
	}
	var pins []rank.Anchor
	for id, file := range snapshot.Files {
		if (pin.Path == "." || strings.HasPrefix(file.Path, pin.Path+"/")) && allowed(file.Path) {
			pins = append(pins, rank.Anchor{File: index.ID(id)})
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
