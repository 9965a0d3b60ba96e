package retrieve

import (
	"cmp"
	"fmt"
	"slices"

	"ctxpan/engine/intent"
	"ctxpan/engine/rank"
	"ctxpan/engine/task"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

const (
	strongRegions   = 40    // the definitions used by this many of the best regions are sought
	minRegionShare  = 0.002 // of those that have at least this share
	selectedShare   = 0.02  // a region with this share is sure to be packed
	criticalWeight  = 0.1
	pinnedWeight    = 0.15
	maxNeeds        = 80
	shownGapsOfKind = 5
)

// support is a definition that strong code uses, and where.
type support struct {
	xref.Site
	user   index.ID
	line   int
	weight float32 // the chance that the work is in code that uses it
}

func (s support) same(other support) bool {
	return s.File == other.File && s.Signature == other.Signature
}

// neededDefinitions returns what the pinned lines and the strongest regions use, weightiest first.
func (r *Retrieval) neededDefinitions() []support {
	var needs []support
	collect := func(file index.ID, lines text.Range, weight float32) {
		for _, use := range r.Search.Outline(file).UsesIn(lines) {
			site, found := r.Search.Xref.Resolve(use, file)
			if !found || slices.Contains(r.Request.DroppedTerms, use.Name) || !r.Search.Eligible(site.File) || site.File == file && lines.Has(site.Signature.Start) {
				continue
			}
			need := support{site, file, use.Line, weight}
			if slices.Contains(r.Request.Chased, use.Name) {
				need.weight = 1
			}
			if known := slices.IndexFunc(needs, need.same); known >= 0 {
				needs[known].weight += need.weight
			} else {
				needs = append(needs, need)
			}
		}
	}
	for _, pin := range r.Search.Anchors {
		if pin.Lines.Start > 0 {
			collect(pin.File, pin.Lines, pinnedWeight)
		}
	}
	for _, region := range r.Ranking.Regions[:min(len(r.Ranking.Regions), strongRegions)] {
		if region.Share >= minRegionShare && region.Candidate.Relevance >= max(rank.Medium, r.Settings.MinRelevance) {
			collect(region.Candidate.File, region.Range, region.Share)
		}
	}
	slices.SortStableFunc(needs, func(a, b support) int { return cmp.Compare(b.weight, a.weight) })
	return needs[:min(len(needs), maxNeeds)]
}

// isSelected reports whether a definition's signature is already sure of its place.
func (r *Retrieval) isSelected(need support) bool {
	for _, region := range r.Ranking.Regions {
		if region.Share < selectedShare {
			break
		}
		if region.Candidate.File == need.File && region.Has(need.Signature.Start) && region.Candidate.Relevance >= rank.Low {
			return true
		}
	}
	return slices.ContainsFunc(r.support, need.same) || slices.ContainsFunc(r.Search.Anchors, func(pin rank.Anchor) bool {
		return pin.File == need.File && (pin.Lines.Start == 0 || pin.Lines.Has(need.Signature.Start))
	})
}

func (r *Retrieval) definitionGaps(needs []support) (gaps []Gap) {
	for _, need := range needs {
		if len(gaps) < shownGapsOfKind && need.weight >= selectedShare && !r.isSelected(need) {
			user := r.Search.Files[need.user].Path
			gaps = append(gaps, Gap{MissingDefinition, need.Name, fmt.Sprintf("%s is used at %s:%d, but its definition is not selected", need.Name, user, need.line), user, need.weight >= criticalWeight})
		}
	}
	return gaps
}

// wordGaps finds the words of the headline that no strong file has, and those that no file has.
func (r *Retrieval) wordGaps() (gaps []Gap) {
	for at, term := range r.Search.Task.Terms {
		name, isWholeWord := r.Search.Task.Named(term.Word)
		if term.In(task.Headline) == 0 || !isWholeWord || len(gaps) == shownGapsOfKind {
			continue
		}
		if r.Search.DocFreq(at) == 0 && term.StandIns == nil {
			gaps = append(gaps, Gap{Kind: UnknownName, Subject: term.Word, Text: fmt.Sprintf("%q is in no file that was searched", term.Word)})
		} else if !slices.ContainsFunc(r.Ranking.Files, func(c *rank.Candidate) bool {
			return (c.Relevance >= rank.Medium || r.isAnchor(c.File)) && r.Search.Has(c, at)
		}) {
			gaps = append(gaps, Gap{Kind: UncoveredWord, Subject: term.Word, Text: fmt.Sprintf("no strong file has %q", term.Word), Critical: name.IsCode && r.Search.Defines(term.Word)})
		}
	}
	return gaps
}

func (r *Retrieval) testGaps() []Gap {
	hasTest := slices.ContainsFunc(r.Ranking.Files, func(c *rank.Candidate) bool {
		return r.Search.Files[c.File].Kind == kind.Test && (c.Relevance >= rank.Medium || r.isAnchor(c.File))
	})
	if r.Search.Intent != intent.Test || hasTest {
		return nil
	}
	return []Gap{{Kind: MissingTest, Subject: "tests", Text: "no existing test matches the task", Critical: true}}
}

// closed returns the gaps of before that have been filled, not merely lost from sight.
func (r *Retrieval) closed(before, now []Gap) (closed []Gap) {
	for _, gap := range before {
		isOpen := slices.ContainsFunc(now, func(other Gap) bool { return other.Kind == gap.Kind && other.Subject == gap.Subject })
		isFilled := gap.Kind != MissingDefinition || slices.ContainsFunc(r.support, func(s support) bool { return s.Name == gap.Subject })
		if !isOpen && isFilled {
			closed = append(closed, gap)
		}
	}
	return closed
}
