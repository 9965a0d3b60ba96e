package prime

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"ctxpan/engine/diff"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/index/text"
)

// Report is a prime as other programs read it. Its field names are a contract, and no list is null.
type Report struct {
	Mode       string             `json:"mode"`
	Since      string             `json:"since,omitzero"`
	Language   language.Detection `json:"language"`
	Budget     int                `json:"budget"`
	Tokens     int                `json:"tokens"`
	Estimate   bool               `json:"estimate,omitzero"`
	FullTokens int                `json:"full_tokens"`
	Saved      int                `json:"saved_tokens"`
	Text       string             `json:"text"`
	Files      []fileReport       `json:"files"`
	Unchanged  int                `json:"unchanged"`
	Pending    []string           `json:"pending"`
	Redacted   []pack.Finding     `json:"redacted"`
	Flagged    []pack.Finding     `json:"flagged"`
	Notes      []string           `json:"notes"`
}

type fileReport struct {
	Path    string       `json:"path"`
	OldPath string       `json:"old_path,omitzero"`
	Status  diff.Status  `json:"status,omitzero"`
	Shown   pack.Extent  `json:"shown"`
	Added   int          `json:"added"`
	Removed int          `json:"removed"`
	Note    string       `json:"note,omitzero"`
	Tokens  int          `json:"tokens"`
	Ranges  []text.Range `json:"ranges"`
}

// Saved is how many tokens fewer the prime has than a full one.
func (r *Result) Saved() int { return max(r.FullTokens-r.Pack.Tokens, 0) }

// Report describes the prime, without the files that were left out.
func (r *Result) Report() Report {
	report := Report{
		Mode: "diff", Since: r.Since, Language: r.Language, Budget: r.Pack.Budget, Tokens: r.Pack.Tokens, Estimate: r.Pack.Estimate,
		FullTokens: r.FullTokens, Saved: r.Saved(), Text: r.Pack.Text, Files: []fileReport{}, Unchanged: r.Unchanged,
		Pending: text.NonNil(r.Pack.Dropped), Redacted: text.NonNil(r.Pack.Redacted), Flagged: text.NonNil(r.Pack.Flagged), Notes: text.NonNil(r.Pack.Notes),
	}
	if r.IsFull {
		report.Mode = "full"
	}
	ranges := map[string][]text.Range{}
	for _, file := range r.Pack.Files {
		ranges[file.Path] = file.Ranges
	}
	for _, f := range r.Files {
		if f.Extent != LeftOut {
			report.Files = append(report.Files, fileReport{
				f.Path, f.OldPath, f.Status, f.Extent, f.Added, f.Removed, f.Note, f.Tokens, append([]text.Range{}, ranges[f.Path]...),
			})
		}
	}
	return report
}

// Output returns what leaves the program: the prime's text or, as JSON, its report.
func (r *Result) Output(format pack.Format) string {
	if !format.Is(pack.JSON) {
		return r.Pack.Text
	}
	return text.JSON(r.Report())
}

// Count returns how many of the files have an extent.
func (r *Result) Count(extent pack.Extent) (count int) {
	for _, file := range r.Files {
		if file.Extent == extent {
			count++
		}
	}
	return count
}

// Summary tells the user in one line what the prime holds and costs.
func (r *Result) Summary() string {
	parts := []string{fmt.Sprintf("%s changed since %s", text.Plural(len(r.Files), "file"), r.Since)}
	if len(r.Files) == 0 && len(r.Gaps) > 0 {
		parts[0] = "no change can be shown since " + r.Since
	} else if len(r.Files) == 0 {
		parts[0] = "nothing changed since " + r.Since
	}
	if r.IsFull {
		parts = []string{"full prime", r.Language.Language, text.Plural(r.Count(pack.InFull), "file") + " whole"}
	}
	for _, part := range []struct {
		extent pack.Extent
		words  string
	}{{Outlined, "outlined"}, {pack.Pending, "pending"}, {LeftOut, "left out"}} {
		if count := r.Count(part.extent); count > 0 {
			parts = append(parts, text.Number(count)+" "+part.words)
		}
	}
	cost := text.Number(r.Pack.Tokens)
	if r.Pack.Budget > 0 {
		cost += " / " + text.Number(r.Pack.Budget)
	}
	cost += " tokens"
	if r.Pack.Estimate {
		cost += " (an estimate, with a safety margin)"
	}
	parts = append(parts, cost)
	if !r.IsFull {
		parts = append(parts, r.Saving())
	}
	if len(r.Pack.Redacted) > 0 {
		parts = append(parts, text.Plural(len(r.Pack.Redacted), "secret")+" redacted")
	}
	return strings.Join(parts, " · ")
}

// Saving says how many tokens a diff has saved over a full prime.
func (r *Result) Saving() string {
	saved := text.Plural(r.Saved(), "token")
	if r.FullRough {
		unit := int(math.Pow10(max(len(strconv.Itoa(r.Saved()))-2, 0))) // two figures
		saved = "about " + text.Plural((r.Saved()+unit/2)/unit*unit, "token")
	}
	return "saved " + saved + " over a full prime"
}
