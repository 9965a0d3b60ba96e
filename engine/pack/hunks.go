package pack

import (
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/diff"
	"ctxpan/engine/guard"
	"ctxpan/index"
	"ctxpan/index/text"
)

// secretsIn judges the lines of hunks in each version that has them.
// An unchanged line may be a secret by the word of a line that was removed.
func secretsIn(change *diff.File, hunks []diff.Hunk, allowed []string) []guard.Secret {
	side := func(lines text.Lines) *excerpt {
		return &excerpt{Source: &Source{Document: func() *index.Document { return &index.Document{Lines: lines} }}}
	}
	before, after := side(change.Old), side(change.New)
	for _, hunk := range hunks {
		old, current := hunk.Ranges()
		before.change([]text.Range{old}, 1)
		after.change([]text.Range{current}, 1)
	}
	before.scan(allowed)
	after.scan(allowed)
	gone := slices.DeleteFunc(before.secrets, func(old guard.Secret) bool {
		return slices.ContainsFunc(after.secrets, func(kept guard.Secret) bool { return kept.Value == old.Value })
	})
	return append(after.secrets, gone...)
}

// writeHunks returns hunks as text, and the numbers of the lines that address a model.
func writeHunks(change *diff.File, hunks []diff.Hunk) (body string, flagged []int) {
	var out strings.Builder
	for _, hunk := range hunks {
		for _, line := range hunk {
			if guard.IsInstruction(line.Text) {
				flagged = append(flagged, max(line.New, 1))
			}
		}
		if change.OldLost {
			out.WriteString(strings.TrimSuffix(change.New.Text, "\n") + "\n")
		} else {
			out.WriteString(hunk.String())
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
	if details = slices.DeleteFunc(append(details, change.Note, remark), func(s string) bool { return s == "" }); len(details) > 0 {
		name += " (" + strings.Join(details, "; ") + ")"
	}
	return string(change.Status) + " " + name
}
