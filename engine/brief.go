package engine

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/client"
	"ctxpan/engine/guard"
	"ctxpan/engine/intent"
	"ctxpan/engine/memory"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

const (
	briefScope     = 5 // folders
	briefQuestions = 5
	anchoringFiles = 5
	fewWords       = 2
)

// Brief answers a request with code and the project's memory, in the shape that agents are given.
// It also returns the keys of what it told, for BriefOptions.Known.
// The memory is partly outside the repository, so the query cache cannot hold the answer.
func (e *Engine) Brief(ctx context.Context, request Request, options pack.BriefOptions) (result *Result, told []string, err error) {
	if err := request.Check(); err != nil {
		return nil, nil, err
	}
	if request.Diff != "" || options.Template != "" {
		return nil, nil, errors.New("a brief has a fixed shape, with no place for a diff or a template")
	}
	go guard.Load()
	err = e.With(ctx, func(snapshot *index.Snapshot) error {
		excludes := slices.Concat(e.Settings.Exclude, request.Excludes)
		notes := make(chan []memory.Note, 1)
		go func() {
			notes <- memory.Load(snapshot, func(name string) bool { return !Matches(excludes, name) }, client.ClaudeMemory(mainRoot(snapshot.Repo)))
		}()
		retrieval, err := e.retrieve(ctx, snapshot, request)
		if loaded := <-notes; err == nil {
			result = retrieval.Result
			result.Pack, told, err = pack.BuildBrief(retrieval.briefInput(loaded, options.Threshold > 0), options)
		}
		return err
	})
	return result, told, err
}

func (r *Retrieval) briefInput(notes []memory.Note, isUnasked bool) pack.BriefInput {
	result, settings := r.Result, r.settings.Agents
	if isUnasked && !r.isAboutCode() {
		result.Files = slices.DeleteFunc(slices.Clone(result.Files), func(file File) bool { return !file.Pinned })
	}
	var strong []string
	for _, file := range result.Files {
		if file.Relevance >= rank.Medium {
			strong = append(strong, file.Path)
		}
	}
	notes = memory.Rank(notes, memory.Query{
		Task: r.Search.Task, Changes: r.Search.Intent != intent.Explain || result.Intent.Confidence < 0.5,
		Names: func(glob string) bool {
			return slices.ContainsFunc(strong, func(name string) bool { return Matches([]string{glob}, name) })
		},
		MinRelevance: settings.NoteRelevance, UserWeight: settings.UserWeight, AutoWeight: settings.AutoWeight, FreshnessWeight: settings.FreshnessWeight,
	})
	input := pack.BriefInput{Input: pack.Input{Intent: r.Search.Intent, Allowed: r.settings.AllowSecrets}, Notes: notes, Reasons: map[string][]string{}}
	if !result.Found() && len(notes) > 0 && notes[0].Relevance >= rank.Medium { // memory alone is an answer too
		result.Fallback, result.Files = false, []File{{Path: notes[0].File.Path, Relevance: notes[0].Relevance, Reasons: []string{"project memory"}}}
		return input
	}
	for _, file := range result.Files {
		if kind := memory.KindOf(file.Path); kind != "" && kind != memory.Build && !file.Pinned {
			continue // its notes speak for it
		}
		id, _ := r.Search.Find(file.Path)
		input.Sources, input.Reasons[file.Path] = append(input.Sources, r.source(id, file)), file.Reasons
		place := cmp.Or(strings.TrimPrefix(path.Dir(file.Path)+"/", "./"), file.Path) // its folder, unless that is the root
		if slices.Contains(strong, file.Path) && len(input.Scope) < briefScope && !slices.Contains(input.Scope, place) {
			input.Scope = append(input.Scope, place)
		}
	}
	input.Sources, input.Scope = r.withKnowledge(input.Sources), append(input.Scope, result.Scope...)
	gaps := gapTexts(result.Cycles[len(result.Cycles)-1].Gaps)
	input.Questions = gaps[:min(len(gaps), briefQuestions)]
	return input
}

// isAboutCode reports whether the task points at the best files, and does not merely share a word with them.
// Someone who asks for a pack wants the best there is, but most of what people say to an agent is no such request.
func (r *Retrieval) isAboutCode() bool {
	t := r.Search.Task
	if t.IsName() || slices.ContainsFunc(t.Names, func(name task.Name) bool { return name.IsCode && r.Search.Defines(name.Text) }) {
		return true
	}
	// A cosine alone says nothing, since small talk comes as close to some code as a task does. One that picks the best file counts.
	return r.Search.OwesPlaceToMeaning(r.Ranking) || slices.ContainsFunc(r.Ranking.Files[:min(len(r.Ranking.Files), anchoringFiles)], r.pointsAt)
}

// pointsAt reports whether the task names a file, or the file has two of its telling words.
// Of a few words one will do, if it is in the path, or a definition there has a synonym in its name.
func (r *Retrieval) pointsAt(c *rank.Candidate) bool {
	t, name := r.Search.Task, strings.ToLower(r.Search.Files[c.File].Path)
	inDefinitions := func(word string) bool {
		return slices.ContainsFunc(r.Search.Postings(lexical.Names, terms.Stem(word)), func(p index.Posting) bool { return p.File == c.File })
	}
	telling, matched, isTopic := 0, 0, false
	for at, term := range t.Terms {
		if term.Common || term.Compound || term.IsRelated || term.IsChore() || term.IsVague() {
			continue
		}
		if telling++; strings.Contains(name, strings.ToLower(term.Word)) || strings.Contains(name, term.Text) {
			matched, isTopic = matched+1, true
		} else if r.Search.Has(c, at) {
			matched++
			isTopic = isTopic || telling <= fewWords && slices.ContainsFunc(task.Synonyms(term.Word), inDefinitions)
		}
	}
	isMentioned := slices.ContainsFunc(t.Mentions, func(m task.Mention) bool { return strings.EqualFold(path.Base(m.Path), path.Base(name)) })
	return isMentioned || matched >= 2 && (t.Long || 3*matched >= telling) || isTopic && telling <= fewWords
}
