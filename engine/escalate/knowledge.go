package escalate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/engine/agent"
	"ctxpan/engine/client"
	"ctxpan/engine/glob"
	"ctxpan/engine/knowledge"
	"ctxpan/engine/language"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/task"
	"ctxpan/index/lexical"
	"ctxpan/index/listing"
	"ctxpan/index/terms"
)

const (
	knowledgeTerms = 4
	// A name that more files than this have leads nowhere in particular.
	maxTermFiles = 12
)

// searchKnowledge returns the best passages of the knowledge sources.
func (e *escalation) searchKnowledge(ctx context.Context) []knowledge.Passage {
	if !e.Settings.UsesKnowledge() {
		return nil
	}
	e.isVolatile = true // they change while the work tree stays the same
	remote, project := e.Settings.Remote, language.Detect(e.Search.Files, e.Settings.Prime.LanguageThreshold).Language
	if project == language.General && len(remote.Boosts.Sources) > 0 {
		e.notices = append(e.notices, language.Undetected)
	}
	// The user's own words, since another spelling from this repository means nothing there.
	t := task.Parse(e.Result.Task, e.Request.AddedTerms, e.Request.DroppedTerms)
	var passages []knowledge.Passage
	for _, folder := range remote.Folders {
		found, err := knowledge.SearchFolder(ctx, e.withFolder, folder, t, e.isOutsideIndex)
		passages = append(passages, found...)
		if err != nil {
			e.notices = append(e.notices, fmt.Sprintf("cannot search %s: %s", client.Abbreviate(folder), agent.Failure(err)))
		}
	}
	if remote.Archon != "" {
		passages = append(passages, e.searchArchon(ctx, t, project)...)
	}
	return knowledge.Best(remote.Boosts, passages, project, remote.MinScore)
}

func (e *escalation) searchArchon(ctx context.Context, t *task.Task, project string) []knowledge.Passage {
	remote := e.Settings.Remote
	archon := knowledge.Archon{URL: remote.Archon, Query: agent.Query(t.Headline), KeepsOld: e.Request.CachedOnly}
	passages, complete := archon.Cached(project)
	if complete {
		return passages
	}
	if failed := e.send(ctx, remoteCall{archon.Ask, remote.ArchonTimeout, "Archon failed (%s). RAG without filtering"}); !failed {
		passages, _ = archon.Cached(project)
		return passages
	}
	passages, _ = archon.Cached(language.General)
	for i := range passages {
		passages[i].Class = knowledge.Unweighted
	}
	return passages
}

// isOutsideIndex keeps a folder that overlaps the project from repeating its files, or bringing back ignored or excluded ones.
func (e *escalation) isOutsideIndex(path string) bool {
	name, inside := listing.Within(e.Search.Repo.Root, path)
	if !inside {
		return true
	}
	_, indexed := e.Search.Lookup(filepath.ToSlash(name))
	return !indexed && e.Search.Denied(name) == "" && !glob.Matches(slices.Concat(e.Settings.Exclude, e.Request.Excludes), name)
}

// followKnowledge dispatches again with the identifiers that the passages share with the repository, unless that is worse.
func (e *escalation) followKnowledge(ctx context.Context, passages []knowledge.Passage) error {
	worths := map[string]float64{}
	for _, p := range passages {
		for _, word := range terms.Words(p.Text()) {
			if _, whole := terms.Split(word); whole != "" && e.mayAdd(word) {
				worths[word] += p.Score
			}
		}
	}
	for name := range worths {
		files := len(e.Search.Postings(lexical.Defines, name)) + len(e.Search.Postings(lexical.Uses, name))
		if files == 0 || files > maxTermFiles {
			delete(worths, name)
		}
	}
	names := slices.SortedFunc(maps.Keys(worths), func(a, b string) int { return cmp.Or(cmp.Compare(worths[b], worths[a]), cmp.Compare(a, b)) })
	names = names[:min(len(names), knowledgeTerms)]
	if names == nil {
		return nil
	}
	next, err := e.Retry(ctx, retrieve.Hints{Terms: names})
	if err == nil && (next.Result.Confidence != retrieve.Poor || e.Result.Confidence == retrieve.Poor) {
		next.Result.Because = fmt.Sprintf("the first answer was %s, so the documentation added %s", e.Result.Confidence, strings.Join(names, ", "))
		e.Retrieval, e.terms = next, names
	}
	return err
}
