package pack

import (
	"fmt"
	"slices"

	"ctxpan/engine/diff"
	"ctxpan/engine/guard"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// DiffsNeed is the ID of the need for the diffs that were asked for.
const DiffsNeed = "diffs"

const (
	// The shares of the diffs' room for commit subjects, for the names of data and generated files, and for their hunks.
	commitShare, bulkNamingShare, bulkShare = 0.05, 0.05, 0.1

	tightContext = 1
	// With less room than this, the start of a diff is not worth showing.
	minPartTokens = 100
)

// The order in which a review needs changes.
const (
	sourceTier = iota
	testTier
	otherTier // such as settings and docs
	bulkTier
	tiers
)

func tierOf(change *diff.File) int {
	switch {
	case change.IsBulk():
		return bulkTier
	case change.Kind == kind.Source:
		return sourceTier
	case change.Kind == kind.Test:
		return testTier
	}
	return otherTier
}

// InReviewOrder puts source first, then tests, then settings and docs, and data last. It keeps the order within each.
func InReviewOrder(a, b *diff.File) int { return tierOf(a) - tierOf(b) }

// showForReview gives the room to each tier in turn. It narrows the context of hunks before it drops any.
func (u *update) showForReview() {
	var byTier [tiers][]*diffEntry
	for _, entry := range u.changes {
		byTier[tierOf(entry.change)] = append(byTier[tierOf(entry.change)], entry)
	}
	written := slices.Concat(byTier[:bulkTier]...)
	u.nameAll(written, namingShare)
	u.nameAll(byTier[bulkTier], bulkNamingShare)
	u.showTightly(byTier[sourceTier])
	u.widen(byTier[sourceTier])
	u.showTightly(byTier[testTier])
	u.showTightly(byTier[otherTier])
	u.widen(written[len(byTier[sourceTier]):])
	switch {
	case len(written) == 0: // the data is all that there is to review
		u.showAll(byTier[bulkTier], diff.Context, u.limit)
	case !slices.ContainsFunc(written, (*diffEntry).isLacking):
		u.showAll(byTier[bulkTier], diff.Context, min(u.limit, u.used+int(bulkShare*float64(u.limit))))
	}
}

// showTightly shows the diffs that fit with little context, and then the start of one that does not.
func (u *update) showTightly(entries []*diffEntry) {
	u.showAll(entries, tightContext, u.limit)
	for _, entry := range entries {
		if entry.named && entry.extent == Pending {
			u.showStart(entry)
		}
	}
}

func (u *update) widen(entries []*diffEntry) {
	for _, entry := range entries {
		if entry.extent == HunksOnly {
			u.show(entry, entry.change.Hunks(diff.Context), u.limit)
		}
	}
}

// showStart shows as much of the start of a diff as fits.
func (u *update) showStart(entry *diffEntry) {
	hunks := entry.change.Hunks(tightContext)
	for bytes := bytesPerToken * (u.limit - u.used); bytes >= bytesPerToken*minPartTokens && entry.hunks == nil; bytes -= bytes / 8 {
		if start := leading(hunks, bytes); start != nil {
			u.showAs(entry, start, PartOnly, u.limit)
		}
	}
}

// leading returns the first lines of hunks, up to a size.
func leading(hunks []diff.Hunk, bytes int) (start []diff.Hunk) {
	for _, hunk := range hunks {
		count := 0
		for ; count < len(hunk) && len(hunk[count].Text) < bytes; count++ {
			bytes -= len(hunk[count].Text) + 1
		}
		if count > tightContext {
			start = append(start, hunk[:count])
		}
		if count < len(hunk) {
			break
		}
	}
	return start
}

// isLacking reports whether some of a change's lines are not shown.
func (e *diffEntry) isLacking() bool {
	return e.change.HasText() && (e.extent == Pending || e.extent == PartOnly)
}

// diffsNeed counts the diffs other than those of data and generated files, and those of them that the reader will have.
func diffsNeed(changes *Changes, entries []*diffEntry) Need {
	tally := Tally{ID: DiffsNeed, Label: "diffs", What: "diffs since " + changes.Since, Waived: changes.IsWaived}
	for _, change := range changes.Files {
		if change.HasText() && !change.IsBulk() {
			tally.Of++
		}
	}
	tally.Have = tally.Of
	for _, entry := range entries {
		if entry.isLacking() && !entry.change.IsBulk() {
			tally.Have--
		}
	}
	return Need{Tally: tally}
}

// commitLines lists the newest subjects that fit in some tokens, the oldest of them first.
func (b *builder) commitLines(changes *Changes, room int) (lines []string) {
	for _, subject := range changes.Commits {
		line, _ := guard.Redact(subject, b.input.Allowed...)
		if guard.IsInstruction(line) {
			line = "(left out: it reads as an instruction to a model)"
		}
		line = text.VisibleLine(text.Clip(line, maxLineBytes))
		room -= b.counter.Count(line + "\n")
		if room < 0 {
			break
		}
		lines = append(lines, line)
	}
	if earlier := len(changes.Commits) - len(lines); earlier > 0 && lines != nil {
		lines = append(lines, fmt.Sprintf("(%d earlier)", earlier))
	}
	slices.Reverse(lines)
	return lines
}
