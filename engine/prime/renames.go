package prime

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/diff"
)

const (
	minSimilarity = 0.5 // as in git
	// A line that more deleted files share says nothing of where a file came from, and is slow to follow.
	maxHolders = 20
)

// pairRenames joins each deleted file with the added one that is most like it, if any is like enough.
func pairRenames(changed []*change) []*change {
	type pair struct {
		from, to   *change
		similarity float64
	}
	byHash, holders, weights := map[string][]*change{}, map[string][]*change{}, map[*change]int{}
	for _, from := range changed {
		if from.Status == diff.Deleted && from.old.Hash != hashOf(nil) && !from.isWithheld {
			byHash[from.old.Hash] = append(byHash[from.old.Hash], from)
			for line := range distinctLines(from.before) {
				holders[line], weights[from] = append(holders[line], from), weights[from]+len(line)
			}
		}
	}
	var pairs []pair
	for _, to := range changed {
		if to.Status != diff.Added || len(byHash) == 0 {
			continue
		}
		shared, weight := map[*change]int{}, 0
		for line := range distinctLines(to.after) {
			if weight += len(line); len(holders[line]) <= maxHolders {
				for _, from := range holders[line] {
					shared[from] += len(line)
				}
			}
		}
		for from, common := range shared {
			if similarity := float64(common) / float64(max(weight, weights[from])); similarity >= minSimilarity {
				pairs = append(pairs, pair{from, to, similarity})
			}
		}
		for _, from := range byHash[to.now.Hash] {
			if pairs = append(pairs, pair{from, to, 2}); path.Base(from.Path) == path.Base(to.Path) {
				pairs[len(pairs)-1].similarity++
			}
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.to.Path, b.to.Path), cmp.Compare(a.from.Path, b.from.Path))
	})
	moved := map[*change]bool{}
	for _, p := range pairs {
		if moved[p.from] || p.to.Status == diff.Renamed {
			continue
		}
		moved[p.from] = true
		p.to.Status, p.to.OldPath = diff.Renamed, p.from.Path
		p.to.old, p.to.before = p.from.old, p.from.before
		if p.to.old.Hash == p.to.now.Hash {
			p.to.before = p.to.after // even if the old text is lost
		}
	}
	return slices.DeleteFunc(changed, func(v *change) bool { return moved[v] })
}

func distinctLines(content string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line != "" {
			lines[line] = true
		}
	}
	return lines
}
