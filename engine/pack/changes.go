package pack

import (
	"fmt"
	"slices"

	"ctxpan/engine/diff"
	"ctxpan/engine/intent"
	"ctxpan/index/text"
)

// Changes are the diffs that open a task's pack.
type Changes struct {
	Project  Project
	Since    string
	Files    []*diff.File // in order of priority
	Commits  []string     // their subjects, the newest first
	IsWaived bool         // the user can do without the diffs that do not fit
}

// The shares of a pack's room that its diffs may take as hunks, and as whole files.
const hunksShare, wholeDiffsShare = 0.8, 0.4

// takeChanges puts the input's diffs before its files, and returns an account of them.
func (b *builder) takeChanges() *Pack {
	asked := b.input.Changes
	if asked == nil {
		return &Pack{}
	}
	need := diffsNeed(asked, nil)
	if need.Of > 0 {
		b.input.Needs = slices.Concat([]Need{need}, b.input.Needs)
	}
	if !b.wasSent(commitsKey(asked)) {
		b.style = framed{style: b.style, before: list(b.style, "commits", b.commitLines(asked, int(commitShare*float64(b.limit))))}
		b.delivery.Told = append(b.delivery.Told, commitsKey(asked))
	}
	u := b.newDiffs(b.withoutSentDiffs(*asked), b.shareOfDiffs())
	u.isAskedFor, u.growUntil = true, int(wholeDiffsShare*float64(b.room()))
	account := b.takeDiffs(u)
	if need.Of > 0 {
		b.input.Needs[0] = diffsNeed(asked, u.changes)
	}
	for _, entry := range u.changes {
		b.dropShownSnippets(entry)
	}
	if b.input.Intent == intent.Review && !diffsNeed(asked, u.changes).IsMet() { // what room is left is not for unchanged code
		b.files = slices.DeleteFunc(b.files, func(file *excerpt) bool { return !file.Pinned })
	}
	b.keepFreedRoom(u.changes)
	return account
}

// shareOfDiffs is all the room in a review, unless the user has asked for other lines too.
func (b *builder) shareOfDiffs() float64 {
	if b.input.Intent == intent.Review && !slices.ContainsFunc(b.files, func(file *excerpt) bool { return file.Pinned }) {
		return 1
	}
	return hunksShare
}

// dropShownSnippets keeps the pack's excerpts from repeating what a diff shows.
func (b *builder) dropShownSnippets(entry *diffEntry) {
	at := slices.IndexFunc(b.files, func(file *excerpt) bool { return file.Path == entry.Path })
	switch shown := newRanges(entry.hunks); {
	case at < 0:
	case entry.extent == InFull:
		b.files = slices.Delete(b.files, at, at+1)
	case entry.change.IsBulk() && !b.files[at].Pinned:
		b.files[at].Snippets = nil
	default:
		b.files[at].Snippets = slices.DeleteFunc(b.files[at].Snippets, func(snippet Snippet) bool {
			return text.Subtract([]text.Range{snippet.Range}, shown) == nil
		})
	}
}

// room is how many tokens are left once the diffs are in.
func (b *builder) room() int { return b.limit - b.counter.Count(b.assemble(b.diffs)) }

// newDiffs prepares to write changes in a share of the room.
func (b *builder) newDiffs(changes *Changes, share float64) *update {
	own := &builder{counter: b.counter, style: b.style, input: b.input, limit: int(share * float64(b.room()))}
	return newUpdate(own, changes.Project, changes.Since, changes.Files)
}

// takeDiffs adds a list of changes and their hunks.
func (b *builder) takeDiffs(u *update) *Pack {
	account := u.fill()
	b.style = u.style
	entries := u.byPath()
	slices.SortStableFunc(entries, func(a, b *diffEntry) int { return InReviewOrder(a.change, b.change) })
	for _, entry := range entries {
		if entry.hunks != nil {
			entry.Relevance, b.diffs = 1, append(b.diffs, &entry.excerpt)
			b.markShown(entry.Path, newRanges(entry.hunks))
		}
		if entry.hunks != nil && !entry.isLacking() {
			b.delivery.Told = append(b.delivery.Told, diffKey(entry.change))
		}
	}
	return account
}

// markShown notes lines that the reader gets by other means than the pack's excerpts.
func (b *builder) markShown(path string, lines []text.Range) {
	b.inDiffs = withLines(b.inDiffs, path, lines)
}

// addDiffs adds the account of a pack's diffs to that of its files.
func (p *Pack) addDiffs(diffs *Pack) {
	for _, shown := range slices.Backward(diffs.Files) {
		p.Dropped = slices.DeleteFunc(p.Dropped, func(path string) bool { return path == shown.Path })
		if at := slices.IndexFunc(p.Files, func(file File) bool { return file.Path == shown.Path }); at >= 0 {
			shown.Ranges, shown.Tokens = text.Union(slices.Concat(shown.Ranges, p.Files[at].Ranges)...), shown.Tokens+p.Files[at].Tokens
			p.Files = slices.Delete(p.Files, at, at+1)
		}
		p.Files = slices.Insert(p.Files, 0, shown)
	}
	p.Redacted, p.Flagged = merged(diffs.Redacted, p.Redacted), merged(diffs.Flagged, p.Flagged)
	if len(diffs.Dropped) > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("no room for the diff of %s", text.Plural(len(diffs.Dropped), "changed file")))
	}
}

func merged(first, second []Finding) []Finding {
	return append(first, slices.DeleteFunc(second, func(finding Finding) bool { return slices.Contains(first, finding) })...)
}
