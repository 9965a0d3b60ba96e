package agent

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/glob"
	"ctxpan/engine/intent"
	"ctxpan/engine/memory"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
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

// Brief writes a retrieval and the project's memory in the shape that agents are given.
// It also returns the keys of what it told, for BriefOptions.Known.
func Brief(r *retrieve.Retrieval, notes []memory.Note, options BriefOptions) (*pack.Pack, []string, error) {
	return buildBrief(gather(r, notes, options.Threshold > 0), options)
}

func gather(r *retrieve.Retrieval, notes []memory.Note, isUnasked bool) briefInput {
	result, settings := r.Result, r.Settings.Agents
	if isUnasked && !isAboutCode(r) {
		result.Files = slices.DeleteFunc(slices.Clone(result.Files), func(file retrieve.File) bool { return !file.IsPinned() })
	}
	var strong []string
	for _, file := range result.Files {
		if file.Relevance >= rank.Medium {
			strong = append(strong, file.Path)
		}
	}
	notes = memory.Rank(notes, memory.Query{
		Task: r.Search.Task, Changes: r.Search.Intent != intent.Explain || result.Intent.Confidence < 0.5,
		Names: func(pattern string) bool {
			return slices.ContainsFunc(strong, func(name string) bool { return glob.Matches([]string{pattern}, name) })
		},
		MinRelevance: settings.NoteRelevance, UserWeight: settings.UserWeight, AutoWeight: settings.AutoWeight, FreshnessWeight: settings.FreshnessWeight,
	})
	input := briefInput{Input: pack.Input{Intent: r.Search.Intent, Allowed: r.Settings.AllowSecrets}, Notes: notes, Reasons: map[string][]string{}}
	if !result.Found() && len(notes) > 0 && notes[0].Relevance >= rank.Medium { // memory alone is an answer too
		result.Fallback, result.Files = false, []retrieve.File{{Path: notes[0].File.Path, Relevance: notes[0].Relevance, Reasons: []string{"project memory"}}}
		return input
	}
	for _, file := range result.Files {
		if kind := memory.KindOf(file.Path); kind != "" && kind != memory.Build && !file.IsPinned() {
			continue // it is already among the notes
		}
		id, _ := r.Search.Find(file.Path)
		input.Sources, input.Reasons[file.Path] = append(input.Sources, r.Source(id, file)), file.Reasons
		place := cmp.Or(strings.TrimPrefix(path.Dir(file.Path)+"/", "./"), file.Path) // its folder, unless that is the root
		if slices.Contains(strong, file.Path) && len(input.Scope) < briefScope && !slices.Contains(input.Scope, place) {
			input.Scope = append(input.Scope, place)
		}
	}
	input.Sources, input.Scope = r.WithKnowledge(input.Sources), append(input.Scope, result.Scope...)
	gaps := result.GapTexts()
	input.Questions = gaps[:min(len(gaps), briefQuestions)]
	return input
}

// isAboutCode reports whether the task points at the best files, and does not merely share a word with them.
// Someone who asks for a pack wants the best there is, but most of what people say to an agent is no such request.
func isAboutCode(r *retrieve.Retrieval) bool {
	t := r.Search.Task
	if t.IsName() || slices.ContainsFunc(t.Names, func(name task.Name) bool { return name.IsCode && r.Search.Defines(name.Text) }) {
		return true
	}
	return r.Search.StandsOutByMeaning() || slices.ContainsFunc(r.Ranking.Files[:min(len(r.Ranking.Files), anchoringFiles)], func(c *rank.Candidate) bool { return pointsAt(r, c) })
}

// pointsAt reports whether the task names a file, or the file has two of the task's specific words.
// A task with only one or two such words needs just one, if that is in the path, or a definition's name has a synonym of it.
func pointsAt(r *retrieve.Retrieval, c *rank.Candidate) bool {
	t, name := r.Search.Task, strings.ToLower(r.Search.Files[c.File].Path)
	inDefinitions := func(word string) bool {
		return slices.ContainsFunc(r.Search.Postings(lexical.Names, terms.Stem(word)), func(p index.Posting) bool { return p.File == c.File })
	}
	specific, matched, isTopic := 0, 0, false
	for at, term := range t.Terms {
		if term.Common || term.Compound || term.IsRelated || term.IsChore() || term.IsVague() {
			continue
		}
		if specific++; strings.Contains(name, strings.ToLower(term.Word)) || strings.Contains(name, term.Text) {
			matched, isTopic = matched+1, true
		} else if r.Search.Has(c, at) {
			matched++
			isTopic = isTopic || specific <= fewWords && slices.ContainsFunc(task.Synonyms(term.Word), inDefinitions)
		}
	}
	isMentioned := slices.ContainsFunc(t.Mentions, func(m task.Mention) bool { return strings.EqualFold(path.Base(m.Path), task.PathKey(path.Base(name))) })
	return isMentioned || matched >= 2 && (t.Long || 3*matched >= specific) || isTopic && specific <= fewWords
}
