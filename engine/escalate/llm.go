package escalate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/agent"
	"ctxpan/engine/config"
	"ctxpan/engine/llm"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	listedFiles = 40
	listedNames = 8
)

// consultLLM is the top level. It waits for the model while waiting lasts, and reports whether the task needs any context.
func (e *escalation) consultLLM(ctx, waiting context.Context) (needed bool, err error) {
	weak, question := e.Result.Confidence, e.question()
	advice, answered := e.ask(waiting, question)
	if !answered {
		return true, nil
	}
	if advice.Needless {
		e.Demote()
		e.Result.Level, e.Result.Because = retrieve.LLMLevel, fmt.Sprintf("the local answer was %s, and the LLM judged that the task needs no code", weak)
		return false, nil
	}
	added := slices.DeleteFunc(advice.Terms, func(term string) bool { return !e.mayAdd(term) || !e.occurs(term) })
	if len(added)+len(advice.Files) == 0 {
		e.Result.Because += "; the LLM had nothing to add"
		return true, nil
	}
	e.terms = append(e.terms, added...)
	if err := e.retry(ctx, advice.Files); err != nil {
		return true, err
	}
	// If no listed file fitted, its terms may have found some that do.
	isNew := func(file retrieve.File) bool { return !slices.Contains(question.Paths, file.Path) }
	if advice.Files == nil && e.Result.Confidence != retrieve.Good && slices.ContainsFunc(e.Result.Files, isNew) {
		advice, _ = e.ask(waiting, e.question())
		if advice.Files != nil {
			err = e.retry(ctx, advice.Files)
		}
	}
	e.Promote(advice.Files)
	var actions []string
	if len(added) > 0 {
		actions = append(actions, "added "+strings.Join(added, ", "))
	}
	if advice.Files != nil {
		actions = append(actions, "chose "+text.Plural(len(advice.Files), "file"))
	}
	e.Result.Level, e.Result.Because = retrieve.LLMLevel, fmt.Sprintf("the local answer was %s, so the LLM %s", weak, strings.Join(actions, " and "))
	return true, err
}

// retry searches again with the terms so far, and with the files that the LLM chose.
func (e *escalation) retry(ctx context.Context, files []string) error {
	next, err := e.Retry(ctx, retrieve.Hints{Terms: e.terms, Files: files})
	if err == nil {
		e.Retrieval = next
	}
	return err
}

func (e *escalation) ask(ctx context.Context, question llm.Question) (llm.Advice, bool) {
	remote := e.Settings.Remote
	if advice, known := llm.Client(remote.LLM).Cached(question); known {
		return advice, true
	}
	e.send(ctx, askOf(remote, question))
	return llm.Client(remote.LLM).Cached(question)
}

func askOf(remote config.Remote, question llm.Question) remoteCall {
	return remoteCall{
		ask:          func(ctx context.Context) error { return llm.Client(remote.LLM).Ask(ctx, question) },
		milliseconds: remote.LLMTimeout, failure: "the LLM failed (%s). Using the level below",
	}
}

// question lists the best candidates and, in a project small enough, the rest of its code.
func (e *escalation) question() (question llm.Question) {
	var files []agent.Listed
	list := func(id index.ID, regions []*rank.Region) {
		path := e.Search.Files[id].Path
		if len(files) < listedFiles && e.Search.Allowed(path) && !slices.Contains(question.Paths, path) {
			files, question.Paths = append(files, agent.Listed{Path: path, Names: e.namesIn(id, regions)}), append(question.Paths, path)
		}
	}
	for _, c := range e.Ranking.Files {
		list(c.File, c.Regions)
	}
	var code []index.ID
	for id, file := range e.Search.Files {
		if file.Kind == kind.Source {
			code = append(code, index.ID(id))
		}
	}
	if len(code) <= listedFiles {
		for _, id := range code {
			list(id, nil)
		}
	}
	question.Prompt = agent.Question(e.Result.Task, files)
	return question
}

// namesIn returns the names of a file's likeliest regions, and then of its first definitions.
func (e *escalation) namesIn(id index.ID, regions []*rank.Region) (names []string) {
	add := func(name string) {
		if len(names) < listedNames && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, region := range slices.SortedStableFunc(slices.Values(regions), func(a, b *rank.Region) int { return cmp.Compare(b.Share, a.Share) }) {
		if region.Definition != nil && region.Matches {
			add(region.Definition.Name)
		}
	}
	for _, def := range e.Search.Outline(id).Definitions {
		add(def.Name)
	}
	return names
}

// occurs reports whether the repository has a word. One that it lacks would only be reported as a gap.
func (e *escalation) occurs(word string) bool {
	parts, whole := terms.Split(word)
	return len(parts) > 0 && e.Search.Postings(lexical.Body, cmp.Or(whole, parts[0])) != nil
}
