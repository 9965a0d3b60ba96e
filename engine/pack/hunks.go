package pack

import (
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/diff"
	"ctxpan/engine/guard"
	"ctxpan/index/text"
)

// guardedDiff is hunks, with both versions of their file scanned for secrets.
type guardedDiff struct {
	change        *diff.File
	hunks         []diff.Hunk
	before, after *guard.File
}

func scanDiff(change *diff.File, hunks []diff.Hunk, allowed []string) *guardedDiff {
	d := &guardedDiff{change, hunks, guard.NewFile(change.FormerPath(), change.Old, allowed...), guard.NewFile(change.Path, change.New, allowed...)}
	for _, hunk := range hunks {
		old, current := hunk.Ranges()
		d.before.Scan(old)
		d.after.Scan(current)
	}
	d.before.ScanNamesIfSmall()
	d.after.ScanNamesIfSmall()
	return d
}

// redact judges a line in each version that has it: a removed line may be what marks an unchanged one as a secret.
func (d *guardedDiff) redact(line diff.Line, redactor *guard.Redactor) (string, []guard.Finding) {
	if line.Op != diff.Remove {
		redacted, changed := redactor.Lines(d.after, text.Range{Start: line.New, End: line.New})
		if changed != nil || line.Op == diff.Add || line.Old > d.change.Old.Count() {
			return redacted, changed
		}
	}
	redacted, changed := redactor.Lines(d.before, text.Range{Start: line.Old, End: line.Old})
	for i := 0; i < len(changed) && line.Op == diff.Keep; i++ {
		changed[i].Line = line.New
	}
	return redacted, changed
}

// diffBody is body for a diff.
func (f *excerpt) diffBody(redactor *guard.Redactor) (body string) {
	f.redacted = nil
	hunks := make([]diff.Hunk, len(f.diff.hunks))
	for h, hunk := range f.diff.hunks {
		hunks[h] = slices.Clone(hunk)
		for i, line := range hunk {
			redacted, changed := f.diff.redact(line, redactor)
			hunks[h][i].Text = redacted
			f.redacted = append(f.redacted, changed...)
		}
	}
	slices.SortStableFunc(f.redacted, func(a, b guard.Finding) int { return a.Line - b.Line })
	f.redacted = slices.Compact(f.redacted)
	body, f.flagged = writeHunks(f.diff.change, hunks)
	return body
}

// newRanges returns the lines of the new version that hunks show.
func newRanges(hunks []diff.Hunk) []text.Range {
	ranges := []text.Range{}
	for _, hunk := range hunks {
		if _, current := hunk.Ranges(); current.Len() > 0 {
			ranges = append(ranges, current)
		}
	}
	return ranges
}

// writeHunks returns hunks as text, and the numbers of the lines that address a model.
func writeHunks(change *diff.File, hunks []diff.Hunk) (body string, flagged []int) {
	var out strings.Builder
	for _, hunk := range hunks {
		for _, line := range hunk {
			if guard.IsInstruction(line.Text) {
				flagged = append(flagged, max(line.New, 1))
			}
			if change.OldLost {
				out.WriteString(strings.TrimSuffix(line.Text, "\n") + "\n")
			}
		}
		if !change.OldLost {
			out.WriteString(hunk.Under(text.VisibleLine(change.Heading(hunk))))
		}
	}
	return out.String(), slices.Compact(flagged)
}

// describe is a change's line in the list of changes.
func describe(change *diff.File, remark string) string {
	name := text.VisibleLine(change.Path)
	if change.Status == diff.Renamed {
		name = text.VisibleLine(change.OldPath) + " → " + name
	}
	var details []string
	if change.Added+change.Removed > 0 && change.Status != diff.Deleted {
		details = append(details, fmt.Sprintf("+%d -%d", change.Added, change.Removed))
	}
	details = slices.DeleteFunc(append(details, change.Note, remark), func(s string) bool { return s == "" })
	if len(details) > 0 {
		name += " (" + strings.Join(details, "; ") + ")"
	}
	return string(change.Status) + " " + name
}
