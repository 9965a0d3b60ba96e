package engine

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

// PrimeReport is a prime as other programs read it. Its field names are a contract, and no list is null.
type PrimeReport struct {
	Mode       string             `json:"mode"`
	Since      string             `json:"since,omitzero"`
	Language   language.Detection `json:"language"`
	Budget     int                `json:"budget"`
	Tokens     int                `json:"tokens"`
	Estimate   bool               `json:"estimate,omitzero"`
	FullTokens int                `json:"full_tokens"`
	Saved      int                `json:"saved_tokens"`
	Text       string             `json:"text"`
	Files      []primeFileReport  `json:"files"`
	Unchanged  int                `json:"unchanged"`
	Pending    []string           `json:"pending"`
	Redacted   []pack.Finding     `json:"redacted"`
	Flagged    []pack.Finding     `json:"flagged"`
	Notes      []string           `json:"notes"`
}

type primeFileReport struct {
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
func (p *Prime) Saved() int { return max(p.FullTokens-p.Pack.Tokens, 0) }

// Report describes the prime, without the files that were left out.
func (p *Prime) Report() PrimeReport {
	report := PrimeReport{
		Mode: "diff", Since: p.Since, Language: p.Language, Budget: p.Pack.Budget, Tokens: p.Pack.Tokens, Estimate: p.Pack.Estimate,
		FullTokens: p.FullTokens, Saved: p.Saved(), Text: p.Pack.Text, Files: []primeFileReport{}, Unchanged: p.Unchanged,
		Pending: text.NonNil(p.Pack.Dropped), Redacted: text.NonNil(p.Pack.Redacted), Flagged: text.NonNil(p.Pack.Flagged), Notes: text.NonNil(p.Pack.Notes),
	}
	if p.IsFull {
		report.Mode = "full"
	}
	ranges := map[string][]text.Range{}
	for _, file := range p.Pack.Files {
		ranges[file.Path] = file.Ranges
	}
	for _, f := range p.Files {
		if f.Extent != LeftOut {
			report.Files = append(report.Files, primeFileReport{
				f.Path, f.OldPath, f.Status, f.Extent, f.Added, f.Removed, f.Note, f.Tokens, append([]text.Range{}, ranges[f.Path]...),
			})
		}
	}
	return report
}

// Output returns what leaves the program: the prime's text or, as JSON, its report.
func (p *Prime) Output(format pack.Format) string {
	if !format.Is(pack.JSON) {
		return p.Pack.Text
	}
	return text.JSON(p.Report())
}

// Count returns how many files the prime tells to an extent.
func (p *Prime) Count(extent pack.Extent) (count int) {
	for _, file := range p.Files {
		if file.Extent == extent {
			count++
		}
	}
	return count
}

// Summary tells the user in one line what the prime holds and costs.
func (p *Prime) Summary() string {
	parts := []string{fmt.Sprintf("%s changed since %s", text.Plural(len(p.Files), "file"), p.Since)}
	if len(p.Files) == 0 && len(p.Gaps) > 0 {
		parts[0] = "no change can be shown since " + p.Since
	} else if len(p.Files) == 0 {
		parts[0] = "nothing changed since " + p.Since
	}
	if p.IsFull {
		parts = []string{"full prime", p.Language.Language, text.Plural(p.Count(pack.InFull), "file") + " whole"}
	}
	for _, part := range []struct {
		extent pack.Extent
		words  string
	}{{Outlined, "outlined"}, {pack.Pending, "pending"}, {LeftOut, "left out"}} {
		if count := p.Count(part.extent); count > 0 {
			parts = append(parts, text.Number(count)+" "+part.words)
		}
	}
	cost := text.Number(p.Pack.Tokens)
	if p.Pack.Budget > 0 {
		cost += " / " + text.Number(p.Pack.Budget)
	}
	if cost += " tokens"; p.Pack.Estimate {
		cost += " (an estimate, with a safety margin)"
	}
	if parts = append(parts, cost); !p.IsFull {
		parts = append(parts, p.Saving())
	}
	if len(p.Pack.Redacted) > 0 {
		parts = append(parts, text.Plural(len(p.Pack.Redacted), "secret")+" redacted")
	}
	return strings.Join(parts, " · ")
}

// Saving words what a diff spares the reader.
func (p *Prime) Saving() string {
	saved := text.Plural(p.Saved(), "token")
	if p.FullRough {
		unit := int(math.Pow10(max(len(strconv.Itoa(p.Saved()))-2, 0))) // two figures
		saved = "about " + text.Plural((p.Saved()+unit/2)/unit*unit, "token")
	}
	return "saved " + saved + " over a full prime"
}
