package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/engine/client"
	"ctxpan/engine/knowledge"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/listing"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	knowledgeTerms = 4
	// A name that more files than this have leads nowhere in particular.
	maxTermHolders = 12
	// What a passage with a score of 1 is worth, beside regions of code that add up to 1.
	passageWorth = 0.05
	// Below the relevance at which a file is packed whole.
	maxPassageRelevance = 0.69
)

// searchKnowledge returns the best passages of the knowledge sources.
func (c *climb) searchKnowledge(ctx context.Context) []knowledge.Passage {
	if !c.settings.UsesKnowledge() {
		return nil
	}
	c.volatile = true // they change while the work tree stays the same
	remote, project := c.settings.Remote, c.engine.Language(c.snapshot).Language
	if project == language.General && len(remote.Boosts.Sources) > 0 {
		c.notices = append(c.notices, language.Undetected)
	}
	// The user's own words, since another spelling from this repository means nothing there.
	t := task.Parse(c.Result.Task, c.asked.AddedTerms, c.asked.DroppedTerms)
	var passages []knowledge.Passage
	for _, folder := range remote.Folders {
		found, err := knowledge.SearchFolder(ctx, folder, t, c.isOutsideIndex)
		if passages = append(passages, found...); err != nil {
			c.notices = append(c.notices, fmt.Sprintf("cannot search %s: %s", client.Abbreviate(folder), pack.Failure(err)))
		}
	}
	if remote.Archon != "" {
		passages = append(passages, c.searchArchon(ctx, t, project)...)
	}
	return remote.Boosts.Best(passages, project, remote.MinScore)
}

func (c *climb) searchArchon(ctx context.Context, t *task.Task, project string) []knowledge.Passage {
	remote := c.settings.Remote
	archon := knowledge.Archon{URL: remote.Archon, Query: pack.Query(t.Headline), KeepsOld: c.asked.Hurried}
	passages, complete := archon.Recall(project)
	if complete {
		return passages
	}
	if failed := c.send(ctx, errand{archon.Ask, remote.ArchonTimeout, "Archon failed (%s). RAG without filtering"}); !failed {
		passages, _ = archon.Recall(project)
		return passages
	}
	passages, _ = archon.Recall(language.General)
	for i := range passages {
		passages[i].Class = knowledge.Unweighted
	}
	return passages
}

// isOutsideIndex keeps a folder that overlaps the project from repeating its files, or bringing back excluded ones.
func (c *climb) isOutsideIndex(path string) bool {
	name, inside := listing.Within(c.engine.Root, path)
	if !inside {
		return true
	}
	_, indexed := c.snapshot.Lookup(filepath.ToSlash(name))
	return !indexed && !Matches(slices.Concat(c.settings.Exclude, c.asked.Excludes), name)
}

// followKnowledge dispatches again with the identifiers that the passages share with the repository, unless that is worse.
func (c *climb) followKnowledge(ctx context.Context, passages []knowledge.Passage) error {
	worths := map[string]float64{}
	for _, p := range passages {
		for _, word := range terms.Words(p.Text()) {
			if _, whole := terms.Split(word); whole != "" && c.mayAdd(word) {
				worths[word] += p.Score
			}
		}
	}
	for name := range worths {
		holders := len(c.snapshot.Postings(lexical.Defines, name)) + len(c.snapshot.Postings(lexical.Uses, name))
		if holders == 0 || holders > maxTermHolders {
			delete(worths, name)
		}
	}
	names := slices.SortedFunc(maps.Keys(worths), func(a, b string) int { return cmp.Or(cmp.Compare(worths[b], worths[a]), cmp.Compare(a, b)) })
	if names = names[:min(len(names), knowledgeTerms)]; names == nil {
		return nil
	}
	next, err := c.redispatch(ctx, names, nil)
	if err == nil && (next.Result.Grade != Poor || c.Result.Grade == Poor) {
		next.Result.Because = fmt.Sprintf("the first answer was %s, so the documentation added %s", c.Result.Grade, strings.Join(names, ", "))
		c.Retrieval, c.terms = next, names
	}
	return err
}

// withKnowledge adds the passages to a pack's sources, each after the code that is as relevant.
func (r *Retrieval) withKnowledge(sources []pack.Source) []pack.Source {
	for _, p := range r.Result.Knowledge {
		offer := pack.Offer{Range: p.Lines, Value: passageWorth * p.Score, Bytes: len(p.Text())}
		if at := slices.IndexFunc(sources, func(s pack.Source) bool { return s.Origin != "" && s.Document() == p.Document }); at >= 0 {
			sources[at].Offers = append(sources[at].Offers, offer)
			continue
		}
		source := pack.Source{
			Path: p.Location, Origin: p.Source, Language: p.Language, Relevance: min(p.Score, maxPassageRelevance),
			Document: func() *index.Document { return p.Document }, Offers: []pack.Offer{offer},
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
