package views

import (
	"fmt"
	"math"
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

// Why explains a row: its reasons first, then its score signal by signal.
func Why(t *themes.Theme, row FileRow, width int) (lines []Line) {
	say := func(style themes.Style, prose string) {
		lines = append(lines, Paragraph(style, prose, width)...)
	}
	file := row.File
	switch {
	case row.Standing == Excluded:
		say(t.Text, "You excluded this. Press x to let it back in.")
	case row.Standing == Missing:
		say(t.Text, "This pin's code is not in the tree now. It returns if the code does; space removes it.")
	case file != nil:
		say(t.Text, strings.Join(file.Reasons, "; "))
	}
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
