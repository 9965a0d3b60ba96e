package views

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ctxpan/engine/rank"
	"ctxpan/index/text"
	"ctxpan/themes"
)

const (
	minShownPoints   = 0.1 // smaller contributions are added up on one line
	roomForAllGroups = 68
)

// Score is a file's signals, arranged to be read.
type Score struct {
	Groups map[string]float64 // the points of each group
	Large  []rank.Contribution
	Rest   float64 // the points of all the others
}

// Split arranges a file's signals.
func Split(signals []rank.Contribution) Score {
	score := Score{Groups: map[string]float64{}}
	for _, signal := range signals {
		score.Groups[signal.Group] += signal.Points
		if math.Abs(signal.Points) < minShownPoints {
			score.Rest += signal.Points
		} else {
			score.Large = append(score.Large, signal)
		}
	}
	return score
}

// Verdict sums up a row's relevance in a few words.
func Verdict(t *themes.Theme, row FileRow) Line {
	if row.File == nil {
		return nil
	}
	return Line{{fmt.Sprintf("%.2f %s", row.File.Relevance, row.File.Band()), bandStyle(t, row.File.Relevance)}, S(t.Muted, " · "+row.File.Kind)}
}

// Reasons returns what a person would say of a row: the evidence, and then what else the ranking knows.
func Reasons(row FileRow, evidence []string) []string {
	switch {
	case row.Standing == Excluded:
		return []string{"You excluded this. x lets it back in."}
	case row.Standing == Missing:
		return []string{"This pin's code is not in the tree now, or is in a file that is skipped. It returns if the code does; space removes it."}
	case row.Path != "" && !row.IsFile:
		return []string{"space pins this folder, and x excludes it."}
	case row.Words != nil:
		return []string{"has " + strings.Join(row.Words, ", "), "This place is a guess from words alone. A pin holds, and a copy waits for the index."}
	case row.Path != "" && row.File == nil:
		return []string{"This file does not rank for the task."}
	case row.File == nil:
		return nil
	}
	isTold := func(reason string) bool {
		return slices.ContainsFunc(evidence, func(sentence string) bool { return subjectOf(sentence) == subjectOf(reason) })
	}
	others := slices.DeleteFunc(slices.Clone(row.File.Reasons), isTold)
	if len(others) == 0 {
		return evidence
	}
	return append(slices.Clip(evidence), strings.Join(others, "; "))
}

// subjectOf returns the verb and the name that a reason starts with, without the name's owner: "defines Send".
func subjectOf(reason string) string {
	verb, rest, _ := strings.Cut(reason, " ")
	name, _, _ := strings.Cut(rest, " ")
	return verb + " " + strings.TrimSuffix(name[strings.LastIndexByte(name, '.')+1:], ",")
}

// Why explains a row: its reasons first, then its score signal by signal.
func Why(t *themes.Theme, row FileRow, evidence []string, width int) (lines []Line) {
	say := func(style themes.Style, prose string) {
		lines = append(lines, Paragraph(style, prose, width)...)
	}
	for i, reason := range Reasons(row, evidence) {
		style := t.Text
		if i == 0 {
			style = t.Strong
		}
		for row, line := range Wrap(style, reason, width-4) { // a hanging indent shows where each starts
			lines = append(lines, append(Line{Gap(1 + 2*min(row, 1))}, line...))
		}
	}
	file := row.File
	if file == nil {
		return lines
	}
	score, largest := Split(file.Signals), minShownPoints
	for _, signal := range score.Large {
		largest = max(largest, math.Abs(signal.Points))
	}
	if len(file.Signals) > 0 {
		sum := Line{{fmt.Sprintf(" score %.1f", file.Score), t.Strong}, {" =", t.Muted}}
		for _, group := range []string{rank.Match, rank.Dependency, rank.Recency, rank.Scope} {
			if math.Abs(score.Groups[group]) >= 0.05 || width >= roomForAllGroups {
				sum = append(sum, Span{" " + group, t.Muted}, points(t, " %+.1f", score.Groups[group]))
			}
		}
		lines = append(lines, sum)
	}
	for _, signal := range score.Large {
		amount := points(t, " %+6.2f ", signal.Points)
		bar := Line{{Bar(math.Abs(signal.Points)/largest, 8), amount.Style}}.Fit(9)
		lines = append(lines, append(append(Line{amount}, bar...), S(t.Text, signal.Meaning)))
	}
	if score.Rest != 0 {
		lines = append(lines, Line{points(t, " %+6.2f ", score.Rest), Gap(9), {"smaller signals", t.Muted}})
	}
	if len(file.Methods) > 0 {
		say(t.Muted, "found by "+strings.Join(file.Methods, ", "))
	}
	if len(file.Gaps) > 0 {
		say(t.Warning, "needs "+strings.Join(file.Gaps, ", "))
	}
	if row.Packed != nil {
		say(t.Muted, fmt.Sprintf("packed: lines %s, %s tokens", Spans(row.Packed.Ranges), text.Number(row.Packed.Tokens)))
	}
	return lines
}

func points(t *themes.Theme, format string, value float64) Span {
	style := t.Muted
	if value >= 0.05 {
		style = t.Good
	} else if value <= -0.05 {
		style = t.Bad
	}
	return Span{fmt.Sprintf(format, value), style}
}
