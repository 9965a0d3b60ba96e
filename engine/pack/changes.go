package pack

import (
	"fmt"
	"slices"

	"ctxpan/engine/diff"
	"ctxpan/index/text"
)

// Changes are the diffs that open a task's pack.
type Changes struct {
	Project Project
	Since   string
	Files   []*diff.File // in order of priority
}

// The shares of a pack's room that its diffs may take as hunks, and as whole files.
const hunksShare, wholeDiffsShare = 0.8, 0.4

// takeChanges puts the input's diffs before its files, and returns an account of them.
func (b *builder) takeChanges() *Pack {
	if b.input.Changes == nil {
		return &Pack{}
	}
	entries, account := b.takeDiffs(b.untold(*b.input.Changes), wholeDiffsShare)
	for _, entry := range entries {
		at := slices.IndexFunc(b.files, func(file *excerpt) bool { return file.Path == entry.Path })
		if at >= 0 && entry.extent == InFull {
			b.files = slices.Delete(b.files, at, at+1)
		} else if at >= 0 {
			shown := newRanges(entry.hunks)
			b.files[at].Snippets = slices.DeleteFunc(b.files[at].Snippets, func(snippet Snippet) bool {
				return text.Subtract([]text.Range{snippet.Range}, shown) == nil
			})
		}
	}
	return account
}

// takeDiffs adds a list of changes and their hunks. Those grow to whole files within wholeShare of the room.
func (b *builder) takeDiffs(changes *Changes, wholeShare float64) ([]*diffEntry, *Pack) {
	room := float64(b.limit - b.counter.Count(b.assemble(b.diffs)))
	own := &builder{counter: b.counter, style: b.style, input: b.input, limit: int(hunksShare * room)}
	u := newUpdate(own, changes.Project, changes.Since, changes.Files)
	u.growUntil = int(wholeShare * room)
	account := u.fill()
	b.style = own.style
	for _, entry := range u.byPath() {
		if entry.hunks != nil {
			entry.Relevance, b.diffs = 1, append(b.diffs, &entry.excerpt)
			b.markShown(entry.Path, newRanges(entry.hunks))
		}
	}
	return u.changes, account
}

// markShown notes lines that the reader gets by other means than the pack's excerpts.
func (b *builder) markShown(path string, lines []text.Range) {
	b.inDiffs = withLines(b.inDiffs, path, lines)
}

// absorb adds the account of a pack's diffs to that of its files.
func (p *Pack) absorb(diffs *Pack) {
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
