package cli

import (
	"fmt"
	"strings"

	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
	"ctxpan/views"
)

// explanation tells how a result came about, with the scores of its first limit files; 0 means all.
func explanation(result *retrieve.Result, limit int) string {
	var out strings.Builder
	line := func(label string, items ...string) {
		if len(items) > 0 {
			out.WriteString(text.VisibleLine(fmt.Sprintf("  %-9s %s", label, strings.Join(items, ", "))) + "\n")
		}
	}
	_, _ = fmt.Fprintf(&out, "intent %s (%.2f), role %s, route %s\n", result.Intent.Name, result.Intent.Confidence, result.Role, result.Route)
	line("job", result.Job.Title)
	line("about", result.Scope...)
	for i, cycle := range result.Cycles {
		_, _ = fmt.Fprintf(&out, "cycle %d\n", i+1)
		line("keywords", cycle.Keywords...)
		line("learned", cycle.Learned...)
		line("patterns", cycle.Patterns...)
		line("excludes", cycle.Excludes...)
		var found, refinements []string
		for _, method := range cycle.Methods {
			found = append(found, fmt.Sprintf("%s %d", method.Name, method.Files))
		}
		line("found", found...)
		for _, need := range cycle.Needs {
			line("need", need.String())
		}
		for _, gap := range cycle.Closed {
			line("closed", gap.Subject)
		}
		for _, gap := range cycle.Gaps {
			if gap.Kind != retrieve.UnmetNeed {
				line("gap", gap.Text)
			}
		}
		for _, refinement := range cycle.Refinements {
			refinements = append(refinements, refinement.String())
		}
		line("refine", refinements...)
	}
	out.WriteString(text.Visible(fmt.Sprintf("stopped: %s\ngrade %s, answered by %s: %s\n", result.Stop, result.Grade, result.Level, result.Because)))
	for i, file := range result.Files {
		if i == limit && limit > 0 {
			break
		}
		out.WriteString("\n" + fileList([]retrieve.File{file}) + scoreTable(file))
	}
	if len(result.Knowledge) > 0 {
		out.WriteString("\n")
	}
	for _, passage := range result.Knowledge {
		lines := ""
		if passage.Lines.Start > 0 {
			lines = ":" + views.Spans([]text.Range{passage.Lines})
		}
		out.WriteString(text.VisibleLine(passage.Location+lines+" from "+passage.Weighting()) + "\n")
	}
	return out.String()
}

func scoreTable(file retrieve.File) string {
	if len(file.Signals) == 0 {
		return ""
	}
	var table strings.Builder
	score := views.Split(file.Signals)
	for _, signal := range score.Large {
		_, _ = fmt.Fprintf(&table, "      %+6.2f  %s\n", signal.Points, signal.Meaning)
	}
	return fmt.Sprintf("      score %.2f = match %+.2f, dependency %+.2f, recency %+.2f, scope %+.2f\n%s      %+6.2f  smaller signals\n",
		file.Score, score.Groups[rank.Match], score.Groups[rank.Dependency], score.Groups[rank.Recency], score.Groups[rank.Scope], table.String(), score.Rest)
}
