package retrieve

import (
	"cmp"
	"slices"
	"sync"

	"ctxpan/engine/glob"
	"ctxpan/engine/job"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/portable"
	"ctxpan/index/text"
)

const (
	// What a short definition is worth whole, next to the code that uses it.
	definitionWorth = 0.01
	maxSupportLines = 40
	// Where the needs are all that the job takes, the ranking's regions keep this much of their value.
	settledWorth = 0.001
	// They keep this much beside the trail of an example, the steps of a flow, and the diffs of a review.
	besideTrailWorth = 0.3
	besidePathWorth  = 0.03
	besideDiffWorth  = 0.01
	// A pin that is too large to go in whole is still where most of the work is, so its regions count this many times.
	pinnedWorth = 2
	// Edits come several to a file, so this share of a file's chance is spread over all its lines.
	spread = 0.2
	// A job may touch several files, so the ranking, which bets on one, is flattened by this power of a file's chance.
	flattening = 0.15
)

// Build packs the files of the result.
func (r *Retrieval) Build(options pack.Options) (*pack.Pack, error) {
	input := pack.Input{
		Task: r.Result.Task, Intent: r.Search.Intent, Role: r.Search.Role, Fallback: r.Result.Fallback, Allowed: r.Settings.AllowSecrets,
		IsIntentGuessed: r.Result.Intent.IsGuess(), Changes: r.changes, Reader: r.Reader, Needs: r.needs,
	}
	for _, s := range r.support {
		user := pack.Place{Path: r.Search.Files[s.user].Path, Lines: text.Range{Start: s.line, End: s.line}}
		input.Signatures = append(input.Signatures, pack.Signature{Path: r.Search.Files[s.File].Path, Lines: s.Signature, User: user})
	}
	for _, file := range r.Result.Files {
		id, _ := r.Search.Find(file.Path)
		input.Sources = append(input.Sources, r.Source(id, file))
	}
	r.putInCallOrder(input.Sources)
	input.Sources = r.WithKnowledge(input.Sources)
	p, err := pack.Build(input, options)
	if err == nil {
		r.regrade(p)
	}
	return p, err
}

// Source describes a file of the result to the packer.
func (r *Retrieval) Source(id index.ID, file File) pack.Source {
	source := pack.Source{
		Path: file.Path, Language: r.Search.Files[id].Language, Encoding: r.Search.Files[id].Encoding, Relevance: file.Relevance, Pinned: file.IsPinned(),
		Omitted: r.omitted(file.Path), Detail: r.Request.Details[file.Path], Document: sync.OnceValue(func() *index.Document { return r.Search.Document(id) }),
	}
	if source.Detail == pack.Auto && glob.Matches(r.Settings.Include, file.Path) {
		source.Detail = pack.Whole
	}
	for _, pin := range r.Search.Anchors {
		if pin.File == id && !slices.Contains(r.Search.Anchors, rank.Anchor{File: id}) {
			source.Pins = append(source.Pins, pin.Lines)
		}
	}
	at := slices.IndexFunc(r.Ranking.Files, func(c *rank.Candidate) bool { return c.File == id && len(c.Regions) > 0 })
	switch {
	case at >= 0 && !r.Result.Fallback:
		source.Snippets = r.regionSnippets(r.Ranking.Files[at], &source)
	case r.Result.Fallback || source.Detail == pack.Whole: // nothing tells its regions apart, so the first come first
		for place, region := range source.Document().Regions {
			source.Snippets = append(source.Snippets, pack.Snippet{Range: region.Range, Value: 1 / float64(place+1), PinOnly: !r.Result.Fallback})
		}
	}
	source.Snippets = append(source.Snippets, r.supportSnippets(id)...)
	return source
}

func (r *Retrieval) regionSnippets(c *rank.Candidate, source *pack.Source) (snippets []pack.Snippet) {
	best := slices.MaxFunc(c.Regions, func(a, b *rank.Region) int { return cmp.Compare(a.Share, b.Share) })
	lines := float64(c.Regions[len(c.Regions)-1].End)
	fileMatches := slices.ContainsFunc(c.Regions, func(region *rank.Region) bool { return region.Matches })
	var total float64
	for _, region := range c.Regions {
		total += float64(region.Share)
	}
	lift := portable.Exp(-flattening * portable.Log(total+1e-9))
	for _, region := range c.Regions {
		isAnchored := r.Search.IsAnchored(region)
		snippet := pack.Snippet{Range: region.Range}
		snippet.Value = float64((1-spread)*float64(region.Share)) + spread*total*float64(region.Len())/lines
		snippet.Value *= lift
		snippet.Value *= r.rankingWorth(source.Pinned && isAnchored)
		if region.Definition != nil && region.Definition.IsSymbol() {
			snippet.Name = region.Definition.Name
		}
		isRelevant := region.Matches || fileMatches || c.Relevance >= rank.Medium || isAnchored
		snippet.PinOnly = !isRelevant || !isAnchored && c.Relevance < r.Settings.MinRelevance
		if isAnchored && source.Pinned && source.Pins != nil { // the user chose the lines, so they bring no others
			snippet.PinOnly = true
		}
		if region == best && source.Detail == pack.Regions {
			snippet.Value, snippet.PinOnly = 1, false
		}
		if !snippet.PinOnly || isAnchored || source.Detail != pack.Auto {
			snippets = append(snippets, snippet)
		}
	}
	return snippets
}

// rankingWorth is how much of their value the ranking's regions keep, beside the job's needs.
func (r *Retrieval) rankingWorth(isPinned bool) float64 {
	switch {
	case isPinned && r.followsNames():
		return besideTrailWorth
	case isPinned:
		return pinnedWorth
	case r.finder.IsSettled:
		return settledWorth
	case r.finder.Kind == job.Review:
		return besideDiffWorth
	case r.path() != nil:
		return besidePathWorth
	case r.finder.Kind == job.Example:
		return besideTrailWorth
	}
	return 1
}

// supportSnippets offers the short definitions that strong code uses. The others are left to their signatures.
func (r *Retrieval) supportSnippets(id index.ID) (snippets []pack.Snippet) {
	for _, s := range r.support {
		if value := definitionWorth * float64(s.weight); s.File == id && value >= 0.0002 && s.Lines.Len() <= maxSupportLines {
			snippets = append(snippets, pack.Snippet{Range: s.Lines, Value: value, IsExact: true})
		}
	}
	return snippets
}
