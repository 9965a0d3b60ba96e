package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"ctxpan/engine/task"
)

// Explain splits a candidate's score into its signals, the largest first. They add up to the score.
func (s *Search) Explain(c *Candidate) []Contribution {
	var parts []Contribution
	for signal, weight := range s.fileWeights(FileStage) {
		if points := float64(weight * c.Signals[signal]); points != 0 {
			row := fileRows[signal]
			parts = append(parts, Contribution{row.Key, row.group, row.wording, math.Round(points*1000) / 1000})
		}
	}
	slices.SortStableFunc(parts, func(a, b Contribution) int { return cmp.Compare(math.Abs(b.Points), math.Abs(a.Points)) })
	return parts
}

// Signals whose meaning is a reason as it stands, once their value passes the threshold.
var plainReasons = []struct {
	signal    Signal
	threshold float32
}{
	{pathNamed, 0.3}, {inTrace, 0.1}, {moduleNamed, 0.4}, {commitNamed, 0.1}, {quotes, 0.5}, {meansSame, 0.85}, {uncommitted, 0}, {chased, 0},
}

var relationReasons = []Signal{pinUses, usesPin, pinTwin, pinChangedWith, pinImports, leadUses, usesLead, testTwin, similarCommits, linkedToMatch, meansSame}

// Reasons says in a few phrases why a candidate was found.
func (s *Search) Reasons(c *Candidate) []string {
	var reasons []string
	if names := s.namesDefined(c); names != nil {
		reasons = append(reasons, "defines "+strings.Join(names, ", "))
	}
	for _, plain := range plainReasons {
		if c.Signals[plain.signal] > plain.threshold {
			reasons = append(reasons, fileRows[plain.signal].wording)
		}
	}
	if words := s.wordsMatched(c); words != nil {
		reasons = append(reasons, "matches "+strings.Join(words, ", "))
	} else if c.Signals[pathTask]+c.Signals[baseContains] > 0 {
		reasons = append(reasons, fileRows[pathTask].wording)
	}
	strongest := slices.MaxFunc(relationReasons, func(a, b Signal) int { return cmp.Compare(c.Signals[a], c.Signals[b]) })
	if c.Signals[strongest] >= 0.5 && strongest != meansSame || reasons == nil && c.Signals[strongest] > 0 {
		reasons = append(reasons, fileRows[strongest].wording)
	}
	return reasons
}

func (s *Search) namesDefined(c *Candidate) (names []string) {
	for _, name := range s.Task.Names {
		isDistinctive := nameWorth(name) >= 0.5 && len(s.Xref.Definers(name.Text)) <= maxDefiners || s.Task.IsName()
		if isDistinctive && s.Xref.DefinesIn(c.File, name.Text) && len(names) < 3 {
			names = append(names, name.Text)
		}
	}
	return names
}

func (s *Search) wordsMatched(c *Candidate) (words []string) {
	var matched []int
	for term, count := range s.readings[c.File].counts {
		if count > 0 {
			matched = append(matched, term)
		}
	}
	worth := func(term int) float32 {
		return (s.Task.Terms[term].Weight() + 2*s.Task.Terms[term].In(task.Headline)) * s.idfs[term]
	}
	slices.SortStableFunc(matched, func(a, b int) int { return cmp.Compare(worth(b), worth(a)) })
	for _, term := range matched {
		word := s.Task.Terms[term].Word
		if len(words) < 4 && !slices.ContainsFunc(words, func(longer string) bool { return strings.Contains(longer, word) }) {
			words = append(words, word)
		}
	}
	return words
}
