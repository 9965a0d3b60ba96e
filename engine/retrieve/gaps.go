package retrieve

import (
	"cmp"
	"fmt"
	"slices"

	"ctxpan/engine/rank"
	"ctxpan/engine/task"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/text"
)

const (
	strongRegions   = 40    // the definitions used by this many of the best regions are sought
	minRegionShare  = 0.002 // of those that have at least this share
	selectedShare   = 0.02  // a region with this share is sure to be packed
	criticalWeight  = 0.1
	pinnedWeight    = 0.15
	maxSupport      = 80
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

// usedDefinitions returns what the pinned lines and the strongest regions use, the highest weight first.
func (r *Retrieval) usedDefinitions() []support {
	if r.followsNames() {
		return nil
	}
	var used []support
	collect := func(file index.ID, lines text.Range, weight float32) {
		for _, use := range r.Search.Outline(file).UsesIn(lines) {
			site, found := r.Search.Xref.Resolve(use, file)
			if !found || slices.Contains(r.Request.DroppedTerms, use.Name) || !r.Search.Eligible(site.File) || site.File == file && lines.Has(site.Signature.Start) {
				continue
			}
			definition := support{site, file, use.Line, weight}
			if slices.Contains(r.Request.Chased, use.Name) {
				definition.weight = 1
			}
			if known := slices.IndexFunc(used, definition.same); known >= 0 {
				used[known].weight += definition.weight
			} else {
				used = append(used, definition)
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
	slices.SortStableFunc(used, func(a, b support) int { return cmp.Compare(b.weight, a.weight) })
	return used[:min(len(used), maxSupport)]
}

// isSelected reports whether a definition's signature is already sure of its place.
func (r *Retrieval) isSelected(definition support) bool {
	return slices.ContainsFunc(r.support, definition.same) || r.selects(r.Search.Files[definition.File].Path, definition.Signature.Start)
}

func (r *Retrieval) definitionGaps(used []support) (gaps []Gap) {
	for _, definition := range used {
		if len(gaps) < shownGapsOfKind && definition.weight >= selectedShare && !r.isSelected(definition) {
			user := r.Search.Files[definition.user].Path
			gaps = append(gaps, Gap{MissingDefinition, definition.Name, fmt.Sprintf("%s is used at %s:%d, but its definition is not selected", definition.Name, user, definition.line), user, definition.weight >= criticalWeight})
		}
	}
	return gaps
}

// wordGaps finds the words of the headline that no strong file has, and those that no file has.
func (r *Retrieval) wordGaps() (gaps []Gap) {
	if r.followsNames() { // its other words are the new name, or describe the new feature
		return nil
	}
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

// closed returns the gaps of before that have been filled. One that is only no longer reported does not count.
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
