package retrieve

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"ctxpan/engine/diff"
	"ctxpan/engine/intent"
	"ctxpan/engine/job"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/text"
)

// How many changed files steer the ranking.
const maxChangeAnchors = 12

// DiffBase names the commits that the request's diff is from, if it asks for one.
func (r Request) DiffBase(ctx context.Context, snapshot *index.Snapshot) (string, error) {
	if r.Diff == "" {
		return "", nil
	}
	revision, err := prime.Resolve(ctx, snapshot, r.Diff)
	return revision.Key() + snapshot.Repo.Head, err
}

// findChanges reads the diff that the request asks for, and has the query rank around it as it would around pins.
func (r *Retrieval) findChanges(ctx context.Context, snapshot *index.Snapshot, query *rank.Query) error {
	if r.Request.Diff == "" {
		return nil
	}
	revision, err := prime.Resolve(ctx, snapshot, r.Request.Diff)
	if err != nil {
		return err
	}
	scope := prime.NewScope(snapshot, query.Allowed)
	comparison, err := prime.Since(ctx, scope, revision)
	if err != nil {
		return err
	}
	if r.Result.Task == "" && r.Request.Intent == "" {
		query.Intent, r.Result.Intent = intent.Review, intent.Intent{Name: intent.Review, Confidence: 1}
		r.job = job.Job{Kind: job.Review, Usual: job.Review}
	}
	project := pack.Project{Name: filepath.Base(snapshot.Repo.Root), Language: language.Detect(snapshot.Files, r.Settings.Prime.LanguageThreshold).Language}
	project.Gaps = comparison.Gaps
	r.changes = &pack.Changes{Project: project, Since: r.Request.Diff, Files: scope.Prioritise(comparison.Changes), IsWaived: slices.Contains(r.Request.Waived, pack.DiffsNeed)}
	slices.SortStableFunc(r.changes.Files, pack.InReviewOrder)
	r.changes.Commits, err = revision.Subjects(ctx, snapshot.Repo)
	if err != nil {
		return err
	}
	r.Result.Changes = len(r.changes.Files)
	r.Result.Notices = slices.Concat(r.Result.Notices, comparison.Gaps, comparison.Notes)
	// What git lacks may be fetched while the work tree stays the same.
	if len(comparison.Gaps) > 0 || slices.ContainsFunc(comparison.Changes, func(change *diff.File) bool { return change.OldLost }) {
		r.Result.Volatile = true
	}
	if r.Result.Changes == 0 && len(comparison.Gaps) == 0 {
		r.Result.Notices = append(r.Result.Notices, "nothing has changed since "+r.Request.Diff)
	}
	anchors := 0
	for _, change := range r.changes.Files {
		id, found := snapshot.Find(change.Path)
		if !found || !change.HasText() || change.IsBulk() {
			continue
		}
		change.Outline = snapshot.Outline(id)
		isPinned := slices.ContainsFunc(query.Anchors, func(pin rank.Anchor) bool { return pin.File == id })
		if !isPinned && change.New.Count() > 0 && anchors < maxChangeAnchors {
			query.Anchors = append(query.Anchors, rank.Anchor{File: id, Lines: mostChanged(change, snapshot.Document(id)), IsChange: true})
			anchors++
		}
	}
	return nil
}

// changedLines returns, by file, the lines that the diff changed.
func (r *Retrieval) changedLines() (changed []rank.Anchor) {
	if r.changes == nil {
		return nil
	}
	for _, change := range r.changes.Files {
		id, found := r.Search.Find(change.Path)
		if !found || !change.HasText() || change.IsBulk() {
			continue
		}
		for _, hunk := range change.Hunks(0) {
			_, lines := hunk.Ranges()
			changed = append(changed, rank.Anchor{File: id, Lines: text.Range{Start: min(lines.Start, lines.End), End: lines.End}, IsChange: true})
		}
	}
	return changed
}

// mostChanged returns a file's largest hunk, from the start of the definition that it is in.
func mostChanged(change *diff.File, doc *index.Document) text.Range {
	_, lines := slices.MaxFunc(change.Hunks(0), func(a, b diff.Hunk) int { return len(a) - len(b) }).Ranges()
	lines.End = max(lines.End, 1)
	lines.Start = min(lines.Start, lines.End)
	if around := doc.Around(lines.Start); around != nil {
		lines.Start = around[len(around)-1].Signature.Start
	}
	return lines
}

// creditChanges says which of the result's files are there because they changed, and adds those that are missing.
func (r *Retrieval) creditChanges() {
	if r.changes == nil {
		return
	}
	var changed []File
	for _, change := range r.changes.Files {
		id, found := r.Search.Find(change.Path)
		if !found {
			continue
		}
		file := File{Path: change.Path, Kind: r.Search.Files[id].Kind.String()}
		if at := slices.IndexFunc(r.Result.Files, func(f File) bool { return f.Path == change.Path }); at >= 0 && !r.Result.Fallback {
			file = r.Result.Files[at]
			r.Result.Files = slices.Delete(r.Result.Files, at, at+1)
		}
		if !file.IsPinned() {
			file.Origin = Changed
		}
		file.Relevance, file.Reasons = 1, append([]string{fmt.Sprintf("%s since %s", change.Status, r.changes.Since)}, file.Reasons...)
		file.Sites = nil
		for _, hunk := range change.Hunks(0) {
			_, lines := hunk.Ranges()
			lines.Start = max(lines.Start, 1)
			lines.End = max(lines.End, lines.Start) // a deletion has no line of its own
			file.Sites = append(file.Sites, lines)
		}
		changed = append(changed, file)
	}
	if r.Result.Changes > 0 && r.Result.Fallback {
		r.Result.Files, r.Result.Fallback = nil, false
	}
	pinned := len(slices.DeleteFunc(slices.Clone(r.Result.Files), func(file File) bool { return !file.IsPinned() }))
	r.Result.Files = slices.Insert(r.Result.Files, pinned, changed...)
}
