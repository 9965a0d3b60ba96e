package prime

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/diff"
	"ctxpan/engine/language"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/portable"
)

// How much each kind of file matters to an overview.
var kindWeights = [kind.Count]float64{
	kind.Source: 1, kind.Build: 0.3, kind.Docs: 0.25, kind.Test: 0.15, kind.Example: 0.15, kind.CI: 0.1,
	kind.Data: 0.02, kind.Generated: 0.01, kind.Vendored: 0.01,
}

const (
	recentCommits = 1000
	// The README and the manifests introduce a project, so they come before any code.
	readmeImportance = 1000
	markerImportance = 100
	maxMarkerBytes   = 8000 // a longer manifest is mostly settings
	entryBonus       = 3
)

// byImportance returns the files that have text, the most important first:
// its README and manifests, then the code that is most imported and most worked on.
func (s Scope) byImportance() []index.ID {
	importers, edits := make([]float64, len(s.Files)), map[string]float64{}
	for from, imported := range s.Graph() {
		for _, to := range imported {
			importers[to] += kindWeights[s.Files[from].Kind]
		}
	}
	log := s.History()
	for _, commit := range log.Commits[:min(len(log.Commits), recentCommits)] {
		for _, at := range commit.Files {
			edits[log.Paths[at]]++
		}
	}
	return s.ordered(func(id int) float64 {
		return 1 + portable.Log(1+importers[id]) + float64(portable.Log(1+edits[s.Files[id].Path])/2)
	})
}

// byKindAndPath is byImportance from paths and kinds alone, which needs no index.
func (s Scope) byKindAndPath() []index.ID { return s.ordered(func(int) float64 { return 1 }) }

func (s Scope) ordered(popularity func(id int) float64) []index.ID {
	var ids []index.ID
	scores := make([]float64, len(s.Files))
	for id, file := range s.Files {
		if !s.has(file) {
			continue
		}
		stem := strings.ToLower(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)))
		depth := strings.Count(file.Path, "/")
		score := popularity(id)
		if depth <= 2 && slices.Contains([]string{"main", "__main__", "index", "app", "lib", "cli", "server"}, stem) {
			score += entryBonus / float64(max(depth, 1))
		}
		score = float64(score * (kindWeights[file.Kind] / (1 + float64(0.1*float64(depth)))))
		switch {
		case depth == 0 && stem == "readme":
			score += readmeImportance
		case depth == 0 && file.Size <= maxMarkerBytes && language.IsMarker(file.Path):
			score += markerImportance
		}
		ids = append(ids, index.ID(id))
		scores[id] = score
	}
	slices.SortStableFunc(ids, func(a, b index.ID) int { return cmp.Compare(scores[b], scores[a]) })
	return ids
}

// Prioritise orders changes for a budget that may not hold them all: source before the rest, and small before large.
func (s Scope) Prioritise(changes []*diff.File) []*diff.File {
	costs := make(map[*diff.File]float64, len(changes))
	for _, change := range changes {
		if file, _ := s.Lookup(change.Path); change.HasText() {
			costs[change] = math.Sqrt(float64(cmp.Or(change.Added+change.Removed, len(change.Lines)))) / kindWeights[file.Kind]
		}
	}
	return slices.SortedStableFunc(slices.Values(changes), func(a, b *diff.File) int { return cmp.Compare(costs[a], costs[b]) })
}
