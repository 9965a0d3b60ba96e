// Package knowledge searches documentation outside the repository, and weights it by the project's language.
package knowledge

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ctxpan/engine/config"
	"ctxpan/engine/language"
	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

const (
	maxPassages = 5
	perSource   = 3
)

// Passage is some lines of a page of documentation.
type Passage struct {
	Source    string     `json:"source"`   // "archon: TITLE" or "docs: FOLDER"
	Location  string     `json:"location"` // an address or a path
	Lines     text.Range `json:"lines"`
	Relevance float64    `json:"relevance"` // from 0 to 1, as its source sees it
	Class     Class      `json:"class"`
	Weight    float64    `json:"weight"`
	Score     float64    `json:"score"`

	Document *index.Document `json:"-"`
	Language string          `json:"-"` // that it is written in
	Encoding string          `json:"-"` // empty if it is valid UTF-8

	names []string // by which the settings may list its source; the first is that source's alone
	tags  []string // what its source says that it is about
}

// Text is the passage as it is written, secrets included.
func (p Passage) Text() string { return p.Document.Slice(p.Lines) }

// Weighting shows how the score came about.
func (p Passage) Weighting() string {
	return fmt.Sprintf("%s: %.2f × %g (%s) = %.2f", p.Source, p.Relevance, p.Weight, p.Class, p.Score)
}

// Class is how a source stands to the project's language.
type Class string

// The classes.
const (
	Matching    Class = "matching"
	General     Class = "general"
	NonMatching Class = "non_matching"
	Unweighted  Class = "unweighted"
)

// Best weights passages for a project in a language, and returns those worth packing, best first.
// With language.General, no weight applies. A passage that has a class keeps it.
func Best(b config.Boosts, passages []Passage, project string, minScore float64) (best []Passage) {
	weights := map[Class]float64{Matching: b.Weights.Matching, General: b.Weights.General, NonMatching: b.Weights.NonMatching, Unweighted: 1}
	for i := range passages {
		p := &passages[i]
		p.Class = cmp.Or(p.Class, classOf(b, p, project))
		p.Weight = weights[p.Class]
		p.Score = rounded(p.Relevance * p.Weight)
	}
	slices.SortStableFunc(passages, func(a, b Passage) int { return cmp.Compare(b.Score, a.Score) })
	taken, seen := map[string]int{}, map[string]bool{}
	for _, p := range passages {
		content, source := strings.TrimSpace(p.Text()), p.names[0]
		if p.Score > 0 && p.Score >= minScore && !seen[content] && taken[source] < perSource && len(best) < maxPassages {
			taken[source]++
			seen[content], best = true, append(best, p)
		}
	}
	return best
}

func classOf(b config.Boosts, p *Passage, project string) Class {
	listsUnder := func(wanted func(string) bool) bool {
		for name, sources := range b.Sources {
			if wanted(name) && slices.ContainsFunc(sources, func(source string) bool { return slices.Contains(p.names, strings.TrimSuffix(source, "/")) }) {
				return true
			}
		}
		return false
	}
	isOurs := func(name string) bool { return lang.Canonical(name) == project }
	switch {
	case project == language.General:
		return Unweighted
	case listsUnder(isOurs):
		return Matching
	case listsUnder(func(name string) bool { return lang.Canonical(name) == language.General }):
		return General
	case slices.ContainsFunc(p.tags, isOurs) && !listsUnder(func(string) bool { return true }):
		return Matching
	case len(b.Sources) == 0:
		return General
	}
	return NonMatching
}

// isUsefulIn reports whether an example in a language, which may be unknown, is of use to a project.
func isUsefulIn(example, project string) bool {
	example = lang.Canonical(example)
	return slices.Contains([]string{project, "", "text", "plaintext", "unknown"}, example) || project == language.General ||
		example == lang.Named(project).Includes
}

func rounded(score float64) float64 { return math.Round(score*100) / 100 }
