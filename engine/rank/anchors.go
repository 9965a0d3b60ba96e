package rank

import (
	"slices"

	"ctxpan/index"
	"ctxpan/index/text"
)

// A pin says where the work is, so the anchors together get this much of the chance.
const anchorTrust = 0.6

// trustAnchors sets each file's chance. The other files share the rest by how they compare with each other, and not with an anchor.
func (s *Search) trustAnchors(files []*Candidate) {
	others := slices.DeleteFunc(slices.Clone(files), func(c *Candidate) bool { return s.isAnchor(c.File) })
	scores := make([]float32, len(others))
	for at, c := range others {
		scores[at] = c.Score
	}
	trust := float32(anchorTrust * flag(len(s.anchored) > 0))
	for at, share := range softmax(scores) {
		others[at].Chance = (1 - trust) * share
	}
	for _, c := range files {
		if s.isAnchor(c.File) {
			c.Chance = trust / float32(len(s.anchored))
		}
	}
}

// linesByFile groups the lines of some anchors.
func linesByFile(anchors []Anchor) map[index.ID][]text.Range {
	lines := map[index.ID][]text.Range{}
	for _, anchor := range anchors {
		lines[anchor.File] = append(lines[anchor.File], anchor.Lines)
	}
	return lines
}

func (s *Search) isAnchor(id index.ID) bool { return s.anchored[id] != nil }

// IsAnchored reports whether the user pointed at a region, or at all of its file.
func (s *Search) IsAnchored(region *Region) bool {
	return slices.ContainsFunc(s.anchored[region.Candidate.File], func(lines text.Range) bool {
		return lines.Start == 0 || lines.Overlaps(region.Range)
	})
}

// chanceFor is the chance of a region's file. Beside pinned lines, it is no more than the file has by itself.
func (s *Search) chanceFor(region *Region) float32 {
	c := region.Candidate
	isBeside := s.isAnchor(c.File) && !s.IsAnchored(region)
	if isBeside {
		return min(c.Chance, c.Share)
	}
	return c.Chance
}
