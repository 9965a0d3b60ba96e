package rank

import (
	"slices"

	"ctxpan/index"
)

// A pin says where the work is, so the anchors together get this much of the chance.
const anchorTrust = 0.6

// trustAnchors sets each file's chance. The other files share the rest by how they compare with each other, and not with an anchor.
func (s *Search) trustAnchors(files []*Candidate) {
	anchored := map[index.ID]bool{}
	for _, anchor := range s.Anchors {
		anchored[anchor.File] = true
	}
	others := slices.DeleteFunc(slices.Clone(files), func(c *Candidate) bool { return anchored[c.File] })
	scores := make([]float32, len(others))
	for at, c := range others {
		scores[at] = c.Score
	}
	trust := float32(anchorTrust * flag(len(anchored) > 0))
	for at, share := range softmax(scores) {
		others[at].Chance = (1 - trust) * share
	}
	for _, c := range files {
		if anchored[c.File] {
			c.Chance = trust / float32(len(anchored))
		}
	}
}

func (s *Search) isAnchor(id index.ID) bool {
	return slices.ContainsFunc(s.Anchors, func(anchor Anchor) bool { return anchor.File == id })
}

// IsAnchored reports whether the user pointed at a region, or at all of its file.
func (s *Search) IsAnchored(region *Region) bool {
	return slices.ContainsFunc(s.Anchors, func(anchor Anchor) bool {
		return anchor.File == region.Candidate.File && (anchor.Lines.Start == 0 || anchor.Lines.Overlaps(region.Range))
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
