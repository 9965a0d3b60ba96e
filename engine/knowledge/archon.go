package knowledge

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/guard"
	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/portable"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

const (
	// Archon says nothing when its content changes, so its replies are trusted only this long.
	freshFor = 10 * time.Minute
	keptFor  = 24 * time.Hour
	// More are fetched than are used, since the weights and the filter apply afterwards.
	resultsPerCall  = 15
	maxPassageBytes = 4000
	maxLabelBytes   = 200
)

// Archon is a query to an Archon server's knowledge base.
type Archon struct {
	URL   string
	Query string
	// KeepsOld has Cached return the last replies until Ask renews them, so that what is on a screen does not vanish.
	KeepsOld bool
}

// call is one use of a tool.
type call struct {
	Tool      string
	Arguments arguments
}

type arguments struct {
	Query      string `json:"query,omitzero"`
	MatchCount int    `json:"match_count,omitzero"`
	ReturnMode string `json:"return_mode,omitzero"`
}

func (c call) key() string { return c.Tool + " " + c.Arguments.Query }

// calls returns the calls for the sources, the pages and the examples. Only chunks come with their text.
func (a Archon) calls() [3]call {
	return [3]call{
		{Tool: "rag_get_available_sources"},
		{"rag_search_knowledge_base", arguments{a.Query, resultsPerCall, "chunks"}},
		{"rag_search_code_examples", arguments{Query: a.Query, MatchCount: resultsPerCall}},
	}
}

// reply is what any of the tools returns.
type reply struct {
	Success bool
	Error   string
	Health  struct{ Status string }
	Sources []source
	Results []result
}

type source struct {
	ID       string `json:"source_id"`
	Title    string
	Metadata struct{ Tags []string }
}

type result struct {
	Content, Code   string
	URL             string
	SourceID        string   `json:"source_id"`
	Similarity      float64  // of an example
	SimilarityScore float64  `json:"similarity_score"` // of a chunk
	RerankScore     *float64 `json:"rerank_score"`
	Metadata        struct {
		SourceID      string `json:"source_id"`
		URL, Language string
	}
}

func (a Archon) replies(maxAge time.Duration) cache.Replies {
	return cache.Replies{Service: "archon " + a.URL, MaxAge: maxAge}
}

func (a Archon) cachedReply(c call) (r reply, fresh bool) {
	stored, fresh := a.replies(freshFor).Get(c.key())
	if !fresh && a.KeepsOld {
		stored, _ = a.replies(keptFor).Get(c.key())
	}
	err := json.Unmarshal(stored, &r)
	return r, fresh && err == nil
}

// Cached returns the passages that Ask has stored, without the examples in languages other than the project's.
// If they are not complete, Ask has more to fetch.
func (a Archon) Cached(project string) (passages []Passage, complete bool) {
	calls := a.calls()
	listing, hasSources := a.cachedReply(calls[0])
	pages, hasPages := a.cachedReply(calls[1])
	examples, hasExamples := a.cachedReply(calls[2])
	for _, r := range slices.Concat(pages.Results, examples.Results) {
		if strings.TrimSpace(r.Content+r.Code) != "" && (r.Code == "" || isUsefulIn(r.Metadata.Language, project)) {
			passages = append(passages, r.passage(listing.Sources))
		}
	}
	return passages, hasSources && hasPages && hasExamples
}

func (r result) passage(sources []source) Passage {
	from := source{ID: cmp.Or(r.SourceID, r.Metadata.SourceID)}
	if at := slices.IndexFunc(sources, func(s source) bool { return s.ID == from.ID }); at >= 0 {
		from = sources[at]
	}
	lines := text.NewLines(excerpt(cmp.Or(r.Code, r.Content)))
	p := Passage{
		Source: "archon: " + label(cmp.Or(from.Title, from.ID, "unknown source")), Location: label(cmp.Or(r.URL, r.Metadata.URL, "archon")),
		Lines: lines.All(), Document: &index.Document{Lines: lines, Outline: &syntax.Outline{}}, Language: lang.Markdown,
		Relevance: min(max(r.Similarity, r.SimilarityScore, 0), 1), names: []string{from.ID, from.Title}, tags: from.Metadata.Tags,
	}
	if r.Code != "" {
		p.Language = lang.Canonical(r.Metadata.Language)
	}
	if r.RerankScore != nil { // a cross-encoder's log-odds, which a weight cannot multiply as they are
		p.Relevance = 1 / (1 + portable.Exp(-*r.RerankScore))
	}
	p.Relevance = rounded(p.Relevance)
	return p
}

// excerpt redacts a text before it cuts it, since half a secret would pass the guard.
func excerpt(content string) string {
	content = strings.TrimSpace(strings.ReplaceAll(content, "\r\n", "\n"))
	if len(content) > maxPassageBytes {
		content, _ = guard.Redact(content)
	}
	return text.Visible(text.Clip(content, maxPassageBytes)) + "\n"
}

// label makes a title or an address safe to print beside a passage, where the pack's guard does not look.
func label(written string) string {
	written, _ = guard.Redact(written)
	safe, _ := guard.Neutralise([]string{text.VisibleLine(text.Clip(written, maxLabelBytes))})
	return safe[0]
}
