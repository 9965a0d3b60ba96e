package retrieve

import (
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/index"
	"ctxpan/index/text"
)

const (
	// What a passage with a score of 1 is worth, beside regions of code that add up to 1.
	passageWorth = 0.05
	// Below the relevance at which a file is packed whole.
	maxPassageRelevance = 0.69
)

// WithKnowledge adds the passages to a pack's sources, each after the code that is as relevant.
func (r *Retrieval) WithKnowledge(sources []pack.Source) []pack.Source {
	for _, p := range r.Result.Knowledge {
		snippet := pack.Snippet{Range: p.Lines, Value: passageWorth * p.Score, IsExact: true}
		if at := slices.IndexFunc(sources, func(s pack.Source) bool { return s.Origin != "" && s.Document() == p.Document }); at >= 0 {
			sources[at].Snippets = append(sources[at].Snippets, snippet)
			continue
		}
		source := pack.Source{
			Path: p.Location, Origin: p.Source, Language: p.Language, Encoding: p.Encoding, Relevance: min(p.Score, maxPassageRelevance),
			Document: func() *index.Document { return p.Document }, Snippets: []pack.Snippet{snippet},
		}
		at := len(sources)
		for at > 0 && sources[at-1].Relevance < source.Relevance {
			at--
		}
		sources = slices.Insert(sources, at, source)
	}
	return sources
}

// Listing returns the best limit files, and then as many pages of knowledge in the same shape.
func (r *Result) Listing(limit int) []File {
	files := slices.Clone(r.Files[:min(len(r.Files), limit)])
	var pages []File
	for _, p := range r.Knowledge {
		if at := slices.IndexFunc(pages, func(page File) bool { return page.Path == p.Location }); at < 0 {
			pages = append(pages, File{Path: p.Location, Relevance: min(p.Score, maxPassageRelevance), Reasons: []string{p.Source}, Best: []text.Range{p.Lines}})
		} else {
			pages[at].Best = append(pages[at].Best, p.Lines)
		}
	}
	return append(files, pages[:min(len(pages), limit)]...)
}
