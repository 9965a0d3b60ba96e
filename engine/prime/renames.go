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
	maxFilesWithLine = 20
	// Similarity is at most 1, so identical content wins over it, and most of all under the same file name.
	sameContentScore, sameContentAndNameScore = 2, 3
)

// renameCandidate is a deleted file and an added one that are alike.
type renameCandidate struct {
	from, to *change
	score    float64
}

// deletions indexes the deleted files by their content and by their lines.
type deletions struct {
	byHash map[string][]*change
	byLine map[string][]*change
	bytes  map[*change]int // of each file's distinct lines
}

func indexDeletions(changed []*change) deletions {
	d := deletions{byHash: map[string][]*change{}, byLine: map[string][]*change{}, bytes: map[*change]int{}}
	for _, from := range changed {
		if from.Status != diff.Deleted || from.isWithheld || from.old.Hash == hashOf(nil) {
			continue
		}
		d.byHash[from.old.Hash] = append(d.byHash[from.old.Hash], from)
		for line := range distinctLines(from.before) {
			d.byLine[line] = append(d.byLine[line], from)
			d.bytes[from] += len(line)
		}
	}
	return d
}

// candidatesFor returns the deleted files that an added one may come from.
// Similarity is the bytes of the lines that both have, as a share of the larger file.
func (d deletions) candidatesFor(to *change) (candidates []renameCandidate) {
	shared, bytes := map[*change]int{}, 0
	for line := range distinctLines(to.after) {
		bytes += len(line)
		if len(d.byLine[line]) <= maxFilesWithLine {
			for _, from := range d.byLine[line] {
				shared[from] += len(line)
			}
		}
	}
	for from, common := range shared {
		if similarity := float64(common) / float64(max(bytes, d.bytes[from])); similarity >= minSimilarity {
			candidates = append(candidates, renameCandidate{from, to, similarity})
		}
	}
	for _, from := range d.byHash[to.now.Hash] {
		candidate := renameCandidate{from, to, sameContentScore}
		if path.Base(from.Path) == path.Base(to.Path) {
			candidate.score = sameContentAndNameScore
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

// pairRenames joins each deleted file with the added one that is most like it, if any is like enough.
func pairRenames(changed []*change) []*change {
	deleted := indexDeletions(changed)
	var pairs []renameCandidate
	for _, to := range changed {
		if to.Status == diff.Added && len(deleted.byHash) > 0 {
			pairs = append(pairs, deleted.candidatesFor(to)...)
		}
	}
	slices.SortFunc(pairs, func(a, b renameCandidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.to.Path, b.to.Path), cmp.Compare(a.from.Path, b.from.Path))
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
		line = strings.TrimSpace(line)
		if line != "" {
			lines[line] = true
		}
	}
	return lines
}
