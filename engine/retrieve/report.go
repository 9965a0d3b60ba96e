package retrieve

import (
	"slices"

	"ctxpan/engine/intent"
	"ctxpan/engine/knowledge"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/rank"
	"ctxpan/index/text"
)

// Report is a result as other programs read it. Its field names are a contract, and no list is null.
type Report struct {
	Intent   intent.Intent  `json:"intent"`
	Role     string         `json:"role"`
	Job      Job            `json:"job"`
	Scope    []string       `json:"scope"`
	Budget   int            `json:"budget"`
	Tokens   int            `json:"tokens,omitzero"`
	Estimate bool           `json:"estimate,omitzero"`
	Sections pack.Sections  `json:"sections,omitzero"`
	Text     *string        `json:"text,omitzero"`
	Route    intent.Depth   `json:"route"`
	Needs    []pack.Tally   `json:"needs"`
	Grade    Grade          `json:"grade"`
	Level    Level          `json:"level"`
	Because  string         `json:"level_reason"`
	Notices  []string       `json:"notices"`
	Fallback bool           `json:"fallback"`
	Files    []fileReport   `json:"files"`
	Cycles   []cycleReport  `json:"cycles"`
	Stop     string         `json:"stop"`
	Skipped  []Skip         `json:"skipped"`
	Dropped  []string       `json:"dropped,omitzero"`
	Redacted []pack.Finding `json:"redacted,omitzero"`
	Flagged  []pack.Finding `json:"flagged,omitzero"`
	Notes    []string       `json:"notes,omitzero"`

	Knowledge []knowledge.Passage `json:"knowledge,omitzero"`
	FollowUp  *followUpReport     `json:"follow_up,omitzero"`
}

type followUpReport struct {
	Reader  prime.Holding           `json:"reader"`
	Saved   int                     `json:"saved_tokens"`
	Changed []string                `json:"changed"`
	LeftOut map[string][]text.Range `json:"left_out"`
}

type fileReport struct {
	Path      string              `json:"path"`
	Relevance float64             `json:"relevance"`
	Band      string              `json:"band"`
	Pinned    bool                `json:"pinned,omitzero"`
	Reasons   []string            `json:"reasons"`
	Gaps      []string            `json:"gaps"`
	Ranges    []text.Range        `json:"ranges,omitzero"`
	Tokens    int                 `json:"tokens,omitzero"`
	Score     *float64            `json:"score,omitzero"`
	Signals   []rank.Contribution `json:"signals,omitzero"`
}

type cycleReport struct {
	Keywords    []string     `json:"keywords"`
	Patterns    []string     `json:"patterns"`
	Excludes    []string     `json:"excludes"`
	Methods     []Method     `json:"methods"`
	Files       []fileReport `json:"files"`
	Needs       []pack.Tally `json:"needs"`
	Gaps        []string     `json:"gaps"`
	Closed      []string     `json:"closed"`
	Refinements []string     `json:"refinements"`
}

// ReportOptions say how much a report holds.
type ReportOptions struct {
	Limit   int // of files in each list, for a search; 0 for all
	Budget  int // for a search, which has no pack to take it from
	Explain bool
}

// Report describes the result. With a pack, its files are those that were packed.
func (r *Result) Report(options ReportOptions) Report {
	report := Report{
		Intent: r.Intent, Job: r.Job, Needs: text.NonNil(r.Needs), Role: r.Role, Scope: text.NonNil(r.Scope), Budget: options.Budget, Fallback: r.Fallback,
		Files: reportFiles(r.Files, options), Stop: r.Stop, Route: r.Route, Grade: r.Grade, Level: r.Level, Because: r.Because, Notices: text.NonNil(r.Notices), Skipped: text.NonNil(r.Skipped),
		Knowledge: r.Knowledge,
	}
	for _, cycle := range r.Cycles {
		written := cycleReport{
			Keywords: text.NonNil(slices.Concat(cycle.Keywords, cycle.Learned)), Patterns: text.NonNil(cycle.Patterns), Excludes: text.NonNil(cycle.Excludes),
			Methods: cycle.Methods, Files: reportFiles(cycle.Files, ReportOptions{Limit: options.Limit}),
			Needs: text.NonNil(cycle.Needs), Gaps: gapTexts(cycle.Gaps), Closed: gapTexts(cycle.Closed), Refinements: []string{},
		}
		for _, refinement := range cycle.Refinements {
			written.Refinements = append(written.Refinements, refinement.String())
		}
		report.Cycles = append(report.Cycles, written)
	}
	if p := r.Pack; p != nil {
		report.Budget, report.Tokens, report.Estimate, report.Sections, report.Text = p.Budget, p.Tokens, p.Estimate, p.Sections, &p.Text
		report.Dropped, report.Redacted, report.Flagged, report.Notes = text.NonNil(p.Dropped), text.NonNil(p.Redacted), text.NonNil(p.Flagged), text.NonNil(p.Notes)
		if f := p.FollowUp; f != nil {
			report.FollowUp = &followUpReport{r.Holding, f.Saved, text.NonNil(f.Changed), f.LeftOut}
		}
		packed := []fileReport{}
		for _, file := range report.Files {
			if at := slices.IndexFunc(p.Files, func(f pack.File) bool { return f.Path == file.Path }); at >= 0 {
				file.Ranges, file.Tokens = p.Files[at].Ranges, p.Files[at].Tokens
				packed = append(packed, file)
			}
		}
		report.Files = packed
	}
	return report
}

// JSON writes the report, with code left readable.
func (r Report) JSON() string { return text.JSON(r) }

// Output returns what leaves the program for a packed result: the pack's text or, as JSON, its report.
func (r *Result) Output(format pack.Format, explain bool) string {
	if format.Is(pack.JSON) {
		return r.Report(ReportOptions{Explain: explain}).JSON()
	}
	return r.Pack.Text
}

func reportFiles(files []File, options ReportOptions) []fileReport {
	if options.Limit > 0 {
		files = files[:min(len(files), options.Limit)]
	}
	written := make([]fileReport, len(files))
	for i, file := range files {
		written[i] = fileReport{Path: file.Path, Relevance: file.Relevance, Band: file.Band(), Pinned: file.IsPinned(), Reasons: text.NonNil(file.Reasons), Gaps: text.NonNil(file.Gaps)}
		if options.Explain {
			written[i].Score, written[i].Signals = &file.Score, text.NonNil(file.Signals)
		}
	}
	return written
}

func gapTexts(gaps []Gap) []string {
	texts := make([]string, len(gaps))
	for i, gap := range gaps {
		texts[i] = gap.Text
	}
	return texts
}
