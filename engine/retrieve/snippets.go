package retrieve

import (
	"cmp"
	"slices"
	"sync"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index"
)

const (
	// Below this chance a region is padding, however much room there is.
	minSnippetValue = 0.0002
	// What a definition's signature, and its whole text, are worth next to the code that uses it.
	signatureWorth  = 0.03
	definitionWorth = 0.01
	maxSupportLines = 40
	usualLineBytes  = 40
)

// Build packs the files of the result.
func (r *Retrieval) Build(options pack.Options) (*pack.Pack, error) {
	input := pack.Input{
		Task: r.Result.Task, Intent: r.Search.Intent, Role: r.Search.Role, Fallback: r.Result.Fallback, Allowed: r.Settings.AllowSecrets,
		Changes: r.changes,
	}
	for _, file := range r.Result.Files {
		id, _ := r.Search.Find(file.Path)
		input.Sources = append(input.Sources, r.Source(id, file))
	}
	input.Sources = r.WithKnowledge(input.Sources)
	return pack.Build(input, options)
}

// Source describes a file of the result to the packer.
func (r *Retrieval) Source(id index.ID, file File) pack.Source {
	source := pack.Source{
		Path: file.Path, Language: r.Search.Files[id].Language, Encoding: r.Search.Files[id].Encoding, Relevance: file.Relevance, Pinned: file.IsPinned(),
		Detail: r.Request.Details[file.Path], Document: sync.OnceValue(func() *index.Document { return r.Search.Document(id) }),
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
	for _, region := range c.Regions {
		snippet := pack.Snippet{Range: region.Range, Value: float64(region.Share), Bytes: len(source.Document().Slice(region.Range))}
		isRelevant := snippet.Value >= minSnippetValue && (region.Matches || c.Relevance >= rank.Medium) || region == best && region.Matches
		snippet.PinOnly = !isRelevant || c.Relevance < r.Settings.MinRelevance
		if region == best && source.Detail == pack.Regions {
			snippet.Value, snippet.PinOnly = 1, false
		}
		if !snippet.PinOnly || source.Pinned || source.Detail != pack.Auto {
			snippets = append(snippets, snippet)
		}
	}
	return snippets
}

func (r *Retrieval) supportSnippets(id index.ID) (snippets []pack.Snippet) {
	for _, s := range r.support {
		if s.File != id {
			continue
		}
		snippets = append(snippets, pack.Snippet{Range: s.Signature, Value: signatureWorth * float64(s.weight)})
		if value := definitionWorth * float64(s.weight); value >= minSnippetValue && s.Lines.Len() <= maxSupportLines {
			snippets = append(snippets, pack.Snippet{Range: s.Lines, Value: value, Bytes: usualLineBytes * s.Lines.Len()})
		}
	}
	return snippets
}
